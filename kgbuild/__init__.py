"""Turn biodiversity literature into a knowledge graph.

The names in `__all__` are the public surface; the modules are not. They are imported on first use, which keeps the
command line quick to start.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from kgbuild.errors import KgbuildError, QueryError, ReadError, StoreError, UsageError
    from kgbuild.model import Annotation
    from kgbuild.options import Options
    from kgbuild.pipeline import annotate, load, reload
    from kgbuild.report import LoadReport, Problem
    from kgbuild.store import Store, validate_file
    from kgbuild.training import train

__version__ = "0.1.0"
__all__ = [
    "Annotation",
    "KgbuildError",
    "LoadReport",
    "Options",
    "Problem",
    "QueryError",
    "ReadError",
    "Store",
    "StoreError",
    "UsageError",
    "annotate",
    "load",
    "reload",
    "train",
    "validate_file",
]
_HOMES = ("errors", "options", "report", "model", "store", "pipeline", "training")


def __getattr__(name: str) -> object:
    if name not in __all__:
        raise AttributeError(f"module 'kgbuild' has no attribute '{name}'")
    homes = (import_module(f"kgbuild.{home}") for home in _HOMES)
    return next(getattr(home, name) for home in homes if hasattr(home, name))
