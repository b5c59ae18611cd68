"""What the referee saw: the events that every view reads."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from cribnote.record.deal import Call, Claim, Move, Statement
from cribnote.record.findings import Finding
from cribnote.record.source import Place
from cribnote.rules.cards import Card
from cribnote.rules.items import Item
from cribnote.rules.play import heels_items, peg_items
from cribnote.rules.show import show_items


class EventKind(StrEnum):
    START = "start"  # always the first: the board as the record starts
    CUT = "cut"  # one round of the cut for deal: `cards` by seat; `seat` deals, or is None after a tie
    DEAL = "deal"  # `seat` deals; None if nobody knows who
    DISCARD = "discard"  # `seat` lays `cards` away, which may be unknown
    STARTER = "starter"  # turned by the dealer, who may score his heels
    CARD = "card"  # laid in the play; its points include the go
    GO = "go"  # `seat` has nothing that fits: written, or plain from the cards
    RULING = "ruling"  # a card withdrawn or dead: see `call.ruling`
    PEGGED = "pegged"  # a side's total for a play whose cards were not written; `points` may be None
    HAND = "hand"
    CRIB = "crib"
    MUGGINS = "muggins"  # `seat` takes `points` from the event before
    PENALTY = "penalty"  # `points` is signed; `text` is the reason
    MISDEAL = "misdeal"  # `text` is the reason
    SCORE = "score"  # a `Score:` line
    FAULT = "fault"  # findings that belong to no other event: an illegal play, a line that cannot be read
    END = "end"  # always the last: `seat` is of the winning side, or None


class Table(NamedTuple):
    """All that the whole record tells of a deal's cards. What it does not tell is UNKNOWN."""

    dealer: int | None
    hands: tuple[
        tuple[Card, ...], ...
    ]  # by seat: the cards kept, or all those dealt if none is laid away yet
    discards: tuple[tuple[Card, ...], ...]  # by seat; empty if none is laid away yet
    crib: tuple[Card, ...]
    starter: Card


class Uncounted(NamedTuple):
    """A hand that the end of the game cut off."""

    seat: int
    crib: bool
    points: int | None


@dataclass(frozen=True, slots=True, kw_only=True)
class Event:
    """One thing that happened. docs/api.md lists the attributes that are public."""

    kind: EventKind
    deal: int | None  # from 1 within the game
    place: Place
    score: tuple[int | None, ...]  # by side, after the event, and never above the target
    seat: int | None = None
    player: str | None = None  # the seat's name; the side's at the end
    cards: tuple[Card, ...] = ()
    claimed: int | None = None  # None: nothing was claimed, so it was counted rightly
    due: int | None = None  # None: the known cards do not say
    points: int | None = 0  # what the board moved by, before the target caps it; None if unknown
    findings: tuple[Finding, ...] = ()  # each finding of the report is on exactly one event
    comments: tuple[str, ...] = ()  # likewise each comment and note of the record

    table: Table | None = None
    exact: bool = False  # the known cards allow no total but `due`
    call: Call | None = None
    pile: tuple[Card, ...] = ()  # the cards of this count so far
    slot: int | None = None  # a card's index in `table.hands[seat]`
    last: bool = False  # the card ends its count
    final: bool = False  # the card ends the play
    text: str = ""
    uncounted: tuple[Uncounted, ...] = ()  # at the end
    statement: Statement | None = None  # the line that it comes from
    written: Move | Claim | None = None  # and the part of that line

    @property
    def line(self) -> int:
        return self.place.line

    @property
    def count(self) -> int:
        return sum(card.pips for card in self.pile)

    @property
    def items(self) -> tuple[Item, ...]:
        """What the known cards score. They fall short of `due` where a claim rests on unwritten suits."""
        if self.due is None or self.table is None:
            return ()
        cards = self.pile if self.kind is EventKind.CARD else self.cards
        return items_of(self.kind, cards, self.table.starter, last=self.last)


def items_of(kind: EventKind, cards: Sequence[Card], starter: Card, *, last: bool) -> tuple[Item, ...]:
    """Return what a pile, a starter, a hand or a crib scores."""
    if kind is EventKind.CARD:
        return peg_items(cards, last=last)
    if kind is EventKind.STARTER:
        return heels_items(starter)
    if kind in (EventKind.HAND, EventKind.CRIB):
        return show_items(cards, starter, crib=kind is EventKind.CRIB)
    return ()
