"""A long document cut into parts, so that it takes all cores and little memory."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, fields, replace
from itertools import pairwise
from typing import TypeVar

from kgbuild.core.model import (
    Annotation,
    Document,
    Entity,
    Key,
    Markup,
    Name,
    PrintedPage,
    Section,
    Span,
    Specimen,
    Table,
    TableRow,
    Treatment,
)
from kgbuild.core.text import Cleaning, shifted
from kgbuild.extract.keys import find_keys
from kgbuild.extract.mentions.stated_places import title_of
from kgbuild.extract.morphology.conventions import UNSTATED, Conventions, conventions_of
from kgbuild.extract.outline.headings import close_above
from kgbuild.extract.outline.treatments import Opening, Outline, outline
from kgbuild.extract.outline.wrapping import text_of
from kgbuild.extract.tables import blanked, find_tables
from kgbuild.extract.tables.entries import Entry
from kgbuild.languages.language import Language, language_for

PART_LETTERS = 300_000
_OUTLINED_LETTERS = 2_000_000
"""The most that is outlined at once, which takes many times its size in memory."""
Placed = TypeVar("Placed", Entity, Section, Specimen, Treatment, PrintedPage)
Tabular = TypeVar("Tabular", Entry, Span, Key)


@dataclass(frozen=True)
class Outlined:
    """What the survey found of a part, and its annotation needs again. It holds no copy of the text."""

    cleaning: Cleaning
    markup: Markup
    outline: Outline


@dataclass(frozen=True)
class Part:
    """`document` has the text from `offset` on, and counts its offsets from there."""

    document: Document
    offset: int = 0
    opening: Opening = Opening()
    entries: tuple[Entry, ...] = ()
    hidden: tuple[Span, ...] = ()
    """The spans of its tables, of which only the `entries` are read."""
    conventions: Conventions = UNSTATED
    """Those of the whole document."""
    language: Language = field(default_factory=language_for)
    """English and the languages found in the whole document."""
    keys: tuple[Key, ...] | None = None
    """Its keys, whose names may stand for the taxa of other parts. None if the part is the whole document."""
    title: str | None = None
    """That of the whole document, if the part is not."""
    outlined: Outlined | None = None
    """None until it is surveyed."""


def split(document: Document, language: Language) -> list[Part]:
    """Parts start where a treatment does, if one is near. A species stays with its varieties."""
    entries, hidden, unread = find_tables(document, language)  # a column must be seen whole
    document = replace(document, unread=unread)
    conventions = conventions_of(document.text, language)
    if len(document.text) <= 2 * PART_LETTERS:
        return [Part(document, entries=entries, hidden=hidden, conventions=conventions, language=language)]
    text = text_of(blanked(document, hidden), language)
    document = replace(document, pages=document.pages or tuple(text.pages))
    clean = Document(document.file, text.clean, markup=text.from_source(document.markup))
    treatments = text.to_source(tuple(_treatments(clean, language)))
    keys = find_keys(document, treatments, language)
    headings = [each.start for each in treatments if each.name.canonical.count(" ") < 2]
    cuts = list(_cuts(document.text, headings, sorted([*hidden, *(Span(key.start, key.end) for key in keys)])))
    above: list[Name] = []
    parts, done, title = [], 0, title_of(document.source.title, text.clean)
    for start, end in pairwise([0, *cuts, len(document.text)]):
        for treatment in treatments[done : (done := bisect_left(treatments, start, key=lambda each: each.start))]:
            close_above(above, treatment.name)
            above.append(treatment.name)
        inside = done > 0 and start < treatments[done - 1].end
        opening, tables = Opening(tuple(above), inside), (_from(entries, start, end), _from(hidden, start, end))
        own = _from(keys, start, end)
        parts.append(Part(_slice(document, start, end), start, opening, *tables, conventions, language, own, title))
    return parts


def _treatments(clean: Document, language: Language) -> Iterator[Treatment]:
    """A stretch at a time. Each starts with the last treatment of the one before, which may have been cut short."""
    start, above = 0, list[Name]()
    while start < len(clean.text):
        end = start + _OUTLINED_LETTERS
        whole = start == 0 and end >= len(clean.text)
        stretch = clean if whole else _slice(clean, start, end)
        found = shifted(outline(stretch.text, language, stretch.markup, Opening(tuple(above))).treatments, start)
        if end < len(clean.text) and found and found[-1].start > start:
            found, end = found[:-1], clean.text.rfind("\n", start, found[-1].start) + 1 or found[-1].start
            found = tuple(each for each in found if each.start < end)
        for treatment in found:
            close_above(above, treatment.name)
            above.append(treatment.name)
        yield from found
        start = end


def _from(items: tuple[Tabular, ...], start: int, end: int) -> tuple[Tabular, ...]:
    first, last = (bisect_left(items, at, key=lambda each: each.start) for at in (start, end))
    return shifted(items[first:last], -start)


def _cuts(text: str, headings: Sequence[int], whole: Sequence[Span]) -> Iterator[int]:
    """None falls in a table or a key, which are kept `whole`."""
    at = 0
    while len(text) - at > 2 * PART_LETTERS:
        first, last = at + PART_LETTERS, at + 2 * PART_LETTERS
        heading = next(iter(headings[(i := bisect_left(headings, first)) : i + 1]), last)
        breaks = (
            found + len(gap)
            for gap in ("\n\n", "\n\r\n", "\n", ". ", " ")
            if (found := text.find(gap, first, last)) > 0
        )
        at = heading if heading < last else next(breaks, first)
        for span in whole[: bisect_left(whole, at, key=lambda span: span.start)]:
            at = max(at, span.end)
        if at < len(text):
            yield at


def _slice(document: Document, start: int, end: int) -> Document:
    def within(items: Sequence[Placed]) -> tuple[Placed, ...]:
        own = (replace(each, end=min(each.end, end)) for each in items if start <= each.start < end)
        return shifted(tuple(own), -start)

    pages = [replace(page, start=max(page.start, start)) for page in document.pages if page.end > start]
    return replace(
        document,
        text=document.text[start:end],
        entities=None if document.entities is None else within(document.entities),
        pages=within(pages),
        cell_gaps=(),
        tables=tuple(filter(None, (_rows_within(table, start, end) for table in document.tables))),
        markup=Markup(*(within(getattr(document.markup, each.name)) for each in fields(Markup))),
    )


def _rows_within(table: Table, start: int, end: int) -> Table | None:
    rows = tuple(
        TableRow(row.start - start, row.end - start, tuple(Span(a - start, b - start) for a, b in row.cells))
        for row in table.rows
        if start <= row.start < end
    )
    return table._replace(rows=rows) if rows else None


def joined(parts: Sequence[Part], annotations: Sequence[Annotation]) -> Annotation:
    """The annotation of the whole document."""
    if len(parts) == 1:
        return annotations[0]
    text = "".join(part.document.text for part in parts)
    pages = tuple(page for part in parts for page in shifted(part.document.pages, part.offset))
    found = {
        kind.name: tuple(
            item
            for part, annotation in zip(parts, annotations, strict=True)
            for item in shifted(getattr(annotation, kind.name), part.offset)
        )
        for kind in fields(Annotation)[1:]
    }
    return Annotation(replace(parts[0].document, text=text, entities=None, pages=pages, markup=Markup()), **found)
