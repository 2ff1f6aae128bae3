"""Files and folders to documents."""

from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

from kgbuild.errors import ReadError
from kgbuild.model import Document
from kgbuild.readers import brat, plain

_ENDINGS = (".txt", ".text")


def discover(paths: Iterable[str | Path]) -> list[Path]:
    """The files named, and the text files under the folders named, each once. Hidden ones in a folder are left out."""
    found: dict[Path, Path] = {}
    for path in map(Path, paths):
        for file in _texts_under(path) if path.is_dir() else [path]:
            if file.suffix != ".ann":
                found.setdefault(file.resolve(), file)
    return sorted(found.values())


def _texts_under(folder: Path) -> list[Path]:
    return [
        file
        for file in folder.rglob("*")
        if file.suffix.lower() in _ENDINGS
        and not file.is_dir()
        and not any(part.startswith(".") for part in file.relative_to(folder).parts)
    ]


def read(path: Path, *, given_entities: bool = False) -> Document:
    """The document in a file. Raises `ReadError` with the cause if there is none."""
    document = Document(str(path), plain.read_text(path))
    if not document.text.strip():
        raise ReadError("the file is empty")
    if given_entities:
        return replace(document, entities=brat.read_entities(path.with_suffix(".ann"), document.text))
    return document
