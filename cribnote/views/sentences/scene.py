"""What every sentence is made from, and the turns of phrase that they share."""

from collections.abc import Sequence
from typing import NamedTuple

from cribnote.record.findings import Code
from cribnote.record.game import Game
from cribnote.referee.events import Event
from cribnote.referee.report import Report
from cribnote.rules.cards import UNKNOWN, Card, signs
from cribnote.views.calls import Spoken
from cribnote.views.layout import low_to_high


class Words(NamedTuple):
    sentence: str
    brief: str  # for a list of moves


class Scene(NamedTuple):
    """An event, with what its sentence needs of the game around it."""

    game: Game
    report: Report
    events: Sequence[Event]
    at: int
    spoken: Sequence[Spoken]

    @property
    def event(self) -> Event:
        return self.events[self.at]

    @property
    def before(self) -> Event:
        return self.events[max(self.at - 1, 0)]

    @property
    def player(self) -> str:
        return self.name(self.event.seat)

    @property
    def starter(self) -> Card:
        return self.event.table.starter if self.event.table else UNKNOWN

    @property
    def itemised(self) -> int:
        """The points that the known cards account for."""
        return sum(item.points for item in self.spoken)

    def name(self, seat: int | None) -> str:
        return "The dealer" if seat is None else self.game.players[seat]

    def side(self, seat: int) -> str:
        return self.game.sides[seat % len(self.game.sides)]

    def side_does(self, seat: int, verb: str) -> str:
        """Return "Ann wins", or "Ann & Cy win"."""
        return f"{self.side(seat)} {verb}" + "s" * (len(self.game.players) != 4)


def has(event: Event, *codes: Code) -> bool:
    return any(finding.code in codes for finding in event.findings)


def miscounted(event: Event) -> bool:
    return has(event, Code.UNDERCOUNT, Code.OVERCOUNT)


def correction(event: Event) -> str:
    if not (event.call and event.call.corrected):
        return ""
    return " The table corrects it" + ("." if event.points is None else f" to {event.points}.")


def enough(event: Event) -> str:
    """Excuse a claim that is short of what was due, and that the referee let pass."""
    return f"which {'may be' if has(event, Code.UNCHECKED) else 'is'} enough to go out"


def listed(parts: Sequence[str]) -> str:
    """Return "a", "a and b", or "a, b and c"."""
    return " and ".join(filter(None, (", ".join(parts[:-1]), *parts[-1:])))


def standing(game: Game, score: Sequence[int | None]) -> str:
    """Return "Ann 17, Bob 15"."""
    figures = ("unknown" if points is None else points for points in score)
    return ", ".join(f"{side} {figure}" for side, figure in zip(game.sides, figures, strict=True))


def known(cards: Sequence[Card]) -> bool:
    return any(card is not UNKNOWN for card in cards)


def one(card: Card) -> str:
    """Name a card in a sentence, where a bare rank would read as a count: "5♥", "a five"."""
    return card.sign if card.suit else f"{'an' if card.name[0] in 'aeu' else 'a'} {card.name}"


def several(cards: Sequence[Card]) -> str:
    return one(cards[0]) if len(cards) == 1 else signs(sorted(cards, key=low_to_high))


def plus(points: int | None) -> str:
    return f" {points:+}" if points else ""
