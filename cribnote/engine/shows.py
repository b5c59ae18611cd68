"""What hands and cribs are worth over many starters at once. In an array a card is its index in the pack."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import combinations
from typing import Final

import numpy as np

from cribnote.engine.ranksets import (
    HELD,
    KEPT,
    OF_SIZE,
    SIXES,
    WITH,
    Array,
    set_of,
    sets_of,
    ways,
    ways_of_sixes,
    with_each_two,
)
from cribnote.engine.tables import Tables
from cribnote.rules.cards import DECK, JACK, SUITS, Card, card

MOST: Final = 29
RANK: Final = np.array([each.rank for each in DECK])
SUIT: Final = np.array([SUITS.index(each.suit) for each in DECK])
_JACK_BIT: Final = (RANK == JACK) << SUIT  # one bit for the suit of each jack
_INDEX: Final = {each: index for index, each in enumerate(DECK)}

# The fifteen ways to split six cards, as positions.
KEEPS: Final = np.array(list(combinations(range(6), KEPT)))
THROWS: Final = np.array([sorted(set(range(6)) - set(keep)) for keep in KEEPS.tolist()])
_TWOS: Final = OF_SIZE[2]


def indices(cards: Sequence[Card]) -> Array:
    return np.array([_INDEX[each] for each in cards])


def unseen(seen: Array) -> Array:
    return np.delete(np.arange(len(DECK)), seen)


def with_suits(cards: Sequence[Card]) -> list[Card]:
    """Give each card that has no suit a free one, and the least used, so that none makes a flush."""
    suited = list(cards)
    # Ranks with the fewest free suits choose first, and so can still have a suit that is little used.
    ranks = [each.rank for each in cards if each.suit]
    for index in sorted(range(len(cards)), key=lambda index: (-ranks.count(cards[index].rank), cards[index])):
        if not cards[index].suit:
            free = [each for suit in SUITS if (each := card(cards[index].rank, suit)) not in suited]
            suited[index] = min(free, key=lambda each: sum(other.suit == each.suit for other in suited))
    return suited


def show_totals(tables: Tables, hands: Array, starters: Array, *, crib: bool = False) -> Array:
    """Score the hands, whose four cards lie along the last axis, with starters that broadcast to the rest."""
    suit, turned = SUIT[hands[..., 0]], SUIT[starters]
    sets, flush, jacks = WITH[0, RANK[hands[..., 0]]], np.True_, _JACK_BIT[hands[..., 0]]
    for cards in np.moveaxis(hands, -1, 0)[1:]:
        sets = WITH.take(sets * 14 + RANK.take(cards))
        flush, jacks = flush & (SUIT.take(cards) == suit), jacks | _JACK_BIT.take(cards)
    flush_points = np.where(suit == turned, KEPT + 1, 0 if crib else KEPT)
    totals: Array = (
        tables.show.take(sets * 14 + RANK[starters]) + flush * flush_points + (jacks >> turned & 1)
    )
    return totals


def throw_chances(habit: Array, left: Array) -> Array:
    """Return how likely a player with this habit is to lay away each set of two, from the ranks `left`."""
    weights: Array = habit[_TWOS] * ways(_TWOS, left)
    return weights / float(weights.sum())


@lru_cache(maxsize=4)
def _sixes_by_throw(tables: Tables, dealer: bool) -> tuple[Array, ...]:
    """Sort `SIXES` by the throw. Return that order, each throw, where its hands start, and the hands."""
    throws = tables.throws[int(dealer)] - _TWOS[0]
    order = np.argsort(throws.astype(np.int8), kind="stable")
    return order, *np.unique(throws[order], return_index=True), SIXES.take(order, axis=1).astype(np.int8)


@lru_cache(maxsize=1)  # a discard's crib needs it twice
def throws_and_starters(tables: Tables, left: tuple[int, ...], *, dealer: bool) -> Array:
    """Return the chance of each [throw, starter's rank], over every hand that this role can be dealt.

    The two are not independent: whoever throws a seven seldom keeps another, so one is likelier to be turned.
    """
    order, thrown, firsts, held = _sixes_by_throw(tables, dealer)
    weights, joint = ways_of_sixes(left).take(order), np.zeros((len(_TWOS), 14))
    unseen_too = np.outer(left, np.add.reduceat(weights, firsts)) - np.add.reduceat(held * weights, firsts, 1)
    joint[thrown] = unseen_too.T
    return joint / float(joint.sum())


def crib_rank_means(tables: Tables, throws: int | Array, joint: Array) -> Array:
    """Return the crib's mean fifteens, pairs and runs for each throw, given `throws_and_starters`."""
    means: Array = (tables.show[with_each_two(throws)] * joint).sum(axis=(-2, -1))
    return means


def crib_means(tables: Tables, throws: Array, pack: Array, suited: Array, *, dealer: bool) -> Array:
    """Return the mean crib for each throw. `pack` is the unseen cards; `suited` marks throws of one suit."""
    left, of_suit, size = np.bincount(RANK[pack], minlength=14), np.bincount(SUIT[pack]), len(pack)
    joint = throws_and_starters(tables, tuple(left.tolist()), dealer=not dealer)
    means = crib_rank_means(tables, sets_of(RANK[throws]), joint)
    means += ((RANK[throws] == JACK) * of_suit[SUIT[throws]]).sum(axis=1) / size
    if left[JACK]:
        matching = of_suit[SUIT[pack[RANK[pack] == JACK]]].mean() - 1
        means += (joint.sum(axis=1) * HELD[_TWOS, JACK]).sum() * matching / (size - 1)
    alike = of_suit[SUIT[throws[:, 0]]]
    three_more = alike * (alike - 1) * (alike - 2) / (size * (size - 1) * (size - 2))
    means += suited * three_more * (KEPT + 1)
    return means


def crib_chances(
    tables: Tables, throw: Sequence[Card], starter: Card, left: Array, habits: Sequence[Array]
) -> Array:
    """Return the chance of each total of the crib, flushes apart, for a player who has seen the starter.

    `throw` is empty where the record does not say what the player laid away. The player's habit is first.
    """
    theirs = throw_chances(habits[1], left)
    if throw:
        cribs, weights = with_each_two(set_of(throw)), theirs
    else:
        cribs, weights = with_each_two(_TWOS), np.outer(throw_chances(habits[0], left), theirs)
    totals, weights = tables.show[cribs, starter.rank].ravel(), weights.ravel()
    known = [each for each in throw if each.rank == JACK and each.suit and starter.suit]
    nobs = (HELD[cribs, JACK].ravel() - len(known)) / len(SUITS) * (starter.rank != JACK)
    if any(each.suit == starter.suit for each in known):
        nobs = np.ones(len(totals))
    chances: Array = np.bincount(totals, weights * (1 - nobs), minlength=MOST + 1)
    return chances + np.bincount(totals + 1, weights * nobs, minlength=MOST + 1)


def usual_totals(tables: Tables, sixes: Array, *, dealer: bool) -> Array:
    """Value the fifteen splits of many hands of six. The crib is the table's, whatever cards are held."""
    ranks, suits = RANK[sixes], SUIT[sixes]
    keeps, role = sets_of(ranks[:, KEEPS]), int(dealer)
    thrown = ranks[:, THROWS]
    over_the_pack = (tables.show * (len(SUITS) - HELD))[:, 1:].sum(axis=1)
    starters = len(DECK) - 6
    hand = over_the_pack[keeps] - tables.show[keeps, thrown[..., 0]] - tables.show[keeps, thrown[..., 1]]
    matching = 13 - (suits[:, :, None] == suits[:, None, :]).sum(axis=2)
    nobs = (ranks == JACK) * matching
    hand += nobs.sum(axis=1, keepdims=True) - nobs[:, THROWS[:, 0]] - nobs[:, THROWS[:, 1]]
    first = suits[:, KEEPS[:, 0]]
    flush = (
        (first == suits[:, KEEPS[:, 1]]) & (first == suits[:, KEEPS[:, 2]]) & (first == suits[:, KEEPS[:, 3]])
    )
    hand += flush * (KEPT * starters + matching[:, KEEPS[:, 0]])
    crib = tables.crib[role, sets_of(thrown)]
    totals: Array = hand / starters + (crib if dealer else -crib) + tables.pegging[role, keeps]
    return totals


def usual_splits(tables: Tables, sixes: Array, *, dealer: bool) -> tuple[Array, Array]:
    """Return what a sensible player keeps and lays away from each hand of six."""
    best = usual_totals(tables, sixes, dealer=dealer).argmax(axis=1)
    return np.take_along_axis(sixes, KEEPS[best], axis=1), np.take_along_axis(sixes, THROWS[best], axis=1)
