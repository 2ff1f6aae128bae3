"""Tables, as spreadsheets save them: XLSX or any of the usual delimiters, with notes above the header."""

import csv
import datetime
import io
import unicodedata
import warnings
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from kgbuild.core.errors import ReadError
from kgbuild.languages.columns import key_of
from kgbuild.read import plain, quotes
from kgbuild.read.packages import Allowance

Columns = Mapping[str, Sequence[str]]
"""For each column wanted, the headings that it may have."""
Row = tuple[int, list[str]]
"""A line number and the cells."""
RowTest = Callable[[dict[str, str]], bool]
"""Whether these wanted cells could be those of a row."""
TOO_MANY_CELLS = "has more cells than the header; put text with a delimiter in quotes"
_DELIMITERS = ",;\t|"
_LINES_ABOVE_HEADER = 50
_LONGEST_HEADER_BYTES = 2_000_000
csv.field_size_limit(plain.MAX_BYTES)


class NoHeaderError(ReadError):
    pass


class Table(NamedTuple):
    headings: list[str]
    places: dict[str, int]
    """The index of each wanted column that the table has."""
    rows: list[Row]
    """Those under the header that are not empty, each as long as the header or longer."""
    line: int
    """That of the header."""
    sheet: str = ""

    def wanted(self, cells: Sequence[str]) -> dict[str, str]:
        return {column: " ".join(cells[i].split()) for column, i in self.places.items()}

    def overflows(self, cells: Sequence[str]) -> bool:
        return bool("".join(cells[len(self.headings) :]).strip())

    def records(self) -> Iterator[tuple[int, list[str]]]:
        """The rows, none of which may be longer than the header."""
        for line, cells in self.rows:
            if self.overflows(cells):
                raise ReadError(f"line {line} {TOO_MANY_CELLS}")
            yield line, cells


def find_tables(
    name: str, data: bytes, required: Columns, optional: Columns | None = None, is_row: RowTest = bool
) -> list[Table]:
    """The table of a delimited file, or of each sheet of a workbook that has the required columns.

    `is_row` helps to tell a row that an unclosed quote swallowed from the last line of a long cell.
    """
    if not name.lower().endswith(".xlsx"):
        return [_delimited_table(_lines(plain.decode(data)), required, optional or {}, is_row)]
    if found := list(filter(None, sheet_tables(data, required, optional or {}).values())):
        return found
    raise NoHeaderError(no_header(required))


def sheet_tables(data: bytes, required: Columns, optional: Columns) -> dict[str, Table | None]:
    """By the title of each sheet that is not empty."""
    found = {title: _under_header(iter(rows), required, optional) for title, rows in _sheets(data).items() if rows}
    return {title: table and table._replace(sheet=title) for title, table in found.items()}


def first_rows(name: str, data: bytes, count: int = 1) -> list[list[str]]:
    """The first rows of each sheet, or the first lines as each delimiter cuts them."""
    if name.lower().endswith(".xlsx"):
        return [cells for rows in _sheets(data, count).values() for _, cells in rows]
    line = _lines(plain.skim(data[:_LONGEST_HEADER_BYTES]))[:count]
    return [cells for delimiter in _DELIMITERS for _, cells in _rows(line, delimiter)]


def read_table(
    name: str, data: bytes, required: Columns, optional: Columns | None = None
) -> Iterator[tuple[int, dict[str, str]]]:
    """The line number and the wanted cells of each row."""
    for table in find_tables(name, data, required, optional):
        for line, cells in table.records():
            yield line, table.wanted(cells)


def read_table_file(
    path: Path, required: Columns, optional: Columns | None = None
) -> Iterator[tuple[int, dict[str, str]]]:
    return read_table(path.name, plain.read_bytes(path), required, optional)


def _under_header(rows: Iterator[Row], required: Columns, optional: Columns) -> Table | None:
    """A title such as "Species" has the look of a header, so the header is the candidate with the most cells."""
    top = list(islice(rows, _LINES_ABOVE_HEADER))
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
    return Table([heading.strip() for heading in headings], places, body, top[-at][0])


def no_header(required: Columns) -> str:
    return f"found no header row with the columns {', '.join(forms[0] for forms in required.values())}"


def _delimited_table(lines: list[str], required: Columns, optional: Columns, is_row: RowTest) -> Table:
    found = {each: table for each in _DELIMITERS if (table := _under_header(_rows(lines, each), required, optional))}
    if not found:
        try:
            check_quotes("".join(lines), max(_DELIMITERS, key="".join(lines[:_LINES_ABOVE_HEADER]).count))
        except quotes.UnclosedQuoteError as error:
            raise NoHeaderError(f"{no_header(required)}; {error}") from error
        raise NoHeaderError(no_header(required))
    delimiter, best = max(found.items(), key=lambda each: (len(each[1].places), len(each[1].headings)))

    def fits(cells: Sequence[str]) -> bool:
        return len(cells) == len(best.headings) and is_row(best.wanted(cells))

    _check_quotes(lines, delimiter, lines[best.line - 1], fits)
    return best


def check_quotes(text: str, delimiter: str) -> None:
    """For a table whose header is not known. Its first row gives the number of cells."""
    lines = _lines(text)
    for _, first in _rows(lines[:1], delimiter):
        _check_quotes(lines, delimiter, "", partial(_as_many, first))


def _as_many(first: Sequence[str], cells: Sequence[str]) -> bool:
    return len(cells) == len(first)


def _check_quotes(lines: list[str], delimiter: str, header: str, fits: quotes.RowTest) -> None:
    separator, start = quotes.separator_of(header, delimiter), 0
    for end, _ in _rows(lines, delimiter):
        if end > start + 1 or end == len(lines):
            quotes.check_record("".join(lines[start:end]), start + 1, delimiter, separator, fits)
        start = end


def _lines(text: str) -> list[str]:
    return io.StringIO(text.replace("\0", ""), newline=None).readlines()


def _rows(lines: list[str], delimiter: str) -> Iterator[Row]:
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=delimiter != "\t")
    try:
        for cells in reader:
            yield reader.line_num, cells
    except csv.Error as error:
        raise ReadError(f"line {reader.line_num}: {error}") from error


def _sheets(data: bytes, most_rows: int | None = None) -> dict[str, list[Row]]:
    import openpyxl

    Allowance().open_zip(data)
    try:
        with warnings.catch_warnings(action="ignore"):  # about styles and extensions, which we do not read
            sheets = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True).worksheets
            for sheet in sheets:
                sheet.reset_dimensions()
            tables = [[list(map(_cell, row)) for row in islice(sheet.values, most_rows)] for sheet in sheets]
    except Exception as error:  # the library lets its parsers' errors through
        raise ReadError(f"the file is no readable XLSX workbook ({error})") from error
    return {sheet.title: list(enumerate(rows, 1)) for sheet, rows in zip(sheets, tables, strict=True)}


def _cell(value: object) -> str:
    if isinstance(value, datetime.datetime):
        return value.isoformat().removesuffix("T00:00:00")
    return "" if value is None else str(value)
