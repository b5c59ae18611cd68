"""Write a record to standard output: exactly for a file or a pipe, and harmlessly for a terminal."""

import sys

from cribnote.views.terminal import printable


def emit_record(text: str) -> None:
    """Write .crib text or JSON. Only a terminal gets anything but UTF-8 with LF, whatever the locale."""
    if sys.stdout.isatty():
        sys.stdout.write("\n".join(map(printable, text.split("\n"))))
    else:
        sys.stdout.buffer.write(text.encode())
