"""Keep the built parser on disk, since building it is a third of the time that one game takes.

The file is a pickle, which can run code. So it is read only from a folder that is the user's alone.
"""

import os
import sys
import zlib
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import lark


def cached(recipe: str, build: Callable[[], lark.Lark]) -> lark.Lark:
    """Return the parser kept for this recipe, or build it and try to keep it."""
    folder = _private_folder()
    if folder is None:
        return build()
    key = f"{sys.version} {lark.__version__} {recipe}".encode()
    file = folder / f"grammar-{zlib.crc32(key):08x}.pickle"
    # Whatever is wrong with the file, building the parser mends it.
    with suppress(Exception), file.open("rb") as stream:
        if _is_private(os.fstat(stream.fileno())) and stream.read(len(key)) == key:
            return lark.Lark.load(stream)
    parser = build()
    draft = file.with_suffix(f".{os.getpid()}")
    try:
        with open(draft, "wb", opener=lambda name, flags: os.open(name, flags, 0o600)) as stream:
            stream.write(key)
            parser.save(stream)
        draft.replace(file)
    except OSError:
        with suppress(OSError):
            draft.unlink()
    return parser


def _private_folder() -> Path | None:
    if not hasattr(os, "getuid"):
        return None  # no cheap way to tell who else may write there
    with suppress(OSError, RuntimeError):
        folder = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "cribnote"
        if folder.is_absolute():
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            return folder if _is_private(folder.stat()) else None
    return None


def _is_private(status: os.stat_result) -> bool:
    return status.st_uid == os.getuid() and not status.st_mode & 0o022
