"""Each discard's outlook near the finish, by playing the deal out against one shared sample of hands."""

from typing import Final, NamedTuple

import numpy as np

from cribnote.engine.branches import SMALL, start
from cribnote.engine.card_policy import Boards, card_model, chosen
from cribnote.engine.equity import Standing
from cribnote.engine.keep_policy import board_splits
from cribnote.engine.ranksets import KEPT, Array, sets_of
from cribnote.engine.results import STEP, Endings, Pair
from cribnote.engine.second_card import LAID, second_cards
from cribnote.engine.shows import KEEPS, RANK, THROWS, show_totals, unseen
from cribnote.engine.tables import Tables, is_close
from cribnote.rules.cards import JACK
from cribnote.rules.play import HEELS

HANDS_A_STARTER: Final = 45
# Of a win's stake. A dealer who works out the second card is slow, so meets only keeps this near the best.
_NEAR_BEST: Final = 0.3


class _Sample(NamedTuple):
    """The deals that each of my keeps is played in."""

    their_keeps: Array
    their_hands: Array  # what they show
    starters: Array  # their ranks
    lots: Array  # [card, deal]
    standing: Standing
    dealer: bool  # whether I deal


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
    cribs = np.concatenate(np.broadcast_arrays(six[THROWS][:, None], their_throws), axis=-1)
    crib = show_totals(tables, cribs, starters, crib=True)
    mine, theirs = hands[0] + crib * dealer, hands[1] + crib * (not dealer)
    endings = Endings(tables, standing, dealer=dealer)
    flat = endings.flat()
    equities = endings.equities(flat)

    keeps = sets_of(RANK[six[KEEPS]])
    sample = _Sample(sets_of(RANK[their_keeps]), hands[1], RANK[starters], lots[:-1], standing, dealer)
    pegged = _pegging(tables, keeps, hands[0], sample)
    if not dealer and is_close(needs):
        rough = equities.take(endings.cells(pegged, (mine, theirs))).mean(axis=1)
        best = rough >= rough.max() - _NEAR_BEST * standing.unit
        pegged[0][best], pegged[1][best] = _pegging(tables, keeps[best], hands[0][best], sample, sharp=True)
    cells = endings.cells(pegged, (mine, theirs))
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


def _pegging(tables: Tables, keeps: Array, hands: Array, sample: _Sample, *, sharp: bool = False) -> Pair:
    """Return my points and the opponent's, by keep and sample, after heels and the play.

    A `sharp` opponent is a dealer who works out the second card.
    """
    # Keeps of the same ranks peg alike, and are played once.
    mine, firsts, rows = np.unique(keeps, return_index=True, return_inverse=True)
    theirs, their_hands, starters, lots = (np.tile(each, len(mine)) for each in sample[:4])
    standing, dealer = sample.standing, sample.dealer
    ends = start(np.repeat(mine, len(sample.starters)), theirs, my_turn=not dealer)
    heels = (starters == JACK) * SMALL(HEELS)
    ends = ends._replace(my_pegged=heels) if dealer else ends._replace(their_pegged=heels)
    board = Boards.of(len(heels), dealer, standing.needs, np.array([hands[firsts].ravel(), their_hands]))
    model = card_model(tables.model_at(standing.needs))
    for laid, lot in enumerate(lots):
        ranks = chosen(model, ends, board, lot, one_score=True)
        if sharp and laid == LAID:
            ranks = second_cards(tables, standing, ends, board, starters, ranks)
        ends = board.lay(ends, ranks)
    return ends.my_pegged.reshape(len(mine), -1)[rows], ends.their_pegged.reshape(len(mine), -1)[rows]
