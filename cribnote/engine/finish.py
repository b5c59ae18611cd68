"""Each discard's outlook near the finish, by playing the deal out against one shared sample of hands."""

from typing import Final

import numpy as np

from cribnote.engine.branches import SMALL, Branches, start
from cribnote.engine.card_policy import Boards, card_model, chosen
from cribnote.engine.equity import Needs, Standing
from cribnote.engine.keep_policy import board_splits
from cribnote.engine.opponent import MOST_WITH_SUITS
from cribnote.engine.ranksets import KEPT, SETS, Array, sets_of
from cribnote.engine.results import STEP, Endings, Pair
from cribnote.engine.shows import KEEPS, RANK, THROWS, show_totals, unseen
from cribnote.engine.tables import Tables
from cribnote.rules.cards import JACK
from cribnote.rules.play import HEELS

HANDS_A_STARTER: Final = 45
_SHARED_PLIES: Final = 5  # after so many cards, few samples still look alike


def played_out(
    tables: Tables, six: Array, standing: Standing, *, dealer: bool, salt: int = 0
) -> tuple[Array, Array, Array]:
    """Return, for each split of `six`, the `Chances`, the `PointWorth` and each side's chance to peg out.

    The six cards seed the sample. Another `salt` draws another one.
    """
    pack = unseen(six)
    turned = np.repeat(np.arange(len(pack)), HANDS_A_STARTER)
    chance = np.random.default_rng([salt, *six.tolist()])
    order = chance.random((len(turned), len(pack)))
    order[np.arange(len(turned)), turned] = 2  # the starter is nobody's card
    starters, dealt = pack[turned], pack[np.sort(order.argpartition(6, axis=1)[:, :6], axis=1)]
    lots, needs = chance.random((2 * KEPT + 1, len(turned))), standing.needs
    their_keeps, their_throws = board_splits(tables, dealt, (needs[1], needs[0]), lots[-1], dealer=not dealer)

    hands = show_totals(tables, six[KEEPS][:, None], starters), show_totals(tables, their_keeps, starters)
    keeps = sets_of(RANK[six[KEEPS]]), sets_of(RANK[their_keeps])
    pegged = _pegging(tables, keeps, hands, RANK[starters] == JACK, lots[:-1], needs, dealer=dealer)
    cribs = np.concatenate(np.broadcast_arrays(six[THROWS][:, None], their_throws), axis=-1)
    crib = show_totals(tables, cribs, starters, crib=True)
    mine, theirs = hands[0] + crib * dealer, hands[1] + crib * (not dealer)

    endings = Endings(tables, standing, dealer=dealer)
    flat = endings.flat()
    equities, cells = endings.equities(flat), endings.cells(pegged, (mine, theirs))
    as_it_is = equities.take(cells).mean(axis=1)

    def gain(pegged: Pair, shown: Pair) -> Array:
        more: Array = (equities.take(endings.cells(pegged, shown)).mean(axis=1) - as_it_is) / STEP
        return more

    pegs, gives = (gain(endings.with_more(pegged, side), (mine, theirs)) for side in (0, 1))
    hand = gain(pegged, (mine + STEP, theirs))
    worth = [pegs, -gives, hand, hand if dealer else -gain(pegged, (mine, theirs + STEP))]
    reached = np.array([np.bincount(each, minlength=len(equities)) for each in cells]) / len(starters)
    peg_outs = [(points >= need).mean(axis=1) for points, need in zip(pegged, needs, strict=True)]
    return reached @ flat.T, np.stack(worth, axis=1), np.stack(peg_outs, axis=1)


def _pegging(
    tables: Tables, keeps: Pair, hands: Pair, jacks: Array, lots: Array, needs: Needs, *, dealer: bool
) -> Pair:
    """Return my points and the opponent's, by keep and sample, after heels and the play."""
    # Keeps of the same ranks peg alike, and are played once.
    mine, firsts, rows = np.unique(keeps[0], return_index=True, return_inverse=True)
    first = start(np.repeat(mine, len(jacks)), np.tile(keeps[1], len(mine)), my_turn=not dealer)
    heels = np.tile(jacks * SMALL(HEELS), len(mine))
    first = first._replace(my_pegged=heels) if dealer else first._replace(their_pegged=heels)
    shows = np.array([hands[0][firsts].ravel(), np.tile(hands[1], len(mine))])
    ends, board = first, Boards.of(len(heels), dealer, needs, shows)
    model = card_model(tables.model_at(needs))
    for ply, lot in enumerate(np.tile(lots, len(mine))):
        views = _views(ends, shows, heels) if ply < _SHARED_PLIES else None
        ends = board.lay(ends, chosen(model, ends, board, lot, views))
    return ends.my_pegged.reshape(len(mine), -1)[rows], ends.their_pegged.reshape(len(mine), -1)[rows]


def _views(branches: Branches, shows: Array, heels: Array) -> Array:
    """Number the branches by what the player on turn knows: the play, the hand, its show and his heels."""
    cards, show = branches.history * len(SETS) + branches.hand, np.where(branches.my_turn, *shows)
    views: Array = (cards * (MOST_WITH_SUITS + 1) + show) * 2 + (heels > 0)
    return views
