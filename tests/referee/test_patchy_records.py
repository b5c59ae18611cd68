"""Records thinned line by line and card by card, as no single style would leave them."""

import random
import re

from hypothesis import given, settings
from hypothesis import strategies as st

from tests import games
from tests.records import HANDS, at, clean, faults_in, report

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


def test_a_bar_after_the_winning_card_is_not_a_card_after_the_end():
    assert clean(at(60, 118), HANDS, "Play: KC 4S 5H 6H (25-3) |").winner == "Bob"
    assert faults_in(at(60, 118), HANDS, "Play: KC 4S 5H 6H (25-3) | 9C") == [("after-game-end", 7)]


def test_five_card_has_its_show_once_the_record_shows_that_the_count_ended():
    start = ("Variant: five-card", at(50, 50), "Starter: 5")
    assert clean(*start, "Play: 7 5 T").score == [50, 50]
    assert clean(*start, "Play: 7 5 T (22-1)").score == [None, None]
    assert clean(*start, "Play: 7 5 T", "Winner: Bob").winner == "Bob"


def test_a_discard_with_no_suit_leaves_the_cribs_vague_card_to_one_that_needs_it():
    clean("Players: Ann, Bob", "Deal: Bob", "Ann: 5 5 J K (T 2)", "Bob: 4 6 7 8 (TH 3)", "Crib: TD T 2 3")


def test_items_that_are_left_out_scored_nothing():
    assert faults_in(at(0, 0), HANDS, "Show: Ann 14 (fifteens 12)") == [("wrong-items", 7)]
    clean(at(0, 0), HANDS, "Show: Ann 14 (fifteens 12, pair 2, runs 0)")


def test_a_play_that_is_broken_off_is_one_fault():
    assert faults_in(at(0, 0), HANDS, "Play: KC 4S", "Score: 0-0") == [("play-length", 7)]


def test_a_result_that_stands_has_the_winners_score_first():
    assert faults_in("Players: Ann, Bob", "Result: Ann wins 98-121") == [("bad-tag", 2)]
    assert clean("Players: Ann, Bob", "Variant: lowball", "Result: Ann wins 98-121").score == [98, 121]


def test_a_late_tag_spoils_the_play_only_if_it_is_a_slip_for_play():
    assert clean(at(0, 0), HANDS, "Play: KC 4S 5H 6H").score == [0, 3]
    assert report(at(0, 0), HANDS, "Place: the club", "Play: KC 4S 5H 6H").score == [0, 3]
    assert report(at(0, 0), HANDS, "Paly: KC 4S", "Play: 5H 6H").score == [None, None]
