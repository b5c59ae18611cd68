"""The referee's items as a player calls them, each with its cards on the table."""

from collections import Counter
from collections.abc import Sequence
from itertools import combinations
from typing import Final, NamedTuple

from cribnote.referee.events import Event, EventKind
from cribnote.rules.cards import Card
from cribnote.rules.items import Item, Kind
from cribnote.views.layout import Layout, Piece, low_to_high
from cribnote.views.spoken import item_name

_UNITS: Final = (
    *("nothing", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven"),
    *("twelve", "thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen", "nineteen", "twenty"),
)
_MULTIPLE_RUNS: Final = {2: "a double run", 3: "a triple run", 4: "a double double run"}


class Spoken(NamedTuple):
    """One breath of a count."""

    words: str  # in the show "fifteen four" or "a double run is twelve"; in the play "a pair for 2"
    name: str  # "fifteen", "a double run"
    points: int
    cards: tuple[Card, ...]
    keys: tuple[str, ...]  # of the pieces that those cards are


def in_words(number: int) -> str:
    """Spell a number up to 29."""
    return _UNITS[number] if number <= 20 else f"twenty-{_UNITS[number - 20]}"


def calls(event: Event, layout: Layout) -> tuple[Spoken, ...]:
    """Return what the event's cards score, item by item."""
    items = event.items
    if not items:
        return ()
    if event.kind is EventKind.CARD:
        return tuple(_peg(item, layout.pile, final=event.final) for item in items)
    starter = (layout.starter,) if layout.starter else ()
    if event.kind is EventKind.STARTER:
        return tuple(_peg(item, starter) for item in items)
    hand = layout.crib if event.kind is EventKind.CRIB or event.seat is None else layout.hands[event.seat]
    return _show(items, (*hand, *starter))


def _peg(item: Item, pile: Sequence[Piece], *, final: bool = False) -> Spoken:
    name = "last card" if item.kind is Kind.GO and final else item_name(item)
    ranks = f" ({' '.join(card[0] for card in item.cards)})" if item.kind is Kind.RUN else ""
    keys = tuple(piece.key for piece in pile[-len(item.cards) :])
    return Spoken(f"{name}{ranks} for {item.points}", name, item.points, item.cards, keys)


def _show(items: Sequence[Item], pieces: Sequence[Piece]) -> tuple[Spoken, ...]:
    spoken, total = [], 0
    said: Counter[tuple[Kind, tuple[Card, ...]]] = Counter()
    for name, item in _gathered(items):
        total += item.points
        verb = "" if item.kind is Kind.FIFTEEN else " is"
        cards = tuple(sorted(item.cards))
        # With no suits two fifteens can read alike: each takes the next way of making it.
        ways = [
            way
            for way in combinations(pieces, len(cards))
            if tuple(sorted(piece.card for piece in way)) == cards
        ]
        way = ways[said[item.kind, cards] % len(ways)] if ways else ()
        said[item.kind, cards] += 1
        keys = tuple(piece.key for piece in way)
        in_order = tuple(sorted(item.cards, key=low_to_high))
        spoken.append(Spoken(f"{name}{verb} {in_words(total)}", name, item.points, in_order, keys))
    return tuple(spoken)


def _gathered(items: Sequence[Item]) -> list[tuple[str, Item]]:
    """Take together what is called together: three pairs as a pair royal, runs and their pairs as one."""
    runs = [item for item in items if item.kind is Kind.RUN]
    groups: dict[object, list[Item]] = {}
    for at, item in enumerate(items):
        # In five cards, every pair beside a double run is part of it.
        if len(runs) > 1 and item.kind in (Kind.PAIR, Kind.RUN):
            groups.setdefault(Kind.RUN, []).append(item)
        else:
            groups.setdefault((item.kind, item.cards[0].rank if item.kind is Kind.PAIR else at), []).append(
                item
            )
    named = []
    for key, group in groups.items():
        whole = Item(group[-1].kind, sum(item.points for item in group), _cards_of(group))
        if key is Kind.RUN:
            length = f" of {in_words(runs[0].points)}" if runs[0].points > 3 else ""
            named.append((_MULTIPLE_RUNS[len(runs)] + length, whole))
        else:
            named.append((item_name(whole), whole))
    return named


def _cards_of(group: Sequence[Item]) -> tuple[Card, ...]:
    """Return each card of the items once. Cards with no suit read alike, so the pairs tell how many."""
    if len(group) == 1:
        return group[0].cards
    by_rank: dict[int, list[tuple[Card, ...]]] = {}
    for item in group:
        if item.kind is Kind.PAIR:
            by_rank.setdefault(item.cards[0].rank, []).append(item.cards)
    cards = [card for card in group[-1].cards if card.rank not in by_rank]
    for pairs in by_rank.values():
        # Each of n alike is in n - 1 pairs.
        others = {1: 1, 3: 2, 6: 3}[len(pairs)]
        for card, times in Counter(card for pair in pairs for card in pair).items():
            cards += [card] * (times // others)
    return tuple(cards)
