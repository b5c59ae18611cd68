"""cribnote html"""

import os
from pathlib import Path
from typing import Annotated

import typer

from cribnote.cli.common import From, archive_of, one_game, progress, stop, warn


def html(
    file: Annotated[
        str,
        typer.Argument(
            metavar="FILE", help="A record, a folder of them, or - for standard input.", show_default=False
        ),
    ],
    output: Annotated[
        Path | None,
        typer.Option(
            "--output",
            "-o",
            metavar="OUT",
            help="The page to write, or for many games the folder. By default it lies beside FILE.",
            show_default=False,
        ),
    ] = None,
    game: Annotated[
        int | None,
        typer.Option(
            min=1, metavar="N", help="Only this game of the file, counted from 1.", show_default=False
        ),
    ] = None,
    review: Annotated[
        bool, typer.Option("--review", help="Grade each choice, and show the chance to win, luck and skill.")
    ] = False,
    show: Annotated[bool, typer.Option("--open", help="Show the page in the browser.")] = False,
    origin: From = None,
) -> None:
    """Make a web page that replays and annotates a game: one file, which works offline."""
    from cribnote.views.page.publish import CannotPublish, Publisher
    from cribnote.views.terminal import emit, printable

    if output == Path("-"):
        stop("-o takes the name of a file or a folder, not -")
    complaints = []

    def complain(message: str) -> None:
        complaints.append(message)
        warn(message)

    with archive_of([file], origin) as archive:
        if not archive.files:
            return
        inputs: list[str | int] = [0 if name == "-" else name for name in archive.files]
        publisher = Publisher(_name(file), inputs, complain, review=review)
        with progress("Writing pages", archive.size) as advance:
            games = (
                [one_game(file, game, origin)] if game else (each.read() for each in archive.entries(advance))
            )
            try:
                published = publisher.publish(games, output)
            except CannotPublish as error:
                stop(str(error))
        if published:
            others = f" and a page for each of {published.games:,} games" if published.games > 1 else ""
            emit(printable(f"Wrote {published.page}{others}"))
        if published and show:
            _open(published.page)
    raise typer.Exit(2 if complaints else 0)


def _name(file: str) -> Path:
    """Return the input's path without its suffix."""
    path = Path("game" if file == "-" else file)
    if path.name in ("", ".."):
        return path / (path.resolve().name or "games")
    return path if os.path.isdir(path) else path.with_suffix("")


def _open(page: Path) -> None:
    import webbrowser

    if not webbrowser.open(page.resolve().as_uri()):
        warn("found no browser to show it in")
