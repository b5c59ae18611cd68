"""What each choice was worth, simulated games, and the sums behind statistics.

`discards` and `review` are loaded on first use, so that importing this package does not import numpy.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from cribnote.analysis.discarding import discards
    from cribnote.analysis.reviewing import review

__all__ = ["discards", "review"]

_HOMES = {"discards": "discarding", "review": "reviewing"}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)
