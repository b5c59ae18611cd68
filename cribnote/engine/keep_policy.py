"""What a player who minds the board keeps: the model of the opponent's discard near the finish.

A keep is described by its chances to reach the player's goal, and by traits, which tell how it pegs. A
network, trained by self-play, turns the role and the two needs into the equity of each chance together with
each trait, since defence is worth nothing to a hand that falls short. Its last output weighs the crib.
"""

from functools import cache, lru_cache
from typing import Final

import numpy as np

from cribnote.engine.equity import LONGEST, Needs, Standing
from cribnote.engine.network import LINES, NEED_ROWS, REAL, SURE, Network, crossed, drawn, goal, softmax
from cribnote.engine.ranksets import HELD, KEPT, SETS, SIXES, Array, sets_of, unseen_ranks, ways_of_sixes
from cribnote.engine.shows import KEEPS, MOST, RANK, SUIT, THROWS
from cribnote.engine.tables import TRAITS, Model, Tables
from cribnote.rules.cards import JACK, SUITS

INPUTS: Final = (crossed(NEED_ROWS, np.eye(2)), crossed(NEED_ROWS))
_BEHIND: Final = np.array([0, 1, 2, 3, 4, 5, 6, 8, 10, 13])  # what pegging and the crib may add to a hand
# [goal]: the columns of `_reaches` that describe a keep.
_COLUMNS: Final = np.array(
    [[*np.maximum(points - _BEHIND, 0), LINES + 1, LINES + 2] for points in range(LINES + 1)]
)
# [set]: the traits that are not learnt, which are its ranks and its pairs.
_PLAIN: Final = np.column_stack(
    [(HELD[:, 1:] > 0) / 2, (HELD.max(axis=1) > 1) / 2, HELD.max(axis=1) > 2, np.ones(len(SETS))]
).astype(REAL)
_GRID: Final = (_COLUMNS.shape[1], TRAITS + _PLAIN.shape[1])
OUTPUTS: Final = _GRID[0] * _GRID[1] + 1
SCALE: Final = 0.1  # of the outputs: the equity of a feature
SOFTNESS: Final = 0.004  # a split that is worth this much less in equity is kept 1/e as often
ODD_CHOICE: Final = 0.03  # the share of discards taken to be made at random, so that no hand is ruled out
_ODD_AT_THE_FINISH: Final = 0.01  # where such a discard throws the game away, and is not to be counted on


@lru_cache(maxsize=4)
def keep_network(model: Model) -> Network:
    return Network(INPUTS, model.keep_layers)


@lru_cache(maxsize=2)
def _reaches(tables: Tables) -> Array:
    """Return, by keep, the chances to show at least 0 to `LINES`, then the mean show, and then a constant.

    A keep is its set of ranks, plus the number of sets if it is a flush. Centred figures train faster.
    """
    starters = unseen_ranks(()) - HELD
    starters = np.maximum(starters, 0) / starters.sum(axis=1, keepdims=True)
    size = MOST + KEPT + 2
    cells = (np.arange(len(SETS))[:, None] * size + tables.show).ravel()
    exactly = np.bincount(cells, starters.ravel(), len(SETS) * size).reshape(-1, size)
    nobs = HELD[:, JACK, None] / len(SUITS)
    exactly = exactly * (1 - nobs) + np.roll(exactly, 1, axis=1) * nobs
    exactly = np.vstack([exactly, np.roll(exactly, KEPT, axis=1)])
    at_least = exactly[:, ::-1].cumsum(axis=1)[:, ::-1].astype(REAL) - REAL(0.5)
    rest = np.column_stack([exactly @ np.arange(size) / 3 - 2, np.full(len(exactly), 2)]).astype(REAL)
    return np.hstack([at_least[:, : LINES + 1], rest])


def reaches(tables: Tables, keeps: Array, need: Array) -> Array:
    """Describe what keeps show, along a new last axis. `need` is the player's, and broadcasts to them."""
    table = _reaches(tables)
    found: Array = table.take(keeps[..., None] * table.shape[1] + _COLUMNS.take(goal(need), axis=0))
    return found


def traits(model: Model, keeps: Array, *, dealer: bool) -> Array:
    """Describe how keeps peg, along a new last axis."""
    found: Array = np.hstack([model.traits[int(dealer)], _PLAIN]).take(keeps % len(SETS), axis=0)
    return found


def cribs(tables: Tables, throws: Array, *, dealer: bool) -> Array:
    found: Array = tables.crib[int(dealer)].astype(REAL).take(throws)
    return found


def weights(model: Model, rows: list[Array]) -> tuple[Array, Array]:
    """Return the equities by [situation, reach, trait], and that of a point in the crib."""
    outputs = keep_network(model).outputs(rows) * REAL(SCALE)
    return outputs[:-1].T.reshape(-1, *_GRID), outputs[-1]


def rows(need: Array, other: Array, *, dealer: bool) -> list[Array]:
    return [need * 2 + dealer, other]


def splits(sixes: Array) -> tuple[Array, Array]:
    """Return the keeps and the throws of hands of six cards, by [split, hand]."""
    suits, ranks = SUIT[sixes][:, KEEPS], RANK[sixes]
    flush = (
        (suits[..., 0] == suits[..., 1]) & (suits[..., 0] == suits[..., 2]) & (suits[..., 0] == suits[..., 3])
    )
    return (sets_of(ranks[:, KEEPS]) + flush * len(SETS)).T, sets_of(ranks[:, THROWS]).T


def split_chances(
    tables: Tables, keeps: Array, throws: Array, needs: Needs, *, dealer: bool, sure: float = 1
) -> Array:
    """Return the chance of each of `splits`, for a player whose need is the first. See `SURE` for `sure`."""
    need, other = np.minimum(needs, LONGEST)[:, None]
    model, every = tables.model_at(needs), np.arange(2 * len(SETS))
    (grid,), (crib,) = weights(model, rows(need, other, dealer=dealer))
    # A split's score is its keep's plus its throw's, and there are far fewer keeps than splits.
    by_keep = np.einsum("kt,kt->k", reaches(tables, every, need) @ grid, traits(model, every, dealer=dealer))
    values = by_keep.take(keeps) + crib * cribs(tables, throws, dealer=dealer)
    return softmax(values * REAL(sure / SOFTNESS))


def divided(sixes: Array, split: Array) -> tuple[Array, Array]:
    """Return the cards kept and those laid away."""
    return np.take_along_axis(sixes, KEEPS[split], axis=1), np.take_along_axis(sixes, THROWS[split], axis=1)


def board_splits(
    tables: Tables, sixes: Array, needs: Needs, lots: Array, *, dealer: bool
) -> tuple[Array, Array]:
    """Return what a player who minds the board keeps and lays away from each hand of six."""
    return divided(sixes, drawn(split_chances(tables, *splits(sixes), needs, dealer=dealer), lots))


@cache
def _every_split() -> tuple[Array, Array]:
    """Return the keeps and the throws of `SIXES`, by [part, split, hand], and each hand's ways."""
    ranks = np.repeat(np.tile(np.arange(14), SIXES.shape[1]), SIXES.T.ravel()).reshape(-1, 6)
    parts = np.array([sets_of(ranks[:, part]).T for part in (KEEPS, THROWS)], order="C")
    return parts, ways_of_sixes(unseen_ranks(()).tolist())


@lru_cache(maxsize=8)
def habit_at(tables: Tables, needs: Needs | None, *, dealer: bool) -> Array:
    """Return one role's `Tables.habit` for a deal that starts with these needs, its own first."""
    if needs is None or not Standing(needs).near_finish:
        return np.asarray(tables.habit[int(dealer)])
    parts, ways = _every_split()
    taken = (split_chances(tables, parts[0], parts[1], needs, dealer=dealer, sure=SURE) * ways).ravel()
    by_set = sum(np.bincount(part.ravel(), taken, len(SETS)) for part in parts)
    return habit_from(by_set, _offered(), _ODD_AT_THE_FINISH)


@cache
def _offered() -> Array:
    parts, ways = _every_split()
    return np.bincount(parts.ravel(), np.broadcast_to(ways, parts.shape).ravel(), len(SETS))


def habit_from(taken: Array | int, offered: Array, odd: float = ODD_CHOICE) -> Array:
    habit: Array = (1 - odd) * taken / np.maximum(offered, 1) + odd / len(KEEPS)
    return habit
