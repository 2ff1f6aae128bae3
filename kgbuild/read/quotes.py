"""Finding the quote that a delimited file opens and never closes, by which one cell swallows the rows after it."""

import re
from collections.abc import Callable, Iterator, Sequence

from kgbuild.core.errors import ReadError

RowTest = Callable[[Sequence[str]], bool]
"""Whether these cells would make a row of the table."""


class UnclosedQuoteError(ReadError):
    pass


def check_record(record: str, line: int, delimiter: str, separator: str, is_row: RowTest) -> None:
    """Refuse the text of one record, which starts on `line`, if a quoted cell of it cannot be meant as one.

    Such a cell runs to the end of the file, or over a line end to a quote that ends no cell, or to a quote, such as an
    inch mark, on a line that is a whole row by itself. `separator` is the pattern between the cells of such a row.
    """
    cells = list(_cells(record, delimiter))
    for at, cell in enumerate(cells):
        if (quoted := cell["quoted"]) is None:
            continue
        first = line + record.count("\n", 0, cell.start())
        last = first + quoted.count("\n")
        if not cell["closing"]:
            raise UnclosedQuoteError(f'line {first}: a quote (") opens a cell and is never closed; close or delete it')
        alone = re.split(separator, quoted.rpartition("\n")[2]) + [each["cell"] for each in cells[at + 1 :]]
        if last > first and (cell["rest"].strip() or (re.search(separator, quoted) and is_row(alone))):
            raise UnclosedQuoteError(
                f'line {first}: a quote (") opens a cell and is not closed, so the cell runs on into line {last};'
                ' close or delete it, and write a quote within a quoted cell as ""'
            )


def separator_of(header: str, delimiter: str) -> str:
    """Prose has a space after its commas and semicolons. Rows have none, unless their header has."""
    spaced = delimiter in "\t|" or f"{delimiter} " in header
    return re.escape(delimiter) + ("" if spaced else r"(?![ \n])")


def _cells(record: str, delimiter: str) -> Iterator[re.Match[str]]:
    """The cells as `csv` cuts them. It does not tell which were quoted, or how they ended."""
    between, spaces = re.escape(delimiter), "" if delimiter == "\t" else "[ ]*"
    opened = rf'{spaces}" (?P<quoted> (?: [^"]++ | "" )*+ ) (?P<closing> "? )'
    return re.finditer(rf"{between} (?P<cell> (?: {opened} )? (?P<rest> [^{between}\n]* ) )", delimiter + record, re.X)
