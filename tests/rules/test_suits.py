"""The flushes and nobs that missing suits allow, against trying every suit."""

import random
from itertools import product

import pytest

from cribnote.rules.cards import card_named
from cribnote.rules.suits import suit_scores
from tests import naive


def by_trying_every_suit(hand, starter, seen, crib):
    choices = [
        [card] if len(card) == 2 else [card + suit for suit in naive.SUITS if card + suit not in seen]
        for card in [*hand, starter]
    ]
    return {
        (naive.flush(cards[:-1], cards[-1], crib), naive.nobs(cards[:-1], cards[-1]))
        for cards in product(*choices)
        if len(set(cards)) == len(cards)
    }


def worked_out(hand, starter, seen, crib):
    return suit_scores([*map(card_named, hand)], card_named(starter), {*map(card_named, seen)}, crib=crib)


@pytest.mark.parametrize("ranks", ["JJJ5Q", "J5QK9", "TJ", "A23456789TJQK"])
@pytest.mark.parametrize(("size", "crib"), [(4, False), (4, True), (3, False)])
def test_the_possible_scores_are_those_of_some_choice_of_suits(ranks, size, crib):
    rng = random.Random(f"{ranks} {size} {crib}")
    pack = [card for card in naive.PACK if card[0] in ranks]  # a thin pack makes suits scarce
    for _ in range(400):
        cards = rng.sample(pack, rng.randint(size + 1, min(len(pack), 13)))
        hidden = rng.random()
        written = [card[0] if rng.random() < hidden else card for card in cards[: size + 1]]
        seen = {card for card in written if len(card) == 2} | set(cards[size + 1 :])
        deal = written[:-1], written[-1], seen, crib
        assert worked_out(*deal) == by_trying_every_suit(*deal), deal


def test_a_pair_is_never_a_flush():
    assert worked_out("559K", "2", (), False) == {(0, 0)}


def test_four_jacks_always_hold_nobs():
    assert worked_out("JJJJ", "2", (), False) == {(0, 1)}


def test_a_jack_starter_gives_no_nobs():
    assert worked_out("JJ9K", "J", (), False) == {(0, 0)}
