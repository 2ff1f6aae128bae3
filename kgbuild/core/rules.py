"""A digest of all that decides what a document's graph holds, so that a change to any of it is noticed."""

import hashlib
from functools import cache
from pathlib import Path

from kgbuild.core.resources import ONTOLOGIES, PACKAGE, SHAPES

_LAYERS = ("core", "knowledge", "languages", "read", "extract", "graph")
FOLDERS = (*(PACKAGE / layer for layer in _LAYERS), ONTOLOGIES, SHAPES)


@cache
def rules_digest() -> str:
    """Of the code, the tables and the models. It is the same in a clone and in the wheel made from it."""
    digest = hashlib.sha256()
    for folder in FOLDERS:
        for file in sorted(filter(_is_shipped, folder.rglob("*"))):
            with file.open("rb") as content:
                digest.update(hashlib.file_digest(content, "sha256").digest())
    return digest.hexdigest()[:16]


def _is_shipped(file: Path) -> bool:
    return file.is_file() and file.parent.name != "__pycache__" and not file.name.startswith(".")
