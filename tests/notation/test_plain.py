"""The short cut for plain lines must give what the grammar's rules give."""

import dataclasses
from collections.abc import Sequence

from hypothesis import given, settings
from hypothesis import strategies as st

import cribnote
from cribnote.notation.plain import PlainLines
from tests import games

PIECES = [
    *(
        "5H",
        "10♦",
        "k",
        "?",
        "go",
        "|",
        "/",
        "(25-3)",
        "(+1)",
        "(7)",
        "(25 for 3)",
        "(",
        ")",
        "(2D",
        "9C)",
        "()",
    ),
    *(
        "Ann",
        "Ann 14",
        "Ann 14,",
        "bob 5,",
        "Player 2",
        "Player 2 7,",
        "Player 2 7",
        "crib 8",
        "Pone 3,",
        "14,",
    ),
    *(
        "Cy 2",
        "Ann 99999",
        "(99999)",
        "(muggins 2)",
        "nineteen",
        "#",
        ".",
        ",",
        "Ann 1.",
        "Ann & Cy 3",
        "Ann: 4",
    ),
]
HEADS = ["Play:", "Show:", "Score:", "Ann:", "Player 2:", "Dealer:", "Pone:", "crib:", "play :", "JD:"]


def plain(value):
    """Return a record as values that can be compared."""
    if dataclasses.is_dataclass(value):
        return type(value), [plain(getattr(value, field.name)) for field in dataclasses.fields(value)]
    if isinstance(value, Sequence) and not isinstance(value, str):
        return [plain(each) for each in value]
    return value


def assert_read_alike(text):
    quickly = [plain(game) for game in cribnote.loads(text)]
    short_cut = PlainLines.read
    PlainLines.read = lambda *_: None
    try:
        assert [plain(game) for game in cribnote.loads(text)] == quickly
    finally:
        PlainLines.read = short_cut


@settings(max_examples=40)
@given(st.integers(0, 10_000), st.sampled_from(list(games.VARIANTS)))
def test_whole_games_are_read_alike(seed, variant):
    assert_read_alike(games.play(seed, variant, target=61).text(games.thin(seed)))


@settings(max_examples=1500)
@given(st.sampled_from(HEADS), st.lists(st.sampled_from(PIECES), max_size=4), st.sampled_from(["Bob", "JD"]))
def test_any_line_is_read_alike(head, pieces, third):
    players = "Ann, Player 2" if third == "Bob" else "Ann, JD"
    assert_read_alike(f"Players: {players}\nDeal: Ann\n{head} {' '.join(pieces)}")
