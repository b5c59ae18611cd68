"""A log's running totals, set beside the points that it gives."""

from cribnote.importers._log import Log
from cribnote.record.deal import Score, Tally
from cribnote.record.findings import Code, Finding
from cribnote.record.source import Place


class Totals:
    """Adds up what a log claims, and watches its running totals.

    A record has one score a deal. A slip that is still in the totals when the deal ends is the referee's to
    find there. Any other would leave no trace, so it is reported here.
    """

    def __init__(self, log: Log) -> None:
        self._log = log
        self._target = log.game.rules.target
        self.board = [0] * len(log.game.players)  # the last deal's score, and the claims since
        self._reset()

    def _reset(self) -> None:
        self.whole = True  # no line that may hold points was lost in this deal
        self._latest: dict[int, Tally] = {}
        self._drift = [0] * len(self.board)
        self._slips: list[tuple[Tally, int, int]] = []  # with the total due, and the drift that it began

    @property
    def reach_target(self) -> bool:
        return max(*self.board, *(tally.points for tally in self._latest.values())) >= self._target

    def note(self, seat: int, total: int, place: Place) -> None:
        """Take a running total."""
        self._latest[seat] = tally = Tally(seat, total, place)
        due = self.board[seat] + self._drift[seat]
        if not self._agree(total, due):
            self._drift[seat] = total - self.board[seat]
            if self._drift[seat] and self.whole:
                self._slips.append((tally, due, self._drift[seat]))

    def leaves_out(self, seat: int, total: int) -> bool:
        """Say whether a total is the one that the seat had before."""
        return total == self.board[seat] + self._drift[seat]

    def score(self, place: Place) -> Score:
        """Return the latest totals as a score. A seat that scored nothing has what it had."""
        latest = [self._latest.get(seat, Tally(seat, had, place)) for seat, had in enumerate(self.board)]
        return Score(max((tally.place for tally in self._latest.values()), key=_line, default=place), latest)

    def close(self, score: Score | None) -> None:
        """End a deal with the score that its record has, if any."""
        final = [tally.points for tally in score.tallies] if score else self.board
        for tally, due, drift in self._slips:
            seat = tally.who or 0
            if drift != self._drift[seat] or self._agree(final[seat], self.board[seat]) or not self.whole:
                self._log.report(mismatch(self._log.name(seat), tally, due))
        self.board = final
        self._reset()

    def _agree(self, one: int, other: int) -> bool:
        return min(one, self._target) == min(other, self._target)


def mismatch(name: str, tally: Tally, due: int) -> Finding:
    message = f"the log gives {name} a total of {tally.points}, and its lines above make {due}"
    return Finding(Code.SCORE_MISMATCH, tally.place, message, player=name, claimed=tally.points, due=due)


def _line(place: Place) -> int:
    return place.line
