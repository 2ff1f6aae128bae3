"""Tables, which are read by their headings or not at all: the rest of extraction sees a blank in their place."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from dataclasses import replace
from statistics import median
from typing import NamedTuple

from kgbuild.core.model import Document, Gap, Span, Table
from kgbuild.extract.tables.aligned import aligned_tables
from kgbuild.extract.tables.entries import Entry
from kgbuild.extract.tables.layout import read_table
from kgbuild.extract.tables.lines import Page
from kgbuild.extract.tables.names import Names
from kgbuild.languages.columns import read_heading
from kgbuild.languages.language import Language
from kgbuild.languages.section_labels import kind_of_label

_LONGEST_CAPTION, _SURE_CAPTION, _LONGEST_NUMBER = 1500, 300, 20
_LONGEST_CELL, _USUAL_CELL = 600, 40
_COUPLET = re.compile(r"\d{1,3}[a-z'′’]?\.? ?(?:\(\d+\w?\)\.?)?|[-–—+]?")
_NUMERIC = re.compile(r"[^A-Za-z]*\d[^A-Za-z]*(?:[a-zµ]{1,2}\.?)?")
_NOT_READ = "This table was not read, as its headings give no taxon with a trait or a record."


class Tabled(NamedTuple):
    """`hidden` has the spans of the tables, in order."""

    entries: tuple[Entry, ...] = ()
    hidden: tuple[Span, ...] = ()
    unread: tuple[Gap, ...] = ()


def find_tables(document: Document, language: Language) -> Tabled:
    """What a file says about itself as a whole is one gap."""
    page = Page(document.text, Names(document.text, language), language, aligned=document.plain)
    entries: list[Entry] = []
    hidden: list[Span] = []
    gaps = [gap for gap in document.unread if gap.kind != "unread table"]
    notes = [gap.message for gap in document.unread if gap.kind == "unread table"]
    for table in _candidates(document):
        span = Span(table.rows[0].start, table.rows[-1].end)
        if table.headings:
            reading = read_table(table, page)
            hidden += [Span(row.start, row.end) for row in table.rows if row.end]
            notes += reading.unread
        else:
            start = _caption_start(document.text, hidden[-1].end if hidden else 0, span.start, language)
            percent = " %" * ("%" in document.text[span.start : span.end] and start < span.start)
            own = replace(page, caption=page.words(Span(start, span.start)) + percent)
            reading = read_table(table, own)
            if not reading.entries and not _holds_data(table, own):
                continue
            hidden.append(Span(start, span.end) if span.start - start <= _SURE_CAPTION else span)
            message = " ".join(reading.unread) if reading.entries else _NOT_READ
            gaps += [Gap(*span, "unread table", message)] * bool(message)
        entries += reading.entries
    gaps += [Gap(0, 0, "unread table", " ".join(dict.fromkeys(notes)))] * bool(notes)
    return Tabled(tuple(entries), tuple(hidden), tuple(gaps))


def _candidates(document: Document) -> list[Table]:
    """Given entities, and the specimens and headings that a publisher has marked, are read where they stand."""
    if document.entities is not None:
        return []
    marks = sorted(
        [each.start for each in document.markup.specimens] + [each.start for each in document.markup.treatments]
    )
    return [
        table
        for table in (aligned_tables(document.text) if document.plain else document.tables)
        if table.headings or bisect_left(marks, table.rows[0].start) == bisect_left(marks, table.rows[-1].end)
    ]


def _caption_start(text: str, since: int, end: int, language: Language) -> int:
    """That of the last caption before `end`, if only its own words lie between. Its number may be a paragraph."""
    found = list(language.columns.caption.finditer(text, max(since, end - _LONGEST_CAPTION), end))
    if not found:
        return end
    first, *rest = re.split(r"\n\s*\n", "\n".join(text[found[-1].start() : end].strip().splitlines()))
    return found[-1].start() if len(rest) <= (len(first) < _LONGEST_NUMBER) else end


def _holds_data(table: Table, page: Page) -> bool:
    """A table may also lay out a page, a key, a list of headings, or a description with its labels in the margin."""
    rows = [[page.words(cell) for cell in dict.fromkeys(row.cells)] for row in table.rows]
    cells = [cell for row in rows for cell in row if cell]
    if len(rows) < 2 or not cells or max(map(len, cells)) > _LONGEST_CELL or _is_key(rows):
        return False
    headed = sum(bool(each.term or each.character) for each in (read_heading(cell, page.language) for cell in rows[0]))
    labelled = sum(bool(kind_of_label(row[0], page.language)) for row in rows)
    if (page.caption or headed > 1) and 2 * labelled <= len(rows):
        return True
    numbers = sum(bool(_NUMERIC.fullmatch(cell)) for row in rows for cell in row[1:])
    wide = median(sum(map(bool, row)) for row in rows) >= 3 and median(map(len, cells)) <= _USUAL_CELL
    return wide and (not page.aligned or (len(rows) > 2 and 3 * numbers >= len(cells)))


def _is_key(rows: Sequence[Sequence[str]]) -> bool:
    """Each row is a lead: its number or a dash, its words, and where it leads."""
    leads = [row for row in rows if len(row) in (2, 3) and _COUPLET.fullmatch(row[0]) and len(row[1].split()) > 1]
    return len(leads) >= max(2, 0.7 * len(rows))


def blanked(document: Document, hidden: Sequence[Span]) -> Document:
    """The document with white space for its tables, and the same offsets."""
    if not hidden:
        return document
    pieces, done = [], 0
    for start, end in hidden:
        pieces += [document.text[done:start], "\n\n".ljust(end - start)[: end - start]]
        done = end

    def is_shown(at: int) -> bool:
        i = bisect_right(hidden, at, key=lambda span: span.start)
        return not i or hidden[i - 1].end <= at

    markup = replace(document.markup, names=tuple(each for each in document.markup.names if is_shown(each.start)))
    return replace(document, text="".join([*pieces, document.text[done:]]), markup=markup)
