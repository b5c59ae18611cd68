"""One deal, in order of time: the cards, his heels, the play, the show and the score."""

from typing import Final

from cribnote.record.deal import Deal, Misdeal, Part, Pegged, Penalty, Play, Show, Step, Tally, Unread
from cribnote.record.findings import Code
from cribnote.record.game import Game
from cribnote.referee import illegal, scores
from cribnote.referee.cards import DealCards
from cribnote.referee.claims import Count, settle
from cribnote.referee.events import EventKind, Uncounted
from cribnote.referee.journal import Journal
from cribnote.referee.pegging import Pegging, peg_totals
from cribnote.referee.rotation import Rotation
from cribnote.referee.show import Showing
from cribnote.referee.turns import Turns, take_turns
from cribnote.rules.cards import JACK, SUITS, UNKNOWN
from cribnote.rules.play import HEELS

_NOTHING: Final[frozenset[Part]] = frozenset()


class DealReferee:
    def __init__(self, deal: Deal, game: Game, journal: Journal) -> None:
        self._deal, self._game, self._journal, self._board = deal, game, journal, journal.board
        self._kinds = kinds = set(map(type, deal.steps))
        self._lost = (
            {step.part for step in deal.steps if type(step) is Unread} if Unread in kinds else _NOTHING
        )
        self._is_last = deal is game.deals[-1]
        self._applied = 0 if Penalty in kinds or Unread in kinds else len(deal.steps)
        self._going_out: int | None = None  # the side that the record has reaching the target in this deal
        self.uncounted: list[Uncounted] = []

    def run(self, rotation: Rotation) -> None:
        deal, journal, board = self._deal, self._journal, self._board
        void = Misdeal in self._kinds or Part.RULES in self._lost
        journal.table = None
        sure_of_dealer = rotation.start(deal, unread=Part.DEALER in self._lost, misdeal=void)
        written, fault = scores.by_side(deal.score, journal) if deal.score else ({}, None)
        self._look_ahead(written)
        if void:
            self._misdeal()
        else:
            self._play_out(sure_of_dealer=sure_of_dealer)
        self._catch_up(len(deal.steps))
        if fault:
            journal.fault(fault)
        elif deal.score and not journal.played_on:
            if self._is_last and Part.TARGET in self._game.lost:
                board.lose(board.sides)
                board.score[:] = [0] * journal.sides
            scores.check_score(deal.score, written, journal)

    def _look_ahead(self, written: dict[int, Tally]) -> None:
        journal, winner = self._journal, self._game.winner
        there = [side for side, tally in written.items() if tally.points >= self._board.target]
        held_open = not there and len(written) == journal.sides
        if there:
            self._going_out = there[0]
        elif self._is_last and winner and not winner.forfeit and not held_open:
            self._going_out = scores.side_going_out(winner, journal)
        self._board.start_deal(held_open=held_open, said_out=there or [self._going_out])

    def _misdeal(self) -> None:
        deal, journal = self._deal, self._journal
        journal.emit(EventKind.DEAL, deal.place, journal.dealer, statement=deal)
        for penalty in deal.opening:
            self._penalise(penalty)
        for index, step in enumerate(deal.steps):
            if isinstance(step, Misdeal):
                self._catch_up(index)
                message = "this deal is void, and the same player deals again"
                journal.find(Code.RULING, step.place, f"misdeal: {message}")
                journal.emit(EventKind.MISDEAL, step.place, journal.dealer, text=step.reason, statement=step)

    def _play_out(self, *, sure_of_dealer: bool) -> None:
        deal, journal, board, kinds, lost = self._deal, self._journal, self._board, self._kinds, self._lost
        begun = bool(
            deal.starter or kinds & {Play, Pegged, Show} or lost & {Part.STARTER, Part.PLAY, Part.SHOW}
        )
        cards = DealCards(deal, journal, may_be_undiscarded=self._is_last and not begun)
        sound = sure_of_dealer and not (cards.broken or cards.duplicated or Part.HAND in lost)
        play = take_turns(deal.steps, cards, journal) if sound and Play in kinds else None
        if play and play.error and play.error.code is Code.DUPLICATE_CARD:
            journal.findings.append(play.error._replace(deal=journal.deal))
            cards.duplicated, play = True, None
        elif play and not play.spoilt:
            cards.hands, cards.seen = play.holdings.hands, play.holdings.seen
        if (
            cards.duplicated
            or journal.dealer is None
            or (not sure_of_dealer and Pegged not in kinds and begun)
        ):
            board.lose(board.sides)
        if journal.with_events:
            self._deal_cards(cards, play)
        for penalty in deal.opening:
            self._penalise(penalty)
        if not (begun or self._goes_on() or self._going_out is not None):
            return
        self._heels(cards, pegs=sure_of_dealer or not board.unknown)
        if self._pegging(play):
            show = Showing(deal.steps, cards, journal)
            show.lost = Part.SHOW in lost
            place = next(
                (step.place for step in reversed(deal.steps) if type(step) in (Play, Pegged)), deal.place
            )
            crib_pegs = sure_of_dealer or not board.unknown
            show.run(self._catch_up, place, going_out=self._going_out, crib_pegs=crib_pegs)
            self.uncounted = show.uncounted

    def _goes_on(self) -> bool:
        """Say whether the record goes on after this deal's play."""
        if not self._is_last or Show in self._kinds or Part.SHOW in self._lost:
            return True
        winner = self._game.winner
        given_up = (winner is not None and winner.forfeit) or Part.TARGET in self._game.lost
        return self._deal.score is not None and not given_up

    def _deal_cards(self, cards: DealCards, play: Turns | None) -> None:
        deal, journal = self._deal, self._journal
        journal.table = cards.table()._replace(hands=tuple(play.holdings.hands if play else cards.hands))
        journal.emit(EventKind.DEAL, deal.place, journal.dealer, statement=deal)
        seats = journal.rules.seats
        for turn in range(seats):
            seat = ((journal.dealer or 0) + 1 + turn) % seats
            line, discard = cards.lines[seat], cards.discards[seat]
            if line and discard:
                journal.emit(EventKind.DISCARD, line.place, seat, cards=discard, statement=line)

    def _heels(self, cards: DealCards, *, pegs: bool) -> None:
        deal, journal, board = self._deal, self._journal, self._board
        line, starter, dealer = deal.starter, cards.starter, journal.dealer
        if line and board.over:
            journal.after_the_end(line.place, "this starter")
        if dealer is None or cards.duplicated:
            if line:
                journal.emit(
                    EventKind.STARTER, line.place, dealer, cards=(starter,), points=None, statement=line
                )
            return
        if line is None:
            self._catch_up(next((at for at, step in enumerate(deal.steps) if type(step) is not Penalty), 0))
            if Part.STARTER in self._lost:
                board.lose([dealer % journal.sides])
            elif Pegged not in self._kinds and self._may_be_a_jack(cards):
                board.slack[dealer % journal.sides] += HEELS
                board.move(dealer % journal.sides, 0, 0)
            return
        call = line.call
        if not (call or journal.with_events or starter.rank in (JACK, 0)):
            return
        unsure = starter is UNKNOWN and self._may_be_a_jack(cards)
        totals = (HEELS,) if starter.rank == JACK else (0, HEELS) if unsure else (0,)
        claimed = None if call is None else call.claimed
        count = Count(EventKind.STARTER, dealer, line.call_place or line.place, totals, claimed, call)
        count.starter, count.pegs = starter, pegs
        count.may_go_out = self._going_out == dealer % journal.sides and not deal.steps
        settle(count, journal, cards=(starter,), statement=line)

    @staticmethod
    def _may_be_a_jack(cards: DealCards) -> bool:
        return sum(card.rank == JACK for card in sum(cards.hands, cards.crib)) < len(SUITS)

    def _pegging(self, play: Turns | None) -> bool:
        """Settle the play in whatever form it is written, and say whether a show follows."""
        deal, journal, board = self._deal, self._journal, self._board
        if play:
            return self._cards_played(play)
        index, first = next(
            ((at, step) for at, step in enumerate(deal.steps) if type(step) in _PLAYS), (0, None)
        )
        self._catch_up(index)
        if isinstance(first, Pegged):
            if Part.PLAY in self._lost:
                board.lose(board.sides)
            peg_totals(first, journal)
        else:
            if first and board.over:
                journal.after_the_end(first.place, "this play")
            self._not_known(first)
        return True

    def _cards_played(self, play: Turns) -> bool:
        journal, board, steps, latest = self._journal, self._board, self._deal.steps, play.latest
        goes_on = not play.complete and self._goes_on()
        if journal.rules.five_card and latest and latest.open and not play.spoilt:
            play.complete = goes_on or self._going_out is not None
        stops_short = goes_on and not (play.complete or play.spoilt)
        if stops_short and latest and self._going_out is None:
            latest.open = play.spoilt = True
        going_out = None if Show in self._kinds else self._going_out
        Pegging(play, steps, journal, going_out=going_out).run(self._catch_up)
        if board.over:
            if play.error and (unjudged := play.first_card_unjudged()):
                journal.after_the_end(unjudged.place, "this card")
            if not play.complete or play.spoilt:
                board.rightly_open = False
            return True
        if stops_short and board.unknown and going_out is not None:
            return False  # somebody may have pegged out
        error = illegal.stops_short(steps, play.holdings, journal) if stops_short else play.error
        if error:
            journal.fault(error)
        if error or play.spoilt:
            self._not_known(next(step for step in reversed(steps) if type(step) is Play))
            return not stops_short or Show in self._kinds  # a play that was broken off may have had no show
        return play.complete

    def _not_known(self, line: Step | None) -> None:
        """Note that nobody can tell what was pegged in the play, or in the rest of it."""
        journal, board, deal = self._journal, self._board, self._deal
        board.lose(board.sides)
        if not board.over:
            journal.counts += journal.sides
            place = line.place if line else deal.starter.place if deal.starter else deal.place
            for side, name in enumerate(journal.side_names):
                journal.emit(EventKind.PEGGED, place, side, player=name, points=None, statement=line)

    def _catch_up(self, index: int) -> None:
        """Apply the penalties that are written above a step."""
        while self._applied < index:
            step = self._deal.steps[self._applied]
            self._applied += 1
            if isinstance(step, Penalty):
                self._penalise(step)
            elif isinstance(step, Unread) and step.part is Part.PENALTY and not self._board.over:
                self._board.lose(self._board.sides)
                self._board.score[:] = [0] * self._journal.sides  # it may have taken points away

    def _penalise(self, penalty: Penalty) -> None:
        journal, board = self._journal, self._board
        for tally in penalty.tallies:
            seat = None if tally.who is None else journal.seat(tally.who)
            if board.over:
                journal.after_the_end(tally.place, "this penalty")
            elif seat is not None:
                board.fine(seat % journal.sides, tally.points)
                reason = tally.reason or ""
                journal.emit(
                    EventKind.PENALTY, tally.place, seat, points=tally.points, text=reason, statement=penalty
                )


_PLAYS: Final = (Play, Pegged)
