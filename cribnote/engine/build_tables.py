"""Rebuild tables.npz from the rules and from self-play: `python -m cribnote.engine.build_tables`.

The same seed gives the same tables on one machine. Another may round the training's sums differently.
"""

import argparse
import sys
from dataclasses import replace
from itertools import product
from pathlib import Path
from typing import Final

import numpy as np

from cribnote.engine.branches import start
from cribnote.engine.card_policy import Boards, card_model, play_out
from cribnote.engine.equity import LONGEST, NEAR
from cribnote.engine.keep_policy import divided, habit_from, split_chances, splits
from cribnote.engine.network import REAL, drawn
from cribnote.engine.ranksets import HELD, KEPT, OF_SIZE, SETS, SIXES, Array, sets_of, unseen_ranks, ways
from cribnote.engine.results import results_table
from cribnote.engine.selfplay import Deals, Dealt, next_deal, scores_for_points
from cribnote.engine.shows import (
    KEEPS,
    RANK,
    THROWS,
    crib_rank_means,
    throws_and_starters,
    usual_splits,
    usual_totals,
)
from cribnote.engine.tables import PATH, TRAITS, Tables
from cribnote.engine.training import blank_model, close_needs, near_needs, trained
from cribnote.rules.cards import DECK, JACK, SUITS, card
from cribnote.rules.show import rank_points

SEED: Final = 1
STEPS: Final = 14_000  # of training the close model; the other takes fewer
DEALS: Final = 600_000  # played for points
BOARD_DEALS: Final = 10_000  # played at each pair of `_KNOTS` near the finish
HANDS: Final = 600_000  # dealt to learn what is kept and laid away
ROUNDS: Final = 3
_BATCH: Final = 20_000
# The needs at which the board is played. They lie closest at the finish and just short of each skunk line.
_KNOTS: Final = (
    *(*range(1, 9), 10, 12, 15, 18, 22, NEAR, NEAR + 1, 30),
    *(31, 32, 33, 34, 36, 39, 44, 51, 60, 61, 62, 63, 64, 66, 69, 74, 81, LONGEST),
)


def first_tables(chance: np.random.Generator) -> Tables:
    """Return the exact points by rank, and nothing learnt yet."""
    show = np.zeros((len(SETS), 14), dtype=np.intp)
    for keep in OF_SIZE[KEPT]:
        hand = [card(rank) for rank in SETS[keep]]
        for rank in range(1, 14):
            if HELD[keep, rank] < len(SUITS):
                show[keep, rank] = rank_points(hand, card(rank))
    by_set, by_role = np.zeros((2, len(SETS))), np.zeros(2)
    throws, results = np.zeros((2, SIXES.shape[1]), dtype=np.intp), np.zeros((6, LONGEST + 1, LONGEST + 1))
    models = blank_model(chance, (96, 32), embedding=4), blank_model(chance, (192, 64), embedding=8)
    return Tables(show, by_set, throws, by_set, by_set, by_set, by_role, by_role, results, *models)


def with_throws(tables: Tables, chance: np.random.Generator) -> Tables:
    """Choose each role's throw from every six ranks, and work out what each throw then makes of the crib."""
    # Each hand gets its suits by lot, so that flushes sway the throws as often as they do at the table.
    lots = chance.random((SIXES.shape[1], 13, len(SUITS))).argsort(axis=2)
    sixes = np.nonzero((lots < SIXES[1:].T[:, :, None]).reshape(-1, len(DECK)))[1].reshape(-1, 6)
    throws = [sets_of(RANK[usual_splits(tables, sixes, dealer=dealer)[1]]) for dealer in (False, True)]
    tables, crib = replace(tables, throws=np.stack(throws)), np.zeros((2, len(SETS)))
    for dealer in (False, True):
        for throw in OF_SIZE[2].tolist():
            joint = throws_and_starters(tables, tuple(unseen_ranks(()) - HELD[throw]), dealer=not dealer)
            jacks = HELD[throw, JACK] + (joint.sum(axis=1) * HELD[OF_SIZE[2], JACK]).sum()
            crib[int(dealer), throw] = crib_rank_means(tables, throw, joint) + jacks * 12 / (len(DECK) - 1)
    return replace(tables, crib=crib)


def with_habits(tables: Tables, chance: np.random.Generator) -> Tables:
    """Let each role answer the other's throws a few times. Then deal many hands, and tally what it does."""
    for _ in range(ROUNDS):
        tables = with_throws(tables, chance)
    offered, taken, par = np.zeros(len(SETS)), np.zeros((2, len(SETS))), np.zeros(2)
    for _ in range(HANDS // _BATCH):
        sixes = np.sort(chance.random((_BATCH, len(DECK))).argsort(axis=1)[:, :6], axis=1)
        sets = np.stack([sets_of(RANK[sixes][:, KEEPS]), sets_of(RANK[sixes][:, THROWS])])
        offered += np.bincount(sets.ravel(), minlength=len(SETS))
        for dealer in (False, True):
            totals = usual_totals(tables, sixes, dealer=dealer)
            best = totals.argmax(axis=1)
            par[int(dealer)] += totals.max(axis=1).sum() / HANDS
            taken[int(dealer)] += np.bincount(sets[:, np.arange(_BATCH), best].ravel(), minlength=len(SETS))
    return replace(tables, habit=habit_from(taken, offered), par=par)


def pegging_by_keep(tables: Tables, chance: np.random.Generator) -> tuple[Array, Array]:
    """Play every keep against every other. Return the means by [role, set, pegged or given], and traits.

    Training starts from those traits: the chances to peg at least 1 to 6 points, and to give away as many.
    """
    fours, levels = OF_SIZE[KEPT], np.arange(1, TRAITS // 2 + 1)
    sums, weight = np.zeros((2, len(SETS), 2 + TRAITS)), np.zeros((2, len(SETS), 1))
    for some in np.array_split(fours, 182):
        dealers, pones = np.repeat(some, len(fours)), np.tile(fours, len(some))
        board, lots = Boards.of(len(pones), True, None), chance.random((2 * KEPT, len(pones)))
        ends = play_out(card_model(tables.model), start(dealers, pones, my_turn=False), board, lots)
        made = np.array([ends.their_points, ends.my_points]).reshape(2, len(some), len(fours), 1)
        pone, dealer = (
            np.concatenate([own, other, own >= levels, other >= levels], axis=2)
            for own, other in (made, made[::-1])
        )
        together = np.array([ways(fours, np.maximum(unseen_ranks(()) - HELD[keep], 0)) for keep in some])
        facing_dealer = together * (tables.habit[1, some] * ways(some, unseen_ranks(())))[:, None]
        facing_pone = together * tables.habit[0, fours]
        sums[0, fours] += np.einsum("dp,dpf->pf", facing_dealer, pone)
        sums[1, some] += np.einsum("dp,dpf->df", facing_pone, dealer)
        weight[0, fours, 0] += facing_dealer.sum(axis=0)
        weight[1, some, 0] += facing_pone.sum(axis=1)
    means = sums / np.maximum(weight, 1e-9)
    return means[..., :2], means[..., 2:]


def with_pegging(tables: Tables, means: Array) -> Tables:
    return replace(tables, pegs=means[..., 0], pegging=means[..., 0] - means[..., 1])


def deals_for_points(tables: Tables, chance: np.random.Generator) -> Array:
    return np.vstack([scores_for_points(tables, Dealt.by(chance, _BATCH)) for _ in range(DEALS // _BATCH)])


def board_gains(tables: Tables, chance: np.random.Generator, size: int) -> Array:
    """Return what playing the board in one deal adds to the results, by playing the same cards both ways."""
    dealt, after, model = Dealt.by(chance, size), next_deal(tables), card_model(tables.model)
    lots, choices = dealt.lots[: 2 * KEPT], [splits(six) for six in dealt.sixes]
    dealer, pone = dealt.for_points(tables)
    plain = Deals.of(tables, dealer, pone, dealt.starters, np.array(LONGEST))
    plays = [plain.first]
    for lot in lots[:, None]:
        plays.append(play_out(model, plays[-1], plain.board, lot))
    pegged = np.array([[each.my_pegged, each.their_pegged] for each in plays])  # [moment, side, deal]
    gains = np.zeros((len(after), len(_KNOTS), len(_KNOTS)))
    for (row, mine), (column, theirs) in product(enumerate(_KNOTS), repeat=2):
        if min(mine, theirs) > NEAR:
            continue
        dealer, pone = (
            divided(
                dealt.sixes[side],
                drawn(split_chances(tables, *choices[side], needs, dealer=not side), dealt.lots[-1 - side]),
            )
            for side, needs in enumerate([(mine, theirs), (theirs, mine)])
        )
        deals = Deals.of(tables, dealer, pone, dealt.starters, np.array([[mine], [theirs]]))
        on_board = deals.cells(
            play_out(card_model(tables.model_at((mine, theirs))), deals.first, deals.board, lots)
        )
        going_on = (pegged[:-1] < deals.board.needs).all(axis=1).sum(axis=0)
        stopped = pegged[going_on, :, np.arange(size)]
        ends = plays[-1]._replace(my_pegged=stopped[:, 0], their_pegged=stopped[:, 1])
        for_points = plain._replace(board=plain.board._replace(needs=deals.board.needs)).cells(ends)
        gains[:, row, column] = (after.take(on_board, axis=1) - after.take(for_points, axis=1)).mean(axis=1)
    between = np.array(
        [np.interp(np.arange(LONGEST + 1), _KNOTS, one, left=0) for one in np.eye(len(_KNOTS))]
    )
    spread: Array = between.T @ gains @ between
    return spread


def without_noise(results: Array) -> Array:
    """Hold sampled chances to what must be so: a point never hurts, and a skunk is also a win."""

    def ordered(own: Array) -> Array:
        """Take [how badly, the player's need, the other's] midway between its two monotone bounds."""
        own = np.clip(own, 0, 1)
        low = np.minimum.accumulate(np.minimum.accumulate(own, 1)[..., ::-1], 2)[..., ::-1]
        high = np.maximum.accumulate(np.maximum.accumulate(own, 2)[:, ::-1], 1)[:, ::-1]
        return np.minimum.accumulate((low + high) / 2)

    smooth = results.copy()
    smooth[:3, 1:, 1:] = ordered(results[:3, 1:, 1:])
    smooth[3:, 1:, 1:] = ordered(results[3:, 1:, 1:].swapaxes(1, 2)).swapaxes(1, 2)
    return smooth


def build(seed: int, steps: int) -> Tables:
    chance = np.random.default_rng(seed)
    _say("learning to discard and peg for points")
    tables = with_habits(first_tables(chance), chance)
    tables = replace(tables, model=trained(tables, tables.model, chance, steps // 40))
    means, traits = pegging_by_keep(tables, chance)
    tables = with_habits(with_pegging(tables, means), chance)
    tables = replace(tables, results=results_table(deals_for_points(tables, chance)))
    model, close = (replace(each, traits=traits.astype(REAL)) for each in (tables.model, tables.close_model))
    _say("learning to play the board")
    tables = replace(tables, model=trained(tables, model, chance, steps // 4, near_needs))
    _say("learning to play a close finish")
    tables = replace(tables, close_model=trained(tables, close, chance, steps, close_needs))
    _say("playing every keep against every other")
    tables = with_habits(with_pegging(tables, pegging_by_keep(tables, chance)[0]), chance)
    _say("working out the results")
    scores = deals_for_points(tables, chance)
    points = np.maximum([-scores, scores], 0).sum(axis=2).mean(axis=1)
    tables = replace(tables, points=points, results=results_table(scores))
    gains = board_gains(tables, chance, BOARD_DEALS)
    return replace(tables, results=without_noise(results_table(scores, gains)))


def _say(step: str) -> None:
    print(step, file=sys.stderr, flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=SEED)
    parser.add_argument("--steps", type=int, default=STEPS, help="steps of training")
    parser.add_argument("--output", type=Path, default=PATH)
    arguments = parser.parse_args()
    build(arguments.seed, arguments.steps).save(arguments.output)
    _say(f"wrote {arguments.output}")


if __name__ == "__main__":
    main()
