"""Measure the review against known figures: `python -m benchmarks.strength`.

Prints the tables of docs/review-method.md, in Markdown, and exits 1 if a figure misses its target.
"""

import argparse
import os
import resource
import subprocess
import sys
import tempfile
from collections import defaultdict
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import product
from pathlib import Path

import numpy as np

from benchmarks import strength_finish as finish
from benchmarks import strength_release as release
from benchmarks import strength_runs as runs
from cribnote.analysis import discards
from cribnote.engine.equity import Standing
from cribnote.engine.players import in_hand
from cribnote.engine.results import before_deal
from cribnote.engine.simulation import simulate
from cribnote.engine.tables import packaged
from cribnote.review.verdicts import EQUITY_ERROR, POINT_ERROR
from cribnote.rules.cards import RANKS

Z = 1.96
WIDER = 2.58 / Z  # where several intervals must all hold, each is widened to 99%
# Three rows of Hessel's table: the ranks, one's own crib and the opponent's.
HESSEL = [((1, 1), 5.26, 6.07), ((1, 2), 4.18, 5.07), ((1, 4), 5.45, 5.74)]
CHOICES = {"discard": "discard", "play": "first card"}
STRONG_PLAY = {
    ("points", "dealer"): 16.2,
    ("points", "pone"): 10.2,
    ("pegging", "dealer"): 3.5,
    ("pegging", "pone"): 2.1,
}


def mean(values, counts=None):
    """Return a mean and its interval's half-width. With `counts`, each value is the sum of one game's."""
    values = np.asarray(values, dtype=float)
    counts = np.ones(len(values)) if counts is None else np.asarray(counts, dtype=float)
    middle = values.sum() / counts.sum()
    spread = np.sqrt(((values - middle * counts) ** 2).sum() * len(values) / (len(values) - 1))
    return middle, Z * spread / counts.sum()


def written(figure, form=".2f"):
    return f"{figure[0]:{form}} ± {figure[1]:{form.removeprefix('+')}}"


class Bench:
    def __init__(self, pool, scale):
        self.pool, self.scale, self.missed = pool, scale, []

    def scaled(self, number):
        return max(round(number * self.scale), 6)

    def trials(self, trial, number):
        return list(self.pool.map(trial, range(1, self.scaled(number) + 1), chunksize=3))

    def table(self, title, *columns):
        print(f"\n### {title}\n\n| {' | '.join(columns)} |\n|{'---|' * len(columns)}", flush=True)

    def row(self, *cells, met=True):
        print(f"| {' | '.join(map(str, cells))} |" + ("" if met else "  MISSED"), flush=True)
        if not met:
            self.missed.append(cells[0])

    def hands_and_cribs(self):
        errors = self.trials(runs.hand_error, 100)
        self.table("Hands and cribs", "", "measured", "known")
        name = f"hand means of {15 * len(errors):,} keeps, less brute force"
        self.row(name, f"{max(errors):.0g}", 0, met=max(errors) < 1e-9)
        gaps = []
        for ranks, *published in HESSEL:
            cribs = [np.array(self.trials(partial(runs.crib_mean, ranks, own), 400)) for own in (True, False)]
            name = f"{'-'.join(RANKS[rank - 1] for rank in ranks)} to one's own crib, and to the opponent's"
            self.row(
                name, ", ".join(written(mean(each)) for each in cribs), "Hessel {}, {}".format(*published)
            )
            for each, known in zip(cribs, published, strict=True):
                gaps.append((each - known) * np.sign(each.mean() - known))
        gap = mean(np.mean(gaps, axis=0))
        self.row("mean gap of those six", written(gap), "at most 0.3", met=gap[0] <= 0.3)

    def self_play(self):
        sums, chances = zip(*self.trials(partial(runs.reviewed, ("best", "best")), 400), strict=True)
        whole = [game["whole"] for game in sums]
        self.table("Self-play", f"{len(sums):,} games, {sum(whole):,} whole deals", "measured", "known")
        for key, known in STRONG_PLAY.items():
            figure = mean([game[key] for game in sums], whole)
            self.row(
                f"the {key[1]}'s {key[0]} a deal", written(figure), known, met=abs(figure[0] - known) <= 0.3
            )
        for key in ("luck", "dealt", "starter", "rest"):
            figure = mean([game[key] for game in sums], whole)
            self.row(f"the dealer's `{key}` a deal", written(figure), 0, met=abs(figure[0]) <= 0.3)
        losses = [game["loss", 0] + game["loss", 1] for game in sums]
        charged = mean(losses, [2 * game["deals"] for game in sums])
        self.row(
            "points that `best` gives up a deal", written(charged, ".3f"), "under 0.5", met=charged[0] < 0.5
        )
        table = before_deal(packaged(), Standing((121, 121)), dealer=True)
        for key, name in (("win", "wins"), ("skunk", "wins by a skunk"), ("skunked", "is skunked")):
            figure, said = mean([game[key] for game in sums]), getattr(table, key)
            met = abs(figure[0] - said) <= figure[1] * WIDER
            self.row(f"the first dealer {name}", written(figure, ".1%"), f"{said:.1%} in the table", met=met)
        self.calibration(chances, [game["win"] for game in sums])

    def calibration(self, chances, won):
        self.table(
            "The chance to win",
            "the table gave the first dealer",
            "deals",
            "on average",
            "games won, less that",
        )
        for low in range(0, 100, 20):
            inside = [[each for each in game if low <= min(each * 100, 99.9) < low + 20] for game in chances]
            counts = [len(game) for game in inside]
            gap = mean(
                [result * len(game) - sum(game) for game, result in zip(inside, won, strict=True)], counts
            )
            cells = f"{sum(counts):,}", f"{sum(map(sum, inside)) / sum(counts):.1%}", written(gap, "+.1%")
            self.row(f"{low} to {low + 20}%", *cells, met=abs(gap[0]) <= gap[1] * WIDER)

    def equity(self):
        columns = "pairs", "game points a game", "games won", "skunks", "the table's skunks"
        self.table("Best against points", "start", *columns)
        margins = []
        for start, pairs in zip(runs.STARTS, (60, 120, 200, 700), strict=True):
            played = self.trials(partial(runs.duel, ("best", "points"), start), pairs)
            points, won, skunks, said = (
                [each[key] for each in played] for key in ("game_points", "won", "skunks", "said")
            )
            gap = mean(np.subtract(skunks, said))
            cells = (
                written(mean(points), "+.3f"),
                written(mean(won), ".1%"),
                written((np.mean(skunks), gap[1]), ".1%"),
            )
            self.row(start, len(played), *cells, f"{np.mean(said):.1%}", met=abs(gap[0]) <= gap[1] * WIDER)
            margins += points
        margin = mean(margins)
        self.row("all", f"{len(margins):,}", written(margin, "+.3f"), "", "", "", met=margin[0] > margin[1])

    def duels(self):
        self.table("The simple players", "", "pairs", "game points a game", "games won")
        for kinds, pairs in ((("best", "greedy"), 80), (("greedy", "random"), 300)):
            played = self.trials(partial(runs.duel, kinds, "0-0"), pairs)
            points, won = (mean([each[key] for each in played]) for key in ("game_points", "won"))
            cells = len(played), written(points, "+.2f"), written(won, ".1%")
            self.row(
                "`{}` against `{}`".format(*kinds),
                *cells,
                met=points[0] > points[1] and won[0] - won[1] > 0.5,
            )
        sums = [game for game, _ in self.trials(partial(runs.reviewed, ("greedy", "random")), 30)]
        self.table("What the review charges them", f"{len(sums)} games", "points a deal")
        greedy, random = (
            mean([game["loss", seat] for game in sums], [game["deals"] for game in sums]) for seat in (0, 1)
        )
        self.row("`greedy`", written(greedy))
        self.row("`random`", written(random), met=random[0] > 3)

    def method_error(self):
        self.table("Error", "choice", "deals", "mean charge", "margin", "charges within it")
        measures = {
            "points": "in points",
            "far": "in equity, before the finish",
            "near": "in equity, near it",
        }
        for where, measure in measures.items():
            deals = self.trials(partial(runs.doubts, where), 250)
            for kind, error in (POINT_ERROR if where == "points" else EQUITY_ERROR).items():
                own = [deal[kind] for deal in deals if deal[kind]]
                counts = [len(deal) for deal in own]
                charge = written(mean([sum(deal) for deal in own], counts), ".4f")
                within = written(mean([sum(each <= error for each in deal) for deal in own], counts), ".1%")
                self.row(
                    f"{'card' if kind == 'play' else kind}, {measure}", len(deals), charge, error, within
                )

    def stated_chances(self):
        columns = (
            "games",
            "stated",
            "came true, less that",
            "in the lowest third",
            "the middle",
            "the highest",
        )
        for start, key, games in zip(
            finish.STARTS, ("win", "skunk", "win"), (2000, 2000, 1200), strict=False
        ):
            played = self.trials(partial(finish.stated_and_true, start), games)
            self.table(f"The stated chance of a {key}, from {start}", "at", *columns)
            for (phase, choice), (seat, role) in product(CHOICES.items(), enumerate(("pone", "dealer"))):
                pairs = [game[phase, seat][key] for game in played if (phase, seat) in game]
                stated, true = np.array(sorted(pairs, key=lambda pair: pair[0])).T
                gap, *thirds = (mean(each) for each in (true - stated, *np.array_split(true - stated, 3)))
                met = abs(gap[0]) <= 0.03 and all(abs(third[0]) <= 0.05 for third in thirds)
                cells = (
                    f"{len(pairs):,}",
                    f"{stated.mean():.1%}",
                    *(written(each, "+.1%") for each in (gap, *thirds)),
                )
                self.row(f"the {role}'s {choice}", *cells, met=met or start == "100-100")

    def three_keeps(self):
        options = discards(finish.SIX, dealer=False, score=finish.SCORE)
        keeps = [each for each in options if in_hand(each.keep) == 6]
        throws = [each.discard for each in keeps]
        won = np.array(self.trials(partial(finish.keeps_won, finish.SIX, finish.SCORE, throws), 2000))
        self.table(f"{finish.SIX}, as pone at 115-118", "keep", "games", "stated", "won")
        for option, wins in zip(keeps, won.T, strict=True):
            cells = len(wins), f"{option.win:.1%}", written(mean(wins), ".1%")
            self.row(" ".join(option.keep), *cells, met=abs(option.win - wins.mean()) <= 0.07)

    def other_keeps(self):
        gaps, noise = [], []
        for six, score, best in map(finish.doubtful_keep, range(20)):
            won = np.ravel(self.trials(partial(finish.keeps_won, six, score, [best.discard]), 400))
            gaps.append(won.mean() - best.win)
            noise.append(won.var(ddof=1) / len(won))
        spread = np.sqrt(max(np.mean(np.square(gaps)) - np.mean(noise), 0))
        self.table("Other hands", "keeps", "games each", "won, less stated", "usual gap", "widest gap")
        self.row(
            len(gaps), len(won), written(mean(gaps), "+.1%"), f"{spread:.1%}", f"{max(gaps, key=abs):+.1%}"
        )

    def against_release(self):
        release.unpack()
        self.table(
            f"Best against that of {release.RELEASE}", "start", "pairs", "game points a game", "games won"
        )
        late, *_, love = finish.STARTS
        for start, pairs in ((late, 600), (love, 60)):
            points, won = map(
                mean, zip(*self.trials(partial(finish.against_release, start), pairs), strict=True)
            )
            met = points[0] > points[1] if start == late else points[0] > -points[1]
            self.row(start, self.scaled(pairs), written(points, "+.3f"), written(won, ".1%"), met=met)

    def speed(self):
        release.unpack()
        seconds = defaultdict(list)
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # compiling would hide the engine's time
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, "game.crib")
            # The first game is not timed, since it compiles both checkouts.
            for number in range(self.scaled(10) + 1):
                text = simulate(("greedy", "greedy"), runs.SEED, number + 1)
                path.write_text(text)
                for command, checkout in product(("review", "hint"), (release.ROOT, release.FOLDER)):
                    # The slowest hint is for a discard near the finish.
                    at = ["--at", str(text.count("\nDeal "))] * (command == "hint")
                    before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
                    program = [sys.executable, "-m", "cribnote", command, path, *at]
                    subprocess.run(
                        program, cwd=checkout, check=True, stdout=subprocess.DEVNULL, preexec_fn=on_one_core
                    )
                    taken = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before
                    seconds[command, checkout] += [taken] * (number > 0)
        self.table("Speed", "with start-up", "games", "CPU seconds", f"times {release.RELEASE}'s")
        for command in ("review", "hint"):
            own = seconds[command, release.ROOT]
            ratio = mean(own, seconds[command, release.FOLDER])
            self.row(
                f"`cribnote {command}`", len(own), written(mean(own)), written(ratio), met=ratio[0] <= 1.5
            )


def on_one_core():
    os.sched_setaffinity(0, sorted(os.sched_getaffinity(0))[:1])


PARTS = (
    *("stated_chances", "three_keeps", "other_keeps", "against_release", "speed"),
    *("hands_and_cribs", "self_play", "equity", "duels", "method_error"),
)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=PARTS, action="append", help="run this part alone")
    parser.add_argument("--scale", type=float, default=1.0, help="0.1 runs a tenth of the trials")
    parser.add_argument("--jobs", type=int, help="how many processes; one for each core unless given")
    arguments = parser.parse_args()
    with ProcessPoolExecutor(arguments.jobs) as pool:
        bench = Bench(pool, arguments.scale)
        for part in arguments.only or PARTS:
            getattr(bench, part)()
    if bench.missed:
        sys.exit(f"Missed: {'; '.join(bench.missed)}")


if __name__ == "__main__":
    main()
