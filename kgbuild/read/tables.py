"""Tables, as spreadsheets save them: XLSX or any of the usual delimiters, with notes above the header."""

import csv
import datetime
import io
import unicodedata
import warnings
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from kgbuild.core.errors import ReadError
from kgbuild.read import plain
from kgbuild.read.packages import Allowance

Columns = Mapping[str, Sequence[str]]
"""For each column wanted, the headings that it may have."""
Row = tuple[int, list[str]]
"""A line number and the cells."""
_LINES_ABOVE_HEADER = 50
csv.field_size_limit(plain.MAX_BYTES)


class Table(NamedTuple):
    headings: list[str]
    places: dict[str, int]
    """The index of each wanted column that the table has."""
    rows: list[Row]
    """Those under the header that are not empty, each as long as the header or longer."""


def find_tables(name: str, data: bytes, required: Columns, optional: Columns | None = None) -> list[Table]:
    """The table of a delimited file, or of each sheet of a workbook that has the required columns."""
    workbook = name.lower().endswith(".xlsx")
    readings = _sheets(data) if workbook else _delimited(plain.decode(data))
    found = [table for rows in readings if (table := _under_header(rows, required, optional or {}))]
    if not found:
        raise ReadError(f"found no header row with the columns {', '.join(forms[0] for forms in required.values())}")
    return found if workbook else [max(found, key=lambda table: (len(table.places), len(table.headings)))]


def read_table(
    name: str, data: bytes, required: Columns, optional: Columns | None = None
) -> Iterator[tuple[int, dict[str, str]]]:
    """The line number and the wanted cells of each row."""
    for table in find_tables(name, data, required, optional):
        for line, cells in table.rows:
            if "".join(cells[len(table.headings) :]).strip():
                raise ReadError(f"line {line} has more cells than the header; put text with a delimiter in quotes")
            yield line, {column: " ".join(cells[i].split()) for column, i in table.places.items()}


def read_table_file(
    path: Path, required: Columns, optional: Columns | None = None
) -> Iterator[tuple[int, dict[str, str]]]:
    return read_table(path.name, plain.read_bytes(path), required, optional)


def key_of(heading: str) -> str:
    return "".join(filter(str.isalnum, heading.strip().rstrip(":").rpartition(":")[2].lower()))


def _under_header(rows: Iterator[Row], required: Columns, optional: Columns) -> Table | None:
    """A title such as "Species" has the look of a header, so the header is the candidate with the most cells."""
    top = [row for _, row in zip(range(_LINES_ABOVE_HEADER), rows, strict=False)]
    candidates = []
    for at, (_, cells) in enumerate(top):
        keys = [key_of(cell) for cell in cells]
        places = {
            name: keys.index(found)
            for name, forms in {**required, **optional}.items()
            if (found := next((key_of(form) for form in forms if key_of(form) in keys), None))
        }
        if places.keys() >= required.keys():
            candidates.append((min(2, sum(map(bool, keys))), -at, places))
    if not candidates:
        return None
    _, at, places = max(candidates, key=lambda candidate: candidate[:2])
    headings = top[-at][1]
    body = [
        (line, [unicodedata.normalize("NFC", cell) for cell in cells] + [""] * (len(headings) - len(cells)))
        for line, cells in (*top[1 - at :], *rows)
        if "".join(cells).strip() and cells != headings
    ]
    return Table([heading.strip() for heading in headings], places, body)


def _delimited(text: str) -> Iterator[Iterator[Row]]:
    return (_rows(text, delimiter) for delimiter in ",;\t|")


def _rows(text: str, delimiter: str) -> Iterator[Row]:
    reader = csv.reader(io.StringIO(text, newline=None), delimiter=delimiter, skipinitialspace=delimiter != "\t")
    try:
        for cells in reader:
            yield reader.line_num, cells
    except csv.Error as error:
        raise ReadError(f"line {reader.line_num}: {error}") from error


def _sheets(data: bytes) -> list[Iterator[Row]]:
    import openpyxl

    Allowance().open_zip(data)
    try:
        with warnings.catch_warnings(action="ignore"):  # about styles and extensions, which we do not read
            sheets = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True).worksheets
            for sheet in sheets:
                sheet.reset_dimensions()
            tables = [[list(map(_cell, row)) for row in sheet.iter_rows(values_only=True)] for sheet in sheets]
    except Exception as error:  # the library lets its parsers' errors through
        raise ReadError(f"the file is no readable XLSX workbook ({error})") from error
    return [enumerate(rows, 1) for rows in tables]


def _cell(value: object) -> str:
    if isinstance(value, datetime.datetime):
        return value.isoformat().removesuffix("T00:00:00")
    return "" if value is None else str(value)
