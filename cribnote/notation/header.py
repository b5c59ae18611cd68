"""Gather the tags of one game, over the defaults of its file."""

from collections.abc import Iterable

from cribnote.notation import tags
from cribnote.notation.grammar import Node
from cribnote.notation.line import Line, Unreadable
from cribnote.notation.names import Seats, name_key
from cribnote.notation.statements import Statements
from cribnote.record.deal import Comments, Part
from cribnote.record.findings import Code, Finding
from cribnote.record.game import FORMAT, Game
from cribnote.record.source import Place

_LOST = {
    "players": Part.RULES,
    "variant": Part.TARGET,  # it may have been lowball, so the finish cannot be judged
    "target": Part.TARGET,
    "score": Part.START,
    "cut_for_deal": Part.DEALER,
}


class Header:
    def __init__(self, game: Game) -> None:
        self.game = game
        self.seats = Seats(game.players)
        self.hopeless = False  # without its players or its format, no more of the game can be read
        self.variant_place = game.place
        self._seen: set[str] = set()
        self._defaults = len(game.free_tags)  # how many of the free tags are the file's
        # Tags that name players wait for the `Players:` line, which may come after them.
        self._waiting: list[tuple[str, Node, Line, Comments | None]] | None = []

    def tag(self, kind: str, node: Node, line: Line, comments: Comments | None) -> None:
        game = self.game
        if kind in self._seen and kind != "cut_for_deal":
            what = "Winner: or Result:" if kind == "winner" else f"{kind.capitalize()}:"
            raise Unreadable(
                Code.MISPLACED_LINE, line.place(), f"this game has a {what} line already", "remove one"
            )
        if kind in tags.SETTINGS:
            tags.read_setting(game, kind, node, line)
            self._displace([game.tag_comments.pop(kind, None)])
            if comments:
                game.tag_comments[kind] = comments
            if kind == "players":
                self.seats = Seats(game.players)
            elif kind == "variant":
                self.variant_place = line.place()
        elif self._waiting is None:
            self._name_players(kind, node, line, comments)
        else:
            self._waiting.append((kind, node, line, comments))
        self._seen.add(kind)

    def free_tag(self, node: Node, line: Line, comments: Comments | None) -> None:
        tag = tags.read_free_tag(node, line)
        tag.comments = comments
        self.game.free_tags.append(tag)

    def lose(self, kind: str, line: Line) -> None:
        """Note what an unreadable tag leaves unknown."""
        if kind in self._seen and kind != "cut_for_deal":
            return
        game = self.game
        if kind in _LOST:
            game.lost.add(_LOST[kind])
        if kind == "variant" and any(hint in line.text.lower() for hint in ("5", "fi", "card")):
            game.lost.add(Part.RULES)  # it may have been five-card, so the hands cannot be judged
        if (game.format or FORMAT) > FORMAT:
            game.lost.add(Part.RULES)
            game.findings.clear()  # a later format may allow what this one does not
            self._waiting = []
            self.hopeless = True
        elif kind == "players":
            self._waiting = []
            self.hopeless = True

    def close(self) -> None:
        """Finish the tags, now that the players are known."""
        waiting, self._waiting = self._waiting, None
        for kind, node, line, comments in waiting or ():
            self._name_players(kind, node, line, comments)

    def check(self) -> None:
        """Judge the tags together, defaults included."""
        game = self.game
        if self.hopeless:
            return
        defaults, own = game.free_tags[: self._defaults], game.free_tags[self._defaults :]
        overridden = {name_key(tag.key) for tag in own} if defaults else set()
        if overridden:
            game.free_tags = [tag for tag in defaults if name_key(tag.key) not in overridden] + own
            self._displace(tag.comments for tag in defaults if name_key(tag.key) in overridden)
        game.findings += filter(None, map(tags.odd_tag, game.free_tags))
        if game.variants and (fault := tags.variant_fault(game.variants, len(game.players))):
            self._fail(self.variant_place, fault)
            game.lost.add(Part.RULES if "five-card" in game.variants else Part.TARGET)

    def _name_players(self, kind: str, node: Node, line: Line, comments: Comments | None) -> None:
        game = self.game
        try:
            if kind == "winner":
                game.winner = tags.read_winner(node, line, self.seats)
                game.winner.comments = comments
            elif kind == "score":
                reading = Statements(line, self.seats)
                game.start = reading.score(node)
                game.start.comments = comments
                if reading.faults:
                    game.findings += reading.faults
                    game.lost.add(Part.START)
            else:
                game.cuts.append(tags.read_cut(node, line, self.seats))
                game.cuts[-1].comments = comments
        except Unreadable as error:
            game.findings.append(error.finding)
            if kind in _LOST:
                game.lost.add(_LOST[kind])

    def _fail(self, place: Place, message: str) -> None:
        self.game.findings.append(Finding(Code.BAD_TAG, place, message))

    def _displace(self, displaced: Iterable[Comments | None]) -> None:
        """Keep the comments of default tags that the game overrides."""
        texts = [text for comments in displaced if comments for text in comments.texts]
        if texts:
            own = self.game.comments or Comments()
            self.game.comments = own._replace(above=(*own.above, *texts))
