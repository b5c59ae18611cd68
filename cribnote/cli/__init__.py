"""The commands: arguments in, one call, exit status out."""

import os
import sys
from importlib import import_module
from typing import Annotated, Final

import typer

from cribnote import __version__
from cribnote.views.terminal import emit, tolerate_ascii

# Each is a function of the same name in a module of the same name.
COMMANDS: Final = {
    "Check": ("verify", "count", "explain"),
    "Watch": ("replay", "html"),
    "Study": ("review", "discard", "stats", "simulate"),
    "Write": ("fmt", "convert", "schema"),
}
# What a shell reports for SIGINT and SIGPIPE.
_INTERRUPTED: Final = 130
_CLOSED_PIPE: Final = 141


def _print_version(wanted: bool) -> None:
    if wanted:
        emit(f"cribnote {__version__}")
        raise typer.Exit


def _cribnote(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, is_eager=True, help="Print the version.")
    ] = False,
) -> None:
    """Referee, replay and review recorded games of cribbage."""


def build(wanted: str | None = None) -> typer.Typer:
    """Return the application. If `wanted` names a command, only that one is imported."""
    app = typer.Typer(
        add_completion=False,
        no_args_is_help=True,
        pretty_exceptions_enable=False,
        context_settings={"help_option_names": ["-h", "--help"]},
    )
    app.callback()(_cribnote)
    panels = {name: panel for panel, names in COMMANDS.items() for name in names}
    for name in [wanted] if wanted in panels else panels:
        if os.path.exists(f"{__path__[0]}/{name}.py"):
            command = getattr(import_module(f"{__name__}.{name}"), name)
            app.command(name, rich_help_panel=panels[name])(command)
    return app


def _run(arguments: list[str]) -> None:
    command, *rest = arguments or [""]
    # Typer imports pydantic to read options, which takes as long as all the rest of verifying a game.
    # On Windows it also expands wildcards.
    if command == "verify" and os.name != "nt":
        from cribnote.cli.verify import verify_plainly

        try:
            verify_plainly(rest)
        except typer.Exit as done:
            sys.exit(done.exit_code)
    build(command)(prog_name="cribnote")


def main() -> None:
    tolerate_ascii()
    try:
        try:
            _run(sys.argv[1:])
        finally:
            sys.stdout.flush()
    except KeyboardInterrupt:
        sys.exit(_INTERRUPTED)
    except BrokenPipeError:
        # Python flushes once more as it exits, and would complain again.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(_CLOSED_PIPE)
    except OSError as error:
        sys.stderr.write(f"cribnote: {error.strerror or error}\n")
        os._exit(2)
