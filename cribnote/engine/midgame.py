"""Each discard's outlook before the finish, from how each side's own points in the deal are spread.

A spread is an array whose last axis holds the chance of each number of points. Given the starter's rank, the
hands, the crib and each side's pegging are taken to be independent, so nothing need be sampled.
"""

from typing import Final

import numpy as np

from cribnote.engine.equity import Standing
from cribnote.engine.opponent import MOST_WITH_SUITS, candidates, starter_chances, suit_points
from cribnote.engine.ranksets import KEPT, Array, sets_of, with_each_two
from cribnote.engine.results import STEP, Endings, Pair
from cribnote.engine.shows import (
    KEEPS,
    RANK,
    THROWS,
    show_totals,
    throws_and_starters,
    unseen,
)
from cribnote.engine.sight import Sight
from cribnote.engine.tables import Tables
from cribnote.rules.cards import DECK, JACK, UNKNOWN
from cribnote.rules.play import HEELS

_RANKS: Final = np.arange(14)
_PEGGED: Final = np.arange(18)  # as much as is worth allowing for
_FACTORIALS: Final = np.cumprod(np.maximum(_PEGGED, 1.0))
_HEELS: Final = np.eye(HEELS + 1)[(_RANKS == JACK) * HEELS]


def worked_out(tables: Tables, six: Array, cribs: Array, standing: Standing, *, dealer: bool) -> Pair:
    """Return the `Chances` and the `PointWorth` of each split of `six`, whose mean cribs are given."""
    pack, keeps = unseen(six), sets_of(RANK[six[KEEPS]])
    left = np.bincount(RANK[pack], minlength=len(_RANKS))
    pegs = tables.pegs[int(dealer), keeps]
    # Each of these is a pair of spreads, by [split, starter's rank].
    pegged = [_around(pegs), _around(pegs - tables.pegging[int(dealer), keeps])]
    hands = _spread(show_totals(tables, six[KEEPS][:, None], pack), RANK[pack], np.ones(len(pack)))
    shown = [hands, _their_hands(tables, six, dealer=dealer)]
    deals, pone = (0, 1) if dealer else (1, 0)
    pegged[deals] = _added(pegged[deals], _HEELS)
    shown[deals] = _added(shown[deals], _cribs(tables, six, left, cribs, dealer=dealer))

    endings = Endings(tables, standing, dealer=dealer)
    sizes = endings.chances.shape[1:]
    made = [_capped(_added(shown[side], pegged[side]), sizes[side]) for side in (0, 1)]

    def together(spreads: list[Array]) -> Array:
        joint: Array = (spreads[0] * (left / len(pack))[:, None]).swapaxes(1, 2) @ spreads[1]
        return joint

    reached = together(made)
    if standing.needs[pone] < sizes[pone]:
        # Where the pone goes out, the dealer has only pegged.
        made[deals] = _capped(pegged[deals], sizes[deals])
        pone_out = np.s_[:, :, -1] if dealer else np.s_[:, -1]
        reached[pone_out] = together(made)[pone_out]

    flat = endings.flat()
    equities = endings.equities(flat).reshape(sizes)
    rows, columns = (np.minimum(np.arange(size) + STEP, size - 1) for size in sizes)
    going_on = ~endings.chances[-2:].any(axis=0)
    own, other = (
        (reached * (gain * going_on)).sum(axis=(1, 2)) / STEP
        for gain in (equities[rows] - equities, equities - equities[:, columns])
    )
    worth = [own, other, own, own if dealer else other]
    return reached.reshape(len(KEEPS), -1) @ flat.T, np.stack(worth, axis=1)


def _spread(totals: Array, ranks: Array, weights: Array) -> Array:
    """Gather weighted totals, a row of them for each split, into spreads by [split, starter's rank]."""
    size, splits = totals.max() + 1, len(totals)
    cells = ((np.arange(splits)[:, None] * len(_RANKS) + ranks) * size + totals).ravel()
    sums = np.bincount(cells, np.tile(weights, splits), splits * len(_RANKS) * size)
    return _by_rank(sums.reshape(splits, len(_RANKS), size))


def _by_rank(sums: Array) -> Array:
    """Make each rank's chances add up to 1, unless it cannot be turned."""
    spreads: Array = sums / np.maximum(sums.sum(axis=2, keepdims=True), 1e-300)
    return spreads


def _their_hands(tables: Tables, six: Array, *, dealer: bool) -> Array:
    cards = tuple(DECK[index] for index in six.tolist())
    sight = Sight(dealer, cards[:KEPT], cards[KEPT:], UNKNOWN, cards[:KEPT])
    theirs = candidates(tables, sight)
    likely = starter_chances(sight, theirs) * theirs.chances[:, None]
    size = MOST_WITH_SUITS + 1
    cells, sums = (tables.show[theirs.kept] + _RANKS * size).ravel(), np.zeros(len(_RANKS) * size)
    for extra, chance in suit_points(sight, theirs):
        sums[extra:] += np.bincount(cells, (likely * chance[:, None]).ravel(), len(sums) - extra)
    return _by_rank(sums.reshape(1, len(_RANKS), size))


def _cribs(tables: Tables, six: Array, left: Array, means: Array, *, dealer: bool) -> Array:
    joint = throws_and_starters(tables, tuple(left.tolist()), dealer=not dealer)
    totals = tables.show[with_each_two(sets_of(RANK[six[THROWS]]))]
    by_ranks = _spread(totals.reshape(len(THROWS), -1), np.tile(_RANKS, len(joint)), joint.ravel())
    # What the suits add to the mean, which is mostly nobs, is taken as the chance of one more point.
    suits = np.clip(means - (totals * joint).sum(axis=(1, 2)), 0, 1)
    return _added(by_ranks, np.stack([1 - suits, suits], axis=1)[:, None])


def _around(means: Array) -> Array:
    """Return Poisson spreads with these means, which is near enough how pegging falls."""
    weights = means[:, None, None] ** _PEGGED / _FACTORIALS
    spreads: Array = weights / weights.sum(axis=2, keepdims=True)
    return spreads


def _added(one: Array, other: Array) -> Array:
    """Return the spread of a sum."""
    size = one.shape[-1] + other.shape[-1] - 1
    room = 1 << size.bit_length()
    total: Array = np.fft.irfft(np.fft.rfft(one, room) * np.fft.rfft(other, room))[..., :size]
    return total


def _capped(spread: Array, size: int) -> Array:
    """Return a spread over `size` numbers of points, the last of which takes all that lie beyond."""
    capped, below = np.zeros((*spread.shape[:-1], size)), min(size - 1, spread.shape[-1])
    capped[..., :below], capped[..., -1] = spread[..., :below], spread[..., below:].sum(axis=-1)
    return capped
