"""Many deals at once, played by the model on both sides. The dealer is "my" side, and the first."""

from typing import NamedTuple

import numpy as np

from cribnote.engine.branches import SMALL, Branches, start
from cribnote.engine.card_policy import Boards, card_model, play_out
from cribnote.engine.equity import LONGEST
from cribnote.engine.ranksets import KEPT, Array, sets_of
from cribnote.engine.results import OTHER_SIDE_FIRST
from cribnote.engine.shows import RANK, show_totals, usual_splits
from cribnote.engine.tables import Tables
from cribnote.rules.cards import DECK, JACK
from cribnote.rules.play import HEELS

Split = tuple[Array, Array]  # the cards kept and those laid away, by deal


class Dealt(NamedTuple):
    sixes: tuple[Array, Array]
    starters: Array
    lots: Array  # [choice, deal]: for the eight cards, and then the two discards

    @classmethod
    def by(cls, chance: np.random.Generator, size: int) -> "Dealt":
        cards = chance.random((size, len(DECK))).argsort(axis=1)
        sixes = np.sort(cards[:, :6]), np.sort(cards[:, 6:12])
        return cls(sixes, cards[:, 12], chance.random((2 * KEPT + 2, size)))

    def for_points(self, tables: Tables) -> list[Split]:
        return [usual_splits(tables, six, dealer=not side) for side, six in enumerate(self.sixes)]


class Deals(NamedTuple):
    """Deals that are ready for the lead."""

    first: Branches
    board: Boards
    cribs: Array

    @classmethod
    def of(cls, tables: Tables, dealer: Split, pone: Split, starters: Array, needs: Array) -> "Deals":
        first = start(sets_of(RANK[dealer[0]]), sets_of(RANK[pone[0]]), my_turn=False)
        first = first._replace(my_pegged=(RANK[starters] == JACK) * SMALL(HEELS))
        shows = np.array([show_totals(tables, keep, starters) for keep, _ in (dealer, pone)], dtype=SMALL)
        board = Boards(
            np.ones(len(starters), dtype=bool), np.broadcast_to(needs, shows.shape).astype(SMALL), shows
        )
        return cls(first, board, show_totals(tables, np.hstack([dealer[1], pone[1]]), starters, crib=True))

    def cells(self, ends: Branches) -> Array:
        """Go through the show, and return the needs that are left as a place in `next_deal`."""
        dealer, pone = self.board.still_needed(ends)
        mine, theirs = self.board.shows.take(ends.source, axis=1)
        pone = np.maximum(pone - theirs * (dealer > 0), 0)
        dealer = np.maximum(dealer - (mine + self.cribs.take(ends.source)) * (pone > 0), 0)
        cells: Array = pone.astype(np.intp) * (LONGEST + 1) + dealer
        return cells


def next_deal(tables: Tables) -> Array:
    """Return [result, cell]: the six chances of the player who has just dealt."""
    chances: Array = tables.results[OTHER_SIDE_FIRST].reshape(len(OTHER_SIDE_FIRST), -1)
    return chances


def scores_for_points(tables: Tables, dealt: Dealt) -> Array:
    """Play for points. Return [deal, moment]: what the dealer scores then, or less than 0 the pone."""
    dealer, pone = dealt.for_points(tables)
    plays, board, cribs = Deals.of(tables, dealer, pone, dealt.starters, np.array(LONGEST))
    scores, model = [plays.my_pegged], card_model(tables.model)
    for lots in dealt.lots[: 2 * KEPT, None]:
        before, plays = plays.my_points - plays.their_points, play_out(model, plays, board, lots)
        scores.append(plays.my_points - plays.their_points - before)
    return np.column_stack([*scores, -board.shows[1], board.shows[0], cribs]).astype(SMALL)
