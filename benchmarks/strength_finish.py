"""The trials of strength.py near the finish: whether chances come true, and the duel with the release."""

from random import Random

import cribnote
from benchmarks.strength_release import ReleasePlayer
from benchmarks.strength_runs import SEED
from cribnote.analysis import discards
from cribnote.engine.best import BestPlayer
from cribnote.engine.discarding import in_order, rank_discards
from cribnote.engine.matches import game_points
from cribnote.engine.pegging import rank_cards
from cribnote.engine.sight import sight_in
from cribnote.engine.simulation import play_game
from cribnote.engine.tables import packaged
from cribnote.rules.cards import DECK

NAMES = ("Ann", "Bob")
# The range of each seat's score as a game starts. The seats are the roles, either way round.
STARTS = {
    "112-114 to 120-120": ((112, 120), (114, 120)),
    "the skunk line, 82-90 against 112-120": ((82, 90), (112, 120)),
    "100-100": ((100, 100), (100, 100)),
    "0-0": ((0, 0), (0, 0)),
}
SIX, SCORE = "AC 4D 7H 8S 8C KD", (115, 118)


class Noting(BestPlayer):
    """Follows `hint`, and notes the chances stated for each seat's first discard and first card."""

    def __init__(self):
        super().__init__()
        self.stated = {}

    def choose(self, seen):
        game, seat = seen.live, seen.live.turn
        if (seen.phase, seat) not in self.stated:
            standing = self.standing(game, seat)
            if seen.phase == "discard":
                six = in_order(game.deal.hands[seat])
                options = rank_discards(packaged(), six, seat == game.deal.dealer, standing)
            else:
                options = rank_cards(packaged(), sight_in(game, seat, standing))
            self.stated[seen.phase, seat] = options[0].outlook.chances
        return super().choose(seen)


def _begun(start, number):
    chance = Random(f"finish {SEED} {start} {number}")
    score = [chance.randint(*span) for span in STARTS[start]]
    return cribnote.State(NAMES, "Bob", score=tuple(score[:: 1 if number % 2 else -1]))


def _played(start, number, players):
    return game_points(play_game(_begun(start, number), players, Random(f"pack {SEED} {start} {number}")))


def stated_and_true(start, number):
    """Play a game. Return, by phase and seat, the stated chances of a win and of any skunk, and what came."""
    player = Noting()
    made = _played(start, number, [player, player])
    return {
        (phase, seat): {
            "win": (chances.win, (made > 0) != seat),
            "skunk": (chances.skunk + chances.skunked, abs(made) > 1),
        }
        for (phase, seat), chances in player.stated.items()
    }


def against_release(start, number):
    """Play the same cards from both seats. Return this checkout's mean game points, and its share of wins."""
    players = [BestPlayer(), ReleasePlayer()]
    made = [sign * _played(start, number, players[::sign]) for sign in (1, -1)]
    return sum(made) / 2, sum(each > 0 for each in made) / 2


def doubtful_keep(number):
    """Deal a pone six cards and a late score that leave the game in doubt. Add the best keep."""
    chance = Random(f"keep {SEED} {number}")
    while True:
        six, score = " ".join(chance.sample(DECK, 6)), (chance.randint(112, 119), chance.randint(114, 119))
        best = discards(six, dealer=False, score=score)[0]
        if 0.15 < best.win < 0.85:
            return six, score, best


def keeps_won(six, score, throws, number):
    """Deal the dealer's cards and a starter against these six. Say for each throw whether the pone wins."""
    chance, player = Random(f"six {SEED} {number}"), BestPlayer()
    *theirs, starter = chance.sample([each for each in DECK if each not in six.split()], 7)
    dealt = cribnote.State(NAMES, "Bob", score=score).deal({"Ann": six, "Bob": theirs})
    won = []
    for throw in throws:
        state = dealt.discard("Ann", throw)
        state = state.discard("Bob", player.choose(state.seen_by("Bob"))).cut(starter)
        won.append(play_game(state, [player, player], Random(number)).winner == "Ann")
    return won
