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
    from kgbuild.server.app import serve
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
    "serve",
    "train",
    "validate_file",
]
_HOMES = {
    "errors": "KgbuildError QueryError ReadError StoreError UsageError",
    "model": "Annotation",
    "options": "Options",
    "pipeline": "annotate load reload",
    "report": "LoadReport Problem",
    "server.app": "serve",
    "store": "Store validate_file",
    "training": "train",
}


def __getattr__(name: str) -> object:
    if name not in __all__:
        raise AttributeError(f"module 'kgbuild' has no attribute '{name}'")
    home = next(home for home, names in _HOMES.items() if name in names.split())
    return getattr(import_module(f"kgbuild.{home}"), name)
