"""The `lexnet` program: sets up its process, and then runs the command line."""

import atexit
import gc
import os
import sys
from importlib.machinery import ModuleSpec, PathFinder
from importlib.util import LazyLoader
from typing import Any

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


def run() -> None:
    sys.meta_path[sys.meta_path.index(PathFinder)] = _SparingFinder
    # Arrow's own allocator reserves 1 GB of addresses, too much under a cluster's `ulimit -v`.
    os.environ.setdefault("ARROW_DEFAULT_MEMORY_POOL", "system")
    # Most objects come from imports and live to the end, so collecting them often is a waste.
    gc.set_threshold(200_000)
    atexit.register(gc.freeze)

    from lexnet.cli import main

    main()


if __name__ == "__main__":
    run()
