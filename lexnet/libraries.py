"""Libraries that the folder needs only to write or to rebuild. Each loads on first use.

Together they take 25 ms to import, which a search would spend for nothing.
"""

from importlib import import_module
from types import ModuleType
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    import filelock as filelock
    from pyarrow import parquet as parquet

_MODULES = {"filelock": "filelock", "parquet": "pyarrow.parquet"}


def __getattr__(name: str) -> ModuleType:
    if name not in _MODULES:
        raise AttributeError(name)
    return import_module(_MODULES[name])
