"""The .crib format: cut a file into its games, and read each over the file's default tags."""

from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache

from cribnote.notation.grammar import terminal
from cribnote.notation.line import tidy
from cribnote.notation.reader import GameReader
from cribnote.record.findings import Code, Finding
from cribnote.record.game import Game
from cribnote.record.source import Passage, Place
from cribnote.record.splitting import lines_of, passages, refused, too_large


def split(text: Iterator[str], file: str) -> Iterator[Passage]:
    found = passages(lines_of(text), file, _GameLines(), preamble=True)
    held = next(found)
    defaults: tuple[str, ...] = ()
    for count, passage in enumerate(found):
        if not held.overflow:
            _hand_over_comments(held, passage)
        if count == 0 and not held.overflow and not _read_defaults(tuple(held.lines)).stands_alone:
            defaults, passage.index = tuple(held.lines), 1
        else:
            passage.index = held.index + 1
            yield held
        held, passage.defaults = passage, defaults
    yield held


def read(passage: Passage) -> Game:
    if passage.overflow:
        return too_large(passage)
    reader = _read(passage)
    if reader.late_players:
        # The line is still out of place, but its names need not be strangers all the way down.
        reader = _read(passage, reader.late_players)
    game = reader.game
    if not reader.has_game:
        return refused(passage, _no_game(game))
    game.passage = passage
    return game


class _GameLines:
    """Tells the lines that start a game."""

    def __init__(self) -> None:
        self._seen_one = False

    def __call__(self, line: str) -> bool:
        first = line[:1]
        if not first or (first not in "gG" and "!" <= first <= "~"):
            return False
        text = tidy(line)[0]
        if terminal("_GAME").match(text):
            self._seen_one = True
            return True
        # `Game 2 the decider` lacks its colon, but the game that it meant to start is kept apart.
        return self._seen_one and text[:5].lower() == "game " and text[5:6].isdigit() and ":" not in text


def _hand_over_comments(before: Passage, after: Passage) -> None:
    """Comments above a `Game` line are that game's."""
    lines, keep = before.lines, len(before.lines)
    while keep and tidy(lines[keep - 1])[0][:1] in ("", "#"):
        keep -= 1
    after.lines[:0] = lines[keep:]
    after.first -= len(lines) - keep
    del lines[keep:]


@lru_cache(maxsize=1)
def _read_defaults(lines: tuple[str, ...]) -> GameReader:
    reader = GameReader(Game(Place(1)), top_of_file=True)
    reader.read(list(lines), 1)
    return reader


def _read(passage: Passage, players: tuple[str, ...] | None = None) -> GameReader:
    game = Game(Place(passage.first), named=players)
    defaults = _read_defaults(tuple(passage.defaults)) if passage.defaults else None
    if defaults:
        game = _inherit(defaults.game, game, with_comments=passage.index == 1)
    game.file, game.index = passage.file, passage.index
    reader = GameReader(game, top_of_file=passage.first == 1)
    if defaults:
        reader.header.variant_place = defaults.header.variant_place
        if defaults.header.hopeless:
            reader.has_game = True
            return reader
        if passage.index == 1:
            reader.above = list(defaults.game.closing)
    reader.read(passage.lines, passage.first)
    reader.header.check()
    return reader


def _inherit(defaults: Game, game: Game, *, with_comments: bool) -> Game:
    """Copy the default tags into a game. Their comments go to the file's first game alone."""
    return replace(
        defaults,
        place=game.place,
        named=game.named or defaults.named,
        comments=defaults.comments if with_comments else None,
        tag_comments=dict(defaults.tag_comments) if with_comments else {},
        free_tags=[tag if with_comments else replace(tag, comments=None) for tag in defaults.free_tags],
        cuts=[],
        deals=[],
        findings=list(defaults.findings),
        lost=set(defaults.lost),
    )


def _no_game(game: Game) -> Finding:
    empty = not (game.closing or game.comments or game.free_tags or game.findings)
    message = "this file is empty" if empty else "this file holds no game of cribbage"
    return Finding(Code.NO_GAME, Place(1), message, "a record starts like this: Players: Ann, Bob")
