"""Every set of up to four ranks, numbered, so that a hand can be an index into an array.

Ranks run from 1 to 13, and 0 is no card. Set 0 is the empty hand.
"""

from collections.abc import Iterable, Sequence
from itertools import combinations_with_replacement
from math import comb
from typing import Any, Final

import numpy as np
from numpy.typing import NDArray

from cribnote.rules.cards import SUITS, Card

Array = NDArray[Any]

KEPT: Final = 4
SETS: Final = tuple(
    ranks for size in range(KEPT + 1) for ranks in combinations_with_replacement(range(1, 14), size)
)
_NUMBERS: Final = {ranks: number for number, ranks in enumerate(SETS)}

PIPS: Final = np.minimum(np.arange(16), 10)
RANKS_OF: Final = np.array([ranks + (0,) * (KEPT - len(ranks)) for ranks in SETS])
OF_SIZE: Final = tuple(np.flatnonzero((RANKS_OF > 0).sum(axis=1) == size) for size in range(KEPT + 1))
# [set, rank]: how many cards of the rank the set holds.
HELD: Final = (RANKS_OF[:, :, None] == np.arange(14)).sum(axis=1) * (np.arange(14) > 0)


def _neighbours() -> tuple[Array, Array]:
    larger, smaller = np.zeros((2, len(SETS), 14), dtype=np.intp)
    for number, ranks in enumerate(SETS):
        for index, rank in enumerate(ranks):
            rest = _NUMBERS[ranks[:index] + ranks[index + 1 :]]
            larger[rest, rank], smaller[number, rank] = number, rest
    return larger, smaller


# [set, rank]: the set with one more card of the rank, and with one fewer.
WITH, WITHOUT = _neighbours()


def _sixes() -> Array:
    fours, twos = OF_SIZE[KEPT], OF_SIZE[2]
    lower, upper = np.nonzero(RANKS_OF[fours, -1:] <= RANKS_OF[twos, 0])
    held = HELD[fours[lower]] + HELD[twos[upper]]
    return np.ascontiguousarray(held[held.max(axis=1) <= len(SUITS)].T)


# [rank, hand]: how many cards of the rank are in each of the 18,395 hands of six.
SIXES: Final = _sixes()
_COMB: Final = np.array([[comb(left, taken) for taken in range(KEPT + 1)] for left in range(KEPT + 1)])


def set_of(cards: Iterable[Card]) -> int:
    return _NUMBERS[tuple(sorted(card.rank for card in cards))]


def sets_of(ranks: Array) -> Array:
    """Number the sets of ranks that lie along the last axis."""
    sets: Array = WITH[0, ranks[..., 0]]
    for index in range(1, ranks.shape[-1]):
        sets = WITH.take(sets * 14 + ranks[..., index])
    return sets


def with_each_two(sets: int | Array) -> Array:
    """Return the set that each of these makes with each set of two, along a new last axis."""
    lower, higher = RANKS_OF[OF_SIZE[2], :2].T
    larger: Array = WITH[WITH[np.asarray(sets)[..., None], lower], higher]
    return larger


def unseen_ranks(seen: Iterable[Card]) -> Array:
    """Return how many cards of each rank are not among `seen`."""
    left = np.full(14, len(SUITS))
    for card in seen:
        left[card.rank] -= 1
    left[0] = 0
    return left


def ways(sets: Array, left: Array) -> Array:
    """Return in how many ways each set can be drawn from the cards that are `left` of each rank."""
    product: Array = _COMB[left, HELD[sets]].prod(axis=1)
    return product


def ways_of_sixes(left: Sequence[int]) -> Array:
    """Likewise for each of `SIXES`."""
    product = np.ones(SIXES.shape[1])
    for rank in range(1, 14):
        product *= _COMB[left[rank]].take(SIXES[rank])
    return product
