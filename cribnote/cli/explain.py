"""cribnote explain"""

import shutil
from typing import Annotated

import typer

from cribnote.cli.common import stop

_WIDEST = 88  # longer lines of prose are hard to read


def explain(
    code: Annotated[
        str | None,
        typer.Argument(metavar="[CODE]", help="A finding, such as renege. With none, they are all listed."),
    ] = None,
) -> None:
    """Say what a finding means, with a record that shows it and how to mend it."""
    from cribnote.views.explain import code_named, explanation, listing
    from cribnote.views.terminal import colour_wanted, emit, printable

    width = max(min(shutil.get_terminal_size().columns, _WIDEST), 1)
    if code is None:
        emit(listing(width=width, colour=colour_wanted()))
        return
    try:
        known = code_named(code)
    except ValueError as error:
        stop(printable(str(error)))
    emit(explanation(known, width=width, colour=colour_wanted()))
