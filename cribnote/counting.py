"""Count one hand or one pile, with no record. Cards are written as in a record."""

from collections.abc import Iterable

from cribnote.notation.cards import read_cards
from cribnote.rules.cards import RANK_NAMES, UNKNOWN, Card, first_repeat
from cribnote.rules.items import Item
from cribnote.rules.play import MAX_COUNT, peg_items
from cribnote.rules.show import show_items


def count_hand(hand: str | Iterable[str], starter: str, *, crib: bool = False) -> list[Item]:
    """Return what a hand scores with a starter. A missing suit makes no flush and no nobs.

    Raises ValueError unless these are four cards (three in five-card) and one more, all of one pack.
    """
    cards, turned = read_cards(hand), read_cards(starter)
    if len(turned) != 1:
        raise ValueError(f"the starter is one card, not {len(turned)}")
    if len(cards) != 4 and (crib or len(cards) != 3):
        size = "a crib is four cards" if crib else "a hand is four cards (three in five-card)"
        raise ValueError(f"{size} without the starter, not {len(cards)}")
    check_pack([*cards, *turned])
    return list(show_items(cards, turned[0], crib=crib))


def count_play(cards: str | Iterable[str], *, last: bool = False) -> list[Item]:
    """Return what the last of these cards pegs, given the cards of its count in the order they were laid.

    `last` says that it ends the count. Raises ValueError if the count passes 31.
    """
    pile = read_cards(cards)
    if not pile:
        raise ValueError("there is no card to count")
    check_pack(pile)
    count = 0
    for card in pile:
        count += card.pips
        if count > MAX_COUNT:
            raise ValueError(f"{card} takes the count to {count}, and it may not pass {MAX_COUNT}")
    return list(peg_items(pile, last=last))


def check_pack(cards: list[Card]) -> None:
    """Raise ValueError unless every rank is known and one pack can supply these cards."""
    if UNKNOWN in cards:
        raise ValueError("an unknown card will not do: every rank must be known")
    if (at := first_repeat(cards)) is not None:
        card = cards[at]
        twice = card.suit and card in cards[:at]
        raise ValueError(
            f"{card} is there twice" if twice else f"a pack has no fifth {RANK_NAMES[card.rank]}"
        )
