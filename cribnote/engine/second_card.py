"""The dealer's second card in a close finish, worked out for many deals at once. "My" side is the pone.

I have shown two cards by then, and the dealer's best card turns on just what my other two are likely to be.
The model reads that poorly, and my keep would be valued by its blunders. So here the dealer does as `hint`
does: it weighs the hands that I may hold, and plays each of its cards out against them.
"""

from typing import Final

import numpy as np

from cribnote.engine.branches import CHOICES, SMALL, Branches, fitting, start
from cribnote.engine.card_policy import Boards, card_model, grouped, must_choose, play_out, views
from cribnote.engine.equity import Standing
from cribnote.engine.keep_policy import habit_at
from cribnote.engine.network import dealt_out
from cribnote.engine.opponent import chance_of_play, shows_with
from cribnote.engine.ranksets import HELD, KEPT, OF_SIZE, RANKS_OF, WITH, Array, unseen_ranks, with_each_two
from cribnote.engine.results import Endings
from cribnote.engine.tables import Tables
from cribnote.rules.cards import JACK
from cribnote.rules.play import HEELS

LAID: Final = 3  # the cards before it
_GRAINS: Final = 16  # a dealer's chances are dealt out to at most this many of my hands
_CRIB: Final = 4  # a middling one, since the dealer has not seen it
_MATTERS: Final = 0.2  # of a win's stake: the least that a card must change to be worth the work
_TWOS: Final = OF_SIZE[2]
_LOWER, _HIGHER = RANKS_OF[_TWOS, :2].T


def second_cards(
    tables: Tables, standing: Standing, branches: Branches, board: Boards, starters: Array, ranks: Array
) -> Array:
    """Return the dealer's rank in each branch. `ranks` are the model's, which stand unless one is better."""
    to_follow = ~branches.my_turn & (branches.pile >> 4 * (LAID - 1) > 0)  # with no go so far
    at = np.flatnonzero(to_follow & must_choose(branches, board))
    # Against the cards that I do hold, most choices change nothing, and those need not be worked out.
    real = _equities(tables, standing, branches.take(at), board)
    at = at[np.nanmax(real, axis=0) - np.nanmin(real, axis=0) > _MATTERS * standing.unit]
    if not len(at):
        return ranks
    turns = branches.take(at)
    examples, places = grouped(views(turns, board) * 14 + starters[turns.source])
    equities = expected_equities(tables, standing, turns.take(examples), board, starters)[:, places]
    choices, ranks = CHOICES[:, turns.hand], ranks.copy()
    slots = np.nanargmin(equities - standing.tie * (choices == ranks[at]), axis=0)
    ranks[at] = CHOICES[slots, turns.hand]
    return ranks


def expected_equities(
    tables: Tables, standing: Standing, turns: Branches, board: Boards, starters: Array
) -> Array:
    """Return what the dealer takes my equity to be after each card, by [slot, turn]."""
    turned = starters[turns.source]
    chances = _my_hands(tables, standing, turns, turned)
    hands, whose, shares = dealt_out(chances, np.full(len(turned), _GRAINS), np.full(len(turned), 0.5))
    kept = with_each_two(turns.my_laid)[whose, hands]
    shows = np.array([tables.show[kept, turned[whose]], board.shows[1, turns.source[whose]]])
    imagined = turns.take(whose)._replace(other=_TWOS[hands].astype(SMALL), source=np.arange(len(whose)))
    equities = _equities(tables, standing, imagined, Boards.of(len(whose), False, standing.needs, shows))
    return np.array([np.bincount(whose, each * shares) for each in equities])


def _my_hands(tables: Tables, standing: Standing, turns: Branches, starters: Array) -> Array:
    """Weigh the two cards that I may hold as `opponent.candidates` does, by [place in `_TWOS`, turn]."""
    heels = (starters == JACK) * SMALL(HEELS)
    examples, places = grouped(turns.pile * (HEELS + 1) + heels)
    # Each pile is replayed once for each of my hands, from the dealer's side.
    at, kept = np.tile(examples, len(_TWOS)), with_each_two(turns.my_laid[examples]).T.ravel()
    laid = [(turns.pile[at] >> 4 * depth & 15).astype(SMALL) for depth in reversed(range(LAID))]
    first = start(WITH[turns.hand[at], laid[1]], kept, my_turn=False)._replace(my_pegged=heels[at])
    board = Boards.of(len(at), True, standing.needs[::-1], shows_with(tables, kept, 0))
    likely = chance_of_play(card_model(tables.model_at(standing.needs)), first, board, laid, near_finish=True)
    likely *= habit_at(tables, standing.needs, dealer=False)[kept]

    seen = HELD[turns.hand] + HELD[turns.their_laid] + HELD[WITH[turns.my_laid, starters]]
    left = (unseen_ranks(()) - seen).T
    ways = left[_LOWER] * np.where((_LOWER == _HIGHER)[:, None], (left[_HIGHER] - 1) / 2, left[_HIGHER])
    weights: Array = likely.reshape(len(_TWOS), -1)[:, places] * ways
    return weights


def _equities(tables: Tables, standing: Standing, turns: Branches, board: Boards) -> Array:
    """Play out each card that fits. Return my equity by [slot, turn], and NaN where there is no card."""
    slots, which = np.nonzero(fitting(turns.hand, turns.total))
    tried = board.lay(turns.take(which), CHOICES[slots, turns.hand[which]])
    likeliest = np.full((2 * KEPT - LAID - 1, len(which)), 0.5)  # of two cards
    ends = play_out(card_model(tables.model_at(standing.needs)), tried, board, likeliest, one_score=True)
    mine, theirs = board.shows.take(ends.source, axis=1)
    endings, equities = Endings(tables, standing, dealer=False), np.full((KEPT, len(turns.hand)), np.nan)
    cells = endings.cells((ends.my_pegged, ends.their_pegged), (mine, theirs + _CRIB))
    equities[slots, which] = endings.equities(endings.flat()).take(cells)
    return equities
