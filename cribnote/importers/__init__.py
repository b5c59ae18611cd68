"""Other programs' logs, read into records. An importer writes down what was claimed and repairs nothing.

Each module here whose name has no leading underscore is a format, and is found by being here.
"""

from importlib import import_module
from pkgutil import iter_modules
from types import ModuleType
from typing import Final

from cribnote.importers.openspiel import from_openspiel

__all__ = ["IMPORTERS", "from_openspiel"]

_MODULES: Final = [
    import_module(f"{__name__}.{found.name}") for found in iter_modules(__path__) if found.name[0] != "_"
]
IMPORTERS: Final[dict[str, ModuleType]] = {module.NAME: module for module in _MODULES}
