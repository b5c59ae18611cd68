"""The account of one deal: how much of its result was luck, skill and miscounting."""

from collections.abc import Sequence
from typing import Final

from cribnote.analysis.shows import with_suits
from cribnote.analysis.tables import Tables
from cribnote.analysis.verdicts import Account, Choice, Decision, LuckParts
from cribnote.record.findings import Code
from cribnote.referee.events import Event, EventKind, Table
from cribnote.rules.cards import DECK, Card
from cribnote.rules.play import heels_items
from cribnote.rules.show import show_points

_BY_STARTER: Final = (EventKind.STARTER, EventKind.HAND, EventKind.CRIB)
COUNTS: Final = (*_BY_STARTER, EventKind.CARD)


def accounts(
    tables: Tables, table: Table, dealer: int, events: Sequence[Event], decisions: Sequence[Decision]
) -> list[Account]:
    """Return both seats' accounts of a deal that was fully recorded and played out.

    Everything is worked out for the dealer. The pone's account is its opposite.
    """

    def net(seat: int | None, points: float | None) -> float:
        return (points or 0) if seat == dealer else -(points or 0)

    actual = miscounts = 0.0
    for before, event in zip([events[0], *events], events, strict=False):
        if event.kind is EventKind.SCORE:
            # The board is what the line says. That is a slip, unless it tells of suits that were not written.
            moves = zip(before.score, event.score, strict=True)
            moved = sum(
                net(seat, now - was)
                for seat, (was, now) in enumerate(moves)
                if was is not None and now is not None
            )
            slipped = moved if any(finding.code is Code.SCORE_MISMATCH for finding in event.findings) else 0
        else:
            moved = net(event.seat, event.points)
            slipped = moved - (net(event.seat, event.due) if event.kind in COUNTS else 0)
        actual, miscounts = actual + moved, miscounts + slipped

    expected = round(float(tables.points[1] - tables.points[0]), 4)
    skill = round(-sum(net(each.seat, each.loss) for each in decisions), 4)
    luck = actual - miscounts - skill - expected
    dealt = sum(
        net(
            each.seat,
            max(option.points for option in each.options) - float(tables.par[int(each.seat == dealer)]),
        )
        for each in decisions
        if each.kind is Choice.DISCARD
    )
    turned = sum(net(event.seat, event.due) for event in events if event.kind in _BY_STARTER)
    starter = round(turned - _over_all_starters(table, dealer), 4)
    numbers = (expected, luck, skill, round(dealt, 4), starter, luck - round(dealt, 4) - starter)
    both = []
    for seat in (0, 1):
        signed = [round(net(seat, number), 4) + 0.0 for number in numbers]  # adding 0.0 turns -0.0 into 0.0
        whole = int(net(seat, miscounts)), int(net(seat, actual))
        both.append(
            Account(decisions[0].deal, seat, signed[0], signed[1], signed[2], *whole, LuckParts(*signed[3:]))
        )
    return both


def _over_all_starters(table: Table, dealer: int) -> float:
    """Return the dealer's mean net of heels, hands and crib, over the forty starters that were possible."""
    crib = (*table.discards[0], *table.discards[1])
    dealt = set(with_suits((*table.hands[0], *table.hands[1], *crib)))

    def net(starter: Card) -> int:
        heels = sum(item.points for item in heels_items(starter))
        hands = show_points(table.hands[dealer], starter) - show_points(table.hands[1 - dealer], starter)
        return heels + hands + show_points(crib, starter, crib=True)

    return sum(net(starter) for starter in DECK if starter not in dealt) / (len(DECK) - len(dealt))
