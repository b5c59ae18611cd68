"""Referee random OpenSpiel games, and set the findings beside the two faults that OpenSpiel 2.0.2 has.

    pip install open-spiel
    python examples/openspiel_faults.py [GAMES [PLAYERS]]

OpenSpiel pays a four-card flush in the crib, and counts the whole of the last show although a player has
already gone out. `expected` works out where each must show, from OpenSpiel's own states and without cribnote.
The exit status is 0 if cribnote finds exactly those.
"""

import random
import sys
from collections import Counter
from itertools import combinations

import pyspiel

import cribnote
from cribnote.importers import from_openspiel

TARGET = 121
FLUSH = "crib flushes, each a score-mismatch"
LATE = "late counts, each a score-mismatch in the last deal"
WINNER = "games given to the wrong player, each a wrong-winner"


def random_game(game, seed):
    chance = random.Random(seed)
    state = game.new_initial_state()
    while not state.is_terminal():
        state.apply_action(chance.choice(state.legal_actions()))
    return state


def found(state):
    """Return cribnote's errors and warnings as (code, deal, side), where wrong-winner has neither."""
    report = cribnote.verify(from_openspiel(state))
    return Counter(
        ("wrong-winner", None, None)
        if finding.code == "wrong-winner"
        else (str(finding.code), finding.deal, finding.player)
        for finding in report.findings
        if finding.severity != "note"
    )


def count(hand, starter, *, crib=False):
    """Count a hand such as ["5H", "5D", "JS", "KC"] by brute force."""
    ranks = sorted("A23456789TJQK".index(card[0]) + 1 for card in [*hand, starter])
    groups = [group for size in (2, 3, 4, 5) for group in combinations(ranks, size)]
    fifteens = sum(sum(min(rank, 10) for rank in group) == 15 for group in groups)
    pairs = sum(one == other for one, other in combinations(ranks, 2))
    runs = [len(run) for run in groups if len(run) > 2 and run == tuple(range(run[0], run[0] + len(run)))]
    suits = {card[1] for card in hand}
    flush = 5 if suits == {starter[1]} else 4 if len(suits) == 1 and not crib else 0
    nobs = "J" + starter[1] in hand
    return 2 * fifteens + 2 * pairs + sum(run for run in runs if run == max(runs)) + flush + nobs


def table(state):
    """Return the lines of a state's text: {"Crib": ["AH", "2C", ...], "Scores": ["0", "0"], ...}."""
    lines = (line.partition(":") for line in str(state).splitlines())
    return {key: value.split() for key, _, value in lines}


def deals(finished):
    """Yield each deal's table as its starter is turned, its table at the end, and whether it had a show."""
    state, start = finished.get_game().new_initial_state(), None
    for action in finished.history():
        was_chance = state.is_chance_node()
        state.apply_action(action)
        if not (was_chance or state.is_chance_node() or state.is_terminal()):
            continue
        now = table(state)
        if start is None and "Starter" in now:
            start = now
        if start and (now["Round"] != start["Round"] or state.is_terminal()):
            yield start, now, now["Round"] != start["Round"]
            start = None


def expected(state):
    """Return the findings that the two faults must give, each with its cause."""
    seats = state.num_players()
    sides = ["P0 & P2", "P1 & P3"] if seats == 4 else [f"P{seat}" for seat in range(seats)]
    findings = {}
    for number, (start, end, shown) in enumerate(deals(state), 1):
        scores = [int(points) for points in end["Scores"][: len(sides)]]
        board = list(scores)
        if shown:
            dealer, starter, crib = int(start["Dealer"][0]), start["Starter"][0], start["Crib"]
            order = [(dealer + step) % seats for step in range(1, seats + 1)]
            counts = [(seat % len(sides), count(start[f"P{seat} Hand"], starter)) for seat in order]
            counts.append((dealer % len(sides), count(crib, starter, crib=True)))
            flush = len({card[1] for card in crib}) == 1 and crib[0][1] != starter[1]
            # Take OpenSpiel's show off its score, and count again by the rules.
            board[dealer % len(sides)] -= 4 * flush
            for side, points in counts:
                board[side] -= points
            cause = FLUSH
            for side, points in counts:
                if max(board) >= TARGET:
                    cause = LATE
                    break
                board[side] += points
            for side, name in enumerate(sides):
                if min(board[side], TARGET) != min(scores[side], TARGET):
                    findings["score-mismatch", number, name] = cause
    # Where the flush alone took the dealer out, the table's score stands, and so does its winner.
    out = board if max(board) >= TARGET else scores
    returns = state.returns()
    if returns.index(max(returns)) % len(sides) != out.index(max(out)):
        findings["wrong-winner", None, None] = WINNER
    return findings


def main(games=1000, players=2):
    game = pyspiel.load_game("cribbage", {"players": players})
    due, met, others = Counter(), Counter(), 0
    for seed in range(games):
        state = random_game(game, seed)
        findings, causes = found(state), expected(state)
        due.update(causes.values())
        met.update(cause for finding, cause in causes.items() if finding in findings)
        others += (findings - Counter(list(causes))).total()
    print(f"{games} random games of {players} players")
    for cause in (FLUSH, LATE, WINNER):
        print(f"  found {met[cause]} of {due[cause]} {cause}")
    print(f"  found {others} other errors or warnings")
    return int(met != due or others > 0)


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
