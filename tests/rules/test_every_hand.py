"""The well-known totals over all 12,994,800 hands with a starter, as hands and as cribs."""

from collections import Counter
from functools import cache
from itertools import combinations, combinations_with_replacement, product

import pytest

from cribnote.rules.cards import JACK, SUITS, card
from cribnote.rules.show import SHOW_TOTALS, show_items, show_points
from tests import naive


@cache
def suit_patterns(sizes, jacks, shared):
    """Return (suits of the hand, how many deals are alike) for a hand beside a club starter.

    `sizes` says how many cards the hand has of each of its ranks. `jacks` and `shared` are the
    places in it of the jacks and of the starter's rank. Suits score only through these.
    """
    groups = {}
    for suits in product(*(combinations(SUITS, size) for size in sizes)):
        if shared is not None and "C" in suits[shared]:
            continue
        flat = [suit for some in suits for suit in some]
        pattern = (len(set(flat)) == 1 and flat[0], jacks is not None and "C" in suits[jacks])
        groups.setdefault(pattern, []).append(flat)
    return [(alike[0], len(SUITS) * len(alike)) for alike in groups.values()]


@cache
def classes():
    """Return (hand, starter, how many deals score alike) for each class of ranks and suit pattern."""
    found = []
    for ranks in combinations_with_replacement(range(1, 14), 4):
        sizes = Counter(ranks)
        place = {rank: index for index, rank in enumerate(sizes)}
        for turned in range(1, 14):
            for suits, alike in suit_patterns(tuple(sizes.values()), place.get(JACK), place.get(turned)):
                found.append((tuple(map(card, ranks, suits)), card(turned, "C"), alike))
    return found


@cache
def spread(crib):
    totals = Counter()
    for hand, starter, alike in classes():
        totals[show_points(hand, starter, crib=crib)] += alike
    return totals


@pytest.mark.parametrize(
    ("crib", "points", "zeros"), [(False, 61_974_180, 1_009_008), (True, 61_528_020, 1_022_208)]
)
def test_the_totals_over_every_hand(crib, points, zeros):
    totals = spread(crib)
    assert totals.total() == 12_994_800
    assert sum(total * hands for total, hands in totals.items()) == points
    assert totals[0] == zeros


@pytest.mark.parametrize("crib", [False, True])
def test_four_hands_make_29_and_76_make_28(crib):
    assert (spread(crib)[29], spread(crib)[28]) == (4, 76)


@pytest.mark.parametrize("crib", [False, True])
def test_no_hand_makes_19_25_26_or_27(crib):
    assert set(spread(crib)) == set(range(30)) - {19, 25, 26, 27} == SHOW_TOTALS


def test_the_items_agree_with_the_naive_scorer():
    for index, (hand, starter, _) in enumerate(classes()[::23]):
        crib = bool(index % 2)
        kinds = Counter()
        for item in show_items(hand, starter, crib=crib):
            kinds[item.kind] += item.points
        parts = naive.show_parts(hand, starter, crib)
        assert [kinds[kind] for kind in ("fifteen", "pair", "run", "flush", "nobs")] == list(parts.values())


def test_three_card_hands_agree_with_the_naive_scorer():
    for ranks in combinations_with_replacement(range(1, 14), 3):
        for turned in range(1, 14):
            suits = "CDH" if len(set(ranks)) < 3 else ("SSS", "DDD", "SDH")[turned % 3]
            hand, starter = tuple(map(card, ranks, suits)), card(turned, "S")
            if starter not in hand:
                assert show_points(hand, starter) == naive.show(hand, starter), (hand, starter)
