"""The points of the play and the show, with the slips that other programs and rule books make."""

import random

import pytest

from cribnote.rules.cards import DECK, card_named
from cribnote.rules.play import heels_items, peg_items, peg_points
from cribnote.rules.show import show_items
from cribnote.rules.variants import Rules, lowest_cutters
from tests import naive


def cards(text):
    return [card_named(name) for name in text.split()]


def pegs(pile, last=False):
    return [(item.kind, item.points) for item in peg_items(cards(pile), last=last)]


def shows(hand, starter, crib=False):
    return [(item.kind, item.points) for item in show_items(cards(hand), card_named(starter), crib=crib)]


def test_thirty_one_is_not_also_a_go():
    assert pegs("K Q 8 3", last=True) == [("thirty-one", 2)]


def test_a_last_card_that_makes_fifteen_scores_both():
    assert pegs("9 6", last=True) == [("fifteen", 2), ("go", 1)]


@pytest.mark.parametrize("pile", ["4 5 5 6", "7 6 8 6", "2 3 3 4", "3 4 5 3 3 2"])
def test_no_run_reaches_across_a_duplicate(pile):
    assert pegs(pile) == []


@pytest.mark.parametrize(
    ("pile", "length"), [("6 8 7", 3), ("2 4 5 3", 4), ("2 3 4 2", 3), ("7 A 6 2 5 3 4", 7), ("J K Q", 3)]
)
def test_a_run_is_pegged_in_any_order(pile, length):
    assert pegs(pile) == [("run", length)]


@pytest.mark.parametrize("pile", ["Q K A", "K A 2", "9 T K"])
def test_aces_are_low_and_court_cards_run_by_rank(pile):
    assert pegs(pile) == []


@pytest.mark.parametrize(("pile", "points"), [("7 7", 2), ("7 7 7", 6), ("7 7 7 7", 12), ("7 2 7 7", 2)])
def test_cards_of_one_rank_peg_2_6_and_12(pile, points):
    assert pegs(pile) == [("pair", points)]


def test_court_cards_pair_by_rank_and_not_by_value():
    assert pegs("K Q") == pegs("T J") == []


def test_there_is_no_flush_in_the_play():
    assert pegs("2H 4H 6H 8H") == []


def test_random_piles_agree_with_the_naive_scorer():
    rng = random.Random(1)
    for _ in range(1500):
        pile = []
        for card in rng.sample(DECK[: rng.choice([16, 28, 52])], 13):
            pile.append(card)
            if (count := naive.total(pile)) > 31:
                break
            assert peg_points([each.rank for each in pile], count) == naive.peg(pile), pile
            assert sum(item.points for item in peg_items(pile, last=True)) == naive.peg(pile, True), pile


def test_four_cards_of_a_suit_are_a_flush_in_the_hand_but_not_in_the_crib():
    assert shows("2H 4H 6H 8H", "KS") == [("flush", 4)]
    assert shows("2H 4H 6H 8H", "KS", crib=True) == []


@pytest.mark.parametrize("crib", [False, True])
def test_a_flush_with_the_starter_is_five(crib):
    assert shows("2H 4H 6H 8H", "KH", crib) == [("flush", 5)]


def test_three_of_four_cards_and_the_starter_are_no_flush():
    assert shows("2H 4H 6H 8S", "KH") == []


def test_a_five_card_game_hand_flushes_for_three_or_four():
    assert shows("2H 4H 6H", "KS") == [("flush", 3)]
    assert shows("2H 4H 6H", "KH") == [("flush", 4)]


def test_a_jack_starter_is_heels_and_not_nobs():
    assert shows("2H 4S 6H 8H", "JH") == []
    assert [item.points for item in heels_items(card_named("JH"))] == [2]
    assert heels_items(card_named("QH")) == ()


@pytest.mark.parametrize("crib", [False, True])
def test_nobs_is_the_jack_of_the_starters_suit(crib):
    assert shows("2C 4S 6H JH", "8H", crib) == [("nobs", 1)]
    assert shows("2C 4S 6H JS", "8H", crib) == []


def test_a_double_run_of_three_is_eight_before_fifteens():
    assert [item for item in shows("4C 4D 5H 6S", "QS") if item[0] != "fifteen"] == [
        ("pair", 2),
        ("run", 3),
        ("run", 3),
    ]


def test_only_the_longest_run_scores():
    assert shows("9C TD JH QS", "KC") == [("run", 5)]


def test_each_item_names_the_cards_that_make_it():
    items = show_items(cards("2D 9C 3H 3S"), card_named("TH"), crib=True)
    assert sorted(sorted(item.cards) for item in items) == [
        ["2D", "3H", "TH"],
        ["2D", "3S", "TH"],
        ["3H", "3S"],
        ["3H", "3S", "9C"],
    ]


@pytest.mark.parametrize(
    ("target", "loser", "skunk"),
    [
        (121, 91, 0),
        (121, 90, 1),
        (121, 61, 1),
        (121, 60, 2),
        (61, 31, 0),
        (61, 30, 1),
        (61, 0, 1),
        (120, 0, 1),
    ],
)
def test_the_skunk_lines(target, loser, skunk):
    assert Rules(target=target).skunk(loser) == skunk


def test_the_lowest_cut_deals_and_a_tie_cuts_again():
    assert lowest_cutters({0: 13, 1: 1}) == [1]
    assert lowest_cutters({0: 3, 1: 9, 2: 3}) == [0, 2]
