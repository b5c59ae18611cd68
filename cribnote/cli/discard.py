"""`cribnote discard`."""

import json
import re
from enum import StrEnum
from typing import Annotated

import typer

from cribnote.cli.common import stop


class Format(StrEnum):
    TEXT = "text"
    JSON = "json"


def discard(
    cards: Annotated[list[str], typer.Argument(metavar="CARDS...", help="The six cards dealt.")],
    dealer: Annotated[bool, typer.Option("--dealer", help="The crib is yours.")] = False,
    pone: Annotated[bool, typer.Option("--pone", help="The crib is the opponent's.")] = False,
    score: Annotated[
        str | None,
        typer.Option(
            metavar="YOURS-THEIRS",
            help="The score, as 112-117. Adds the chance to win, which decides from 95 on.",
        ),
    ] = None,
    target: Annotated[
        int, typer.Option(min=1, max=9999, metavar="POINTS", help="What the game is played to.")
    ] = 121,
    form: Annotated[Format, typer.Option("--format", help="How to print the discards.")] = Format.TEXT,
) -> None:
    """Rank the fifteen discards from six cards, and show the working."""
    from cribnote.analysis import discards
    from cribnote.views.discards import discard_table
    from cribnote.views.terminal import emit

    if dealer == pone:
        stop("say whose crib it is, with one of --dealer (yours) and --pone (the opponent's)")
    standing = None if score is None else _standing(score)
    try:
        options = discards(cards, dealer=dealer, score=standing, target=target)
    except ValueError as error:
        stop(str(error))
    if form is Format.JSON:
        emit("[\n" + ",\n".join(json.dumps(option.as_json()) for option in options) + "\n]")
    else:
        emit(discard_table(options, standing, target, dealer=dealer))


def _standing(score: str) -> tuple[int, int]:
    written = re.fullmatch(r"\s*(\d{1,4})\s*[-–—−]\s*(\d{1,4})\s*", score)
    if written is None:
        stop(f'--score: "{score}" is not a score; write yours and then the opponent\'s, as 112-117')
    return int(written[1]), int(written[2])
