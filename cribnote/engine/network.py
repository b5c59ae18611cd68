"""A small neural network, which turns a situation into the weights that a player gives to what matters."""

from collections.abc import Sequence
from typing import Final

import numpy as np

from cribnote.engine.equity import LONGEST
from cribnote.engine.ranksets import Array

REAL: Final = np.float32
LINES: Final = 30  # the holes from the finish to the skunk line, and from there to the double-skunk line
# Near the finish even a strong player often differs from the model. So in reading what a player chose there,
# the gaps between the model's scores count for only this much.
SURE: Final = 1 / 3
_CHUNK: Final = 1024  # rows that stay in the processor's cache
_ZEROS: Final = np.zeros(_CHUNK * 96, dtype=REAL)


def goal(needs: Array) -> Array:
    """Return the points to the next line that a player can pass: the finish, or one that saves a skunk."""
    points: Array = (needs - 1) % LINES + 1
    return points


def _need_rows() -> Array:
    needs = np.arange(LONGEST + 1)[:, None]
    within = goal(needs) <= [1, 2, 3, 4, 5, 6, 7, 8, 10, 12, 14, 17, 20, 24]
    lines = needs > [0, LINES, 2 * LINES, 3 * LINES]
    rows: Array = np.hstack([within * (needs <= 3 * LINES), goal(needs) / LINES, lines]) * (needs > 0)
    return rows


# [need]: how a network is told of it. A need of 0 stands for a score at which only points matter.
NEED_ROWS: Final = _need_rows()


def crossed(*tables: Array) -> Array:
    """Return a row for each way to take one row of every table, with the last table's changing fastest."""
    places = np.indices([len(each) for each in tables]).reshape(len(tables), -1)
    return np.hstack([each[at] for each, at in zip(tables, places, strict=True)]).astype(REAL)


class Network:
    """Two hidden layers. A situation is one row from each of `inputs`, so the first layer is looked up."""

    def __init__(self, inputs: Sequence[Array], layers: Sequence[Array]) -> None:
        """The last row of each layer is its bias."""
        self.inputs, self.layers = inputs, layers
        *firsts, bias = np.split(self.layers[0], np.cumsum([each.shape[1] for each in inputs]))
        self._looked_up = [each @ first for each, first in zip(inputs, firsts, strict=True)]
        self._looked_up[0] += bias

    def hidden(self, rows: Sequence[Array]) -> tuple[Array, Array]:
        first = self._looked_up[0].take(rows[0], axis=0)
        for table, row in zip(self._looked_up[1:], rows[1:], strict=True):
            first += table.take(row, axis=0)
        second = _rectified(first) @ self.layers[1][:-1]
        second += self.layers[1][-1]
        return first, _rectified(second)

    def outputs(self, rows: Sequence[Array]) -> Array:
        """Return [output, situation]."""
        last = self.layers[2]
        found = np.empty((last.shape[1], len(rows[0])), dtype=REAL)
        for at in range(0, len(rows[0]), _CHUNK):
            found[:, at : at + _CHUNK] = (
                last[:-1].T @ self.hidden([row[at : at + _CHUNK] for row in rows])[1].T
            )
        found += last[-1, :, None]
        return found


def _rectified(sums: Array) -> Array:
    """Raise what is below 0 to 0, in place. Against an array, numpy does so four times as fast."""
    flat = sums.reshape(-1)
    for at in range(0, len(flat), len(_ZEROS)):
        part = flat[at : at + len(_ZEROS)]
        np.maximum(part, _ZEROS[: len(part)], out=part)
    return sums


def softmax(scores: Array) -> Array:
    """Turn scores along the first axis into chances."""
    chances: Array = np.exp(np.maximum(scores - scores.max(axis=0), -60))
    chances /= chances.sum(axis=0)
    return chances


def drawn(chances: Array, lots: Array) -> Array:
    """Choose along the first axis, by lots from 0 to 1."""
    below, chosen = np.zeros_like(chances[0]), np.zeros(len(lots), dtype=np.intp)
    lots = 1e-5 + lots * (1 - 2e-5)  # so that rounding never draws what has no chance
    for each in chances[:-1]:
        below += each
        chosen += below < lots
    return chosen


def dealt_out(chances: Array, grains: Array, lots: Array) -> tuple[Array, Array, Array]:
    """Share each turn's grains among its slots. Return the slot, turn and share of each that gets any."""
    below = chances.cumsum(axis=0, dtype=float)
    dealt = np.diff(np.floor(below / below[-1] * grains + 0.001 + 0.998 * lots), axis=0, prepend=0)
    slots, which = np.nonzero(dealt)
    return slots, which, dealt[slots, which] / grains[which]
