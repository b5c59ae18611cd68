"""The things that score."""

from enum import StrEnum
from typing import Final, NamedTuple

from cribnote.rules.cards import Card

PAIR_NAMES: Final = {2: "a pair", 6: "a pair royal", 12: "a double pair royal"}  # by their points


class Kind(StrEnum):
    FIFTEEN = "fifteen"
    PAIR = "pair"
    RUN = "run"
    FLUSH = "flush"
    NOBS = "nobs"
    HEELS = "heels"
    THIRTY_ONE = "thirty-one"
    GO = "go"  # the last card of a count, the last card of the play included


class Item(NamedTuple):
    """One score and the cards that make it."""

    kind: Kind
    points: int
    cards: tuple[Card, ...]
