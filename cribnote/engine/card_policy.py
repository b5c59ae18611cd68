"""How a player who minds the board chooses a card: the model of the opponent in the play.

Each card that fits is described by a few exact features, such as what it pegs and what it leaves, and by a
learnt embedding of the cards left and the pile. A network, trained by self-play, weighs them all by the hand,
the cards laid and the points that each player needs. A few holes from the finish each score has its own
leanings too, since there one hole changes which cards are safe.
"""

from functools import lru_cache
from typing import Final, NamedTuple

import numpy as np

from cribnote.engine.branches import CHOICES, FOR_COUNT, LAST_FOUR, LOWEST, Branches, lay, pegs
from cribnote.engine.equity import LONGEST, NEAR
from cribnote.engine.network import LINES, NEED_ROWS, REAL, SURE, Network, crossed, drawn, goal, softmax
from cribnote.engine.ranksets import HELD, KEPT, OF_SIZE, PIPS, SETS, WITHOUT, Array
from cribnote.engine.tables import Model
from cribnote.rules.play import MAX_COUNT

_COUNTS: Final = np.arange(MAX_COUNT + 1)
_SIZE: Final = HELD.sum(axis=1)
_MOST_SHORT: Final = 11  # further than this from the goal, after the show, is all one
_RANK_ROWS: Final = np.eye(14)[:, 1:]
INPUTS: Final = (
    crossed(np.hstack([HELD[:, 1:] > 0, HELD[:, 1:] > 1, _SIZE[:, None] > [2, 3]])),
    crossed(np.hstack([np.eye(len(_COUNTS)), _COUNTS[:, None] > [4, 10, 15, 21, 26]]), _RANK_ROWS),
    crossed(_RANK_ROWS, np.eye(KEPT + 1), np.eye(2), np.eye(2)),
    crossed(NEED_ROWS, np.tri(_MOST_SHORT + 1, _MOST_SHORT, -1)),
    crossed(NEED_ROWS),
    crossed(HELD[: OF_SIZE[KEPT][0], 1:]),
    crossed(HELD[:, 1:]),
)
FEATURES: Final = 11
_RESTS_IN_ALL: Final = int(OF_SIZE[KEPT][0])
# Where each kind of embedding starts: by the cards left and the count, those and the card, and the pile.
_BY_CARD: Final = _RESTS_IN_ALL * len(_COUNTS)
_BY_PILE: Final = _BY_CARD + _RESTS_IN_ALL * 14
EMBEDDED: Final = _BY_PILE + len(_COUNTS) * 256
_LEANING_NEEDS: Final = 10  # those below this have their own leanings
_BY_COUNT: Final = 15 * 14  # leanings by the last card and the card come first, and then those by the count
LEANINGS: Final = (_LEANING_NEEDS**2, KEPT - 1, 2, _BY_COUNT + len(_COUNTS))  # by needs, cards held and role
SCALE: Final = 4  # of the outputs, so that a sure choice needs no large weights
_DECISIVE: Final = 1000
# The share of cards taken to be laid for the most points at once. The model often passes up a pair or a
# fifteen for a little more later, which few people do until the finish is near.
GREEDY_CARD: Final = 0.6
_GREEDY_AT_THE_FINISH: Final = 0.2
ODD_CARD: Final = 0.05  # the share taken to be laid at random, so that no choice rules a hand out


def _replies() -> tuple[Array, Array]:
    """Return what a card leaves, summed over the ranks that may answer it."""
    ends, ranks = np.arange(1 << 12), np.arange(1, 14)
    after = _COUNTS[:, None] + PIPS[ranks]
    fits = (after <= MAX_COUNT).astype(REAL)
    unseen = 1 - sum((ends[:, None] >> shift & 15) == ranks for shift in (0, 4, 8)) / 4
    points = LAST_FOUR.reshape(-1, 16)[:, 1:14]
    alike = [fits @ (unseen * each).astype(REAL).T for each in (points == 2, points > 2)]
    rests = np.arange(_RESTS_IN_ALL)
    held = HELD[rests, 1:]
    scores = (FOR_COUNT[after] > 0).astype(REAL)
    makes = np.minimum((held > 0) @ scores.T, 1)  # [rest, count]: it holds a card for fifteen or 31
    by_rest = [
        (1 - held / 4) @ scores.T / 2,
        np.broadcast_to((1 - fits.mean(axis=1)) ** 2 * (_COUNTS < MAX_COUNT), makes.shape),
        (makes[:, np.minimum(after, MAX_COUNT)] * fits).sum(axis=2) / 4,
        LOWEST[rests, None] + _COUNTS <= MAX_COUNT,
        (held > 0) @ (_COUNTS[:, None] + 2 * PIPS[ranks] <= MAX_COUNT).T.astype(REAL) / 2,
    ]
    return np.reshape(alike, (2, -1)) / 2, np.array(by_rest, dtype=REAL).reshape(len(by_rest), -1)


# [feature, count and last three ranks]: the replies that pair, and that make more. [feature, cards left and
# count]: those that make fifteen or 31, a go, my own fifteen or 31 next, whether I can play on, and my pairs.
_ALIKE, _LEFT = _replies()
_RESTS: Final = np.take_along_axis(WITHOUT.T, CHOICES, axis=0)
_HAS_TWIN: Final = np.take_along_axis(HELD.T, CHOICES, axis=0) > 1
_PIPS: Final = np.where(CHOICES > 0, PIPS[CHOICES], MAX_COUNT + 1).astype(CHOICES.dtype)
_GOAL: Final = goal(np.arange(LONGEST + 1))


class Boards(NamedTuple):
    """What the players know beside the cards in play, for each source of `Branches`. Pairs are mine first."""

    dealer: Array  # whether I deal
    needs: Array  # [side, source], before the points in `Branches`
    shows: Array  # [side, source]: what the hand will count, which only its holder knows

    @classmethod
    def of(cls, size: int, dealer: bool, needs: tuple[int, int] | None, shows: Array | int = 0) -> "Boards":
        """Return a board with one score for all. With no needs, both play for points."""
        both = np.minimum(needs or (LONGEST, LONGEST), LONGEST)[:, None]
        wide = np.zeros((2, size), dtype=np.int16)
        return cls(np.full(size, dealer), wide + both.astype(np.int16), wide + np.asarray(shows, np.int16))

    def lay(self, branches: Branches, ranks: Array) -> Branches:
        return lay(branches, ranks, self.needs.take(branches.source, axis=1))

    def still_needed(self, branches: Branches) -> tuple[Array, Array]:
        mine, theirs = self.needs.take(branches.source, axis=1)
        return mine - branches.my_pegged, theirs - branches.their_pegged


class CardModel(NamedTuple):
    network: Network
    embeddings: Array  # [one of EMBEDDED, column]
    leanings: Array


class Turns(NamedTuple):
    """Some branches as the player on turn sees them. A slot is a place in `CHOICES`."""

    rows: list[Array]  # of `INPUTS`
    ranks: Array  # [slot, turn]
    features: list[Array]  # each by [slot, turn]; the first is half of what the card pegs
    embedded: list[Array]  # likewise: the rows of embeddings that add up to a card's
    leaning: list[Array]  # likewise: the places of its leanings
    fixed: Array  # [slot, turn]: a card that does not fit is never laid, and one that pegs out always is

    def described(self, model: CardModel) -> list[Array]:
        """Return the features, and then the columns of the embedding."""
        embeddings = model.embeddings.take(self.embedded[0], axis=0)
        for row in self.embedded[1:]:
            embeddings += model.embeddings.take(row, axis=0)
        return [*self.features, *np.moveaxis(embeddings, -1, 0)]

    def scores(self, model: CardModel) -> Array:
        return self.weighed(model, model.network.outputs(self.rows), self.described(model))

    def weighed(self, model: CardModel, outputs: Array, described: list[Array]) -> Array:
        """The outputs are a weight for each of `described`, and then a score for each rank."""
        size = outputs.shape[1]
        scores: Array = outputs[len(described) :].take(self.ranks.astype(np.intp) * size + np.arange(size))
        for weight, feature in zip(outputs, described, strict=False):
            scores += weight * feature
        for places in self.leaning:
            scores += model.leanings.take(places)
        scores *= SCALE
        scores += self.fixed
        return scores

    def chances(self, model: CardModel) -> Array:
        return softmax(self.scores(model))

    def as_a_person(self, scores: Array, *, near_finish: bool) -> Array:
        """Return each card's chance from one who mostly goes by the scores, and is at times greedy or odd."""
        sure, share = (SURE, _GREEDY_AT_THE_FINISH) if near_finish else (1, GREEDY_CARD)
        wary, fits = softmax(scores * REAL(sure)), self.fixed > 0
        points = self.features[0] * fits
        greedy = wary * (points == points.max(axis=0))
        chances: Array = (1 - share - ODD_CARD) * wary + share * greedy / greedy.sum(axis=0)
        chances += ODD_CARD * fits / np.maximum(fits.sum(axis=0), 1)
        return chances


def has_choice(branches: Branches) -> Array:
    """Say where two or more ranks fit."""
    free: Array = _SECOND_LOWEST.take(branches.hand) + branches.total <= MAX_COUNT
    return free


def must_choose(branches: Branches, board: Boards) -> Array:
    """Say where there is a choice, and the game is not yet over."""
    free: Array = has_choice(branches) & (np.minimum(*board.still_needed(branches)) > 0)
    return free


_SECOND_LOWEST: Final = np.sort(_PIPS, axis=0)[1]
_ONLY: Final = np.where(CHOICES > 0, CHOICES, 14).min(axis=0) % 14  # with no choice, the lowest rank is laid


def forced(branches: Branches) -> Array:
    ranks: Array = _ONLY.take(branches.hand)
    return ranks


def turns(branches: Branches, board: Boards) -> Turns:
    hand, mine = branches.hand.astype(np.intp), branches.my_turn
    first, second = board.still_needed(branches)
    need, other = np.where(mine, first, second), np.where(mine, second, first)
    least = np.minimum(need, other)
    near = (least > 0) & (least <= NEAR)
    need, other = need * near, other * near
    show = board.shows.take(branches.source + ~mine * board.shows.shape[1])
    short = np.clip(_GOAL.take(need) - show, 0, _MOST_SHORT) * near
    ends, deals = (branches.pile & 0xFF).astype(np.intp), board.dealer.take(branches.source) == mine
    rows = [
        hand,
        branches.total * 14 + (ends & 15),
        (((ends >> 4) * (KEPT + 1) + _SIZE.take(branches.other)) * 2 + branches.alone) * 2 + deals,
        need * (_MOST_SHORT + 1) + short,
        other,
        np.where(mine, branches.my_laid, branches.their_laid),
        np.where(mine, branches.their_laid, branches.my_laid),
    ]
    held = _SIZE.take(hand)
    slots = held.max(initial=1)
    ranks, pips = CHOICES[:slots].take(hand, axis=1), _PIPS[:slots].take(hand, axis=1)
    fits = branches.total + pips <= MAX_COUNT
    count, pile = np.minimum(branches.total + pips, MAX_COUNT), branches.pile << 4 | ranks
    points = pegs(pile.ravel(), count.ravel()).reshape(count.shape)
    rests, twins = _RESTS[:slots].take(hand, axis=1), _HAS_TWIN[:slots].take(hand, axis=1)
    left, last_three, wide = rests * len(_COUNTS) + count, ends << 4 | ranks, count.astype(np.intp)
    features = [
        points * REAL(0.5),
        (points >= short) & (short > 0),
        twins,
        twins & (count + 2 * pips <= MAX_COUNT),
        *_ALIKE.take(wide << 12 | last_three, axis=1),
        *_LEFT.take(left, axis=1),
    ]
    embedded = [left, _BY_CARD + rests * 14 + ranks, _BY_PILE + (wide << 8 | last_three & 0xFF)]
    score = need * (need < _LEANING_NEEDS) * _LEANING_NEEDS + other * (other < _LEANING_NEEDS)
    place = ((score * LEANINGS[1] + np.maximum(held - 2, 0)) * 2 + deals) * LEANINGS[-1]
    last = np.where(ends > 0, ends & 15, twins * 14)  # what matters to a lead is whether it is from a pair
    leaning = [place + last * 14 + ranks, place + _BY_COUNT + wide]
    out = near & (points >= need)
    return Turns(rows, ranks, features, embedded, leaning, (out * REAL(_DECISIVE) + REAL(_DECISIVE)) * fits)


@lru_cache(maxsize=4)
def card_model(model: Model) -> CardModel:
    return CardModel(Network(INPUTS, model.card_layers), model.embeddings, model.leanings)


def views(branches: Branches, board: Boards) -> Array:
    """Number branches that began at one score by what the model knows on its turn."""
    needs, shows = board.still_needed(branches), board.shows.take(branches.source, axis=1)
    show = np.where(branches.my_turn, *np.minimum(shows, np.minimum(needs, LINES)))
    cards = branches.history * len(SETS) + branches.hand
    # The cards laid settle the needs, but for his heels.
    numbers: Array = (cards * (LINES + 1) + show) * (2 * LONGEST + 1) + needs[0] + needs[1]
    return numbers


def grouped(numbers: Array) -> tuple[Array, Array]:
    """Return the place of one entry for each different number, and each entry's group."""
    distinct, places = np.unique(numbers, return_inverse=True)  # `return_index` would sort far more slowly
    examples = np.empty(len(distinct), dtype=np.intp)
    examples[places] = np.arange(len(numbers))
    return examples, places


def chosen(
    model: CardModel, branches: Branches, board: Boards, lots: Array, *, one_score: bool = False
) -> Array:
    """Return the rank that the player on turn lays in each branch, or any that fits once the game is over.

    If all began at `one_score`, the model is asked only once for the branches that look alike to it.
    """
    ranks, free = forced(branches), np.flatnonzero(must_choose(branches, board))
    if len(free):
        examples = places = np.arange(len(free))
        if one_score:
            examples, places = grouped(views(branches, board).take(free))
        seen = turns(branches.take(free.take(examples)), board)
        ranks[free] = seen.ranks[drawn(seen.chances(model).take(places, axis=1), lots.take(free)), places]
    return ranks


def play_out(
    model: CardModel, branches: Branches, board: Boards, lots: Array, *, one_score: bool = False
) -> Branches:
    """Let the model lay both sides' cards, one for each row of `lots`, which are by [card, branch]."""
    for each in lots:
        branches = board.lay(branches, chosen(model, branches, board, each, one_score=one_score))
    return branches
