"""What `fmt` would change, as a unified diff."""

from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from itertools import pairwise
from typing import Any, Final

_CONTEXT: Final = 3


class _ByGame(SequenceMatcher[str]):
    """Matches lines only within a game, so that time grows in step with the file."""

    def __init__(self, old: Sequence[str], new: Sequence[str], ends: Sequence[tuple[int, int]]) -> None:
        super().__init__()
        self._codes: list[Any] = []
        for (old_start, new_start), (old_end, new_end) in pairwise(
            [(0, 0), *ends[:-1], (len(old), len(new))]
        ):
            matcher = SequenceMatcher(None, old[old_start:old_end], new[new_start:new_end])
            for tag, i, j, k, m in matcher.get_opcodes():
                i, k = i + old_start, k + new_start
                if tag == "equal" and self._codes and self._codes[-1][0] == tag:
                    _, i, _, k, _ = self._codes.pop()
                self._codes.append((tag, i, j + old_start, k, m + new_start))

    def get_opcodes(self) -> list[Any]:
        return self._codes


def unified(file: str, old: str, games: Sequence[tuple[str, int]]) -> Iterator[str]:
    """Yield the lines of the diff. Each game is its new text, and the line on which it ends in the old."""
    before, after, ends = _lines(old), [], []
    for text, last_line in games:
        after += _lines(text)
        ends.append((last_line, len(after)))
    for index, hunk in enumerate(_ByGame(before, after, ends).get_grouped_opcodes(_CONTEXT)):
        if not index:
            yield from (f"--- {file}", f"+++ {file}")
        (_, i, _, k, _), (_, _, j, _, m) = hunk[0], hunk[-1]
        yield f"@@ -{i + 1},{j - i} +{k + 1},{m - k} @@"
        for tag, i, j, k, m in hunk:
            yield from _marked(" " if tag == "equal" else "-", before[i:j])
            yield from _marked("+", () if tag == "equal" else after[k:m])


def _lines(text: str) -> list[str]:
    *whole, rest = text.split("\n")
    return [f"{line}\n" for line in whole] + [rest] * bool(rest)


def _marked(mark: str, lines: Sequence[str]) -> Iterator[str]:
    for line in lines:
        yield mark + line.removesuffix("\n")
        if not line.endswith("\n"):
            yield "\\ No newline at end of file"
