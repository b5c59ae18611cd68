"""How a model's weights climb their slopes."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Final

import numpy as np

from cribnote.engine.network import REAL, Network
from cribnote.engine.ranksets import Array

_DECAY: Final = 0.01  # of a weight, for each unit of rate
_TURN_EVERY: Final = 20  # steps


def first_layers(
    chance: np.random.Generator, inputs: Sequence[Array], widths: Sequence[int], outputs: int
) -> list[Array]:
    sizes = pairwise([sum(each.shape[1] for each in inputs), *widths, outputs])
    return [
        chance.normal(0, spread, (before + 1, after)).astype(REAL)
        for spread, (before, after) in zip((0.17, 0.14, 0.01), sizes, strict=True)
    ]


def layer_slopes(network: Network, rows: Sequence[Array], slopes: Array) -> list[Array]:
    """Carry what each output would gain, by [situation, output], back to the weights."""
    given = np.hstack([table.take(row, axis=0) for table, row in zip(network.inputs, rows, strict=True)])
    found: list[Array] = []
    for layer, before in zip(network.layers[::-1], (*network.hidden(rows)[::-1], given), strict=True):
        found.insert(0, np.vstack([before.T @ slopes, slopes.sum(axis=0)]))
        if before is not given:
            slopes = slopes @ layer[:-1].T * (before > 0)
    return found


class Adam:
    """Sizes each weight's steps by the memory of its slopes."""

    _floor = 0.3  # so that a weight that is seldom used is not thrown about by its few slopes

    def __init__(self, weights: Array) -> None:
        self._mean, self._square, self._steps = np.zeros_like(weights), np.zeros_like(weights), 0

    def stepped(self, weights: Array, slope: Array, rate: float) -> Array:
        slope = slope.astype(REAL).reshape(weights.shape) + REAL(1e-12)  # never a slow denormal number
        self._mean += 0.1 * (slope - self._mean)
        self._steps += 1
        moved: Array = weights * REAL(1 - rate * _DECAY) + REAL(rate) * self._step(self._mean, slope)
        return moved

    def _step(self, mean: Array, slope: Array) -> Array:
        self._square += 0.01 * (slope**2 - self._square)
        spread = np.sqrt(self._square / (1 - 0.99**self._steps))
        step: Array = mean / (spread + self._floor * spread.mean())
        return step


class Soap(Adam):
    """Adam along the main axes of a layer's slopes (SOAP, by Vyas and others), which needs fewer deals."""

    _floor = 0.03

    def __init__(self, weights: Array) -> None:
        super().__init__(weights)
        self._spreads = [np.zeros((size, size), dtype=REAL) for size in weights.shape]
        self._axes: list[Array] = []

    def _step(self, mean: Array, slope: Array) -> Array:
        for spread, each in zip(self._spreads, (slope, slope.T), strict=True):
            spread += 0.01 * (each @ each.T - spread)
        if self._steps < _TURN_EVERY or self._steps % _TURN_EVERY == 0:
            self._axes = [np.linalg.eigh(spread)[1] for spread in self._spreads]
        left, right = self._axes
        step: Array = left @ super()._step(left.T @ mean @ right, left.T @ slope @ right) @ right.T
        return step
