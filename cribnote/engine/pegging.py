"""The value of each card that a player may lay."""

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import Final, NamedTuple

import numpy as np

from cribnote.engine.branches import points_by_kind, replies, start
from cribnote.engine.card_policy import card_model
from cribnote.engine.equity import Chances, Outlook, Standing, by_equity
from cribnote.engine.lookahead import Tree
from cribnote.engine.opponent import (
    MOST_WITH_SUITS,
    Candidates,
    board_against,
    candidates,
    starter_chances,
    suit_points,
    their_habit,
    thinned,
)
from cribnote.engine.ranksets import KEPT, Array, set_of, unseen_ranks
from cribnote.engine.results import STEP, Endings, Pair
from cribnote.engine.shows import crib_chances
from cribnote.engine.sight import Sight
from cribnote.engine.tables import Tables
from cribnote.rules.cards import Card, card
from cribnote.rules.play import peg_points
from cribnote.rules.show import show_points

# Near the finish, a plan for all my cards wins by the model's faults, which a real opponent does not share.
# So I plan only once the opponent holds this many, and until then the model lays my later cards.
_PLANNED: Final = 2
_PLACES: Final = 6
_PEGGED: Final = np.arange(1, 9)
_THEIR_HANDS: Final = np.arange(MOST_WITH_SUITS + 1)


class Peg(NamedTuple):
    """One card to lay, and the mean points from here to the end of the play, where I plan for points."""

    card: Card
    pegs: float
    gives: float
    total: float
    outlook: Outlook | None  # in playing for equity; None where the score is unknown
    pegs_out: bool
    later: list[list[list[float]]]  # of `pegs` and of `gives`, after this card: as `points_by_kind` has them
    replies: list[float]  # by rank: the chance that the opponent answers with it
    at_least: list[list[float]]  # by side, in playing for equity: the chances to peg 1 or more, 2 or more...


@lru_cache(maxsize=256)
def rank_cards(tables: Tables, sight: Sight) -> tuple[Peg, ...]:
    """Value each rank that the player may lay, best first."""
    theirs, standing = thinned(candidates(tables, sight)), sight.standing
    pile = sum(each.rank << 4 * depth for depth, each in enumerate(reversed(sight.pile)))
    first = start(set_of(sight.held), theirs.held, my_turn=True)
    first = first._replace(
        my_laid=first.my_laid + set_of((Counter(sight.kept) - Counter(sight.held)).elements()),
        their_laid=first.their_laid + set_of(sight.shown),
        pile=first.pile + pile,
        total=first.total + sight.total,
    )
    needs = standing.needs if standing else None
    board = board_against(tables, sight, theirs.kept, needs)
    held = len(sight.held), KEPT - len(sight.shown)
    plan = held[1] <= _PLANNED or not (standing and standing.near_finish)
    tree = Tree(card_model(tables.model_at(needs)), first, board, theirs.chances, held, plan=plan)
    weights = theirs.chances[tree.ends.source] * tree.shares
    ends = tree.best_ends(weights * (tree.ends.my_points - tree.ends.their_points))
    by_card = (tree.first_ranks[ends, None] == [each.rank for each in sight.playable]) * weights[ends, None]
    pegs, gives = tree.ends.my_points[ends] @ by_card, tree.ends.their_points[ends] @ by_card
    # Rounded, so that cards of equal worth tie whatever the order of the sums.
    means = np.array([pegs, gives, pegs - gives]).round(_PLACES).T.tolist()
    later = points_by_kind(tree.ends.history[ends], sum(held), pile, sight.total) @ by_card
    answered = (replies(tree.ends.history[ends], sum(held)) == np.arange(14)[:, None]) @ by_card
    outlooks, at_least = (
        _outlooks(tables, sight, standing, theirs, tree) if standing else ({}, np.zeros((0, len(means))))
    )
    options = [
        Peg._make(
            (
                *(each, *means[at], outlooks.get(each.rank), _pegs_out(sight, each)),
                *(figures[..., at].tolist() for figures in (later, answered, at_least)),
            )
        )
        for at, each in enumerate(sight.playable)
    ]
    options = sorted(for_points(options), key=lambda option: not option.pegs_out)
    if standing is None:
        return tuple(options)
    tie = 0 if _is_exact(sight, standing, outlooks.values()) else standing.tie
    return tuple(by_equity(options, lambda option: option.outlook, tie))


def for_points(options: Iterable[Peg]) -> list[Peg]:
    return sorted(options, key=lambda option: (-option.total, -option.card.rank))


def _is_exact(sight: Sight, standing: Standing, outlooks: Iterable[Outlook]) -> bool:
    """Say whether the best equity owes nothing to how the opponent is taken to play."""
    certain = set(max(outlooks, key=lambda each: each.equity).chances) <= {0, 1}
    return standing.near_finish and (certain or len(sight.shown) >= KEPT - 1)


def _pegs_out(sight: Sight, laid: Card) -> bool:
    points = peg_points([each.rank for each in (*sight.pile, laid)], sight.total + laid.pips)
    return sight.standing is not None and points >= sight.standing.needs[0]


def _outlooks(
    tables: Tables, sight: Sight, standing: Standing, theirs: Candidates, tree: Tree
) -> tuple[dict[int, Outlook], Array]:
    """Return, by rank, where each card leaves a player who plays the rest for equity too, and `at_least`."""
    show, ends = _ShowToCome(tables, sight, standing, theirs), tree.ends
    best = tree.best_ends(show.equities((ends.my_pegged, ends.their_pegged), ends.source) * tree.shares)
    pegged, source = (ends.my_pegged[best], ends.their_pegged[best]), ends.source[best]
    ranks = [each.rank for each in sight.playable]
    by_rank = (tree.first_ranks[best, None] == ranks) * tree.shares[best, None]
    chances = show.chances(pegged, source, by_rank)
    as_it_is = np.array(standing.weights) @ chances
    mine, other = (show.equities(show.endings.with_more(pegged, side), source) @ by_rank for side in (0, 1))
    worth = np.array([mine - as_it_is, as_it_is - other]) / STEP
    at_least = (np.array(pegged)[:, None] >= _PEGGED[:, None]) @ (by_rank * theirs.chances[source, None])
    outlooks = {
        rank: standing.outlook(chances[:, at], worth[:, at], _PLACES) for at, rank in enumerate(ranks)
    }
    return outlooks, at_least


class _Turned(NamedTuple):
    """One rank that the starter is or may be."""

    hand: int
    their_hands: Array  # by candidate, but for the suits
    likely: Array  # the chance of each candidate together with this starter
    chances: Array  # `Endings.flat`, with the crib to come
    equities: Array


class _ShowToCome:
    """Values ends of the play, each given by the points pegged and the candidate that it grew from."""

    def __init__(self, tables: Tables, sight: Sight, standing: Standing, theirs: Candidates) -> None:
        self.endings = Endings(tables, standing, dealer=sight.dealer)
        self._suits = [(extra, chance) for extra, chance in suit_points(sight, theirs) if chance.any()]
        self._starters = []
        likely = starter_chances(sight, theirs) * theirs.chances[:, None]
        likely /= likely.sum()
        thrown = sight.thrown if len(sight.thrown) == 2 else ()
        habits = tables.habit[int(sight.dealer)], their_habit(tables, sight)
        for rank in np.flatnonzero(likely.any(axis=0)).tolist():
            starter = card(rank, sight.starter.suit)
            left = unseen_ranks(sight._replace(starter=starter).seen)
            flat = self.endings.flat(crib_chances(tables, thrown, starter, left, habits))
            hands = show_points(sight.kept, starter), tables.show[theirs.kept, rank]
            self._starters.append(_Turned(*hands, likely[:, rank], flat, self.endings.equities(flat)))

    def _cases(self, pegged: Pair, source: Array) -> Iterator[tuple[_Turned, Array, Array]]:
        """Yield each starter and way for the suits to fall, with each end's cell and its chance."""
        # There are far more ends than ways to peg, so the show is gone through once for each of those.
        mine, other = (np.arange(each.max() + 1) for each in pegged)
        ways = mine[:, None, None], other[:, None]
        way = (pegged[0].astype(np.intp) * len(other) + pegged[1]) * len(_THEIR_HANDS)
        for turned in self._starters:
            cells = self.endings.cells(ways, (np.array(turned.hand), _THEIR_HANDS)).ravel()
            shown = way + turned.their_hands.take(source)
            for extra, chance in self._suits:
                yield turned, cells[extra:].take(shown), (turned.likely * chance).take(source)

    def equities(self, pegged: Pair, source: Array) -> Array:
        """Return each end's equity, times its chance."""
        total = np.zeros(len(source))
        for turned, cells, weights in self._cases(pegged, source):
            total += weights * turned.equities.take(cells)
        return total

    def chances(self, pegged: Pair, source: Array, groups: Array) -> Array:
        """Return [chance, group], where each of the [end, group] shares out each candidate among its ends."""
        total = np.zeros((len(Chances._fields), groups.shape[1]))
        for turned, cells, weights in self._cases(pegged, source):
            total += turned.chances.take(cells, axis=1) @ (groups * weights[:, None])
        return total
