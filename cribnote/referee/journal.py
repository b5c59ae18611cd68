"""What the referee writes down as a game goes by."""

from typing import Any

from cribnote.record.deal import DEALER, Who
from cribnote.record.findings import Code, Finding
from cribnote.record.game import Game
from cribnote.record.source import Place
from cribnote.referee.board import Board
from cribnote.referee.events import Event, EventKind, Table
from cribnote.rules.variants import Rules


class Journal:
    """Findings always; events only if a view wants them, since a verdict has no use for them."""

    def __init__(self, game: Game, rules: Rules, board: Board, *, with_events: bool) -> None:
        self.rules, self.board = rules, board
        self.players, self.side_names, self.sides = game.players, game.sides, rules.sides
        self.with_events = with_events
        self.events: list[Event] = []
        self.findings: list[Finding] = []
        self.counts = self.checked = 0
        self.played_on = False  # the record has been found to go on after the end

        self.deal: int | None = None
        self.dealer: int | None = None
        self.table: Table | None = None
        self._attached = 0

    def seat(self, who: Who) -> int | None:
        """Return the seat of a player or a role; None for a role if the dealer is unknown."""
        if who >= 0:
            return who
        if self.dealer is None:
            return None
        return self.dealer if who == DEALER else (self.dealer + 1) % self.rules.seats

    def find(self, code: Code, place: Place, message: str, help: str = "", **details: Any) -> None:
        self.findings.append(Finding(code, place, message, help, deal=self.deal, **details))

    def fault(self, finding: Finding) -> None:
        """Report a finding as an event of its own."""
        self.findings.append(finding._replace(deal=self.deal))
        self.emit(EventKind.FAULT, finding.place)

    def after_the_end(self, place: Place, what: str) -> None:
        """Report the first thing that is written after the game ended."""
        if self.played_on:
            return
        self.played_on, board = True, self.board
        who = "a side" if board.out is None else self.side_names[board.out]
        message = f"{what} comes after the game ended: {who} had reached {board.target}"
        advice = "the game ends at the instant a side reaches the target, and nothing later counts"
        self.fault(Finding(Code.AFTER_GAME_END, place, message, advice))

    def emit(self, kind: EventKind, place: Place, seat: int | None = None, **details: Any) -> None:
        """Record an event. It takes the findings made since the last one."""
        if not self.with_events:
            return
        findings, self._attached = tuple(self.findings[self._attached :]), len(self.findings)
        details.setdefault("player", None if seat is None else self.players[seat])
        score = self.board.reading()
        self.events.append(
            Event(
                kind=kind,
                deal=self.deal,
                place=place,
                score=score,
                seat=seat,
                findings=findings,
                table=self.table,
                **details,
            )
        )
