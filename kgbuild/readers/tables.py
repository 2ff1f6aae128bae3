"""Delimited tables, as spreadsheets save them: any of the usual delimiters, and notes above the header."""

import csv
import io
import unicodedata
from collections.abc import Iterator, Mapping, Sequence

from kgbuild.errors import ReadError

Columns = Mapping[str, Sequence[str]]
"""For each column wanted, the headings that it may have."""
_LINES_ABOVE_HEADER = 50


def read_table(text: str, required: Columns, optional: Columns | None = None) -> Iterator[tuple[int, dict[str, str]]]:
    """The line number and the cells of each row under the header. Empty rows are passed over."""
    text = unicodedata.normalize("NFC", text)
    for delimiter in ",;\t|":
        reader = csv.reader(io.StringIO(text, newline=None), delimiter=delimiter)
        try:
            for cells in reader:
                headings = [_key(cell) for cell in cells]
                places = {
                    name: headings.index(found)
                    for name, forms in {**required, **(optional or {})}.items()
                    if (found := next((_key(form) for form in forms if _key(form) in headings), None))
                }
                if places.keys() >= required.keys():
                    return iter([(reader.line_num, _row(cells, places)) for cells in reader if "".join(cells).strip()])
                if reader.line_num > _LINES_ABOVE_HEADER:
                    break
        except csv.Error as error:
            raise ReadError(f"line {reader.line_num}: {error}") from error
    raise ReadError(f"found no header row with the columns {', '.join(forms[0] for forms in required.values())}")


def _key(heading: str) -> str:
    return "".join(filter(str.isalnum, heading.rpartition(":")[2].lower()))


def _row(cells: list[str], places: dict[str, int]) -> dict[str, str]:
    return {name: " ".join(cells[i].split()) if i < len(cells) else "" for name, i in places.items()}
