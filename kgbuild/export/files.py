"""Writing files safely."""

import csv
import io
import re
import uuid
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO, TextIO

from kgbuild.errors import KgbuildError

_FORMULA = re.compile(r"'*(?:[\t\r]|\s*[=+@-])")
_NUMBER = re.compile(r"-?\d+(?:\.\d+)?")


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """A file that takes the place of `path` only once it is whole."""
    partial = path.with_name(f".{uuid.uuid4().hex}.partial")
    try:
        try:
            with partial.open("wb") as file:
                yield file
            partial.replace(path)
        finally:
            partial.unlink(missing_ok=True)
    except OSError as error:
        raise KgbuildError(f"cannot write {path}: {error.strerror or error}") from error


def write_csv(out: TextIO, rows: Iterable[Sequence[object]]) -> None:
    """CSV in which no cell can run as a spreadsheet formula."""
    csv.writer(out).writerows([_as_text("" if cell is None else str(cell)) for cell in row] for row in rows)


def write_csv_file(path: Path, rows: Iterable[Sequence[object]]) -> None:
    with replacing(path) as file, io.TextIOWrapper(file, "utf-8", newline="") as text:
        write_csv(text, rows)


def _as_text(cell: str) -> str:
    return f"'{cell}" if _FORMULA.match(cell) and not _NUMBER.fullmatch(cell) else cell
