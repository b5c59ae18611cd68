"""Measure `verify` beside its peers, in one run: `make bench`. docs/performance.md gives the method."""

import argparse
import os
import platform
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median
from typing import NamedTuple

import chess

from tests import games
from tests.benchmarks import chess_peer

ACTIONS_A_DEAL = 14
VERIFY = [sys.executable, "-m", "cribnote", "verify"]
JSONL = [*VERIFY, "--format", "jsonl"]
PEER = [sys.executable, chess_peer.__file__]
IMPORTS = [sys.executable, "-c", "import lark, typer, rich.console"]
# A process's own high-water mark. The parent's ru_maxrss would count the memory it forked from.
WITH_PEAK = """
import atexit, re, sys
from cribnote.cli import main
atexit.register(lambda: print(re.search(r"VmHWM:\\s*(\\d+)", open("/proc/self/status").read())[1], file=sys.stderr))
main()
"""


class Cost(NamedTuple):
    cpu: float
    wall: float


def run(command, cores=1):
    allowed = sorted(os.sched_getaffinity(0))[:cores]
    started = time.perf_counter()
    child = subprocess.Popen(
        command, stdout=subprocess.DEVNULL, preexec_fn=lambda: os.sched_setaffinity(0, allowed)
    )
    _, status, usage = os.wait4(child.pid, 0)
    child.returncode = os.waitstatus_to_exitcode(status)
    assert child.returncode == 0, f"{command} ended with {child.returncode}"
    return Cost(usage.ru_utime + usage.ru_stime, time.perf_counter() - started)


def peak_megabytes(path):
    command = [sys.executable, "-c", WITH_PEAK, "verify", "--format", "jsonl", "--jobs", "1", path]
    return int(subprocess.run(command, capture_output=True, text=True, check=True).stderr) / 1024


def write_archive(path, count):
    """Write different, fully written games that cribnote had no part in making. Return their deals."""
    texts = [games.play(seed).text() for seed in range(count)]
    path.write_text(
        "\n".join(text if text.startswith("Game") else f"Game\n{text}" for text in texts), "utf-8"
    )
    return sum(text.count("\nDeal ") for text in texts)


def show(name, ratios, target):
    print(f"{name:<44}{median(ratios):5.2f}x  ({min(ratios):.2f} to {max(ratios):.2f})   target {target}")


def main():
    options = argparse.ArgumentParser(description=__doc__)
    options.add_argument("--games", type=int, default=2500)
    options.add_argument("--rounds", type=int, default=5)
    count, rounds = (lambda given: (given.games, range(given.rounds)))(options.parse_args())
    with tempfile.TemporaryDirectory() as scratch:
        one, tenth, whole, one_pgn, pgn = (Path(scratch, name) for name in "abcde")
        deals = write_archive(whole, count) - write_archive(one, 1)
        write_archive(tenth, count // 10)
        moves = chess_peer.write(pgn, count, seed=1) - chess_peer.write(one_pgn, 1, seed=1)
        run([*VERIFY, one])  # builds the parser's cache
        print(f"Python {platform.python_version()}, python-chess {chess.__version__}, {platform.machine()}")
        print(
            f"{count:,} games: {deals:,} deals against {moves:,} moves; median and range of {len(rounds)} rounds"
        )

        ours, theirs, two_cores = [], [], []
        for _ in rounds:
            start, alone = run([*JSONL, one]), run([*JSONL, whole])
            ours.append(deals * ACTIONS_A_DEAL / (alone.cpu - start.cpu))
            theirs.append(moves / (run([*PEER, pgn]).cpu - run([*PEER, one_pgn]).cpu))
            if len(os.sched_getaffinity(0)) > 1:
                both = run([*JSONL, "--jobs", "2", whole], cores=2)
                two_cores.append((alone.wall - start.wall) / (both.wall - start.wall))
        print(
            f"cribnote {median(ours):,.0f} actions a second; python-chess {median(theirs):,.0f} moves a second"
        )
        show("speed over python-chess", [a / b for a, b in zip(ours, theirs, strict=True)], "1.0 or more")
        if two_cores:
            show("two processes over one", two_cores, "1.7 or more")
        small, large = peak_megabytes(tenth), peak_megabytes(whole)
        show(f"peak memory, {large:.0f} MB over {small:.0f} MB for a tenth", [large / small], "1.25 or less")
        for name, command in (("one game", VERIFY), ("one game as JSON", JSONL)):
            ratios = [run([*command, one]).wall / run(IMPORTS).wall for _ in range(4 * len(rounds))]
            show(f"{name} over importing the libraries", ratios, "2.0 or less")


if __name__ == "__main__":
    main()
