"""Many lines of play, advanced together a card at a time. "My" is the player whose choice is being valued.

A pile is one integer, with four bits for each rank and the last card lowest.
"""

from dataclasses import dataclass
from typing import Final, NamedTuple

import numpy as np

from cribnote.analysis.ranksets import HELD, PIPS, RANKS_OF, WITHOUT, Array
from cribnote.rules.play import GO, MAX_COUNT

Needs = tuple[int, int]  # how many points the player and the opponent are short of the target

_NEVER: Final = 99  # pips that fit no count
_LONGEST_RUN: Final = 7
SEEN_BITS: Final = (
    6  # of a history for each card: its rank, who is to play next, and whether the count goes on
)


def _distinct_ranks() -> Array:
    repeated = np.diff(RANKS_OF, axis=1, prepend=0) == 0
    return np.ascontiguousarray(-np.sort(-np.where(repeated, 0, RANKS_OF), axis=1).T)


# [slot, set]: each rank of a hand once, from the highest, and then 0.
CHOICES: Final = _distinct_ranks()
_CHOICE_PIPS: Final = np.where(CHOICES > 0, PIPS[CHOICES], _NEVER)
_HAS_TWIN: Final = np.take_along_axis(HELD.T, CHOICES, axis=0) > 1
LOWEST: Final = _CHOICE_PIPS.min(axis=0)

_FOR_COUNT: Final = np.isin(np.arange(MAX_COUNT + _NEVER + 1), (15, MAX_COUNT)) * 2
# [one bit for each rank]: how many they are, if they are in a row.
_IN_A_ROW: Final = np.zeros(1 << 16, dtype=np.int8)
for _length in range(3, _LONGEST_RUN + 1):
    _IN_A_ROW[((1 << _length) - 1) << np.arange(1, 15 - _length)] = _length


def _pairs_and_runs(piles: Array, longest: int) -> Array:
    last = piles & 15
    points, seen, alike = np.zeros_like(piles), 1 << last, last > 0
    for length in range(2, longest + 1):
        rank = piles >> 4 * (length - 1) & 15
        seen |= 1 << rank
        alike &= rank == last
        points[alike] = length * (length - 1)
        points[_IN_A_ROW[seen] == length] = length
    return points


_LAST_FOUR: Final = _pairs_and_runs(np.arange(1 << 16), 4)
# A run of five or more has its last four cards of different ranks, and close together.
_last_four = np.sort(np.arange(1 << 16)[:, None] >> np.arange(0, 16, 4) & 15)
_MAY_RUN_ON: Final = (np.diff(_last_four, prepend=0) > 0).all(axis=1) & (_last_four[:, 3] <= 8)


def pegs(piles: Array, counts: Array) -> Array:
    """Return what each pile's last card pegs, but for the go."""
    ends = piles & 0xFFFF
    points: Array = _LAST_FOUR[ends]
    long = np.flatnonzero(_MAY_RUN_ON[ends] & (piles > 0xFFFF))
    if len(long):
        points[long] = _pairs_and_runs(piles[long], _LONGEST_RUN)
    points += _FOR_COUNT[counts]
    return points


@dataclass(frozen=True, eq=False)
class Policy:
    """A fixed way to play: the points now, less the likely reply."""

    safety: Array  # [count, last three ranks]: what it is worth to leave that pile
    twin: float  # for a card whose pair can be answered with a third


def _careful() -> Policy:
    holds = 0.2  # about the chance that three cards include a given rank, of which none has been seen
    ends, ranks, counts = np.arange(1 << 12), np.arange(1, 14), np.arange(MAX_COUNT + 1)
    on_pile = sum((ends[:, None] >> shift & 15) == ranks for shift in (0, 4, 8))
    chance = holds * (1 - on_pile / 4)
    after = counts[:, None] + PIPS[ranks]
    fits = after <= MAX_COUNT
    reply = np.einsum("cr,er->ce", fits * 1.0, chance * _LAST_FOUR.reshape(-1, 16)[:, 1:14])
    reply += np.einsum("cr,er->ce", _FOR_COUNT[after] * 1.0, chance)
    go = (1 - fits.mean(axis=1)) ** 2 * (counts < MAX_COUNT)
    # Other things being equal it sheds the higher card, since the low ones win the go.
    return Policy(np.round(go[:, None] - reply + 0.02 * PIPS[ends & 15], 6), twin=0.6)


CAREFUL: Final = _careful()


class Lines(NamedTuple):
    """One entry for each line. Whoever has the turn has a card that fits, until the cards run out."""

    mine: Array  # the set of ranks still held
    theirs: Array
    pile: Array
    total: Array  # the count
    my_turn: Array
    my_points: Array
    their_points: Array
    out: Array  # 1 if I reached the target first, -1 if the opponent did
    source: Array  # the line of the first ply that this one grew from
    history: Array  # all that I have seen since then, as one number


def start(mine: Array | int, theirs: Array, *, my_turn: bool, pile: int = 0, count: int = 0) -> Lines:
    zeros = np.zeros(len(theirs), dtype=np.int64)
    turn, source = np.full(len(theirs), my_turn), np.arange(len(theirs))
    return Lines(zeros + mine, theirs, zeros + pile, zeros + count, turn, zeros, zeros, zeros, source, zeros)


def fitting(hands: Array, counts: Array) -> Array:
    """Return, by slot and line, whether the hand has a rank there that fits the count."""
    fits: Array = _CHOICE_PIPS[:, hands] + counts <= MAX_COUNT
    return fits


def chosen_by(policy: Policy, hands: Array, piles: Array, counts: Array) -> Array:
    """Return the rank that the policy lays from each hand."""
    chosen: Array = CHOICES[0][hands]
    free = np.flatnonzero(CHOICES[1][hands])
    hands, piles, counts = hands[free], piles[free] << 4, counts[free]
    best, choice = np.full(len(free), -np.inf), chosen[free]
    for ranks, pips, twins in zip(CHOICES, _CHOICE_PIPS, _HAS_TWIN, strict=True):
        rank, added = ranks[hands], pips[hands]
        if not rank.any():
            break
        pile, count = piles | rank, counts + added
        worth = policy.safety.take(np.minimum(count, MAX_COUNT) << 12 | pile & 0xFFF) + pegs(pile, count)
        worth += policy.twin * (twins[hands] & (count + 2 * added <= MAX_COUNT))
        better = (worth > best) & (count <= MAX_COUNT)
        best, choice = np.where(better, worth, best), np.where(better, rank, choice)
    chosen[free] = choice
    return chosen


def lay(lines: Lines, ranks: Array, needs: Needs | None) -> Lines:
    """Lay one card in each line, peg it with its go, and pass the turn."""
    me = lines.my_turn
    hand, other = np.where(me, lines.mine, lines.theirs), np.where(me, lines.theirs, lines.mine)
    hand = WITHOUT.take(hand * 14 + ranks)
    pile, count = lines.pile << 4 | ranks, lines.total + PIPS[ranks]
    room = MAX_COUNT - count
    answered = LOWEST[other] <= room
    goes_on = answered | (LOWEST[hand] <= room)
    points = pegs(pile, count) + GO * (~goes_on & (room > 0))
    my_turn = me ^ (answered | (~goes_on & (other > 0)))
    pegged = points * me
    my_points, their_points, out = lines.my_points + pegged, lines.their_points + (points - pegged), lines.out
    if needs is not None:
        out = np.where(out != 0, out, (my_points >= needs[0]) * 1 - (their_points >= needs[1]))
    history = lines.history << SEEN_BITS | ranks << 2 | my_turn * 2 | goes_on
    return Lines(
        *(np.where(me, hand, other), np.where(me, other, hand), pile * goes_on, count * goes_on, my_turn),
        *(my_points, their_points, out, lines.source, history),
    )


def play_out(lines: Lines, cards: int, needs: Needs | None) -> Lines:
    """Play the remaining cards with the careful policy on both sides."""
    for _ in range(cards):
        hands = np.where(lines.my_turn, lines.mine, lines.theirs)
        lines = lay(lines, chosen_by(CAREFUL, hands, lines.pile, lines.total), needs)
    return lines
