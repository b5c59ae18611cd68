"""The show: each hand in the rules' order, whatever the order in which it was written."""

from collections import Counter
from collections.abc import Callable, Sequence
from typing import Final, NamedTuple

from cribnote.record.deal import CRIB, Call, Claim, Part, Show, Step, Unread
from cribnote.record.findings import Code
from cribnote.record.source import Place
from cribnote.referee.cards import DealCards
from cribnote.referee.claims import Count, evidence, settle
from cribnote.referee.events import EventKind, Uncounted
from cribnote.referee.journal import Journal
from cribnote.rules.cards import UNKNOWN, Card
from cribnote.rules.items import Kind
from cribnote.rules.show import rank_points, show_points
from cribnote.rules.suits import possible_totals, suit_scores

_WORDS: Final = {
    Kind.FIFTEEN: "fifteens",
    Kind.PAIR: "pairs",
    Kind.RUN: "runs",
    Kind.FLUSH: "flush",
    Kind.NOBS: "nobs",
}


class _Written(NamedTuple):
    claim: Claim
    step: int


class Showing:
    def __init__(self, steps: Sequence[Step], cards: DealCards, journal: Journal) -> None:
        self._steps, self._cards, self._journal = steps, cards, journal
        seats = journal.rules.seats
        first = 0 if journal.dealer is None else journal.dealer + 1
        self._order = [(first + turn) % seats for turn in range(seats)]
        self._written: list[_Written | None] = [None] * (seats + 1)  # in the order of counting; the crib last
        self.lost = False  # a claim could not be read or placed, so a hand with none may have had one
        self.uncounted: list[Uncounted] = []

    def run(
        self, catch_up: Callable[[int], None], place: Place, *, going_out: int | None, crib_pegs: bool
    ) -> None:
        """Count each hand. `catch_up` applies what was written above a step."""
        self._gather()
        journal, board, cards, written = self._journal, self._journal.board, self._cards, self._written
        for turn, entry in enumerate(written):
            is_crib = turn == len(self._order)
            seat = journal.dealer if is_crib else self._order[turn]
            later = [each for each in written[turn:] if each]
            catch_up(min(each.step for each in later) if later else len(self._steps))
            if seat is None:
                journal.counts += 1
                board.lose(board.sides)
                continue
            hand, side = cards.crib if is_crib else cards.hands[seat], seat % journal.sides
            totals = self._totals(hand, is_crib)
            if board.over:
                self.uncounted.append(Uncounted(seat, is_crib, totals[0] if totals else None))
                if later:
                    first = min(later, key=lambda each: (each.step, each.claim.place.column))
                    journal.after_the_end(first.claim.place, "this count")
            count = Count(EventKind.CRIB if is_crib else EventKind.HAND, seat, place, totals, cards=hand)
            count.starter, count.pegs = cards.starter, (crib_pegs or not is_crib) and not cards.duplicated
            count.spoilt = cards.duplicated or (cards.crib_broken if is_crib else False) or bool(cards.broken)
            if entry:
                call = count.call = entry.claim.call
                count.claimed = call.claimed
                place = count.place = entry.claim.place
                count.may_go_out = going_out == side and len(later) == 1
                if call.items and call.points in totals and not board.over:
                    self._check_items(count, call)
            elif self.lost:
                count.totals = ()
                board.lose(board.sides)  # what was lost may have held a call of muggins
            before, was_unknown = board.score[side], bool(board.unknown)
            if journal.with_events:
                line = self._steps[entry.step] if entry else None
                settle(count, journal, cards=hand, statement=line, written=entry.claim if entry else None)
            else:
                settle(count, journal)
            board.shown[side] += board.score[side] - before
            if was_unknown and not later:
                board.presumed[side] += board.score[side] - before

    def _gather(self) -> None:
        journal, written, turn = self._journal, self._written, -1
        adrift = False  # a line was lost, so a count with no name has nothing to go by
        for index, step in enumerate(self._steps):
            if type(step) is not Show:
                adrift |= type(step) is Unread and step.part is Part.SHOW
                continue
            for claim in step.claims:
                who = claim.who
                seat = None if who is None or who == CRIB else journal.seat(who)
                if who != CRIB and seat is None and (journal.dealer is None or (adrift and who is None)):
                    self.lost = True
                    continue
                turn = (
                    len(self._order) if who == CRIB else turn + 1 if seat is None else self._order.index(seat)
                )
                if turn < len(written) and written[turn] is None:
                    written[turn] = _Written(claim, index)
                    continue
                self.lost = True
                if turn >= len(written):
                    message = f"a show has {len(written)} counts, the crib last, and this one comes after it"
                else:
                    whose = (
                        "the crib"
                        if turn == len(self._order)
                        else f"{journal.players[self._order[turn]]}'s hand"
                    )
                    message = f"{whose} is counted already"
                journal.find(
                    Code.MISPLACED_LINE, claim.place, message, "each hand, and the crib, is counted once"
                )

    def _totals(self, hand: Sequence[Card], is_crib: bool) -> list[int]:
        cards = self._cards
        starter = cards.starter
        if cards.duplicated or starter is UNKNOWN or UNKNOWN in hand:
            return []
        if cards.suited or (starter.suit and all(card.suit for card in hand)):
            return [show_points(hand, starter, crib=is_crib)]
        return possible_totals(hand, starter, cards.seen, crib=is_crib)

    def _check_items(self, count: Count, call: Call) -> None:
        """Hold the items of a right total to what the cards make. A kind that is left out scored nothing."""
        said: Counter[Kind] = Counter()
        for kind, points in call.items:
            said[kind] += points
        shown = evidence(count)
        made = {kind: sum(item.points for item in shown.items if item.kind is kind) for kind in _WORDS}
        from_suits = (call.points or 0) - rank_points(count.cards, count.starter)
        scores = suit_scores(count.cards, count.starter, self._cards.seen, crib=count.kind is EventKind.CRIB)
        ways = [
            made | {Kind.FLUSH: flush, Kind.NOBS: nobs}
            for flush, nobs in scores
            if flush + nobs == from_suits
        ]
        if all(+Counter(way) != +said for way in ways):
            name = self._journal.players[count.seat]
            right = ", ".join(f"{_WORDS[kind]} {points}" for kind, points in ways[0].items() if points)
            self._journal.find(
                Code.WRONG_ITEMS,
                count.place,
                f"{name}'s total of {call.points} is right, but its items are not",
                f"write every item, each as its points: ({right})" if right else "leave the items out",
                player=name,
                claimed=call.points,
                due=call.points,
                evidence=shown,
            )
