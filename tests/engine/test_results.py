"""The chances of the six results, and the tables."""

from functools import cache
from itertools import combinations_with_replacement

import numpy as np
import pytest

from cribnote.engine.branches import start
from cribnote.engine.build_tables import first_tables, with_throws, without_noise
from cribnote.engine.card_policy import Boards, card_model, play_out, turns
from cribnote.engine.equity import Outlook, Standing, by_equity
from cribnote.engine.keep_policy import board_splits
from cribnote.engine.ranksets import SETS, set_of
from cribnote.engine.results import before_deal, results_table
from cribnote.engine.selfplay import Deals, Dealt, next_deal, scores_for_points
from cribnote.engine.tables import PATH, packaged, read_tables
from cribnote.engine.training import blank_model, near_needs, trained
from cribnote.notation.cards import read_cards
from cribnote.rules.cards import DECK
from tests import naive

# Three made-up deals: in order of time, the dealer's points, or less than 0 the pone's.
DEALS = [[2, -1, -12, 4, 6], [0, -2, 1, -4, 20], [1, 0, -8, 2, 0]]


@cache
def by_recursion(dealer_needs, pone_needs):
    """Return the dealer's chances of at least a win, a skunk and a double skunk, and then the pone's."""
    total = np.zeros(6)
    for deal in DEALS:
        needs = [dealer_needs, pone_needs]
        for points in deal:
            side = int(points < 0)
            needs[side] -= abs(points)
            if needs[side] <= 0:
                total[3 * side : 3 * side + 1 + naive.skunk(121, 121 - needs[1 - side])] += 1
                break
        else:
            total += np.roll(by_recursion(needs[1], needs[0]), 3)
    return total / len(DEALS)


def test_the_table_follows_the_order_of_scoring():
    needs = range(1, 122)
    expected = np.array([[by_recursion(dealer, pone) for pone in needs] for dealer in needs])
    assert np.allclose(results_table(np.array(DEALS))[:, 1:, 1:], expected.transpose(2, 0, 1))


def test_the_first_dealer_has_the_known_edge():
    assert 0.55 <= packaged().results[0, 121, 121] <= 0.57


def test_a_point_never_hurts():
    chances = packaged().results[:3, 1:, 1:]
    assert np.diff(chances, axis=1).max() <= 0 <= np.diff(chances, axis=2).min()


def test_taking_out_noise_leaves_exact_chances_as_they_are():
    exact = results_table(np.array(DEALS))
    assert np.allclose(without_noise(exact), exact)


def test_the_six_results_have_chances_that_add_up_to_one():
    win, skunk, double, lose, skunked, doubled = packaged().results[:, 1:, 1:]
    six = np.array([win - skunk, skunk - double, double, lose - skunked, skunked - doubled, doubled])
    assert six.min() >= 0
    assert np.allclose(six.sum(axis=0), 1, atol=1e-4)


def test_a_player_past_the_skunk_line_cannot_be_skunked():
    at_91, at_90 = (before_deal(packaged(), Standing((need, 2)), dealer=False) for need in (30, 31))
    assert at_91.skunked == 0
    assert at_90.skunked > 0.2


def test_a_game_to_61_has_no_double_skunk():
    long, short = (before_deal(packaged(), Standing((1, 61), target=to), dealer=True) for to in (121, 61))
    assert long.double_skunk > 0.5
    assert short == long._replace(double_skunk=0)


def test_a_longer_race_is_read_at_the_same_lead():
    assert (
        before_deal(packaged(), Standing((181, 171), target=181), dealer=True).win
        == packaged().results[0, 121, 111]
    )
    assert before_deal(packaged(), Standing((9999, 1), target=9999), dealer=True).win == 0


def test_points_decide_only_between_equities_that_are_close():
    best_for_points_first = [0.500, 0.520, 0.504, 0.524]
    ranked = by_equity(best_for_points_first, lambda equity: Outlook(None, equity, None), 0.006)
    assert ranked == [0.520, 0.524, 0.500, 0.504]


def test_self_play_gives_the_builder_each_deals_scores_in_order():
    # Made up: the pone keeps fives and ten-cards, the dealer 6 7 7 8, and the starter is a jack.
    pone, dealer = "5H 5D KS QC 2D 9C", "6H 7D 7S 8C AH KD"
    sixes = [np.sort([[DECK.index(card) for card in cards.split()]]) for cards in (dealer, pone)]
    (scores,) = scores_for_points(packaged(), Dealt(sixes, np.array([DECK.index("JH")]), np.zeros((10, 1))))
    shows = [naive.show(cards.split(), "JH") for cards in (pone[:11], dealer[:11], "2D 9C AH KD")]
    assert [scores[0], -scores[-3], *scores[-2:]] == [2, *shows]


def pegged_by_each(tables):
    scores = scores_for_points(tables, Dealt.by(np.random.default_rng(1), 8000))
    return np.maximum([-scores, scores], 0)[:, :, 1:9].sum(axis=2).mean(axis=1)


def test_the_model_pegs_what_strong_players_are_known_to():
    assert pegged_by_each(packaged()) == pytest.approx([2.1, 3.5], abs=0.2)


def test_training_teaches_a_blank_model_to_take_a_fifteen(monkeypatch):
    monkeypatch.setattr("cribnote.engine.training.BATCH", 120)
    chance = np.random.default_rng(1)
    blank = blank_model(chance, (96, 32), embedding=4)
    branch = start(set_of(read_cards("5 7 9 Q")), np.array([set_of(read_cards("2 3 8 K"))]), my_turn=False)
    board = Boards.of(1, True, None)
    seen = turns(board.lay(branch, np.array([13], dtype=np.int16)), board)
    before, after = (
        seen.chances(card_model(each))[seen.ranks == 5][0]
        for each in (blank, trained(packaged(), blank, chance, 120, near_needs))
    )
    assert before < 0.4 < 0.7 < after


@pytest.mark.parametrize("needs", [(1, 1), (2, 2), (3, 6), (4, 4)])
def test_the_table_at_the_finish_is_what_playing_the_board_gives(needs):
    dealt = Dealt.by(np.random.default_rng(5), 6000)
    dealer, pone = (
        board_splits(packaged(), dealt.sixes[side], own, dealt.lots[-1 - side], dealer=not side)
        for side, own in enumerate((needs, needs[::-1]))
    )
    deals = Deals.of(packaged(), dealer, pone, dealt.starters, np.array(needs)[:, None])
    ends = play_out(card_model(packaged().model_at(needs)), deals.first, deals.board, dealt.lots[:8])
    won = next_deal(packaged())[0, deals.cells(ends)].mean()
    assert packaged().results[0][needs] == pytest.approx(won, abs=0.025)


def test_the_packaged_points_by_rank_are_right():
    show = packaged().show
    for ranks in combinations_with_replacement(range(1, 14), 5):
        if ranks[0] != ranks[4]:
            *hand, starter = (naive.RANKS[rank - 1] + suit for rank, suit in zip(ranks, "CDHS-", strict=True))
            assert show[SETS.index(ranks[:4]), ranks[4]] == naive.show(hand, starter)


def test_the_builder_starts_from_the_packaged_points_and_saves_what_it_made(tmp_path):
    made = with_throws(first_tables(np.random.default_rng(1)), np.random.default_rng(1))
    made.save(tmp_path / "tables.npz")
    read = read_tables(tmp_path / "tables.npz")
    assert (read.show == packaged().show).all()
    assert (read.throws == made.throws).all()
    assert read.crib == pytest.approx(made.crib, abs=1e-4)
    for stored, model in ((read.model, made.model), (read.close_model, made.close_model)):
        for part, whole in zip(stored.parts, model.parts, strict=True):
            assert np.allclose(part, whole, rtol=0, atol=0.0011)


def test_the_tables_are_small():
    assert PATH.stat().st_size < 2_000_000
