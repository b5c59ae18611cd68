"""OpenSpiel's numbered actions, turned into deals. An action names no player, so this follows its turns."""

from typing import Final

from cribnote.importers._log import Log
from cribnote.record.deal import Cards, Comments, Crib, Deal, Hand, Mark, Move, Play, Starter
from cribnote.record.source import Place
from cribnote.rules.cards import SUITS, Card, card, card_named, signs
from cribnote.rules.play import MAX_COUNT
from cribnote.rules.variants import CRIB_SIZE

# Actions 0 to 51 are the cards. Then come the ordered pairs of cards, for a discard of two, and the pass.
_PACK: Final = tuple(card(rank, suit) for suit in SUITS for rank in range(1, 14))
_SIZE: Final = len(_PACK)
PASS: Final = _SIZE + _SIZE * _SIZE


def action_named(name: str) -> int:
    """Return the number of "Deal 5H", "Choose 5H", "Choose 5H KS" or "Pass"."""
    numbers = [_PACK.index(card_named(word)) for word in name.split()[1:]]
    if len(numbers) == 2:
        return _SIZE + _SIZE * numbers[0] + numbers[1]
    return numbers[0] if numbers else PASS


class Table:
    """The deal at hand. OpenSpiel deals each hand whole, and takes the discards, in seat order."""

    def __init__(self, log: Log) -> None:
        self._log = log
        self._rules = log.game.rules
        self._round = 0
        self._clear()

    def _clear(self) -> None:
        self._deal: Deal | None = None
        self._hands: list[list[Card]] = [[] for _ in range(self._rules.seats)]  # as they are now
        self._crib: list[Card] = []
        self._discards = 0
        self._moves: list[Move] = []
        self._pile: list[Card] = []
        self._passed: set[int] = set()
        self._laid = 0
        self._turn = self._leader = (self._round + 1) % self._rules.seats

    @property
    def before_starter(self) -> bool:
        return self._deal is None or self._deal.starter is None

    @property
    def awaited(self) -> str:
        """What the next action must be, in words."""
        if self._dealing:
            return "a card to deal"
        if self._discards < self._rules.seats:
            return "a discard of two cards" if self._rules.laid_away == 2 else "a card to discard"
        return "a card to turn" if self.before_starter else "a card to play, or a pass"

    def number(self, key: str) -> int:
        """Return what a state's `Round`, `Dealer` or `Running total` should be."""
        if key == "Running total":
            return sum(each.pips for each in self._pile)
        return self._round if key == "Round" else self._round % self._rules.seats

    def cards(self, key: str) -> list[Card]:
        """Return what a state's `Crib`, `Starter`, `Played cards` or `P0 Hand` should list."""
        if key == "Starter":
            return [self._deal.starter.card] if self._deal and self._deal.starter else []
        hands = {f"P{seat} Hand": hand for seat, hand in enumerate(self._hands)}
        return (hands | {"Crib": self._crib, "Played cards": self._pile}).get(key, [])

    def apply(self, action: int, place: Place) -> bool:
        """Write an action into the record, or return False if it is not of the kind that is due."""
        cards = () if action == PASS else (_PACK[action],) if action < _SIZE else _pair(action)
        deal = self._deal = self._deal or self._log.new_deal(self.number("Dealer"))
        discarding = not self._dealing and self._discards < self._rules.seats
        if deal.starter and not cards:
            self._pass(place)
        elif len(cards) != (self._rules.laid_away if discarding else 1):
            return False
        elif self._dealing:
            self._give(deal, cards[0], place)
        elif discarding:
            self._discard(deal, Cards(cards, place))
        elif deal.starter is None:
            deal.starter = Starter(place, cards[0])
        else:
            self._lay(deal, cards[0], place)
        return True

    def close(self) -> None:
        """Keep as a comment the cards of a last deal that make no whole hand or crib."""
        deal = self._deal
        if deal and len(deal.hands) < self._rules.seats and (part := self._hands[len(deal.hands)]):
            deal.comments = Comments(beside=f"dealt so far to P{len(deal.hands)}: {signs(part)}")
        elif deal and self._rules.seats == 3 and self._crib and deal.crib is None:
            deal.comments = Comments(beside=f"dealt to the crib: {self._crib[0].sign}")

    @property
    def _dealing(self) -> bool:
        rules, whole = self._rules, len(self._deal.hands) if self._deal else 0
        return whole < rules.seats or (rules.seats == 3 and not self._crib)

    def _give(self, deal: Deal, one: Card, place: Place) -> None:
        seat = len(deal.hands)
        if seat == self._rules.seats:
            self._crib.append(one)
            return
        hand = self._hands[seat]
        hand.append(one)
        if len(hand) == self._rules.kept + self._rules.laid_away:
            deal.hands.append(Hand(place, seat, Cards(tuple(hand), place)))

    def _discard(self, deal: Deal, discard: Cards) -> None:
        seat = self._discards
        self._discards += 1
        deal.hands[seat].discard = discard
        self._hands[seat] = [each for each in self._hands[seat] if each not in discard.cards]
        self._crib += discard.cards
        if self._rules.seats == 3 and len(self._crib) == CRIB_SIZE:
            deal.crib = Crib(discard.place, Cards(tuple(self._crib), discard.place))

    def _lay(self, deal: Deal, one: Card, place: Place) -> None:
        if not deal.steps:
            deal.steps.append(Play(place, self._moves))
        self._moves.append(Move(one, place, who=self._turn))
        self._hands[self._turn] = [each for each in self._hands[self._turn] if each != one]
        self._pile.append(one)
        self._laid += 1
        self._turn = self._leader = (self._turn + 1) % self._rules.seats
        if self.number("Running total") == MAX_COUNT:
            self._end_count(place)

    def _pass(self, place: Place) -> None:
        # OpenSpiel has a player pass at each turn, even with no cards. Only the first says anything.
        if self._hands[self._turn] and self._turn not in self._passed:
            self._moves.append(Move(Mark.GO, place, who=self._turn))
        self._passed.add(self._turn)
        self._turn = (self._turn + 1) % self._rules.seats
        if len(self._passed) == self._rules.seats:
            self._end_count(place)

    def _end_count(self, place: Place) -> None:
        if self._laid >= self._rules.seats * self._rules.kept:
            self._round += 1
            self._clear()
            return
        self._moves.append(Move(Mark.BAR, place))
        self._pile, self._passed, self._turn = [], set(), self._leader


def _pair(action: int) -> tuple[Card, ...]:
    return tuple(_PACK[number] for number in divmod(action - _SIZE, _SIZE))
