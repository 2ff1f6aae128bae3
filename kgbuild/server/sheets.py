"""A stretch of a document's text as prose and tables, with its marks."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from kgbuild.core.model import Span, Table, TableRow
from kgbuild.extract.tables.aligned import aligned_tables
from kgbuild.server.rendering import highlighted
from kgbuild.store.texts import View

Mark = tuple[int, int, str]
Pieces = list[tuple[str, list[str]]]


class Cell(NamedTuple):
    pieces: Pieces
    columns: int


class Block(NamedTuple):
    """Prose, or else a table."""

    pieces: Pieces
    rows: Sequence[list[Cell]] = ()
    headings: Sequence[str] = ()


def plain_blocks(passages: Iterable[tuple[int, str]], marks: Sequence[Mark]) -> list[Block]:
    return [Block([piece for start, text in passages for piece in highlighted(f"{text}\n", start, marks)])]


def blocks(view: View, first: int, end: int, marks: Iterable[Mark]) -> list[Block]:
    """A row is on the page where it starts. Words between two rows part the table, so that none is lost."""
    tables = view.tables or _aligned(view.text, first, end)
    rows = sorted(
        (row, i) for i, table in enumerate(tables) for row in table.rows if row.start < end and row.end > first
    )
    reach = max([end, *(row.end for row, _ in rows)])
    near = [mark for mark in marks if mark[0] < reach and mark[1] > first]

    def prose(start: int, stop: int) -> list[Block]:
        words = view.text[start:stop]
        start += len(words) - len(words.lstrip())
        return [Block(list(highlighted(words.strip(), start, near)))] if words.strip() else []

    found: list[Block] = []
    done, last = first, None
    for row, i in rows:
        if row.start < done:
            done = max(done, row.end)
            continue
        if i != last or re.search(r"\w", view.text[done : row.start]):
            found += [*prose(done, row.start), Block([], [], tables[i].headings)]
        own = [mark for mark in near if mark[0] < row.end and mark[1] > row.start]
        found[-1] = found[-1]._replace(rows=[*found[-1].rows, list(_cells(view.text, row, own))])
        done, last = row.end, i
    return found + prose(done, end)


def _aligned(text: str, first: int, end: int) -> list[Table]:
    """The tables that tabs, bars or spaces lay out, in the whole lines around a page."""
    start, stop = text.rfind("\n", 0, first) + 1, text.find("\n", end)

    def moved(row: TableRow) -> TableRow:
        return TableRow(row.start + start, row.end + start, tuple(Span(a + start, b + start) for a, b in row.cells))

    return [Table(tuple(map(moved, each.rows))) for each in aligned_tables(text[start : stop if stop > 0 else None])]


def _cells(text: str, row: TableRow, marks: Sequence[Mark]) -> Iterator[Cell]:
    """A cell that reaches down from the row above is shown only there."""
    for (start, end), same in groupby(row.cells):
        columns = len(list(same))
        if row.start <= start < end:
            yield Cell(list(highlighted(text[start:end], start, marks)), columns)
        else:
            yield from [Cell([], 1)] * columns
