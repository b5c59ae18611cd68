"""A count as it is said aloud, item by item, with the running total."""

from collections.abc import Iterable
from typing import Final

from cribnote.rules.cards import Card
from cribnote.rules.items import PAIR_NAMES, Item, Kind

_SIZES: Final = {3: "three", 4: "four", 5: "five", 6: "six", 7: "seven"}
_PLAIN: Final = {
    Kind.FIFTEEN: "fifteen",
    Kind.NOBS: "his nobs",
    Kind.HEELS: "his heels",
    Kind.THIRTY_ONE: "thirty-one",
    Kind.GO: "the go",
}


def item_name(item: Item) -> str:
    """Name an item in the game's words: "a pair royal", "a run of four"."""
    if item.kind is Kind.PAIR:
        return PAIR_NAMES[item.points]
    if item.kind in (Kind.RUN, Kind.FLUSH):
        return f"a {item.kind} of {_SIZES[item.points]}"
    return _PLAIN[item.kind]


def aloud(items: Iterable[Item]) -> list[tuple[str, tuple[Card, ...]]]:
    """Return the words for each item, "fifteen 2" or "a pair is 8", and its cards."""
    lines, total = [], 0
    for item in items:
        total += item.points
        verb = "" if item.kind is Kind.FIFTEEN else " is"
        lines.append((f"{item_name(item)}{verb} {total}", item.cards))
    return lines
