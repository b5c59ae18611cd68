"""The first pass over a play: give each card its player and its count, up to the first illegal one."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import islice, product
from typing import Final, NamedTuple

from cribnote.record.deal import Mark, Move, Part, Play, Ruling, Step, Unread
from cribnote.record.findings import Finding
from cribnote.referee import illegal
from cribnote.referee.cards import DealCards
from cribnote.referee.holdings import Holdings
from cribnote.referee.journal import Journal
from cribnote.rules.cards import UNKNOWN, Card
from cribnote.rules.play import MAX_COUNT

_BAR: Final = Mark.BAR
_GO: Final = Mark.GO
_MOST_TRIES: Final = 16


@dataclass(slots=True, eq=False)
class Turn:
    """A card laid, a card ruled on, or a go, which has no card."""

    step: int  # the index of its line among the deal's steps
    move: Move  # for a go that nobody wrote, the move that implies it
    seat: int | None
    card: Card | None = None
    count: int = 0  # 0 unless the card was laid
    last: bool = False  # it ends its count
    open: bool = False  # whether it did is not known, so it may be claimed with or without the go
    gos: Sequence[Move] = ()  # written between it and the next card
    said: bool = False  # the go is written


class _Pass(NamedTuple):
    """A moment at which a player with unknown cards let the turn go by."""

    room: int
    turns: int
    move: Move
    by: int | None  # who played instead, if only the card shows that


class _Illegal(Exception):
    def __init__(self, finding: Finding | None) -> None:
        self.finding = finding


class Turns:
    def __init__(
        self, steps: Sequence[Step], cards: DealCards, journal: Journal, owners: Sequence[int]
    ) -> None:
        self.turns: list[Turn] = []
        self.holdings = Holdings(cards)
        self.error: Finding | None = None
        self.spoilt = False  # by that error, or by a line that could not be read
        self.complete = False
        self.latest: Turn | None = None  # the last card laid
        self.dead_on_turn = 0

        self._steps, self._cards, self._journal = steps, cards, journal
        self._seats, self._five_card = journal.rules.seats, journal.rules.five_card
        self._next = ((journal.dealer or 0) + 1) % self._seats
        self._step = self._count = 0
        self._said_go: set[int] = set()
        self._gos: list[Move] = []  # those of the last card laid
        self._passes: dict[int, list[_Pass]] = {}
        self._dead: dict[Move, tuple[int, Card]] = {}
        if owners:
            self._set_dead_aside(owners)
        try:
            self._walk()
        except _Illegal as stop:
            self.error, self.spoilt = stop.finding, True
            self.latest = next((turn for turn in reversed(self.turns) if turn.count), None)
            if self.latest:
                self.latest.open = True

    def first_card_unjudged(self) -> Move | None:
        """Return the first card that an error cut off."""
        cards = [move for move in _moves(self._steps) if isinstance(move.what, Card)]
        return next(iter(cards[sum(turn.card is not None for turn in self.turns) :]), None)

    def _walk(self) -> None:
        for self._step, step in enumerate(self._steps):  # noqa: B020
            if type(step) is Play:
                for move in step.moves:
                    what = move.what
                    if what is _BAR:
                        self._end_count(move)
                    elif what is _GO:
                        self._go(move)
                    elif move.call and move.call.ruling:
                        self._ruling(move, what)
                    else:
                        self._lay(move, what)
            elif type(step) is Unread and step.part is Part.PLAY:
                raise _Illegal(None)
        latest = self.latest
        if not any(self.holdings.left):
            self.complete = True
            if latest:
                latest.last = True
        elif latest and not latest.last:
            able = [self._able(seat) for seat in range(self._seats)]
            latest.open = True not in able and None in able
            latest.last = self.complete = not latest.open and True not in able
            self.complete &= self._five_card

    def _lay(self, move: Move, played: Card) -> None:
        if self._count + played.pips > MAX_COUNT:
            self._does_not_fit(move, played)
        if self.complete:
            raise _Illegal(illegal.plays_on(self._steps))
        seat, holdings = self._next, self.holdings
        if played.suit and move.who is None and played in holdings.left[seat] and seat not in self._said_go:
            holdings.left[seat].remove(played)
        else:
            seat, held = self._player(move, played)
            if held is UNKNOWN:
                self._held_all_along(seat, played)
            played = holdings.take(seat, held, played)
        self._count += played.pips
        self._next = (seat + 1) % self._seats
        self.latest = Turn(self._step, move, seat, played, self._count, self._count == MAX_COUNT)
        self.turns.append(self.latest)
        if self._five_card and self._count == MAX_COUNT:
            self.complete = True

    def _does_not_fit(self, move: Move, played: Card) -> None:
        """Start a new count with this card if the record may mean that; else the card is illegal."""
        called = move.call.count if move.call else None
        if self._count < MAX_COUNT:
            starts_anew = called is not None and called <= 10
            somebody_fits = any(self._able(seat) for seat in range(self._seats))
            if self._marked or (called or 0) > MAX_COUNT or (somebody_fits and not starts_anew):
                raise _Illegal(self._over_31(move, played))
        self._end_count(move)

    def _over_31(self, move: Move, played: Card) -> Finding:
        named = None if move.who is None else self._journal.seat(move.who)
        holders = [seat for seat in self._round() if self.holdings.find(seat, played)]
        if not holders:
            return illegal.not_held(move, played, named, self._cards, self.holdings, self._journal)
        able = next((seat for seat in self._round() if self._able(seat)), None)
        return illegal.over_31(
            move, played, holders[0] if named is None else named, self._count, able, self._journal
        )

    def _player(self, move: Move, played: Card) -> tuple[int, Card]:
        """Return who laid the card and which of their cards it is."""
        holdings, journal = self.holdings, self._journal
        named = None if move.who is None else journal.seat(move.who)
        passed, on_turn = [], None
        for seat in self._round():
            able = self._able(seat)
            held = holdings.find(seat, played, self._named) if able is not False or seat == named else None
            if seat == named or (held and named is None):
                break
            if able and on_turn is None:
                on_turn = seat
            passed.append(seat)
        else:
            # Only someone who said go can still have it.
            holder = next((seat for seat in self._round() if holdings.find(seat, played)), None)
            if holder is not None:
                return holder, holdings.find(holder, played) or UNKNOWN
        if held is None:
            owner = next((other for other in self._round() if played in holdings.left[other]), None)
            if named is not None and owner is not None and (on_turn is not None or able):
                raise _Illegal(illegal.anothers_card(move, played, named, owner, journal))
            raise _Illegal(illegal.not_held(move, played, named, self._cards, holdings, journal))
        if on_turn is not None:
            could = holdings.fitting(on_turn, MAX_COUNT - self._count)
            guessed = named is None and any(UNKNOWN in hand for hand in self._cards.hands)
            raise _Illegal(illegal.out_of_turn(move, seat, on_turn, could, journal, guessed=guessed))
        for other in passed:
            self._pass(other, move, by=seat if named is None else None)  # a name stands for their go
        return seat, held

    def _go(self, move: Move) -> None:
        named = None if move.who is None else self._journal.seat(move.who)
        speaker = self._next if named is None else named
        # Points written for a go after the bar are still those of the count that the bar ended.
        if self._count or not (self.complete or (move.call and self.latest)):
            for seat in self._round():
                self._pass(seat, move, said=seat == speaker)
                if seat == speaker:
                    break
            self._next = (speaker + 1) % self._seats
        if self.latest:
            if not self.latest.gos:
                self.latest.gos = self._gos = []
            self._gos.append(move)

    def _end_count(self, move: Move) -> None:
        latest = self.latest
        if not self._count or latest is None or latest.seat is None:
            return
        for seat in self._round():
            self._pass(seat, move, silent=seat == latest.seat)
        latest.last = True
        self._count, self._next = 0, (latest.seat + 1) % self._seats
        self._said_go.clear()
        self.complete = self._five_card

    def _pass(
        self, seat: int, move: Move, *, by: int | None = None, said: bool = False, silent: bool = False
    ) -> None:
        """Let the turn go by a seat, which must have nothing that fits."""
        room, able = MAX_COUNT - self._count, self._able(seat)
        if able:
            could = self.holdings.fitting(seat, room)
            raise _Illegal(illegal.renege(move, seat, self._count, could, self._journal))
        if able is None:
            self._passes.setdefault(seat, []).append(_Pass(room, len(self.turns), move, by))
        if said or (room and not silent and seat not in self._said_go and self.holdings.left[seat]):
            self.turns.append(Turn(self._step, move, seat, said=said))
        self._said_go.add(seat)

    def _held_all_along(self, seat: int, played: Card) -> None:
        """A card that comes out of an unknown hand must not have fitted when that hand passed."""
        for room, turns, move, by in self._passes.get(seat, ()):
            if played.pips <= room:
                del self.turns[turns:]
                if by is None:
                    raise _Illegal(illegal.renege(move, seat, MAX_COUNT - room, [played], self._journal))
                raise _Illegal(illegal.out_of_turn(move, by, seat, [played], self._journal, guessed=True))

    def _ruling(self, move: Move, played: Card) -> None:
        named = None if move.who is None else self._journal.seat(move.who)
        if move in self._dead:
            seat, played = self._dead.pop(move)
            self.dead_on_turn += seat == next(
                (each for each in self._round() if self.holdings.left[each]), None
            )
            self.turns.append(Turn(self._step, move, seat, played))
            return
        # A withdrawn card is still in a hand, though it may be ruled dead later.
        holders = [seat for seat in self._round() if self.holdings.find(seat, played)]
        dying = [seat for seat, dead in self._dead.values() if dead.may_be(played)]
        holders += dying
        if (move.call and move.call.ruling is Ruling.DEAD) or not holders or named not in (None, *holders):
            raise _Illegal(illegal.not_held(move, played, named, self._cards, self.holdings, self._journal))
        sure = named if named is not None else holders[0] if len(set(holders)) == 1 else None
        if sure is not None and not dying and self.holdings.find(sure, played) is UNKNOWN:
            self._held_all_along(sure, played)
            self.holdings.left[sure].append(self.holdings.take(sure, UNKNOWN, played))
        self.turns.append(Turn(self._step, move, sure, played))

    def _set_dead_aside(self, owners: Sequence[int]) -> None:
        """A dead card never counted as playable, so it leaves its hand before the play starts."""
        self.holdings.any_dead = True
        for move, seat in zip(_dead_moves(self._steps), owners, strict=True):
            assert isinstance(move.what, Card)
            if held := self.holdings.find(seat, move.what, self._named):
                self._dead[move] = seat, self.holdings.take(seat, held, move.what)

    def _able(self, seat: int) -> bool | None:
        return False if seat in self._said_go else self.holdings.fits(seat, MAX_COUNT - self._count)

    def _round(self) -> list[int]:
        return [*range(self._next, self._seats), *range(self._next)]

    @cached_property
    def _marked(self) -> bool:
        return any(move.what is _BAR for move in _moves(self._steps))

    @cached_property
    def _named(self) -> set[Card]:
        return {move.what for move in _moves(self._steps) if isinstance(move.what, Card)}


def _moves(steps: Sequence[Step]) -> list[Move]:
    return [move for step in steps if type(step) is Play for move in step.moves]


def _dead_moves(steps: Sequence[Step]) -> list[Move]:
    return [move for move in _moves(steps) if move.call and move.call.ruling is Ruling.DEAD]


def take_turns(steps: Sequence[Step], cards: DealCards, journal: Journal) -> Turns:
    """Follow the play. A dead card's owner is whoever makes it legal, and by choice the player on turn."""
    dead = _dead_moves(steps)
    if not dead:
        return Turns(steps, cards, journal, ())
    everyone = range(journal.rules.seats)
    choices = [everyone if move.who is None else [journal.seat(move.who) or 0] for move in dead]
    tries = (Turns(steps, cards, journal, owners) for owners in islice(product(*choices), _MOST_TRIES))
    return max(tries, key=lambda each: (not each.spoilt, len(each.turns) * each.spoilt, each.dead_on_turn))
