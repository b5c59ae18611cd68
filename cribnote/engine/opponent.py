"""What the opponent may hold, as far as a player can tell."""

from collections.abc import Iterable
from functools import lru_cache
from typing import Final, NamedTuple

import numpy as np

from cribnote.engine.branches import LOWEST, SMALL, Branches, start
from cribnote.engine.card_policy import Boards, CardModel, card_model, grouped, turns, views
from cribnote.engine.equity import Needs, Standing
from cribnote.engine.keep_policy import habit_at
from cribnote.engine.ranksets import HELD, KEPT, OF_SIZE, WITH, Array, set_of, unseen_ranks, ways
from cribnote.engine.sight import Sight
from cribnote.engine.tables import Tables
from cribnote.rules.cards import JACK, SUITS, Card
from cribnote.rules.show import show_points

MOST_WITH_SUITS: Final = 35  # no hand's points by rank and `suit_points` add up to more
_RARE: Final = 1 / 600
_FLUSHES: Final = 0.15  # about the share of flushes among the hands kept with no pair


class Candidates(NamedTuple):
    """Each hand that the opponent may have."""

    held: Array  # sets of ranks
    kept: Array  # the same, with the cards already played
    chances: Array


@lru_cache(maxsize=4)
def candidates(tables: Tables, sight: Sight) -> Candidates:
    """Weigh each hand by the ways to draw it, how often it is kept at this score, and the cards laid."""
    held = OF_SIZE[KEPT - len(sight.shown)]
    weights = ways(held, unseen_ranks(sight.seen)) * (LOWEST[held] > sight.lacks)
    kept = held = held[weights > 0]
    for card in sight.shown:
        kept = WITH[kept, card.rank]
    weights = weights[weights > 0] * their_habit(tables, sight)[kept] * _as_played(tables, sight, kept)
    return Candidates(held, kept, weights / weights.sum())


def thinned(theirs: Candidates) -> Candidates:
    """Let a few of the rarest hands, drawn evenly, stand for them all."""
    rare = theirs.chances < _RARE
    if len(rare) * _RARE < 2:
        return theirs
    chances = theirs.chances.copy()
    chances[rare] = np.diff(np.floor(chances[rare].cumsum() / _RARE + 0.5), prepend=0) * _RARE
    return Candidates(*(each[chances > 0] for each in (theirs.held, theirs.kept, chances / chances.sum())))


def their_habit(tables: Tables, sight: Sight) -> Array:
    needs = sight.needs_at_discard
    return habit_at(tables, needs and (needs[1], needs[0]), dealer=not sight.dealer)


def shows_with(tables: Tables, kept: Array | int, starter: int) -> Array:
    """Return what keeps show by their ranks with a starter's rank, or the median if that is 0."""
    shows: Array = tables.show[kept, starter] if starter else np.median(tables.show[:, 1:], axis=1)[kept]
    return shows


def board_against(tables: Tables, sight: Sight, kept: Array, needs: Needs | None) -> Boards:
    """Return the board against each of these hands, whose suits are left out."""
    rank = sight.starter.rank
    mine = show_points(sight.kept, sight.starter) if rank else shows_with(tables, set_of(sight.kept), rank)
    shows = np.array([np.full(len(kept), mine), shows_with(tables, kept, rank)])
    return Boards.of(len(kept), sight.dealer, needs, shows)


def _as_played(tables: Tables, sight: Sight, kept: Array) -> Array:
    needs = sight.needs_at_lead
    model, board = card_model(tables.model_at(needs)), board_against(tables, sight, kept, needs)
    first = start(set_of(sight.kept), kept, my_turn=not sight.dealer)
    laid = [np.full(len(kept), card.rank, dtype=SMALL) for card in sight.laid]
    return chance_of_play(model, first, board, laid, near_finish=bool(needs and Standing(needs).near_finish))


def chance_of_play(
    model: CardModel, branches: Branches, board: Boards, laid: Iterable[Array], *, near_finish: bool
) -> Array:
    """Return each branch's chance that the opponent lays their part of these ranks, in the same turns."""
    likely = np.ones(len(branches.hand))
    for ranks in laid:
        if not branches.my_turn[0]:
            examples, places = grouped(views(branches, board))
            seen = turns(branches.take(examples), board)
            chances = seen.as_a_person(seen.scores(model), near_finish=near_finish)
            of_rank = (chances[:, places] * (seen.ranks[:, places] == ranks)).sum(axis=0)
            likely *= of_rank / HELD[branches.hand, ranks]  # from a pair, it might have been the other
        branches = board.lay(branches, ranks)
    return likely


def starter_chances(sight: Sight, theirs: Candidates) -> Array:
    """Return the chance of each rank of starter, by [candidate, rank]. One that is known has it all."""
    if sight.starter.rank:
        return np.broadcast_to(np.arange(14.0) == sight.starter.rank, (len(theirs.held), 14))
    left = unseen_ranks(sight.seen) - HELD[theirs.held]
    left[:, : sight.starter.pips] = 0  # of a ten-card that much is known
    chances: Array = left / np.maximum(left.sum(axis=1, keepdims=True), 1)
    return chances


def suit_points(sight: Sight, theirs: Candidates) -> list[tuple[int, Array]]:
    """Return what a flush and nobs may add to the opponent's hand, with its chance for each candidate."""
    starter, jacks = sight.starter, int(unseen_ranks(sight.seen)[JACK])

    def is_nobs(card: Card) -> bool:
        return card.rank == JACK and bool(card.suit) and card.suit == starter.suit

    if starter.rank == JACK or any(map(is_nobs, sight.seen)):
        nobs = np.full(len(theirs.held), float(any(map(is_nobs, sight.shown))))
    elif starter.suit and all(card.suit for card in sight.seen if card.rank == JACK):
        nobs = HELD[theirs.held, JACK] / jacks
    else:
        nobs = HELD[theirs.kept, JACK] / len(SUITS)
    suits = {card.suit for card in sight.shown}
    if len(suits) > 1 or "" in suits:
        return [(0, 1 - nobs), (1, nobs)]
    # Each further card of the same suit is evidence of a flush, and the fourth is proof.
    by_luck = (1, 1, 0.24, 0.05, 0)[len(sight.shown)]
    flush = (HELD[theirs.kept].max(axis=1) == 1) * _FLUSHES / (_FLUSHES + (1 - _FLUSHES) * by_luck)
    worth = KEPT + (starter.suit in suits)
    return [
        *((0, (1 - flush) * (1 - nobs)), (1, (1 - flush) * nobs)),
        *((worth, flush * (1 - nobs)), (worth + 1, flush * nobs)),
    ]
