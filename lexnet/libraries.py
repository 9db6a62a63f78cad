"""Spares a command the time of importing libraries that it will not use."""

import sys
from importlib import import_module
from importlib.machinery import ModuleSpec, PathFinder
from importlib.util import LazyLoader
from types import ModuleType
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    import filelock as filelock
    from pyarrow import parquet as parquet

_MODULES = {"filelock": "filelock", "parquet": "pyarrow.parquet"}
"""The folder needs these only to write or to rebuild. They take 25 ms, and load on first use."""

_SELDOM_USED = ("asyncio", "pydoc")
"""Ladybug and Arrow import these, which takes 15 ms, for features that lexnet does not use."""


class _SparingFinder(PathFinder):
    """No command needs pandas, but Arrow and Ladybug would spend 0.3 s on importing it."""

    @classmethod
    def find_spec(cls, name: str, *where: Any, **options: Any) -> ModuleSpec | None:  # type: ignore[override]
        spec = None if name == "pandas" else super().find_spec(name, *where, **options)
        if spec and spec.loader and name in _SELDOM_USED:
            spec.loader = LazyLoader(spec.loader)
        return spec


def import_sparingly() -> None:
    """Hide pandas from this process. Only lexnet's own program and its workers may do so."""
    sys.meta_path[sys.meta_path.index(PathFinder)] = _SparingFinder


def imports_sparingly() -> bool:
    return _SparingFinder in sys.meta_path


def __getattr__(name: str) -> ModuleType:
    if name not in _MODULES:
        raise AttributeError(name)
    return import_module(_MODULES[name])
