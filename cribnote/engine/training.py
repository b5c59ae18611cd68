"""Train the model of a player: the two roles answer each other, at many scores, until they settle.

In each deal every card that fits, and a few of the splits, are played out against the same opposing hand.
The card network moves toward the cards that did better, and the keep network toward the splits' results.
"""

from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import Final, NamedTuple

import numpy as np

from cribnote.engine import card_policy, keep_policy
from cribnote.engine.branches import Branches
from cribnote.engine.card_policy import Turns, card_model, chosen, forced, must_choose, turns
from cribnote.engine.equity import LONGEST, NEAR, Standing
from cribnote.engine.learning import Adam, Soap, first_layers, layer_slopes
from cribnote.engine.network import LINES, REAL, SURE, drawn, softmax
from cribnote.engine.ranksets import KEPT, SETS, Array
from cribnote.engine.selfplay import Deals, Dealt, Split, next_deal
from cribnote.engine.shows import usual_splits
from cribnote.engine.tables import CLOSE, TRAITS, Model, Tables

BATCH: Final = 900  # deals
_BATCHES: Final = 2  # in one step, each with its own thread
_RIVALS: Final = 2  # splits that are tried beside the one kept
_RIVAL_SOFTNESS: Final = 0.04
_POINT: Final = 0.06  # about the equity of a point in an even game
_TIE_BREAK: Final = 0.002  # the equity given to a point wherever the board decides
_SOFTNESS: Final = (0.04, 0.01)  # of the choice of a card, in equity: at first, and at last
_RATE: Final = 0.004
_HEED: Final = 0.12  # of the gaps in scores, in weighing which cards to learn from

# Returns [side, deal]: the needs of a batch's first deals, the dealer's first. The rest are for points.
NeedsDrawn = Callable[[np.random.Generator], Array]


def blank_model(chance: np.random.Generator, widths: Sequence[int], *, embedding: int) -> Model:
    """Return a model with hidden layers of these widths, and this many columns in a card's embedding."""
    return Model(
        first_layers(chance, card_policy.INPUTS, widths, card_policy.FEATURES + embedding + 14),
        first_layers(chance, keep_policy.INPUTS, (96, 32), keep_policy.OUTPUTS),
        chance.normal(0, 0.02, (card_policy.EMBEDDED, embedding)).astype(REAL),
        np.zeros(card_policy.LEANINGS, dtype=REAL),
        np.zeros((2, len(SETS), TRAITS), dtype=REAL),
    )


def near_needs(chance: np.random.Generator) -> Array:
    """Draw scores near the finish, most of them where a few points decide the game or a skunk."""
    size = BATCH * 3 // 4
    near = (chance.geometric(0.08, (2, size)) - 1) % NEAR + 1
    others = [near[1], chance.integers(1, 40, size), near[1] + LINES, near[1] + 2 * LINES]
    others.append(chance.integers(NEAR, LONGEST + 1, size))
    other = np.choose(chance.choice(len(others), size, p=[0.45, 0.18, 0.26, 0.06, 0.05]), others)
    return np.where(chance.random(size) < 0.5, [near[0], other], [other, near[0]])


def close_needs(chance: np.random.Generator) -> Array:
    """Draw scores where both are `CLOSE`, most of them where the dealer may peg out."""
    return (chance.geometric([[0.2], [0.1]], (2, BATCH)) - 1) % CLOSE + 1


class _Choices(NamedTuple):
    seen: Turns
    outputs: Array
    described: list[Array]
    scores: Array  # [slot, turn]
    ends: Array  # [slot, turn]: where each card was played out to
    mine: Array


class _Tried(NamedTuple):
    """One role's splits near the finish, by [deal, split]: the one kept, and then its rivals."""

    rows: list[Array]
    keeps: Array  # as rows of the model's traits
    reaches: Array
    traits: Array
    cribs: Array
    worth: Array  # of each trait
    values: Array


class _Trainer:
    def __init__(self, tables: Tables, needs: NeedsDrawn | None) -> None:
        self._tables, self._needs = tables, needs
        self._equities = np.array(Standing((1, 1)).weights[:6]) @ next_deal(tables)
        # Where the result is all but settled, a player goes back to playing for points.
        doubt = (tables.results * (1 - tables.results)).sum(axis=0)
        self._point = _TIE_BREAK + _POINT / 2 * np.exp(-doubt / 0.02)

    def slopes(self, model: Model, softness: float, chance: np.random.Generator) -> list[Array]:
        """Play a batch, and return what each of the model's `parts` would gain."""
        dealt = Dealt.by(chance, BATCH)
        needs = self._needs(chance) if self._needs else np.zeros((2, 0), dtype=np.intp)
        near = needs.shape[1]
        splits, tried = zip(
            *(self._splits(model, chance, dealt.sixes[side], needs, side) for side in (0, 1)), strict=True
        )
        needs = np.hstack([needs, np.full((2, BATCH - near), LONGEST)])
        # After the deals as they are played come the dealer's rival splits, and then the pone's.
        deal = np.concatenate([np.arange(BATCH), np.tile(np.arange(near), 2 * _RIVALS)])
        rivals = BATCH + np.arange(2 * _RIVALS * near).reshape(2, _RIVALS * near)
        hands = []
        for side, (keeps, throws) in enumerate(splits):
            at = deal.copy()
            at[rivals[side]] = rivals[0]
            hands.append((keeps[at], throws[at]))
        deals = Deals.of(self._tables, hands[0], hands[1], dealt.starters[deal], needs[:, deal])
        ends, choices = _play(model, chance, deals, dealt.lots[:, deal])

        source = ends.source
        shown = deals.board.shows[0] + deals.cribs - deals.board.shows[1]
        points, is_near = ends.my_pegged - ends.their_pegged + shown[source], deal[source] < near
        worth = np.where(is_near, self._point[tuple(needs)][deal[source]], _POINT)
        results = (self._equities.take(deals.cells(ends)) * is_near + worth * points).astype(REAL)
        own = [np.vstack([results[:near], results[each].reshape(_RIVALS, near)]).T for each in rivals]
        card_layers, embeddings, leanings = _card_slopes(model, choices, results, softness)
        keep_layers, traits = _keep_slopes(model, tried, np.vstack([own[0], -own[1]]))
        return Model(card_layers, keep_layers, embeddings, leanings, traits).parts

    def _splits(
        self, model: Model, chance: np.random.Generator, sixes: Array, needs: Array, side: int
    ) -> tuple[Split, _Tried]:
        """Return the splits played and then their rivals."""
        tables, near, dealer = self._tables, needs.shape[1], not side
        rows = keep_policy.rows(needs[side], needs[1 - side], dealer=dealer)
        keeps, throws = (each.T for each in keep_policy.splits(sixes[:near]))
        reaches = keep_policy.reaches(tables, keeps, needs[side, :, None])
        traits = keep_policy.traits(model, keeps, dealer=dealer)
        cribs = keep_policy.cribs(tables, throws, dealer=dealer)
        grids, crib = keep_policy.weights(model, rows)
        worth = reaches @ grids
        values = np.einsum("dst,dst->ds", worth, traits) + crib[:, None] * cribs

        noise = chance.gumbel(size=(2, *values.shape))
        kept = (values * SURE / keep_policy.SOFTNESS + noise[0]).argmax(axis=1)
        rivals = values / _RIVAL_SOFTNESS + noise[1]
        rivals[keeps == keeps[np.arange(near), kept, None]] -= 10  # the same ranks teach little
        rivals[np.arange(near), kept] = -np.inf
        picked = np.column_stack([kept, np.argsort(-rivals, axis=1)[:, :_RIVALS]])
        parts = (
            keep_policy.divided(sixes[:near], kept),
            usual_splits(tables, sixes[near:], dealer=dealer),
            keep_policy.divided(np.tile(sixes[:near], (_RIVALS, 1)), picked[:, 1:].T.ravel()),
        )
        described = keeps % len(SETS) + dealer * len(SETS), reaches, traits, cribs, worth, values
        cards, laid_away = map(np.vstack, zip(*parts, strict=True))
        return (cards, laid_away), _Tried(
            rows, *(each[np.arange(near)[:, None], picked] for each in described)
        )


def _play(
    model: Model, chance: np.random.Generator, deals: Deals, lots: Array
) -> tuple[Branches, list[_Choices]]:
    """Walk through each deal, and play out each card on the way. Return the ends, and each ply's choices.

    The walk lays cards `as_a_person` does, so the model learns to read them as the advice does at the finish.
    """
    cards, board, choices = card_model(model), deals.board, []
    ends, walk = deals.first, deals.first.take(np.arange(BATCH))
    for lot in lots[: 2 * KEPT]:
        ranks, walked = chosen(cards, ends, board, lot.take(ends.source)), forced(walk)
        free = np.flatnonzero(must_choose(walk, board))
        if len(free):
            seen = turns(walk.take(free), board)
            outputs, described = cards.network.outputs(seen.rows), seen.described(cards)
            scores = seen.weighed(cards, outputs, described)
            slots, which = np.nonzero(seen.fixed > 0)
            end = np.zeros(scores.shape, dtype=np.intp)
            end[slots, which] = len(ranks) + np.arange(len(slots))
            choices.append(_Choices(seen, outputs, described, scores, end, walk.my_turn[free]))
            ends = Branches(*map(np.concatenate, zip(ends, walk.take(free[which]), strict=True)))
            ranks = np.concatenate([ranks, seen.ranks[slots, which]])
            laid = drawn(seen.as_a_person(scores, near_finish=True), chance.random(len(free)))
            walked[free] = seen.ranks[laid, np.arange(len(free))]
        ends, walk = board.lay(ends, ranks), board.lay(walk, walked)
    return ends, choices


def _card_slopes(
    model: Model, choices: Sequence[_Choices], results: Array, softness: float
) -> tuple[list[Array], Array, Array]:
    slopes, by_embedding, by_leaning = [], [], []
    for seen, outputs, described, scores, ends, mine in choices:
        # The scores settle where `softness` times their gaps are the gaps in equity. Only cards that come
        # near to being chosen need be right, but each keeps some weight so that it can be won back.
        open_to = seen.fixed == seen.fixed.max(axis=0)
        weights = softmax(scores * REAL(_HEED)) * open_to
        weights[weights < 1e-6] = 0
        gains = results[ends] * np.where(mine, REAL(1), REAL(-1)) - REAL(softness) * (scores - seen.fixed)
        by_card = weights * (gains - (weights * gains).sum(axis=0))
        slope = np.zeros(outputs.shape, dtype=REAL)
        slope[: len(described)] = [(each * by_card).sum(axis=0) for each in described]
        slope[len(described) + seen.ranks, np.arange(len(mine))] = by_card
        slopes.append(slope.T)
        embeddings = outputs[len(seen.features) : len(described)].T * by_card[..., None]
        by_embedding += [(row, embeddings) for row in seen.embedded]
        by_leaning += [(places, by_card) for places in seen.leaning]
    rows = [np.concatenate(each) for each in zip(*(each.seen.rows for each in choices), strict=True)]
    layers = layer_slopes(card_model(model).network, rows, np.vstack(slopes))
    return layers, _summed(by_embedding, len(model.embeddings)), _summed(by_leaning, model.leanings.size)


def _keep_slopes(model: Model, tried: Sequence[_Tried], results: Array) -> tuple[list[Array], Array]:
    rows = [np.concatenate(each) for each in zip(*(each.rows for each in tried), strict=True)]
    keeps, reaches, traits, cribs, worth, values = (
        np.concatenate(each) for each in zip(*(each[1:] for each in tried), strict=True)
    )
    errors = results - values
    errors -= errors.mean(axis=1, keepdims=True)
    grids = (reaches.swapaxes(1, 2) @ (traits * errors[..., None])).reshape(-1, keep_policy.OUTPUTS - 1)
    slopes = np.column_stack([grids, (cribs * errors).sum(axis=1)])
    by_trait = _summed([(keeps, worth[..., :TRAITS] * errors[..., None])], 2 * len(SETS))
    return layer_slopes(keep_policy.keep_network(model), rows, slopes), by_trait


def _summed(slopes: Sequence[tuple[Array, Array]], size: int) -> Array:
    """Add up slopes, each given with its rows of a table of this size."""
    rows = np.concatenate([each.ravel() for each, _ in slopes])
    columns = np.concatenate([slope.reshape(each.size, *slope.shape[2:]) for each, slope in slopes])
    return np.column_stack([np.bincount(rows, each, size) for each in np.atleast_2d(columns.T)])


def trained(
    tables: Tables, model: Model, chance: np.random.Generator, steps: int, needs: NeedsDrawn | None = None
) -> Model:
    """Go on training a model at these scores. With none, it plays for points."""
    trainer, layers = _Trainer(tables, needs), len(model.card_layers) + len(model.keep_layers)
    climbers = [(Soap if at < layers else Adam)(part) for at, part in enumerate(model.parts)]
    with ThreadPoolExecutor(_BATCHES) as pool:
        for done in np.arange(steps) / steps:
            softness = _SOFTNESS[0] * (_SOFTNESS[1] / _SOFTNESS[0]) ** min(1, done / 0.5)
            rate = _RATE * min(1, 1.3 * (1 - done))
            card_model(model), keep_policy.keep_network(model)  # once, and not in each thread
            batches = pool.map(partial(trainer.slopes, model, softness), chance.spawn(_BATCHES))
            slopes = map(sum, zip(*batches, strict=True))
            moved = pool.map(partial(Adam.stepped, rate=rate), climbers, model.parts, slopes)
            model = Model.of(list(moved))
    return model
