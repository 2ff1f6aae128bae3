"""The rows and cells of the tables in a tree of HTML, JATS or Word."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import pairwise
from typing import NamedTuple

from kgbuild.core.model import Span, Table, TableRow
from kgbuild.read.builder import Element

_WORD = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
_WIDEST_SPAN = 100
_EMPTY = Span(0, 0)


class _Cell(NamedTuple):
    span: Span | None
    """None if it goes on with the cell above."""
    columns: int = 1
    rows: int = 1


def tables_in(root: Element, spans: Mapping[Element, Span]) -> tuple[Table, ...]:
    """A table that holds another only lays out the page. JATS says which tables are keys."""

    def cell(each: Element) -> _Cell:
        return _Cell(spans.get(each, _EMPTY), _count(each.get("colspan")), _count(each.get("rowspan")))

    return _tables(
        [(spans.get(row), [cell(each) for each in row if each.tag in ("td", "th")]) for row in table.iter("tr")]
        for table in root.iter("table")
        if table.find(".//table") is None
        and all(holder.get("content-type") != "key" for holder in table.iterancestors("table-wrap"))
    )


def word_tables_in(body: Element, spans: Mapping[Element, Span]) -> tuple[Table, ...]:
    def cell(each: Element) -> _Cell:
        merged, wide = (each.find(f"{_WORD}tcPr/{_WORD}{tag}") for tag in ("vMerge", "gridSpan"))
        goes_on = merged is not None and merged.get(f"{_WORD}val") != "restart"
        return _Cell(
            None if goes_on else spans.get(each, _EMPTY), 1 if wide is None else _count(wide.get(f"{_WORD}val"))
        )

    return _tables(
        [(spans.get(row), [cell(each) for each in row.iter(f"{_WORD}tc")]) for row in table.iter(f"{_WORD}tr")]
        for table in body.iter(f"{_WORD}tbl")
        if table.find(f".//{_WORD}tbl") is None
    )


def cell_gaps_in(root: Element, spans: Mapping[Element, Span]) -> tuple[Span, ...]:
    """Of the rows that hold no table."""
    rows = ("tr", f"{_WORD}tr")
    gaps = []
    for row in root.iter(*rows):
        if next(row.iterdescendants(*rows), None) is None:
            cells = (spans.get(each, _EMPTY) for each in row.iter("td", "th", f"{_WORD}tc"))
            gaps += [Span(a.end, b.start) for a, b in pairwise(each for each in cells if each.end > each.start)]
    return tuple(sorted(gap for gap in gaps if gap.end > gap.start))


def _count(written: str | None) -> int:
    return min(max(1, int(written[:6])), _WIDEST_SPAN) if written and written.isdecimal() else 1


def _tables(found: Iterable[list[tuple[Span | None, list[_Cell]]]]) -> tuple[Table, ...]:
    return tuple(Table(rows) for table in found if (rows := tuple(_rows(table))))


def _rows(table: Iterable[tuple[Span | None, list[_Cell]]]) -> Iterator[TableRow]:
    above: dict[int, _Cell] = {}
    for span, cells in table:
        placed = {at: cell._replace(rows=cell.rows - 1) for at, cell in above.items() if cell.rows > 1}
        free = (at for at in range(len(placed) + sum(cell.columns for cell in cells)) if at not in placed)
        for cell in cells:
            for _, at in zip(range(cell.columns), free, strict=False):
                placed[at] = cell if cell.span else cell._replace(span=above.get(at, _Cell(_EMPTY)).span)
        above = placed
        if span and placed:
            own = (placed[at].span if at in placed else None for at in range(max(placed) + 1))
            yield TableRow(*span, tuple(each or _EMPTY for each in own))
