"""A whole game, from the cut for deal to the verdict."""

import sys
from collections.abc import Iterator
from typing import Final

from cribnote.record.deal import Part
from cribnote.record.findings import Code, Finding
from cribnote.record.game import Game
from cribnote.referee import scores
from cribnote.referee.annotate import annotate
from cribnote.referee.board import Board
from cribnote.referee.deal import DealReferee
from cribnote.referee.events import Event, EventKind, Uncounted
from cribnote.referee.journal import Journal
from cribnote.referee.report import Report
from cribnote.referee.rotation import Rotation
from cribnote.rules.variants import THREE_FOR_LAST

_CHANCES_TRIED: Final = 12  # a deal has no more counts for one side


def verify(game: Game) -> Report:
    """Referee a game, and return the verdict."""
    return _best_reading(game, with_events=False).report()


def replay(game: Game) -> Iterator[Event]:
    """Referee a game, and yield what happened in it, in order of time."""
    return iter(judge(game)[1])


def judge(game: Game) -> tuple[Report, list[Event]]:
    """Return both the verdict and the events."""
    referee = _best_reading(game, with_events=True)
    return referee.report(), annotate(game, referee.journal.events)


def _best_reading(game: Game, *, with_events: bool) -> "GameReferee":
    """Take missing suits to score nothing, unless the way the record ends needs them to."""
    if not isinstance(game, Game):
        raise TypeError(f"expected one game from cribnote.load or cribnote.loads, not {type(game).__name__}")
    best = GameReferee(game, with_events=with_events)
    chances = best.board.chances
    for out_at in range(chances, max(chances - _CHANCES_TRIED, 0), -1):
        if not best.faults():
            break
        other = GameReferee(game, with_events=with_events, out_at=out_at)
        if other.faults() < best.faults() or other.ends_as_written() > best.ends_as_written():
            best = other
    return best


def _in_reading_order(finding: Finding) -> tuple[int, bool, int]:
    return finding.line, finding.code is Code.UNFINISHED, finding.column


class GameReferee:
    def __init__(self, game: Game, *, with_events: bool, out_at: int | None = None) -> None:
        self._game, rules = game, game.rules
        self.board = Board(rules.sides, sys.maxsize if Part.TARGET in game.lost else rules.target, out_at)
        self.journal = Journal(game, rules, self.board, with_events=with_events)
        self._winner: int | None = None
        self._forfeit = False
        self._uncounted: list[Uncounted] = []
        if Part.RULES in game.lost:
            self.board.lose(self.board.sides)
            self.journal.emit(EventKind.START, game.place, statement=game)
        else:
            self._play()
            self._finish()
        name = None if self._winner is None else game.sides[self._winner]
        self.journal.emit(
            EventKind.END,
            game.end or game.place,
            self._winner,
            player=name,
            text="forfeit" if self._forfeit else "",
            uncounted=tuple(self._uncounted),
            statement=game.winner,
        )

    def faults(self) -> set[tuple[Code, int, int, str | None]]:
        return {
            (each.code, each.line, each.column, each.path) for each in self.journal.findings if each.is_fault
        }

    def ends_as_written(self) -> bool:
        """Say whether the side that went out is the one that `Score:` and `Winner:` have going out."""
        denied = any(each.code is Code.WRONG_WINNER for each in self.journal.findings)
        return self.board.out in self.board.said_out and not denied

    def report(self) -> Report:
        game, journal, rules = self._game, self.journal, self.journal.rules
        score = list(self.board.reading())
        others = [points for side, points in enumerate(score) if side != self._winner]
        skunk = 0
        if (
            self._winner is not None
            and not self._forfeit
            and None not in others
            and Part.TARGET not in game.lost
        ):
            skunk = rules.skunk(max(points or 0 for points in others))
        has_game = game.index is not None
        return Report(
            file=game.file,
            game=game.index,
            sides=list(game.sides) if has_game else [],
            deals=len(game.deals),
            score=score if has_game else [],
            winner=None if self._winner is None else game.sides[self._winner],
            skunk=skunk,
            game_points=0 if self._winner is None else rules.stakes[skunk],
            checked=journal.checked,
            counts=journal.counts,
            findings=sorted(game.findings + journal.findings, key=_in_reading_order),
            forfeit=self._forfeit,
        )

    def _play(self) -> None:
        game, journal, board = self._game, self.journal, self.board
        rotation = Rotation(game, journal)
        journal.dealer = rotation.first_dealer
        self._set_up()
        journal.emit(EventKind.START, game.place, statement=game)
        rotation.cut_for_deal()
        for number, deal in enumerate(game.deals, 1):
            if not board.over:
                journal.deal = number
                referee = DealReferee(deal, game, journal)
                referee.run(rotation)
                self._uncounted = referee.uncounted if board.over else []
                continue
            if not journal.played_on:
                journal.deal, journal.table = number, None
                journal.after_the_end(deal.place, "this deal")
            if not board.rightly_open:
                break
            # Nothing here counts, but with every count right it might have.
            aside = Journal(game, journal.rules, board, with_events=False)
            aside.played_on = True
            DealReferee(deal, game, aside).run(rotation.carried_to(aside))

    def _set_up(self) -> None:
        game, journal, board = self._game, self.journal, self.board
        placed = scores.start_from(game.start, journal) if game.start else set()
        if Part.START in game.lost:
            board.lose(set(board.sides) - placed)
        elif journal.rules.five_card and not game.start:
            if journal.dealer is not None:
                board.move(1 - journal.dealer, THREE_FOR_LAST, THREE_FOR_LAST)
            elif game.deals:
                board.lose(board.sides)

    def _finish(self) -> None:
        game, journal, board, rules = self._game, self.journal, self.board, self.journal.rules
        at_the_end, journal.deal = journal.deal, None
        if game.winner:
            if Part.TARGET in game.lost:
                board.lose(board.sides)
            self._winner = scores.check_winner(game.winner, journal, unplayed=not game.deals)
            self._forfeit = self._winner is not None
            if Part.TARGET in game.lost and not game.winner.scores:
                board.unknown.update(board.sides)
        elif board.on_slack:
            scores.out_on_slack(game.deals[(at_the_end or 1) - 1].place, journal)
        if board.out is not None:
            self._winner = (board.out + rules.lowball) % rules.sides
        if game.deals and board.out is not None and board.rightly_out not in (None, board.out):
            rightly = game.sides[((board.rightly_out or 0) + rules.lowball) % rules.sides]
            journal.deal = len(game.deals)
            message = f"with every count right, {rightly} would have won"
            advice = "the result stands, since the board moves by what was claimed"
            journal.find(Code.RESULT_CHANGED, game.deals[-1].place, message, advice, player=rightly)
        elif board.contenders:
            message = (
                f"more than one side reached {board.target}, and the record does not say which was first"
            )
            journal.find(Code.UNCHECKED, game.end or game.place, message, "add a Winner: line")
        elif self._winner is None and not board.over:
            journal.find(Code.UNFINISHED, game.end or game.place, "the record stops before the game ends")
        journal.deal = at_the_end
