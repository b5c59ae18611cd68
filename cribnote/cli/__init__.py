"""The commands: arguments in, one call, exit status out."""

import gc
import os
import signal
import sys
from concurrent.futures import BrokenExecutor
from importlib import import_module
from typing import Annotated, Final, NoReturn

import typer

from cribnote import __version__
from cribnote.views.terminal import emit, tolerate_ascii

# Each is a function of the same name in a module of the same name.
COMMANDS: Final = {
    "Check": ("verify", "count", "explain"),
    "Play": ("play",),
    "Watch": ("replay", "html", "diagram"),
    "Study": ("review", "annotate", "hint", "discard", "stats", "simulate"),
    "Write": ("fmt", "convert", "schema"),
}
# What a shell reports for SIGINT and SIGPIPE.
_INTERRUPTED: Final = 130
_CLOSED_PIPE: Final = 141


class _Terminated(BaseException):
    """SIGTERM, raised so that drafts are removed and child processes are stopped."""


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
        rich_markup_mode=None,  # the rich help shows <bool> beside every flag
        no_args_is_help=True,
        pretty_exceptions_enable=False,
        context_settings={"help_option_names": ["-h", "--help"]},
    )
    app.callback()(_cribnote)
    names = [name for group in COMMANDS.values() for name in group]
    for name in [wanted] if wanted in names else names:
        command = getattr(import_module(f"{__name__}.{name}"), name)
        app.command(name, short_help=command.__doc__.partition("\n")[0])(command)
    return app


def main() -> None:
    # A game is many small objects in no cycle, which the usual threshold has searched over and over.
    gc.set_threshold(20_000)
    # The engine's matrices are small, and numpy's threads spend longer waiting for each other than working.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Once it has freed a block this large, glibc reuses the engine's arrays and stops mapping each anew.
    bytes(30 << 20)
    tolerate_ascii()
    before = signal.signal(signal.SIGTERM, _terminate)
    try:
        _run()
    except KeyboardInterrupt:
        sys.exit(_INTERRUPTED)
    except _Terminated:
        signal.raise_signal(signal.SIGTERM)
    except BrokenPipeError:
        _drop_output()
        sys.exit(_CLOSED_PIPE)
    except OSError as error:
        sys.stderr.write(f"cribnote: {error.strerror or error}\n")
        _drop_output()
        sys.exit(2)
    finally:
        signal.signal(signal.SIGTERM, before)


def _run() -> None:
    try:
        build(next(iter(sys.argv[1:]), None))(prog_name="cribnote")
    except SystemExit as done:
        # Typer and rich answer a closed pipe with 1, which here means that faults were found.
        if isinstance(done.__context__, BrokenPipeError):
            raise done.__context__ from None
        sys.stdout.flush()
        raise
    except BrokenExecutor:
        sys.stdout.flush()
        sys.stderr.write("cribnote: a worker process was killed, so the work is not complete; try --jobs 1\n")
        sys.exit(2)


def _terminate(*_: object) -> NoReturn:
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    raise _Terminated


def _drop_output() -> None:
    """Python flushes once more as it exits, and would complain again."""
    if sys.__stdout__:
        try:
            sys.__stdout__.flush()
        except OSError:
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.__stdout__.fileno())
