"""Whose deal it is, and its number."""

from cribnote.record.deal import Deal, Part, Play
from cribnote.record.findings import Code
from cribnote.record.game import Game
from cribnote.referee.events import EventKind
from cribnote.referee.journal import Journal
from cribnote.rules.cards import UNKNOWN
from cribnote.rules.variants import lowest_cutters


class Rotation:
    def __init__(self, game: Game, journal: Journal) -> None:
        self._game, self._journal = game, journal
        # After a fault the next deal may follow what was written or what was expected, so there may be two.
        self._dealers: list[int] = [] if game.named else [1]
        self._numbers: list[int] = []
        self._why = "the first deal is First dealer's"
        self._excused = Part.DEALER in game.lost  # an unknown dealer has been reported, or its cause has
        self._by_cut: list[list[int]] = []
        for cut in game.cuts:
            ranks = {seat: card.rank for seat, card in cut.cards}
            self._by_cut.append(lowest_cutters(ranks) if len(ranks) > 1 and all(ranks.values()) else [])
        decided = next((lowest for lowest in self._by_cut if len(lowest) == 1), None)
        if decided and not self._excused:
            self._dealers, self._why = decided, f"{game.players[decided[0]]} cut the lowest card"
        # Where a tie was not cut again in the record, any of those who tied may be named.
        self._tied = self._by_cut[-1] if self._by_cut and not (decided or self._excused) else []

    @property
    def first_dealer(self) -> int | None:
        deals = self._game.deals
        return deals[0].dealer if deals and deals[0].dealer is not None else next(iter(self._dealers), None)

    def carried_to(self, journal: Journal) -> "Rotation":
        """Go on in another journal."""
        self._journal = journal
        return self

    def cut_for_deal(self) -> None:
        journal, decided = self._journal, False
        for cut, lowest in zip(self._game.cuts, self._by_cut, strict=True):
            if decided:
                message = "the cut for deal is decided already"
                journal.find(Code.MISPLACED_LINE, cut.place, message, "the line is repeated only after a tie")
            seat = lowest[0] if len(lowest) == 1 and not decided else None
            by_seat = dict(cut.cards)
            cards = tuple(by_seat.get(each, UNKNOWN) for each in range(journal.rules.seats))
            journal.emit(EventKind.CUT, cut.place, seat, cards=cards, statement=cut)
            decided |= seat is not None

    def start(self, deal: Deal, *, unread: bool, misdeal: bool) -> bool:
        """Give the journal this deal's dealer, and say whether that is beyond doubt."""
        journal, expected = self._journal, self._dealers
        self._check_number(deal, misdeal=misdeal)
        dealer, sure = deal.dealer, not unread
        if dealer is None and expected:
            dealer = expected[0] if len(expected) == 1 else self._by_the_lead(deal)
        elif dealer is None:
            sure = False
            if not (self._excused or unread):
                advice = f"name the dealer, as in Deal 1: {journal.players[-1]}, or write the cut for deal"
                journal.find(Code.WRONG_DEALER, deal.place, "the record does not say who deals", advice)
            self._excused = True
        elif expected and dealer not in expected:
            sure, name = False, journal.players[dealer]
            message = f"{name} deals, and it is {journal.players[expected[0]]}'s deal"
            journal.find(Code.WRONG_DEALER, deal.place, message, self._why, player=name)
        elif journal.deal == 1 and self._tied and dealer not in self._tied:
            sure, name = False, journal.players[dealer]
            message = f"{name} deals, and did not cut the lowest card"
            journal.find(
                Code.WRONG_DEALER, deal.place, message, "those who tie for lowest cut again", player=name
            )
        journal.dealer = dealer
        if dealer is not None:
            were = [dealer, *expected[:1]] if expected and dealer not in expected else [dealer]
            self._dealers = were if misdeal else [(seat + 1) % journal.rules.seats for seat in were]
            self._why = "the same player deals again after a misdeal" if misdeal else _PASSES
        return sure

    def _by_the_lead(self, deal: Deal) -> int:
        """Of two possible dealers, return the one whose pone holds the first card."""
        lead = next((step.moves[0] for step in deal.steps if isinstance(step, Play) and step.moves), None)
        holders = [hand.who for hand in deal.hands if lead and lead.what in hand.cards.cards]
        leaders = [lead.who] if lead and lead.who is not None else holders
        seats = self._journal.rules.seats
        return next((seat for seat in self._dealers if (seat + 1) % seats in leaders), self._dealers[0])

    def _check_number(self, deal: Deal, *, misdeal: bool) -> None:
        expected, number = self._numbers, deal.number
        if number is None:
            first_of_game = self._journal.deal == 1 and self._game.start is None
            were = [1] if first_of_game else expected[-2:]
        elif expected and number not in expected:
            message = f"this deal is numbered {number}, and {expected[-1]} comes next"
            advice = "renumber it, or write the deals that are missing"
            self._journal.find(
                Code.DEAL_NUMBER, deal.place, message, advice, claimed=number, due=expected[-1]
            )
            were = [number, expected[-1]]
        else:
            were = [number]
        self._numbers = [*were] if misdeal else []
        self._numbers += [each + 1 for each in were]


_PASSES = "the deal passes round the table, in the order of the players"
