"""Writing files safely."""

import codecs
import csv
import re
import uuid
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from kgbuild.core.errors import KgbuildError

NOT_XML = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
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


def write_csv(out: BinaryIO, rows: Iterable[Sequence[object]], encoding: str = "utf-8") -> None:
    """CSV in which no cell can run as a spreadsheet formula. Bytes, as a text stream on Windows doubles the CR."""
    writer = csv.writer(codecs.getwriter(encoding)(out))
    writer.writerows([_as_text("" if cell is None else str(cell)) for cell in row] for row in rows)


def write_csv_file(path: Path, rows: Iterable[Sequence[object]], encoding: str = "utf-8") -> None:
    with replacing(path) as file:
        write_csv(file, rows, encoding)


def write_xlsx_file(
    path: Path, rows: Iterable[Sequence[object]], title: str = "records", *, numbers: bool = False
) -> None:
    """A workbook in which every cell, `numbers` aside, is text, so that none is run or taken for a date."""
    import openpyxl
    from openpyxl.cell import WriteOnlyCell

    book = openpyxl.Workbook(write_only=True)
    sheet = book.create_sheet(title)
    sheet.freeze_panes = "A2"
    for row in rows:
        cells = [WriteOnlyCell(sheet, NOT_XML.sub(" ", str(value or "")) or None) for value in row]
        for cell, value in zip(cells, row, strict=True):
            if numbers and isinstance(value, int | float):
                cell.value = value
            elif cell.value or not numbers:
                cell.data_type, cell.number_format = "s", "@"
        sheet.append(cells)
    with replacing(path) as file:
        book.save(file)


def _as_text(cell: str) -> str:
    return f"'{cell}" if _FORMULA.match(cell) and not _NUMBER.fullmatch(cell) else cell
