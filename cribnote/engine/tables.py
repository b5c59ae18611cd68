"""What is too slow to work out on the spot. `python -m cribnote.engine.build_tables` rebuilds it."""

from collections.abc import Sequence
from dataclasses import dataclass, fields
from functools import cache
from pathlib import Path
from typing import Any, Final

import numpy as np

from cribnote.engine.equity import Needs
from cribnote.engine.ranksets import Array

PATH: Final = Path(__file__).with_name("tables.npz")
CLOSE: Final = 12  # with both players this near the target, the pegging often decides the game
TRAITS: Final = 12
_WHOLE: Final = ("show", "throws")
_MODELS: Final = ("model", "close_model")
_UNIT: Final = 10_000  # fractions are stored as whole ten-thousandths, which compress and compare well
_MODEL_UNIT: Final = 500  # what is learnt is far less exact


def is_close(needs: Needs) -> bool:
    return max(needs) <= CLOSE


@dataclass(frozen=True, eq=False)
class Model:
    """What self-play has learnt of a player, for `card_policy` and `keep_policy`."""

    card_layers: Sequence[Array]
    keep_layers: Sequence[Array]
    embeddings: Array
    leanings: Array
    traits: Array  # [role, set of four, trait]

    @property
    def parts(self) -> list[Array]:
        return [*self.card_layers, *self.keep_layers, self.embeddings, self.leanings, self.traits]

    @classmethod
    def of(cls, parts: Sequence[Array]) -> "Model":
        *layers, embeddings, leanings, traits = parts
        return cls(layers[: len(layers) // 2], layers[len(layers) // 2 :], embeddings, leanings, traits)


@dataclass(frozen=True, eq=False)
class Tables:
    """A role is 0 for the pone and 1 for the dealer, and a set is one of `ranksets.SETS`."""

    show: Array  # [set of four, starter's rank]: the fifteens, pairs and runs
    habit: Array  # [role, set]: the chance that it is kept (four) or laid away (two), if dealt, for points
    throws: Array  # [role, one of `ranksets.SIXES`]: the set of two that is laid away from it
    crib: Array  # [role, set of two]: the mean crib when that role lays it away
    pegging: Array  # [role, set of four]: the mean net pegging
    pegs: Array  # [role, set of four]: the mean that the player pegs
    par: Array  # [role]: the mean total of the best discard
    points: Array  # [role]: the mean points of a deal, heels included
    # [result, dealer's need, pone's need], as a deal starts: the dealer's chances of at least a win, a skunk
    # and a double skunk, and then the pone's. A need of 0 is a game that is over.
    results: Array
    model: Model
    close_model: Model  # a larger one, which knows only the scores where both are `CLOSE`

    def model_at(self, needs: Needs | None) -> Model:
        return self.close_model if needs and is_close(needs) else self.model

    def save(self, path: Path) -> None:
        stored: dict[str, Any] = {
            name: np.rint(getattr(self, name) * _UNIT).astype(np.int32) for name in _FRACTIONS
        }
        stored |= {name: getattr(self, name).astype(np.int8) for name in _WHOLE}
        stored["results"] = np.diff(stored["results"], prepend=0).astype(np.int16)  # steps compress better
        for name in _MODELS:
            for number, part in enumerate(getattr(self, name).parts):
                stored[f"{name}.{number}"] = np.rint(part * _MODEL_UNIT).astype(np.int16)
        with path.open("wb") as file:
            np.savez_compressed(file, **stored)


_FRACTIONS: Final = [field.name for field in fields(Tables) if field.name not in (*_WHOLE, *_MODELS)]


def read_tables(path: Path) -> Tables:
    with np.load(path, allow_pickle=False) as file:
        stored = dict(file)
    stored["results"] = stored["results"].cumsum(axis=-1)
    read: dict[str, Any] = {name: stored[name] / _UNIT for name in _FRACTIONS}
    read |= {name: stored[name].astype(np.intp) for name in _WHOLE}
    for name in _MODELS:
        parts = [part for key, part in stored.items() if key.startswith(f"{name}.")]
        read[name] = Model.of([part / np.float32(_MODEL_UNIT) for part in parts])
    return Tables(**read)


@cache
def packaged() -> Tables:
    return read_tables(PATH)
