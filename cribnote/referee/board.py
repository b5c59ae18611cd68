"""The board: the score as it was pegged, how well it is known, and the score with every count right."""

from collections.abc import Container, Iterable


class Board:
    def __init__(self, sides: int, target: int, out_at: int | None = None) -> None:
        self.sides, self.target = range(sides), target
        self.score = [0] * sides  # of a side in `unknown`, the least that it can be
        self.unknown: set[int] = set()
        self.slack = [0] * sides  # what unwritten suits and starters may have added since the last `Score:`

        self.over = False
        self.out: int | None = None  # the side that reached the target
        self.contenders: tuple[int, ...] = ()  # the sides that may have, where the record leaves it open

        # With every count right, a side would stand at its score plus its drift.
        self.drift = [0] * sides
        self.rightly_out: int | None = None
        self.rightly_open = True

        # A chance is a moment at which slack could have taken a side out. `out_at` takes one of them.
        self.chances = 0
        self.out_at = out_at
        self.on_slack = False

        self.held_open = False  # this deal's `Score:` line says that the game did not end in it
        self.said_out: Container[int | None] = ()  # the sides that the record has going out in this deal
        self.shown = [0] * sides  # the points of this deal's show
        self.presumed = [0] * sides  # those of them that nobody claimed, while a score was unknown

    def start_deal(self, *, held_open: bool, said_out: Container[int | None]) -> None:
        self.held_open, self.said_out = held_open, said_out
        self.shown = [0] * len(self.sides)
        self.presumed = [0] * len(self.sides)

    def move(self, side: int, points: int, due: int) -> None:
        """Peg `points` where `due` would have been right. After the end only the right count goes on."""
        if self.over:
            points = 0
        score = self.score[side] = self.score[side] + points
        self.drift[side] += due - points
        if self.unknown:
            return
        if not (self.over or self.held_open):
            if score >= self.target:
                self.finish(side)
            elif side in self.said_out and score + self.slack[side] >= self.target:
                self._chance(side)
        if self.rightly_open and self.score[side] + self.drift[side] >= self.target:
            self.rightly_open, self.rightly_out = False, side

    def _chance(self, side: int) -> None:
        self.chances += 1
        if self.chances == self.out_at:
            self.score[side], self.on_slack = self.target, True
            self.finish(side)

    def fine(self, side: int, points: int) -> None:
        """Move a side by a penalty, never below 0."""
        score, slack, right = self.score[side], self.slack[side], self.score[side] + self.drift[side]
        moved = max(points, -score)
        self.slack[side] = max(score + slack + points, 0) - score - moved
        self.move(side, moved, max(points, -right))

    def lose(self, sides: Iterable[int]) -> None:
        """Note that these sides scored points that nobody can tell."""
        if self.over:
            self.rightly_open = False
        else:
            self.unknown.update(sides)

    def place(self, side: int, points: int) -> None:
        """Put a side where the record says it is."""
        self.score[side], self.slack[side] = points, 0
        self.unknown.discard(side)

    def finish(self, *sides: int) -> None:
        """End the game with one side out, or with several of which only `Winner:` can choose."""
        self.over = True
        if len(sides) == 1:
            self.out, self.contenders = sides[0], ()
        else:
            self.contenders, self.rightly_open = sides, False
            self.unknown.update(sides)

    def settle_right_count(self) -> None:
        """After a `Score:` line, see whether the right count has taken one side out."""
        there = [side for side in self.sides if self.score[side] + self.drift[side] >= self.target]
        if there and self.rightly_open and not self.unknown:
            self.rightly_open, self.rightly_out = False, there[0] if len(there) == 1 else None

    def reading(self) -> tuple[int | None, ...]:
        return tuple(
            None if side in self.unknown else min(self.score[side], self.target) for side in self.sides
        )
