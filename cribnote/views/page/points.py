"""Where each player's points came from."""

from dataclasses import dataclass
from typing import Final

from cribnote.referee.events import EventKind
from cribnote.views.steps import Story

_SOURCES: Final = {
    EventKind.STARTER: "Pegging",
    EventKind.CARD: "Pegging",
    EventKind.PEGGED: "Pegging",
    EventKind.HAND: "Hand",
    EventKind.CRIB: "Crib",
    EventKind.MUGGINS: "Muggins",
    EventKind.PENALTY: "Penalty",
}


@dataclass(slots=True)
class Sum:
    known: int = 0
    whole: bool = True  # the record tells every part of it

    def __str__(self) -> str:
        if self.whole:
            return str(self.known)
        return f"{self.known}+" if self.known else "?"


def points_by_source(story: Story) -> dict[str, list[Sum]]:
    """Return what each seat pegged from each source. Muggins and penalties are there only if they arose."""
    seats = range(story.game.rules.seats)
    sums = {source: [Sum() for _ in seats] for source in ("Pegging", "Hand", "Crib")}
    for step in story.steps:
        event = step.event
        if event.kind in _SOURCES and event.seat is not None:
            total = sums.setdefault(_SOURCES[event.kind], [Sum() for _ in seats])[event.seat]
            total.known += event.points or 0
            total.whole &= event.points is not None
    return sums
