"""Turn biodiversity literature into a knowledge graph.

The names in `__all__` are the public surface; the modules are not. They are imported on first use, which keeps the
command line quick to start.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from kgbuild.core.errors import KgbuildError, QueryError, ReadError, StoreError, UsageError
    from kgbuild.core.model import Annotation
    from kgbuild.core.options import Options
    from kgbuild.core.report import LoadReport, Problem
    from kgbuild.jobs.annotate import annotate
    from kgbuild.jobs.load import load, reload
    from kgbuild.jobs.stores import Store, validate_file
    from kgbuild.jobs.train import train
    from kgbuild.server.app import serve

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
    "core.errors": "KgbuildError QueryError ReadError StoreError UsageError",
    "core.model": "Annotation",
    "core.options": "Options",
    "jobs.annotate": "annotate",
    "jobs.load": "load reload",
    "core.report": "LoadReport Problem",
    "server.app": "serve",
    "jobs.stores": "Store validate_file",
    "jobs.train": "train",
}


def __getattr__(name: str) -> object:
    if name not in __all__:
        raise AttributeError(f"module 'kgbuild' has no attribute '{name}'")
    home = next(home for home, names in _HOMES.items() if name in names.split())
    return getattr(import_module(f"kgbuild.{home}"), name)
