"""`cribnote.analysis.discards`."""

from itertools import combinations
from random import Random
from statistics import fmean

import numpy as np
import pytest

from cribnote.analysis import discards
from cribnote.engine.discarding import best_starters, in_order
from cribnote.engine.equity import Standing
from cribnote.engine.finish import played_out
from cribnote.engine.results import before_deal
from cribnote.engine.shows import KEEPS, indices, usual_splits
from cribnote.engine.tables import packaged
from cribnote.rules.cards import DECK, card_named
from tests import naive


def option(options, thrown):
    return next(each for each in options if sorted(each.discard) == sorted(thrown.split()))


@pytest.mark.parametrize(
    "six",
    ["5H 5D JS KC 2D TC", "2H 6H 9H JH QH KH", "JC JD JH JS 5C 5D", "AS 2S 3S 4S 4D 4C", "7C 7D 8H 8S 9C 6D"],
)
def test_hand_means_equal_brute_force(six):
    options = discards(six, dealer=True)
    assert {frozenset(each.keep) for each in options} == set(map(frozenset, combinations(six.split(), 4)))
    starters = [name for name in naive.PACK if name not in six.split()]
    for each in options:
        assert each.hand == pytest.approx(fmean(naive.show(each.keep, starter) for starter in starters))


@pytest.mark.parametrize("dealer", [True, False])
def test_the_total_counts_the_crib_for_its_owner_and_sets_the_order(dealer):
    options = discards("5H 5D JS KC 2D TC", dealer=dealer)
    for each in options:
        assert each.crib > 0
        assert each.total == pytest.approx(each.hand + (each.crib if dealer else -each.crib) + each.pegging)
    totals = [round(each.total, 6) for each in options]
    assert totals == sorted(totals, reverse=True)


def test_crib_means_are_near_hessels():
    chance, gaps = Random(1), []
    for thrown, own, opposing in [("AC AD", 5.26, 6.07), ("AC 2D", 4.18, 5.07), ("AC 4D", 5.45, 5.74)]:
        others = [name for name in naive.PACK if name not in thrown.split()]
        for dealer, published in ((True, own), (False, opposing)):
            hands = [thrown.split() + chance.sample(others, 4) for _ in range(60)]
            gaps.append(
                abs(fmean(option(discards(six, dealer=dealer), thrown).crib for six in hands) - published)
            )
    assert fmean(gaps) < 0.3


@pytest.mark.parametrize("dealer", [True, False])
def test_a_crib_mean_is_what_dealing_the_opponent_a_hand_gives(dealer):
    six, chance = ["5H", "JH", "2C", "3D", "9S", "KC"], Random(1)
    deals = [chance.sample([card for card in DECK if card not in six], 7) for _ in range(5000)]
    throws = usual_splits(packaged(), np.array([indices(deal[:6]) for deal in deals]), dealer=not dealer)[1]
    cribs = [
        naive.show(["5H", "JH", DECK[one], DECK[other]], deal[6], crib=True)
        for deal, (one, other) in zip(deals, throws, strict=True)
    ]
    assert option(discards(six, dealer=dealer), "5H JH").crib == pytest.approx(fmean(cribs), abs=0.15)


def test_the_order_and_spelling_of_the_cards_change_nothing():
    one = discards("5H 5D JS KC 2D TC", dealer=False, score=(112, 117))
    assert discards(["10c", "2♦", "kc", "JS", "5d", "5H"], dealer=False, score=(112, 117)) == one


def test_missing_suits_make_no_flush():
    assert option(discards("2 4 6 8 Q K", dealer=True), "Q K").hand == (
        option(discards("2C 4D 6H 8S QC KD", dealer=True), "QC KD").hand
    )
    assert option(discards("2H 4H 6H 8 Q K", dealer=True), "Q K").hand < 4


def test_the_best_starter_for_three_fives_and_a_jack_is_the_last_five():
    assert best_starters(option(discards("5C 5D 5H JS 2C 9D", dealer=True), "2C 9D"))[0] == (29, [5])


def test_a_pone_who_needs_only_the_hand_keeps_it_whatever_the_crib_gets():
    six = "5C 5D 7H 8S 8D 7C"
    assert discards(six, dealer=False, score=(109, 109))[0].discard == ("5C", "5D")
    assert discards(six, dealer=False, score=(109, 100))[0].win > 0.99


def test_a_dealer_who_can_only_peg_out_keeps_pegging_cards():
    six = "AC 2D 3H KS KD KC"
    for_points, for_the_game = (discards(six, dealer=True, score=score)[0] for score in ((0, 0), (118, 119)))
    assert for_points.discard[0][0] != "K"
    assert [card[0] for card in for_the_game.discard] == ["K", "K"]


@pytest.mark.parametrize("score", [(0, 0), (70, 88), (100, 60), (112, 117)])
def test_equity_sets_the_order_whenever_the_score_is_known(score):
    options = discards("5H 5D JS KC 2D TC", dealer=True, score=score)
    for place, one in enumerate(options):
        for later in options[place + 1 :]:
            assert later.equity <= one.equity + (0.006 if later.total <= one.total + 1e-9 else 0) + 1e-9


@pytest.mark.parametrize("score", [(0, 0), (60, 90), (88, 119), (112, 117)])
def test_equity_is_the_stakes_weighed_by_their_chances(score):
    for each in discards("AH 4D 5S 9C 9D KC", dealer=False, score=score, stakes=(1, 1, 1)):
        assert each.equity == pytest.approx(2 * each.win - 1)
    for each in discards("AH 4D 5S 9C 9D KC", dealer=False, score=score, stakes=(2, 3, 3)):
        assert each.equity == pytest.approx(2 * (2 * each.win - 1) + each.skunk - each.skunked)


def test_a_dealer_three_short_of_the_skunk_line_keeps_what_pegs_best():
    best = discards("A 2 3 K K K", dealer=True, score=(88, 119))[0]
    assert best.keep == ("A", "2", "3", "K")
    # With no skunk to save, nothing is left to play for but points.
    assert discards("A 2 3 K K K", dealer=True, score=(88, 119), stakes=(1, 1, 1))[0].keep == (
        "A",
        "K",
        "K",
        "K",
    )


@pytest.mark.parametrize("needs", [(121, 121), (60, 35), (27, 58), (28, 28)])
@pytest.mark.parametrize("dealer", [True, False])
def test_before_the_finish_the_chances_are_what_playing_the_deal_out_gives(needs, dealer):
    six = in_order(map(card_named, ["5H", "JH", "2C", "3D", "9S", "9C"]))
    played = played_out(packaged(), indices(six), Standing(needs), dealer=dealer)[0]
    options = {each.keep: each for each in discards(six, dealer=dealer, score=[121 - need for need in needs])}
    for keep, chances in zip(KEEPS, played, strict=True):
        # The sample has its error, and its fixed policy pegs half a point less than the table's.
        assert list(options[tuple(six[at] for at in keep)].outlook.chances) == pytest.approx(
            chances, abs=0.035
        )


@pytest.mark.parametrize("dealer", [True, False])
def test_asking_the_model_once_for_samples_that_look_alike_changes_nothing(dealer, monkeypatch):
    six = indices(in_order(map(card_named, ["5H", "JH", "2H", "3H", "9S", "9C"])))
    shared = played_out(packaged(), six, Standing((7, 5)), dealer=dealer)[0]
    monkeypatch.setattr(
        "cribnote.engine.card_policy.views", lambda branches, _: np.arange(len(branches.hand))
    )
    assert shared == pytest.approx(played_out(packaged(), six, Standing((7, 5)), dealer=dealer)[0], abs=1e-3)


def test_an_x_is_worth_the_mean_of_the_ten_cards_that_it_may_be():
    each_rank = [option(discards(f"5 5 2 3 K {rank}", dealer=True), "2 3") for rank in "TJQK"]
    any_ten = option(discards("5 5 2 3 K x", dealer=True), "2 3")
    assert any_ten.keep == ("5", "5", "K", "X")
    assert any_ten.total == pytest.approx(
        np.average([each.total for each in each_rank], weights=[4, 4, 4, 3])
    )


def test_a_starter_adds_what_each_keep_shows_and_changes_nothing_else():
    plain, turned = (discards("5H 5D JS KC 2D TC", dealer=True, starter=card) for card in (None, "5S"))
    assert [each.with_starter for each in turned] == [naive.show(each.keep, "5S") for each in plain]
    assert [each.total for each in turned] == [each.total for each in plain]


def test_a_show_that_turns_on_an_xs_rank_has_no_figure():
    options = discards("5 5 2 3 K x", dealer=True, starter="9")
    assert (option(options, "2 3").with_starter, option(options, "K 2").with_starter) == (None, 6)


def test_only_the_points_still_needed_matter():
    six = "5H 5D JS KC 2D TC"
    assert discards(six, dealer=True, score=(52, 57), target=61) == discards(
        six, dealer=True, score=(112, 117)
    )


@pytest.mark.parametrize(("score", "dealer"), [((0, 0), True), ((70, 45), False)])
def test_the_chances_of_many_hands_average_to_the_tables(score, dealer):
    chance = Random(2)
    best = [discards(chance.sample(naive.PACK, 6), dealer=dealer, score=score)[0] for _ in range(120)]
    table = before_deal(packaged(), Standing((121 - score[0], 121 - score[1])), dealer=dealer)
    assert fmean(each.win for each in best) == pytest.approx(table.win, abs=0.02)
    assert fmean(each.skunk for each in best) == pytest.approx(table.skunk, abs=0.02)


@pytest.mark.parametrize(
    ("six", "score", "message"),
    [
        ("5H 5D JS KC 2D", None, "six cards, not 5"),
        ("5H 5D JS KC 2D 1H", None, '"1H" is not a card'),
        ("5H 5D JS KC 2D 5h", None, "5H is there twice"),
        ("5 5 5 5 5 K", None, "no fifth five"),
        ("5H 5D JS KC 2D ?", None, "every rank must be known"),
        ("5H 5D JS KC 2D TC", (121, 90), "each is from 0 to 120"),
        ("5H 5D JS KC 2D TC", (-1, 90), "each is from 0 to 120"),
    ],
)
def test_bad_input_is_refused(six, score, message):
    with pytest.raises(ValueError, match=message):
        discards(six, dealer=True, score=score)


@pytest.mark.parametrize(
    ("arguments", "error", "message"),
    [
        ({"cards": None}, TypeError, "as in a record"),
        ({"cards": [5, 5, 11, 13, 2, 10]}, TypeError, "as in a record"),
        ({"dealer": "Ann"}, TypeError, "dealer is True"),
        ({"dealer": None}, TypeError, "dealer is True"),
        ({"score": "112-117"}, TypeError, "two whole numbers"),
        ({"score": 112}, TypeError, "two whole numbers"),
        ({"score": (112.5, 117)}, TypeError, "two whole numbers"),
        ({"score": (112,)}, ValueError, "two whole numbers"),
        ({"target": "121"}, TypeError, "target is a whole number"),
        ({"target": 0}, ValueError, "at least 1"),
        ({"stakes": (1, 2)}, ValueError, "three whole numbers"),
        ({"stakes": (1, -2, 3)}, ValueError, "at least 0"),
        ({"starter": "5H"}, ValueError, "5H is there twice"),
        ({"starter": "6H 7H"}, ValueError, "one card, not 2"),
        ({"starter": 6}, TypeError, "as in a record"),
    ],
)
def test_a_wrong_argument_is_named(arguments, error, message):
    with pytest.raises(error, match=message):
        discards(**{"cards": "5H 5D JS KC 2D TC", "dealer": True} | arguments)
