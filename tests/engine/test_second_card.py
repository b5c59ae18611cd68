"""The dealer's second card in the play-out of a discard, against `hint` and against games played out."""

from random import Random

import numpy as np
import pytest

from cribnote import State
from cribnote.analysis import discards
from cribnote.engine.branches import SMALL, start
from cribnote.engine.card_policy import Boards, card_model, chosen
from cribnote.engine.equity import Standing
from cribnote.engine.pegging import rank_cards
from cribnote.engine.ranksets import set_of
from cribnote.engine.second_card import expected_equities, second_cards
from cribnote.engine.sight import sight_in
from cribnote.engine.tables import packaged
from cribnote.notation.cards import read_cards
from cribnote.rules.cards import DECK, card_named
from cribnote.rules.show import show_points

NEEDS = (6, 3)  # the pone's, and the dealer's


def after(pone, dealer, starter, laid):
    """Return the arguments of `second_cards` once these cards are laid, but for the model's rank."""
    shows = [[show_points(keep, starter)] for keep in (pone, dealer)]
    board = Boards.of(1, False, NEEDS, np.array(shows))
    branches = start(set_of(pone), np.array([set_of(dealer)]), my_turn=True)
    branches = branches._replace(their_pegged=branches.their_pegged + 2 * (starter.rank == 11))
    for card in laid:
        branches = board.lay(branches, np.array([card.rank], dtype=SMALL))
    return packaged(), Standing(NEEDS), branches, board, np.array([starter.rank])


def by_model(tables, _, branches, board, __):
    return chosen(card_model(tables.close_model), branches, board, np.array([0.5]))


def test_the_card_gives_up_far_less_than_the_models_by_the_dealers_own_hint():
    chance, losses = Random(1), []
    pone, thrown = read_cards("AC 7H 8C 8S"), read_cards("4D KD")
    while len(losses) < 150:
        *six, starter = chance.sample([each for each in DECK if each not in pone + thrown], 7)
        laid = [pone[0], six[0], chance.choice(pone[1:])]
        state = State(["Ann", "Bob"], "Bob", score=(115, 118)).deal({"Ann": pone + thrown, "Bob": six})
        state = state.discard("Ann", thrown).discard("Bob", six[4:]).cut(starter)
        for card in laid:
            state = state if state.winner else state.play(card)
        if state.winner:
            continue
        options = rank_cards(
            packaged(), sight_in(state.live, 1, Standing.of(state.live.deal.score, 1, state.live.rules))
        )
        wins = {each.card.rank: each.outlook.chances.win for each in options}
        position = after(pone, six[:4], starter, laid)
        equities = expected_equities(*position)[:, 0]
        worked = sorted({each.rank for each in six[1:4]}, reverse=True)[np.nanargmin(equities)]
        losses.append([max(wins.values()) - wins[rank] for rank in (worked, by_model(*position)[0])])
    worked, model = np.mean(losses, axis=0)
    assert worked < min(0.015, model / 2)


def test_a_dealer_three_short_takes_the_fifteen_that_leaves_only_a_go_to_make():
    position = after(
        read_cards("AC 7H 8C 8S"), read_cards("2C 4H QS KS"), card_named("QD"), read_cards("AC 2C 8C")
    )
    assert second_cards(*position, np.array([13])).tolist() == [4]


def test_the_dealer_does_not_see_the_pones_cards():
    first, *others = (
        expected_equities(
            *after(read_cards(pone), read_cards("2C 3H 7D JS"), card_named("QD"), read_cards("AC 2C 8C"))
        )
        for pone in ("AC 8C 7H 8S", "AC 8C 5H KS", "AC 8C AH AS")
    )
    for other in others:
        np.testing.assert_array_equal(other, first)


def test_after_the_dealers_go_the_pones_card_is_left_alone():
    position = after(
        read_cards("KC 8C AH 2S"), read_cards("TD 9H 8D 7S"), card_named("4D"), read_cards("KC TD 8C")
    )
    assert [second_cards(*position, np.array([rank]))[0] for rank in (1, 2)] == [1, 2]


# What each keep won in the 2,000 games of docs/review-method.md, where both players followed `hint`.
@pytest.mark.parametrize(("thrown", "won"), [("4D KD", 0.313), ("AC KD", 0.339), ("AC 4D", 0.337)])
def test_a_keep_is_not_valued_by_the_models_blunders(thrown, won):
    options = discards("AC 4D 7H 8S 8C KD", dealer=False, score=(115, 118))
    stated = next(each.win for each in options if each.discard == tuple(thrown.split()))
    assert won - 0.07 < stated < won + 0.03


@pytest.mark.parametrize("six", ["AC AD AH AS 2C 2D", "5C 5D 5H JS JC KD", "KC KD KH QS QC QD"])
@pytest.mark.parametrize("score", [(120, 120), (120, 109), (109, 120), (116, 117)])
@pytest.mark.filterwarnings("error")
def test_every_keep_has_a_chance_at_the_edges_of_a_close_finish(six, score):
    assert all(0 <= each.win <= 1 for each in discards(six, dealer=False, score=score))
