"""The ways the play can go against each hand that the opponent may hold, and my best path through them."""

from typing import Final, NamedTuple

import numpy as np

from cribnote.engine.branches import CHOICES, SEEN_BITS, Branches, fitting
from cribnote.engine.card_policy import Boards, CardModel, forced, has_choice, turns
from cribnote.engine.network import dealt_out
from cribnote.engine.ranksets import KEPT, Array

# How finely the opponent's chance is shared among their cards, by the cards that they hold.
_GRAINS: Final = (1, 1, 4_000, 1_000, 500)
_STRIDES: Final = np.sqrt([2, 3, 5, 7, 11, 13, 17, 19])  # their multiples spread evenly, as lots should


class _Ply(NamedTuple):
    parents: Array  # for each branch after the ply, the branch before it
    choices: Array  # those where I had a choice come first: a number for what I had seen and what I laid


class Tree:
    """I try every card that fits, and the opponent lays each by the model's chances.

    To follow every card of theirs would make 15 times the branches. So a branch's chance is dealt out in
    whole grains, and a rare one follows a single card, drawn by a fixed lot. No chance is lost.
    """

    def __init__(
        self,
        model: CardModel,
        branches: Branches,
        board: Boards,
        chances: Array,
        held: tuple[int, int],
        *,
        plan: bool,
    ) -> None:
        """`held` is how many cards I have left, and how many the opponent has.

        Unless I `plan`, my cards after the first are the model's too.
        """
        self._plies: list[_Ply] = []
        grains, shares = chances * _GRAINS[held[1]], np.ones(len(chances))
        for ply, stride in enumerate(_STRIDES[: sum(held)]):
            free = has_choice(branches)
            if not free.any():
                branches = board.lay(branches, forced(branches))
                continue
            tried = branches.my_turn & (plan or ply == 0)
            mine, theirs, rest = map(np.flatnonzero, (free & tried, free & ~tried, ~free))
            slots, which = np.nonzero(fitting(branches.hand[mine], branches.total[mine]))
            seen = np.unique(branches.history[mine], return_inverse=True)[1]

            source = branches.source[theirs]
            whole = np.maximum(np.ceil(grains[source] * shares[theirs]), 1)
            likely = turns(branches.take(theirs), board).chances(model)
            replies, whose, parts = dealt_out(likely, whole, source * stride % 1)

            parents = np.concatenate([mine[which], theirs[whose], rest])
            self._plies.append(_Ply(parents, seen[which] * KEPT + slots))
            chosen = CHOICES[
                np.concatenate([slots, replies]), branches.hand[parents[: len(slots) + len(whose)]]
            ]
            ranks = np.concatenate([chosen, forced(branches)[rest]])
            shares = shares[parents]
            shares[len(slots) : len(chosen)] *= parts
            branches = board.lay(branches.take(parents), ranks)
        self.ends = branches
        self.shares = shares  # the chance of each end, given its source and my cards
        self.first_ranks = (branches.history >> SEEN_BITS * (sum(held) - 1) + 2).astype(np.intp)
        # Where I have but one card that fits, the first choice in the tree is a later one.
        self._open = int(self.first_ranks.min() < self.first_ranks.max())

    def best_ends(self, values: Array) -> Array:
        """Return the ends that I reach after each first card, by making the sum of `values` the largest.

        One choice serves all the branches that I cannot tell apart.
        """
        steps = []
        for ply in reversed(self._plies[self._open :]):
            taken = np.ones(len(values), dtype=bool)
            if free := len(ply.choices):
                size = (ply.choices.max() // KEPT + 1) * KEPT
                sums = np.bincount(ply.choices, values[:free], minlength=size)
                sums[np.bincount(ply.choices, minlength=size) == 0] = -np.inf
                taken[:free] = (
                    sums.reshape(-1, KEPT).argmax(axis=1)[ply.choices // KEPT] == ply.choices % KEPT
                )
            values = np.bincount(ply.parents, values * taken)
            steps.append((ply.parents, taken))
        reached = np.ones(len(values), dtype=bool)
        for parents, taken in reversed(steps):
            reached = reached[parents] & taken
        return np.flatnonzero(reached)
