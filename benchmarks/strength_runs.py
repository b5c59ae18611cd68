"""The trials behind strength.py. Each is seeded by its number, and returns plain numbers."""

from collections import Counter
from dataclasses import replace
from functools import cache
from itertools import combinations
from random import Random

import numpy as np

import cribnote
from cribnote.analysis import discards, review
from cribnote.engine.best import BestPlayer
from cribnote.engine.build_tables import first_tables, with_throws
from cribnote.engine.discarding import in_order, rank_discards
from cribnote.engine.equity import NEAR, Standing, by_equity
from cribnote.engine.finish import played_out
from cribnote.engine.matches import game_points
from cribnote.engine.pegging import rank_cards
from cribnote.engine.players import player_named
from cribnote.engine.results import before_deal
from cribnote.engine.shows import indices
from cribnote.engine.sight import sight_in
from cribnote.engine.simulation import play_game, simulate
from cribnote.engine.tables import packaged
from cribnote.rules.cards import DECK, card
from tests import naive
from tests.engine.made_up import pegging_eagerly

SEED = 2026  # not the seed of the tables, so none of these deals went into them
# Where a game may start: the range of each seat's score. The dealer is drawn by lot.
STARTS = {
    "0-0": ((0, 0), (0, 0)),
    "close, 70 to 95 each": ((70, 95), (70, 95)),
    "lopsided, 80-100 against 50-70": ((80, 100), (50, 70)),
    "late, 105-119 against 75-90": ((105, 119), (75, 90)),
}


def hand_error(number):
    """Return the largest gap between a hand's mean and brute force, over the fifteen discards."""
    six = Random(f"hand {SEED} {number}").sample(naive.PACK, 6)
    starters = [each for each in naive.PACK if each not in six]
    return max(
        abs(option.hand - sum(naive.show(option.keep, starter) for starter in starters) / 46)
        for option in discards(six, dealer=True)
    )


def crib_mean(ranks, dealer, number):
    """Return the mean crib for a throw of two ranks, beside four cards at random."""
    throw = {card(ranks[0], "C"), card(ranks[1], "D")}
    rest = Random(f"crib {SEED} {number}").sample([each for each in DECK if each not in throw], 4)
    return next(each.crib for each in discards([*throw, *rest], dealer=dealer) if set(each.discard) == throw)


def duel(kinds, start, number):
    """Play the same cards from both seats. Return the first kind's means, and how the skunks fell.

    A skunk's two figures are what the table gave at the start, and what happened, for either side.
    """
    chance = Random(f"start {SEED} {start} {number}")
    score, dealer = tuple(chance.randint(*span) for span in STARTS[start]), number % 2
    begun = cribnote.State(["Ann", "Bob"], ("Ann", "Bob")[dealer], score=score)
    table = before_deal(packaged(), Standing.of(score, 0, begun.live.rules), dealer=dealer == 0)
    means = Counter(said=table.skunk + table.skunked)
    for sign in (1, -1):
        players = [player_named(kind, chance) for kind in kinds[::sign]]
        end = play_game(begun, players, Random(f"cards {SEED} {start} {number}"))
        made = sign * game_points(end)
        means.update(game_points=made / 2, won=(made > 0) / 2, skunks=(abs(made) > 1) / 2)
    return means


def reviewed(kinds, number):
    """Play and review a game. Return its sums, and the first dealer's chance at the start of each deal."""
    (game,) = cribnote.loads(simulate(kinds, SEED, number))
    report, found, events = cribnote.verify(game), review(game), list(cribnote.replay(game))
    assert report.ok, report.findings
    dealers = {event.deal: event.seat for event in events if event.kind == "deal"}
    sums = Counter(deals=len(dealers), whole=len(found.accounts) // 2)
    for decision in found.decisions:
        sums["loss", decision.seat] += decision.loss
    whole = {account.deal for account in found.accounts}
    for event in events:
        if event.deal in whole and event.kind in ("card", "hand", "crib"):
            role = "dealer" if event.seat == dealers[event.deal] else "pone"
            sums["points", role] += event.due
            sums["pegging", role] += event.due * (event.kind == "card")
    for account in found.accounts:
        if account.seat == dealers[account.deal]:
            sums.update(luck=account.luck, **account.luck_parts._asdict())
    first = dealers[1]
    won = report.winner == game.players[first]
    sums.update(win=int(won), skunk=int(won and report.skunk > 0), skunked=int(not won and report.skunk > 0))
    return sums, [1 - each.win if first else each.win for each in found.chances if each.deal]


@cache
def rival():
    """A second model of the opponent, who minds nothing but the hand's mean and the points to peg now."""
    tables = packaged()
    chance = np.random.default_rng(SEED)
    greedy = with_throws(first_tables(chance), chance)
    return pegging_eagerly(replace(tables, habit=np.ones_like(tables.habit), throws=greedy.throws), 20)


class Doubted(BestPlayer):
    """Plays the review's choices, and notes what the rival model would charge for each."""

    def __init__(self, *, by_equity):
        super().__init__()
        self.by_equity, self.charges = by_equity, {"discard": [], "play": []}

    def standing(self, game, seat):
        return super().standing(game, seat) if self.by_equity else None

    def choose(self, seen):
        move, game = super().choose(seen), seen.live
        standing, dealer = self.standing(game, game.turn), game.turn == game.deal.dealer
        if seen.phase == "discard":
            six = in_order(game.deal.hands[game.turn])
            options = rank_discards(rival(), six, dealer, standing)
            if standing and standing.near_finish:
                options = resampled(six, standing, dealer)
            chosen = next(each for each in options if set(each.discard) == set(move))
        else:
            options = rank_cards(rival(), sight_in(game, game.turn, standing))
            chosen = next(each for each in options if each.card.rank == move.rank)
        if options[1:]:
            best, own = (each.outlook.equity if standing else each.total for each in (options[0], chosen))
            self.charges[seen.phase].append(max(best - own, 0))
        return move


def resampled(six, standing, dealer):
    """Rank the discards near the finish by a second sample of hands."""
    figures = zip(*played_out(packaged(), indices(six), standing, dealer=dealer, salt=1)[:2], strict=True)
    outlooks = {
        keep: standing.outlook(*each, 4) for keep, each in zip(combinations(six, 4), figures, strict=True)
    }
    options = [
        replace(each, outlook=outlooks[each.keep]) for each in rank_discards(packaged(), six, dealer, None)
    ]
    return by_equity(options, lambda each: each.outlook, standing.tie)


def doubts(where, number):
    """Play a deal for points, for equity before the finish, or near it. Return the charges by kind."""
    chance, player = Random(f"doubts {SEED} {where} {number}"), Doubted(by_equity=where != "points")
    near = 121 - NEAR
    score = [chance.randint(0, near - 1), chance.randint(0, near - 1)]
    if where == "near":
        score = chance.sample([chance.randint(near, 120), chance.randint(near - 15, 120)], 2)
    state = cribnote.State(["Ann", "Bob"], "Bob", score=tuple(score)).deal(chance)
    while state.phase in ("discard", "cut", "play"):
        if state.phase == "cut":
            state = state.cut()
            continue
        move = player.choose(state.seen_by(state.turn))
        state = state.play(move) if state.phase == "play" else state.discard(state.turn, move)
    return player.charges
