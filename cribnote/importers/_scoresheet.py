"""Builds the record of a two-player log that gives every point, so that no score line is a claim of 0."""

from typing import Final, NamedTuple

from cribnote.importers._hands import Holding
from cribnote.importers._log import Log
from cribnote.importers._totals import Totals
from cribnote.record.deal import (
    CRIB,
    Call,
    Cards,
    Claim,
    Crib,
    Deal,
    Mark,
    Move,
    Part,
    Play,
    Score,
    Show,
    Starter,
    Unread,
)
from cribnote.record.findings import Code, Finding
from cribnote.record.source import Place
from cribnote.rules.cards import JACK, Card
from cribnote.rules.items import Kind
from cribnote.rules.play import MAX_COUNT, peg_items
from cribnote.rules.show import show_points

_KEPT: Final = 4


class Laid(NamedTuple):
    seat: int
    card: Card
    move: Move


class Scoresheet:
    """One deal, told line by line. Its methods note what the log says; judging it is left to the referee.

    The rules are consulted for one thing only: where a log stops or a line is lost, a claim that falls short
    may be only part of a claim, and is not written as the program's.
    """

    def __init__(self, log: Log, totals: Totals, dealer: int) -> None:
        self.log, self.totals, self.dealer = log, totals, dealer
        self.deal: Deal = log.new_deal(dealer)
        self.holdings = [Holding(log, seat) for seat in range(2)]
        self.pile: list[Card] = []  # of the count in hand
        self.laid: list[Laid] = []
        self.showing = False
        self.shown: dict[int, Cards] = {}  # by seat, or CRIB
        self._moves: list[Move] = []
        self._claims: list[Claim] = []
        self._said_go: set[int] = set()
        self._pegging = False  # more points may follow for the last card
        self._counting: Claim | None = None  # the count to which points are being added
        self._lost: Unread | None = None  # the first line lost in the play
        self._lost_at = 0
        self._lost_show: Unread | None = None
        self._lines_lost = False

    def dealt(self, seat: int, cards: Cards) -> None:
        holding = self.holdings[seat]
        holding.dealt = self._once(holding.dealt, cards, f"the cards dealt to {self.log.name(seat)}")

    def discarded(self, seat: int, cards: Cards) -> None:
        holding = self.holdings[seat]
        holding.discard = self._once(holding.discard, cards, f"{self.log.name(seat)}'s discard")

    def turned(self, starter: Cards) -> None:
        if self.deal.starter:
            self.misplaced("the log has given the starter already")
        else:
            card = starter.cards[0]
            self.deal.starter = Starter(starter.place, card, Call(0) if card.rank == JACK else None)

    def heels(self, seat: int, points: int, place: Place) -> bool:
        """Claim points for the starter. Like `peg` and `count`, return whether the record can hold them."""
        starter = self.deal.starter
        if starter is None or seat != self.dealer:
            return False
        starter.call, starter.call_place = _plus(starter.call, points), place
        self.totals.board[seat] += points
        return True

    def lay(self, seat: int, card: Cards, count: int) -> None:
        if self.showing:
            self.misplaced("this card is played after the show has begun")
            return
        move = Move(card.cards[0], card.place, Call(0, count), who=seat)
        self._moves.append(move)
        self.laid.append(Laid(seat, card.cards[0], move))
        self.pile.append(card.cards[0])
        self._pegging = True

    def go(self, seat: int, place: Place) -> None:
        """Note a go, unless it says nothing: a second one, one with no cards, one after thirty-one."""
        out = sum(laid.seat == seat for laid in self.laid) >= _KEPT
        if not (out or self.showing or seat in self._said_go or self.count_now == MAX_COUNT):
            self._said_go.add(seat)
            self._moves.append(Move(Mark.GO, place, who=seat))

    def new_count(self, place: Place) -> None:
        if self.pile and not self.showing:
            self._moves.append(Move(Mark.BAR, place))
        self.pile, self._said_go, self._pegging = [], set(), False

    @property
    def count_now(self) -> int:
        return sum(card.pips for card in self.pile)

    def peg(self, seat: int, points: int, place: Place, *, last: bool = False) -> bool:
        """Add points to the seat's latest card. `last` says that no more can follow for it."""
        move = next((laid.move for laid in reversed(self.laid) if laid.seat == seat), None)
        if move is None:
            return False
        if self._lost and move in self._moves[: self._lost_at]:
            return True  # they may be for a card on the line that was lost
        move.call, move.call_place = _plus(move.call, points), move.call_place or place
        self.totals.board[seat] += points
        self._pegging &= not last
        return True

    def show(self, who: int, cards: Cards, starter: Cards, place: Place) -> None:
        """Begin the count of a seat's hand or of the CRIB, at 0."""
        self.showing, self._pegging, self._counting = True, False, None
        if who in self.shown:
            self.misplaced("the log has shown this hand already")
            return
        self.shown[who] = cards
        self._counting = Claim(who, Call(0), place)
        self._claims.append(self._counting)
        if who == CRIB:
            self.deal.crib = Crib(cards.place, cards)
        else:
            self.holdings[who].keeps(cards, "shows")
        self.deal.starter = turned = self.deal.starter or Starter(starter.place, starter.cards[0])
        if turned.card != starter.cards[0]:
            message = (
                f"this hand is counted with {starter.cards[0].sign}, but the starter is {turned.card.sign}"
            )
            self.log.report(Finding(Code.CARD_NOT_HELD, starter.place, message))

    def count(self, seat: int, points: int, kind: Kind | None = None) -> bool:
        """Add points to the hand being shown: one item of it, or with no `kind` the whole."""
        claim = self._counting
        if kind is None:
            self._counting = None
        if claim is None or seat != self._owner(claim):
            return False
        claim.call = _plus(claim.call, points)
        if kind:
            items = dict(claim.call.items)
            claim.call = claim.call._replace(
                items=tuple((items | {kind: items.get(kind, 0) + points}).items())
            )
        self.totals.board[seat] += points
        return True

    def unclaimed(self, seat: int, points: int, total: int, place: Place) -> None:
        """Note points that belong to no card or hand of the seat. Its total may show them."""
        if points and self.totals.whole and self.totals.leaves_out(seat, total):
            name = self.log.name(seat)
            message = f"{name} is given {points} here, with no card or hand to score"
            self.log.report(Finding(Code.OVERCOUNT, place, message, player=name, claimed=points, due=0))

    def misplaced(self, message: str) -> None:
        self.log.report(Finding(Code.MISPLACED_LINE, self.log.place(), message))
        self.lose_line()

    def lose_line(self) -> None:
        """Allow for a line that was not read, which may have held cards or points."""
        self._lines_lost = True
        starter = self.deal.starter
        if self.deal.score or not (starter or self.laid):
            return
        self.totals.whole = False
        if self.showing:
            self._drop_part_count()
            if len(self._claims) < 3:
                self._lost_show = self._lost_show or Unread(self.log.place(), Part.SHOW)
        elif self._lost is None:
            self._lost = Unread(self.log.place(), Part.PLAY)
            self._lost_at = self._moves.index(self.laid[-1].move) if self._part_peg() else len(self._moves)
            if starter and not self.laid and starter.call_place is None:
                starter.call = None

    def close(self, score: Score | None = None, *, last: bool = False) -> None:
        """Write the deal. Without a score of its own, it has the running totals, unless it is cut short."""
        deal = self.deal
        if score is None and last and CRIB not in self.shown and not self.totals.reach_target:
            self._cut_short()
        else:
            deal.score = score or self.totals.score(self.log.place())
        self.totals.close(deal.score)
        hands = (holding.hand(lines_lost=self._lines_lost) for holding in self.holdings)
        deal.hands = sorted(filter(None, hands), key=lambda hand: hand.who == self.dealer)
        at = self._lost_at if self._lost else len(self._moves)
        before, after = (
            Play(run[0].place, run) if run else None for run in (self._moves[:at], self._moves[at:])
        )
        show = Show(self._claims[0].place, self._claims) if self._claims else None
        deal.steps = [step for step in (before, self._lost, after, show, self._lost_show) if step]

    def _once(self, had: Cards | None, cards: Cards, what: str) -> Cards:
        if had:
            self.misplaced(f"the log has given {what} already")
        return had or cards

    def _owner(self, claim: Claim) -> int:
        return self.dealer if claim.who in (CRIB, None) else claim.who or 0

    def _cut_short(self) -> None:
        """Leave out what the log stops in the middle of, so that the end of a file is no one's fault."""
        starter = self.deal.starter
        self._drop_part_count()
        if self._part_peg() or self._show_would_end_game():
            last = self.laid[-1].move
            del self._moves[self._moves.index(last) :]
            self._claims = []
            self._leave_out(last.place)
        elif starter and starter.card.rank == JACK and not (self.laid or starter.call_place or self.showing):
            self.deal.starter = None
            self._leave_out(starter.place)

    def _leave_out(self, start: Place) -> None:
        """Keep the log's last lines as comments."""
        log = self.log
        rest = [line.strip() for line in log.passage.lines[start.line - log.passage.first :]]
        log.game.closing = ("The log stops before the end of this count:", *filter(None, rest))

    def _part_peg(self) -> bool:
        """Say whether the last card has less than it may yet be given."""
        if not self._pegging:
            return False
        played = {laid.card for laid in self.laid}
        held = (card for holding in self.holdings for card in holding.kept or () if card not in played)
        stuck = all(self.count_now + card.pips > MAX_COUNT for card in held)
        return _points(self.laid[-1].move.call) < sum(
            item.points for item in peg_items(self.pile, last=stuck)
        )

    def _drop_part_count(self) -> None:
        claim, self._counting = self._counting, None
        if claim and claim.who is not None and _points(claim.call) < self._worth(claim.who):
            self._claims.remove(claim)

    def _show_would_end_game(self) -> bool:
        """Say whether the referee, counting the hands that the log never reached, would name a winner."""
        if len(self.laid) < 2 * _KEPT:
            return False
        board = list(self.totals.board)
        for who in {0, 1, CRIB} - {claim.who for claim in self._claims}:
            board[self.dealer if who == CRIB else who] += self._worth(who)
        return max(board) >= self.log.game.rules.target

    def _worth(self, who: int) -> int:
        if who in self.shown:
            cards = list(self.shown[who].cards)
        elif who == CRIB:
            cards = [card for holding in self.holdings if holding.discard for card in holding.discard.cards]
        else:
            cards = [laid.card for laid in self.laid if laid.seat == who]
        starter = self.deal.starter
        if starter is None or len({*cards, starter.card}) != _KEPT + 1:
            return 0
        return show_points(cards, starter.card, crib=who == CRIB)


def _points(call: Call | None) -> int:
    return call.points or 0 if call else 0


def _plus(call: Call | None, points: int) -> Call:
    return (call or Call())._replace(points=_points(call) + points)
