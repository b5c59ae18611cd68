"""The cards that each player still holds, and what the play teaches about them."""

from collections.abc import Container

from cribnote.referee.cards import DealCards
from cribnote.rules.cards import SUITS, UNKNOWN, Card, card


class Holdings:
    def __init__(self, cards: DealCards) -> None:
        self.hands = list(cards.hands)
        self.left = [list(hand) for hand in cards.hands]
        self.seen = cards.seen
        self.any_dead = False
        self._known = cards.known

    def fits(self, seat: int, room: int) -> bool | None:
        """Say whether the seat holds a card of at most `room` pips; None if that is not known."""
        unknown = False
        for each in self.left[seat]:
            if each is UNKNOWN:
                unknown = True
            elif each.pips <= room:
                return True
        if not unknown or room <= 0:
            return False
        return True if room >= 10 else None

    def fitting(self, seat: int, room: int) -> list[Card]:
        return [each for each in self.left[seat] if 0 < each.pips <= room]

    def all_four_known(self, played: Card) -> bool:
        return sum(each.rank == played.rank for each in self._known) >= len(SUITS)

    def find(self, seat: int, played: Card, named_later: Container[Card] = ()) -> Card | None:
        """Return the card of the seat's hand, perhaps an unknown one, that a played card may be.

        A rank alone leaves a card that the play names later for that later turn, if it can.
        """
        left = self.left[seat]
        if played.suit:
            if played in left:
                return played
            if played in self.seen:
                return None
            alike = [each for each in left if each is card(played.rank)]
        else:
            alike = sorted(
                (each for each in left if each.rank == played.rank), key=lambda each: not each.suit
            )
        free = [each for each in alike if not (each.suit and each in named_later)]
        if free:
            return free[0]
        if UNKNOWN in left and not self.all_four_known(played):
            return UNKNOWN
        return alike[0] if alike else None

    def take(self, seat: int, held: Card, played: Card) -> Card:
        """Take a card that `find` gave out of the hand, and return all that is now known of it."""
        self.left[seat].remove(held)
        if held.suit or held is played:
            return held
        hand = list(self.hands[seat])
        hand[hand.index(held)] = played
        self.hands[seat] = tuple(hand)
        self.seen = self.seen | {played}
        if held is UNKNOWN:
            self._known = [*self._known, played]
        return played
