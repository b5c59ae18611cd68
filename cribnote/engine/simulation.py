"""Simulated games between two players, and their records."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from random import Random
from typing import NamedTuple

from cribnote.engine.bots import Bot, Forfeit
from cribnote.engine.players import Player, player_named
from cribnote.notation.writer import spell
from cribnote.record.deal import Comments
from cribnote.record.game import FreeTag
from cribnote.record.source import MAX_NUMBER
from cribnote.rules.show import SHOW_TOTALS
from cribnote.rules.variants import STAKES
from cribnote.state.live import LaidCard, Shown, Turned
from cribnote.state.recording import build_record
from cribnote.state.state import LegalMove, State, state_of


class Slips(NamedTuple):
    """Players who sometimes miss a score, or count one too many."""

    rate: float
    chance: Random

    def claim(self, step: Turned | LaidCard | Shown) -> int | None:
        """Return a wrong claim for a step that was counted rightly, or None to let it stand."""
        due, show = step.points or 0, isinstance(step, Shown)
        if not (due or show) or self.chance.random() >= self.rate:
            return None
        if isinstance(step, Turned):
            return 0
        wrong = [due + slip for slip in (-2, -2, -2, -1, -3, -4, 1, 2)] + [0, 0] * (not show)
        return self.chance.choice([claim for claim in wrong if claim in SHOW_TOTALS])


class Simulated(NamedTuple):
    state: State  # at the end
    text: str  # as .crib, with no last line end
    forfeit: str | None  # the reason


@dataclass(frozen=True)
class Series:
    """Games whose cards depend only on the seed and their number. The seats take turns to deal first."""

    entrants: Sequence[str | Bot]  # a string is one of the engine's players
    seed: int
    miscounts: float = 0.0
    stakes: Sequence[int] = STAKES
    swap: bool = False  # each even game has the cards of the one before, with the seats swapped

    @property
    def names(self) -> list[str]:
        names = [each.title() if isinstance(each, str) else each.name for each in self.entrants]
        return [f"{names[0]} 1", f"{names[1]} 2"] if names[0] == names[1] else names

    def play(self, number: int) -> Simulated:
        cards = (number + 1) // 2 if self.swap else number
        order = -1 if self.swap and number % 2 == 0 else 1
        pack, slips, choices = (Random(f"{use} {self.seed} {cards}") for use in ("cards", "slips", "choices"))
        players = [player_named(each, choices) if isinstance(each, str) else each for each in self.entrants]
        names, forfeit = self.names[::order], None
        state = start = State(names, names[(cards + 1) % 2], stakes=self.stakes)
        try:
            for each in _states(start, players[::order], pack, Slips(self.miscounts, slips)):
                state = each
        except Forfeit as fault:
            state = state_of(
                replace(state.live, over=True, winner=1 - names.index(fault.player), forfeit=True)
            )
            forfeit = str(fault)
        return Simulated(state, self._text(state, number, forfeit), forfeit)

    def _text(self, state: State, number: int, forfeit: str | None) -> str:
        game = build_record(state.live)
        game.number = number if number <= MAX_NUMBER else None
        game.free_tags.append(FreeTag(game.place, "Source", f"simulated, seed {self.seed}"))
        if game.winner and forfeit:
            game.winner.comments = Comments(beside=forfeit)
        return spell(game).rstrip("\n")


def simulate(kinds: Sequence[str], seed: int, number: int, miscounts: float = 0.0) -> str:
    """Return the text of one game of a series between two of the engine's players."""
    return Series(kinds, seed, miscounts).play(number).text


def play_game(start: State, players: Sequence[Player], pack: Random) -> State:
    """Play a game out from any state, and return its end."""
    return [start, *_states(start, players, pack, None)][-1]


def _states(state: State, players: Sequence[Player], pack: Random, slips: Slips | None) -> Iterator[State]:
    while (phase := state.phase) != "over":
        if phase == "deal":
            state = state.deal(pack)
        elif phase == "discard":
            state = _discard(state, players)
        elif phase == "play":
            card = _choice(state, players[state.players.index(str(state.turn))])
            state = _counted(state, partial(state.play, str(card)), slips)
        else:
            state = _counted(state, state.cut if phase == "cut" else state.show, slips)
        yield state


def _discard(state: State, players: Sequence[Player]) -> State:
    """Ask in seat order, which a seed's games depend on, although the turn is the pone's."""
    seat = min(state.live.deal.to_discard)
    name = state.players[seat]
    # To the dealer, any discard of the pone's looks the same.
    asked = state if state.turn == name else state.discard(str(state.turn), state.legal()[0])
    return state.discard(name, _choice(asked, players[seat]))


def _choice(state: State, player: Player) -> LegalMove:
    """Ask the player on turn. Hiding cards is most of a game's cost, so they are shown this deal alone."""
    if state.phase == "play" and not isinstance(player, Bot) and len(legal := state.legal()) == 1:
        return legal[0]
    return player.choose(state_of(replace(state.live, past=())).seen_by(str(state.turn)))


def _counted(state: State, move: Callable[..., State], slips: Slips | None) -> State:
    right = move()
    if not (slips and slips.rate):
        return right
    step = (*right.live.past, right.live.deal)[len(state.live.past)].steps[-1]
    assert isinstance(step, Turned | LaidCard | Shown)
    claim = slips.claim(step)
    return right if claim is None else move(claimed=claim)
