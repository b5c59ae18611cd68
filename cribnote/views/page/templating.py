"""The templates, their filters, and the styles and scripts that are written into each page."""

import base64
import hashlib
import json
import re
import zlib
from collections.abc import Iterable, Sequence
from functools import cache
from importlib.resources import files
from itertools import groupby
from typing import Any, Final

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup, escape
from rich.cells import cell_len, set_cell_size

from cribnote.record.source import Place
from cribnote.rules.cards import RANKS, SUIT_SIGNS, Card
from cribnote.rules.speech import possessive
from cribnote.rules.variants import Rules
from cribnote.views.page.board import board_for
from cribnote.views.page.comments import paragraphs
from cribnote.views.page.faces import PIPS
from cribnote.views.steps import Step
from cribnote.views.terminal import printable
from cribnote.views.verdict import some

_STYLES: Final = {
    "game": (
        "base",
        "layout",
        "board",
        "felt",
        "cards",
        "controls",
        "narration",
        "summary",
        "record",
        "review",
        "variations",
        "print",
    ),
    "index": ("base", "index"),
}
# Each module comes after those that it imports.
_SCRIPTS: Final = {
    "game": (
        *("dom", "address", "frames", "tree", "cards", "felt", "pegs", "guard", "narration", "quiz", "tally"),
        *("record", "variations", "charts", "picture", "replay", "options", "links", "controls"),
    )
}

_SUIT: Final = f"[{''.join(SUIT_SIGNS.values())}]"
_CARD: Final = f"[{RANKS}X?]{_SUIT}?"
# A lone rank may be a number or a word, so a card with no suit is known by standing beside another.
# Ranks in brackets spell out a run, and are left as they are.
_CARDS: Final = re.compile(
    rf"\((?:[{RANKS}] ?)+\)|(?P<cards>(?<!\S){_CARD}(?: {_CARD})+(?![\w%&-]|\.\d)|(?<!\w)[{RANKS}]{_SUIT})"
)
_IDLE: Final = re.compile(r"/\*[\s\S]*?\*/|^ *//.*|^import .*|^export ", re.MULTILINE)
_CSS_SPACE: Final = re.compile(r'(?<=[{};,:])\s+(?!")|;?\s+(?=[{}])|\b0(?=\.\d)')
_JS_SPACE: Final = re.compile(
    r'("[^"]*")|(?<=[=,:;?&|<>(){}]) | (?=[=?:&|<>(){}])'
)  # but for one in a string
_BEFORE_BLOCK: Final = re.compile(r"\n(?=<(?:tr|li|details|ol|section|path|rect)\b)")  # no browser shows it
_RED: Final = (SUIT_SIGNS["D"], SUIT_SIGNS["H"])
_LANE_NAME: Final = 9  # characters
_QUOTED: Final = 80  # characters of a fault, and on each side of it


def render(page: str, **context: Any) -> str:
    """Return the page "game" or "index", whose policy lets it use its own style and script, and no more."""
    style, script = _style(page), _script(page)
    policy = [
        "default-src 'none'",
        f"style-src {_digest(style)}",
        *([f"script-src {_digest(script)}"] if script else []),
        "img-src data:",
        "base-uri 'none'",
        "form-action 'none'",
    ]
    template = environment().get_template(f"{page}.html")
    html = template.render(policy="; ".join(policy), style=Markup(style), script=Markup(script), **context)
    return _BEFORE_BLOCK.sub("", re.sub(r"\n\s+", "\n", html))  # a record's own text has no line break


def digests() -> dict[str, list[str]]:
    """Return what a host's own policy must allow, since a page in its frame inherits that policy."""
    return {
        "style-src": [_digest(_style(page)) for page in _STYLES],
        "script-src": [_digest(_script(page)) for page in _SCRIPTS],
    }


def board_svg(rules: Rules, sides: Sequence[str]) -> str:
    """Return the board with its pegs at the start, for pegs.js to move."""
    template = '{% from "board.svg" import at_the_start %}{{ at_the_start(board, sides) }}'
    return environment().from_string(template).render(board=board_for(rules), sides=sides)


def felt_html(players: Sequence[str]) -> str:
    """Return the felt of two or three players, for felt.js to lay their cards on."""
    template = '{% from "felt.html" import felt %}{{ felt(players, players, "sitting-felt") }}'
    return environment().from_string(template).render(players=players)


def drawings_svg() -> str:
    """Return the suits, court cards and wood grain that the cards and the board refer to."""
    return environment().get_template("drawings.svg").render()


def diagram_style() -> Markup:
    return Markup(_CSS_SPACE.sub("", _joined("styles", "css", "board", "diagram")))


def font_size(text: str, largest: int, room: int = 530) -> float:
    """Return a size at which a line of a diagram fits its room, since SVG does not wrap."""
    return min(largest, round(room / (0.6 * cell_len(printable(text)) or 1), 1))


def _style(page: str) -> str:
    return _CSS_SPACE.sub("", _joined("styles", "css", *_STYLES[page]))


@cache
def _script(page: str) -> str:
    """Return the modules as one plain script, which runs before anything is painted."""
    if page not in _SCRIPTS:
        return ""
    # A template literal may nest, which no pattern can follow, so its line is left as it is.
    lines = _joined("scripts", "js", *_SCRIPTS[page]).splitlines()
    script = "\n".join(each if "`" in each else _JS_SPACE.sub(r"\1", each) for each in lines)
    return '"use strict";' + re.sub(r"(?<=[;{,])\n", "", script)


@cache
def _joined(folder: str, suffix: str, *names: str) -> str:
    """Return the files as one, less their indentation, blank lines, comments, imports and exports."""
    here = files(__package__) / folder
    text = "\n".join((here / f"{name}.{suffix}").read_text(encoding="utf-8") for name in names)
    return "\n".join(filter(None, map(str.strip, _IDLE.sub("", text).splitlines())))


def _digest(text: str) -> str:
    return f"'sha256-{base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()}'"


def _set_apart(signs: Iterable[str]) -> Markup:
    """Set cards apart from the words around them. A ten is 10 here, as it is on the table.

    One with no suit gets a card's outline, or it would read as a number. Others of a colour share a tag.
    """

    def kind(sign: str) -> str:
        return " class=red" if sign.endswith(_RED) else " class=bare" if len(sign) == 1 else ""

    return Markup(" ").join(
        Markup(f"<b{attribute}>{{}}</b>").format(text.replace("T", "10"))
        for attribute, alike in groupby(signs, kind)
        for text in (alike if "bare" in attribute else [" ".join(alike)])
    )


def _chips(cards: Sequence[Card]) -> Markup:
    return _set_apart(card.sign for card in cards)


def _with_chips(text: str) -> Markup:
    def marked(found: re.Match[str]) -> str:
        return _set_apart(found["cards"].split()) if found["cards"] else found[0]

    return Markup(_CARDS.sub(marked, str(escape(printable(text)))))


def _lane_name(side: str) -> str:
    """Shorten a side's name to fit beside its starting holes."""
    if cell_len(side) <= _LANE_NAME:
        return side
    if " & " in side:
        return " & ".join(name[:1] for name in side.split(" & "))
    return _shortened(side, _LANE_NAME)


def _shortened(name: str, cells: int) -> str:
    return name if cell_len(name) <= cells else set_cell_size(name, cells - 1).rstrip() + "…"


def _marked(line: str, place: Place) -> Markup:
    """Quote a line of the record around a place, which is marked."""
    start, end = place.column - 1, place.end - 1 if place.end else len(line)
    before, fault, after = line[:start], line[start:end], line[end:]
    parts = (
        "…" * (len(before) > _QUOTED) + before[-_QUOTED:],
        fault[:_QUOTED] + "…" * (len(fault) > _QUOTED),
        after[:_QUOTED] + "…" * (len(after) > _QUOTED),
    )
    return Markup("{}<mark>{}</mark>{}").format(*map(printable, parts))


def _anchor(step: Step) -> str:
    return f"d{step.label.replace('.', '-')}"


def _as_text(value: object) -> object:
    # Escaping stops markup. This stops control characters, and marks that reverse the words after them.
    return printable(value) if isinstance(value, str) and not isinstance(value, Markup) else value


def _deflated(value: object) -> str:
    return base64.b64encode(
        zlib.compress(json.dumps(value, ensure_ascii=False).encode("utf-8", "replace"), 9)
    ).decode()


def _checksum(text: str) -> int:
    return zlib.crc32(text.encode("utf-8", "replace"))


def _base64(text: str) -> str:
    return base64.b64encode(text.encode("utf-8", "replace")).decode()


@cache
def environment(package: str = __package__) -> Environment:
    """Return the templates of a package, with the page's filters and its care for a record's text."""
    made = Environment(
        loader=PackageLoader(package),
        autoescape=True,
        finalize=_as_text,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    made.filters.update(possessive=possessive, some=some, checksum=_checksum, deflated=_deflated)
    made.filters.update(
        chips=_chips, with_chips=_with_chips, lane_name=_lane_name, marked=_marked, base64=_base64
    )
    made.filters.update(font_size=font_size, shortened=_shortened, paragraphs=paragraphs, anchor=_anchor)
    made.globals.update(PIPS=PIPS)
    made.policies["json.dumps_kwargs"] = {"separators": (",", ":")}
    return made
