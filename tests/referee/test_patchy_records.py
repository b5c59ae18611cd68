"""Records thinned line by line and card by card, as no single style would leave them."""

import random
import re

from hypothesis import given, settings
from hypothesis import strategies as st

from tests import games
from tests.records import clean

SUIT = re.compile(r"(?<=\b[2-9ATJQK])[CDHS]\b")
CARD = re.compile(r"\b[2-9ATJQK][CDHS]?\b")


def patchy(seed, variant):
    """Return a right game with random parts left out, and the game itself."""
    chance = random.Random(seed)
    game = games.play(seed, variant, target=chance.choice([31, 61]))
    style = games.Style(gos=True, bars=chance.random() < 0.5, calls=chance.choice(["points", "all", "none"]))
    rates = {part: chance.choice([0, 0, 0.3, 1]) for part in ("hand", "suit", "card", "Starter", "Play")}
    rates |= {part: chance.choice([0, 0.5, 1]) for part in ("Crib", "Show", "Score", "Winner", "Result")}
    lines = []
    for line in game.text(style).splitlines():
        key, colon, rest = line.partition(":")
        part = "hand" if key in game.players else key
        if chance.random() < rates.get(part, 0):
            continue
        if part in ("hand", "Crib", "Starter", "Play"):
            rest = SUIT.sub(lambda suit: "" if chance.random() < rates["suit"] else suit[0], rest)
        if part in ("hand", "Crib"):
            rest = CARD.sub(lambda card: "?" if chance.random() < rates["card"] else card[0], rest)
        lines.append(key + colon + rest)
    return lines, game


@settings(max_examples=400)
@given(st.integers(0, 10**6), st.sampled_from(list(games.VARIANTS)))
def test_leaving_things_out_at_random_never_makes_a_fault(seed, variant):
    lines, _ = patchy(seed, variant)
    clean(*lines)


@settings(max_examples=100)
@given(st.integers(0, 10**6), st.sampled_from(list(games.VARIANTS)), st.floats(0.1, 1))
def test_a_record_may_stop_after_any_line(seed, variant, share):
    lines, _ = patchy(seed, variant)
    clean(*lines[: max(int(len(lines) * share), 4)])
