"""The shape of a chart that runs through the steps of a game: the race, or the chance to win."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import Final, NamedTuple

from cribnote.views.page.board import skunk_scores
from cribnote.views.steps import Step, Story

WIDTH: Final = 520
_LEFT: Final = 40
_RIGHT: Final = WIDTH - 8
_TOP: Final = 10
_MOST_LABELS: Final = 14


class Band(NamedTuple):
    """The stretch of one deal."""

    x: float
    width: float
    label: str


class Level(NamedTuple):
    y: float
    label: str
    remark: str


@dataclass(frozen=True, slots=True)
class Chart:
    steps: Sequence[Step]
    highest: float
    bottom: int

    width = WIDTH
    left = _LEFT
    right = _RIGHT
    top = _TOP

    @property
    def pace(self) -> float:
        """The width of one step."""
        return round((_RIGHT - _LEFT) / max(len(self.steps) - 1, 1), 4)

    def x(self, index: float) -> float:
        return round(_LEFT + index * self.pace, 1)

    def y(self, value: float) -> float:
        return round(self.bottom - (self.bottom - _TOP) * value / self.highest, 1)

    @property
    def bands(self) -> list[Band]:
        every = math.ceil(self.steps[-1].deal / _MOST_LABELS)
        bands, first = [], 0
        for deal, steps in groupby(self.steps, lambda step: step.deal):
            after = first + len(list(steps))
            if deal:
                x, end = self.x(first), self.x(min(after, len(self.steps) - 1))
                bands.append(Band(x, round(end - x, 1), "" if deal % every else str(deal)))
            first = after
        return bands

    def stairs(self, values: Iterable[float | None]) -> str:
        """Return the path of a value that jumps at some steps. It has a gap where the value is unknown."""
        parts, before = [], None
        for index, value in enumerate(values):
            if before is not None and value != before:
                parts.append(f"H{self.x(index)}" + ("" if value is None else f"V{self.y(value)}"))
            elif before is None and value is not None:
                parts.append(f"M{self.x(index)} {self.y(value)}h0")
            before = value
        return "".join(parts) + ("" if before is None else f"H{_RIGHT}")


class Race(NamedTuple):
    chart: Chart
    levels: list[Level]
    lines: list[str]  # by side


def race(story: Story) -> Race:
    rules = story.game.rules
    chart = Chart(story.steps, rules.target, bottom=160)
    marks = {0: "", rules.target // 2: "", **dict(skunk_scores(rules)), rules.target: ""}
    if any(0 < abs(score - rules.target // 2) < rules.target / 8 for score in marks):
        del marks[rules.target // 2]
    return Race(
        chart,
        [Level(chart.y(score), str(score), remark) for score, remark in marks.items()],
        [chart.stairs(step.event.score[side] for step in story.steps) for side in range(rules.sides)],
    )
