"""The lines of a table, each of one taxon, as entries, with what was left unread."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from kgbuild.core.model import Name, Span
from kgbuild.core.report import listed
from kgbuild.extract.tables.entries import Cell, Entry, Style, cleaned
from kgbuild.extract.tables.names import Names
from kgbuild.extract.tables.numbers import measurement_in
from kgbuild.extract.tables.settling import settled
from kgbuild.extract.tables.traits import is_measured
from kgbuild.extract.values.units import parse_unit
from kgbuild.languages.columns import (
    NAME_TERMS,
    PLACE_TERMS,
    Column,
    RecordKind,
    key_of,
    kind_of_records,
    read_heading,
)
from kgbuild.languages.language import Language

_LONG_FORM = ("measurementType", "measurementValue", "measurementUnit")
_ALWAYS_READ = frozenset({*NAME_TERMS, *_LONG_FORM, "sex", "lifeStage"})
_WHERE = PLACE_TERMS | {"decimalLatitude", "verbatimCoordinates"}
_MOST_HEADINGS, _MOST_EXAMPLES = 80, 5


class Reading(NamedTuple):
    entries: list[Entry]
    unread: list[str]
    """A sentence for each kind of thing that was left."""


class Line(NamedTuple):
    """The cells of one taxon: a row, or a column if the taxa stand side by side."""

    span: Span
    cells: Sequence[Span]
    taxon: Name | None = None
    sex: str | None = None


@dataclass(frozen=True)
class Page:
    text: str
    names: Names
    language: Language
    caption: str = ""
    in_article: bool = True
    aligned: bool = False
    """Whether only white space or bars show the table."""

    def words(self, cell: Span) -> str:
        return " ".join(self.text[cell.start : cell.end].split())


def read_lines(columns: Sequence[Column], lines: Sequence[Line], page: Page, parts: str = "Columns") -> Reading:
    """`parts` is what the reader of the table would call its `columns`."""
    words = _words(columns, lines, page)
    by_column = [[own[i] for own in words] for i in range(len(columns))]
    styled = [(_in_article(column, page), style) for column, style in settled(columns, by_column, page.language)]
    terms = {column.term for column, _ in styled}
    kind = None if page.in_article and _WHERE.isdisjoint(terms) else kind_of_records(terms)  # as a list of sequences
    entries, nameless, odd = [], [], list[Cell]()
    for line, own in zip(lines, words, strict=True):
        cells = [cell for cell in _cells(line, own, styled, page) if _is_read(cell.column, kind)]
        written, taxon = ("", line.taxon) if line.taxon else _name(cells, page)
        if not taxon:
            nameless.append(written or page.words(line.span))
            continue
        kept: list[Cell] = []
        for cell in _long_form(cells, page.language):
            (odd if _is_odd(cell, page.language) else kept).append(cell)
        doubted = written if page.language.columns.name_remarks.search(written) else None
        if kind or any(cell.column.subject is not None for cell in kept):
            entries.append(Entry(*line.span, taxon, tuple(kept), kind, page.in_article, doubted))
    left = [
        each.heading for (each, _), own in zip(styled, by_column, strict=True) if any(own) and not _is_read(each, kind)
    ]
    examples = (f"{cell.column.heading}: {cell.words}" for cell in odd)
    unread = {
        f"{parts} that were not read": listed([each or "(no heading)" for each in left], _MOST_HEADINGS),
        "Rows with no scientific name were not read": listed(nameless, _MOST_EXAMPLES),
        "Cells that were not understood": listed(examples, _MOST_EXAMPLES),
    }
    return Reading(entries, [f"{what}: {items}." for what, items in unread.items() if items])


def _words(columns: Sequence[Column], lines: Sequence[Line], page: Page) -> list[list[str]]:
    """With nothing for "n/a" or "?". "NA" is Namibia's code, unless the table has it for nothing elsewhere."""
    words = [[page.text[cell.start : cell.end] for cell in line.cells] for line in lines]
    codes = {i for i, column in enumerate(columns) if column.term == "countryCode"}
    if any(cell == "NA" and i not in codes for own in words for i, cell in enumerate(own)):
        codes = set()
    blank = page.language.columns.blank.fullmatch
    return [
        [
            "" if blank(cell) and not (i in codes and cell.isalpha() and len(cell) == 2) else cell
            for i, cell in enumerate(own)
        ]
        for own in words
    ]


def _is_read(column: Column, kind: RecordKind | None) -> bool:
    return column.subject is not None or column.term in _ALWAYS_READ or bool(kind and column.term)


def _name(cells: Sequence[Cell], page: Page) -> tuple[str, Name | None]:
    """A row with a genus and no species is of that genus."""
    about = {
        str(each.column.term): cleaned(each.words, page.language) for each in cells if each.column.term in NAME_TERMS
    }
    about.pop("page", None)
    return page.names.of_row({"taxon": about.get("genus", "")} | about)


def _in_article(column: Column, page: Page) -> Column:
    """A size with no unit of its own has the caption's, unless some of the table's numbers are proportions."""
    forms = page.language.columns
    if not page.in_article:
        return column
    if not column.term and key_of(column.heading) in forms.descriptions:
        return column._replace(subject="")
    stated = None if forms.relative.search(page.caption) else forms.caption_unit.search(page.caption)
    if stated and is_measured(column, page.language) and column.character != "count" and not column.unit:
        return column._replace(unit=parse_unit(stated[1].replace("μ", "µ"), page.language))
    return column


def _cells(line: Line, words: Sequence[str], styled: Sequence[tuple[Column, Style]], page: Page) -> Iterator[Cell]:
    """A cell that began in a row above has its traits there."""
    for span, own, (column, style) in zip(line.cells, words, styled, strict=True):
        if own and (column.term or span.start >= line.span.start):
            start = span.start - line.span.start
            passage = start if page.in_article else max(0, start - len(" ".join(column.heading.split())) - 2)
            yield Cell(
                column._replace(sex=line.sex) if line.sex and not column.sex else column, own, start, passage, style
            )


def _long_form(cells: list[Cell], language: Language) -> list[Cell]:
    """In a table with a row for each trait, one cell is the heading of another."""
    found = {cell.column.term: cell for cell in cells}
    trait, value, unit = map(found.get, _LONG_FORM)
    if not (trait and value):
        return cells
    column = read_heading(f"{trait.words} ({unit.words})" if unit else trait.words, language)
    return [*cells, value._replace(column=column._replace(term=None), passage=min(trait.passage, value.passage))]


def _is_odd(cell: Cell, language: Language) -> bool:
    """An unknown trait, words where a number belongs, or the date that a spreadsheet has made of "3-5"."""
    column = cell.column
    if not is_measured(column, language):
        return column.subject is None and not column.term
    if column.character == "size" and not column.unit:  # a bare number may be a count, a place or a proportion
        return not any(map(str.isalpha, cell.words))
    return not measurement_in(cleaned(cell.words, language), language)
