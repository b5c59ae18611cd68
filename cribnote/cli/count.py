"""`cribnote count`."""

from typing import Annotated

import typer

from cribnote.cli.common import stop
from cribnote.notation.cards import read_cards
from cribnote.views import counts
from cribnote.views.terminal import emit


def count(
    cards: Annotated[
        list[str], typer.Argument(metavar="CARDS...", help="The hand, or the cards as they were laid.")
    ],
    starter: Annotated[str | None, typer.Option(metavar="CARD", help="The starter, to count a show.")] = None,
    crib: Annotated[bool, typer.Option("--crib", help="Count the hand as a crib.")] = False,
    claimed: Annotated[
        int | None, typer.Option(min=0, metavar="POINTS", help="Check a claim; exit with 1 if it is wrong.")
    ] = None,
    play: Annotated[bool, typer.Option("--play", help="Count one count of the play, card by card.")] = False,
) -> None:
    """Settle a dispute with no file: count a show, or one count of the play."""
    if play and (starter or crib or claimed is not None):
        stop("--play takes only the cards; --starter, --crib and --claimed are for a show")
    try:
        held, right = read_cards(cards), True
        if play:
            lines = list(counts.play(held))
        elif len(turned := read_cards(starter or "")) != 1:
            stop("give one starter (count 5H 5D JS KC --starter TH), or count a play (count --play 7 5 6 4)")
        else:
            lines, right = counts.show(held, turned[0], crib=crib, claimed=claimed)
    except ValueError as error:
        stop(str(error))
    emit("\n".join(lines))
    raise typer.Exit(int(not right))
