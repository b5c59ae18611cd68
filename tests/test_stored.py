"""A record stored with a release opens, whole, in every later one. Add files here; never change one."""

from pathlib import Path

import pytest

import cribnote

STORED = Path(__file__).resolve().parent / "stored"


@pytest.mark.parametrize("name", ["format-1.crib", "format-1.jsonl"])
def test_format_1_opens_whole(name):
    games = list(cribnote.load(STORED / name))
    verdicts = [(each.ok, each.score, each.winner, each.game_points) for each in map(cribnote.verify, games)]
    assert verdicts == [(True, [61, 44], "Ann", 2), (True, [30, 40], "Bob & Di", 1)]
    assert "\n".join(map(cribnote.dumps, games)) == (STORED / "format-1.crib").read_text(encoding="utf-8")
