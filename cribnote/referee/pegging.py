"""The second pass over a play: settle what each card pegged."""

from collections.abc import Callable, Sequence
from typing import Final

from cribnote.record.deal import Call, Move, Pegged, Play, Step
from cribnote.record.findings import Code
from cribnote.record.source import Place
from cribnote.referee.claims import Count, settle
from cribnote.referee.events import EventKind
from cribnote.referee.journal import Journal
from cribnote.referee.turns import Turn, Turns
from cribnote.rules.cards import Card
from cribnote.rules.play import GO, MAX_COUNT, peg_points

_DEAD: Final = "ruled dead: it is out of the play, but not the show"
_WITHDRAWN: Final = "withdrawn: it is still in the hand"


def points_are_written(steps: Sequence[Step]) -> bool:
    """Say whether a card with no points written pegged nothing, or else was pegged rightly."""
    for step in steps:
        if type(step) is Play:
            for move in step.moves:
                call = move.call
                if call and call.points is not None and not (call.muggins or call.corrected or call.ruling):
                    return True
    return False


class Pegging:
    def __init__(
        self, play: Turns, steps: Sequence[Step], journal: Journal, *, going_out: int | None
    ) -> None:
        self._play, self._steps, self._journal, self._going_out = play, steps, journal, going_out
        self._silence_is_nothing = points_are_written(steps)
        self._pile: list[Card] = []
        self._slip = 0  # how far the last count called was from the true one
        self._slots = [list(hand) for hand in play.holdings.hands] if journal.with_events else []

    def run(self, catch_up: Callable[[int], None]) -> None:
        """Settle each turn. `catch_up` applies what was written above a step."""
        journal, board, pile = self._journal, self._journal.board, self._pile
        quiet, unwritten = not journal.with_events, 0 if self._silence_is_nothing else None
        ranks: list[int] = []
        step = -1
        for turn in self._play.turns:
            if turn.step != step:
                step = turn.step
                catch_up(step)
            card, count, call = turn.card, turn.count, turn.move.call
            if card is None or not count:
                if card or not quiet:
                    self._aside(turn)
                continue
            if count == card.pips:
                pile.clear()
                ranks.clear()
                self._slip = 0
            pile.append(card)
            ranks.append(card.rank)
            points = peg_points(ranks, count)
            due = points + GO if turn.last and count != MAX_COUNT else points
            if call is None:
                plainly_right = unwritten is None or due == 0
            else:
                claimed = unwritten if call.points is None else call.points
                plainly_right = claimed in (due, None) and call.count in (count, None) and not call.muggins
            if quiet and plainly_right and not (turn.open or turn.gos or board.over or self._slip):
                # Nothing to report and no event to record: most cards of most games.
                journal.counts += 1
                journal.checked += 1
                if due:
                    board.move((turn.seat or 0) % journal.sides, due, due)
            else:
                self._card(turn, points)

    def _card(self, turn: Turn, points: int) -> None:
        journal, move, seat = self._journal, turn.move, turn.seat or 0
        if journal.board.over:
            journal.after_the_end(move.place, "this card")
        else:
            self._check_calls(turn)
        could_go = turn.count != MAX_COUNT
        has_go = could_go and (turn.last or (turn.open and bool(turn.gos) and not self._play.spoilt))
        totals = [points + GO if has_go else points]
        if turn.open and could_go:
            totals.append(points if has_go else points + GO)
        call, place = self._claim(turn, points, totals)
        is_latest = turn is self._play.latest
        count = Count(EventKind.CARD, seat, place, totals, call.points, call, self._pile, last=has_go)
        count.may_go_out = is_latest and self._going_out == seat % journal.sides
        if len(totals) > 1 and call.points is not None:
            count.last = call.points > points
        if journal.rules.five_card and count.last and not self._play.spoilt:
            self._play.complete = True
        if self._play.spoilt and call.points in (None, *totals):
            # The error that leaves it open is finding enough.
            count.totals = totals[:1] if call.points is None else [call.points]
        if is_latest and self._wins_by_an_illegal_go(
            turn, points, totals[0] if call.points is None else call.points
        ):
            journal.board.lose(journal.board.sides)
        if not journal.with_events:
            settle(count, journal)
            return
        settle(
            count,
            journal,
            cards=(turn.card,),
            pile=tuple(self._pile),
            slot=self._slot(turn),
            last=count.last or not could_go,
            final=is_latest and self._play.complete,
            statement=self._steps[turn.step],
            written=move,
        )

    def _wins_by_an_illegal_go(self, turn: Turn, points: int, pegged: int) -> bool:
        """A go comes before its point, so an error in it is not after the end of the game."""
        error, board = self._play.error, self._journal.board
        if error is None or (turn.last and error.code is not Code.RENEGE) or pegged != points + GO:
            return False
        return board.score[(turn.seat or 0) % self._journal.sides] + pegged == board.target

    def _claim(self, turn: Turn, points: int, totals: list[int]) -> tuple[Call, Place]:
        """Return the whole claim for a card, with what its `go`s add, and where it is written."""
        move = turn.move
        call, place = move.call or Call(), move.call_place or move.place
        own = call.claimed
        claims = [go for go in turn.gos if go.call and (go.call.points is not None or go.call.muggins)]
        if not claims:
            if own is None and self._silence_is_nothing:
                own = GO if turn.gos and max(totals) > points else 0
            corrected = call.corrected or any(go.call.corrected for go in turn.gos if go.call)
            return call._replace(points=own, corrected=corrected), place
        total = own if own is not None else 0 if self._silence_is_nothing else points
        for go in claims:
            assert go.call
            total += go.call.points or 0
            call = call._replace(
                muggins=call.muggins or go.call.muggins, corrected=call.corrected or go.call.corrected
            )
        return call._replace(points=total), place if own else claims[-1].call_place or claims[-1].place

    def _check_calls(self, turn: Turn) -> None:
        for move in (turn.move, *turn.gos):
            called = move.call.count if move.call else None
            if called is None:
                continue
            # Whoever adds their card rightly to a miscalled count makes no second slip.
            if called not in (turn.count, turn.count + self._slip):
                self._wrong_count(turn, move, called)
            self._slip = called - turn.count

    def _wrong_count(self, turn: Turn, move: Move, called: int) -> None:
        name = self._journal.players[turn.seat or 0]
        advice = " + ".join(str(card.pips) for card in self._pile) + f" = {turn.count}"
        if len(self._pile) == 1:
            advice = "this card starts a new count"
        if called <= 12 and called < turn.count - 1:
            advice += f"; if {called} is the points pegged, write (+{called})"
        message = f"{name} called {called}, and the count is {turn.count}"
        self._journal.find(
            Code.WRONG_COUNT, move.place, message, advice, player=name, claimed=called, due=turn.count
        )

    def _aside(self, turn: Turn) -> None:
        """Record a go, or a card that was ruled on."""
        journal, move, line = self._journal, turn.move, self._steps[turn.step]
        pile = tuple(self._pile)
        if turn.card is None:
            if not journal.board.over:
                journal.emit(
                    EventKind.GO,
                    move.place,
                    turn.seat,
                    pile=pile,
                    statement=line,
                    written=move if turn.said else None,
                )
            return
        if journal.board.over:
            journal.after_the_end(move.place, "this card")
            return
        assert move.call
        name = None if turn.seat is None else journal.players[turn.seat]
        dead = move.call.ruling == "dead"
        what = _DEAD if dead else _WITHDRAWN
        if move.call.points or move.call.muggins:
            what += ", and its points do not move the board"
        journal.find(Code.RULING, move.place, f"{turn.card.sign} was {what}", player=name)
        if journal.with_events:
            details = {
                "cards": (turn.card,),
                "call": move.call,
                "pile": pile,
                "statement": line,
                "written": move,
            }
            journal.emit(
                EventKind.RULING, move.place, turn.seat, slot=self._slot(turn) if dead else None, **details
            )

    def _slot(self, turn: Turn) -> int:
        """Return the card's index in its hand. Cards with no suit may be alike, so each is used once."""
        hand = self._slots[turn.seat or 0]
        slot = hand.index(turn.card)  # type: ignore[arg-type]
        hand[slot] = None  # type: ignore[call-overload]
        return slot


def peg_totals(pegged: Pegged, journal: Journal) -> None:
    """Move the board by a `Pegged:` line. Its points came in an order that nobody wrote down."""
    board = journal.board
    totals = [0] * journal.sides
    seats = set()
    for tally in pegged.tallies:
        seat = None if tally.who is None else journal.seat(tally.who)
        if seat in seats and seat is not None:
            message = f"{journal.players[seat]} is on this line twice"
            journal.find(Code.MISPLACED_LINE, tally.place, message, "write one total for each player")
        if seat is None or seat in seats:
            board.lose(board.sides)
        else:
            totals[seat % journal.sides] += tally.points
            seats.add(seat)
    if board.over:
        journal.after_the_end(pegged.place, "this pegging")
        board.lose(board.sides)
        return
    journal.counts += journal.sides
    journal.find(Code.UNCHECKED, pegged.place, "the cards of the play are not written, so its totals stand")
    there = [side for side in board.sides if board.score[side] + totals[side] >= board.target]
    if len(there) > 1 and not (board.unknown or board.held_open):
        board.finish(*there)
    # The side that goes out moves last, since the others pegged before the game ended.
    for side in sorted(board.sides, key=lambda side: board.score[side] + board.slack[side] + totals[side]):
        if side not in board.contenders:
            board.score[side] += totals[side] if board.over else 0
            board.move(side, totals[side], totals[side])
        name, points = journal.side_names[side], totals[side]
        journal.emit(
            EventKind.PEGGED, pegged.place, side, player=name, claimed=points, points=points, statement=pegged
        )
