"""Which way a table runs, and its entries. An article's table has its taxa in a column, in a row, or in its caption."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from kgbuild.core.model import Name, Span, Table, TableRow
from kgbuild.extract.tables.lines import Line, Page, Reading, read_lines
from kgbuild.languages.columns import (
    Column,
    key_of,
    kind_of_records,
    read_heading,
    read_headings,
)
from kgbuild.languages.language import Language

_HEADER_ROWS = 3
_MOST_COLUMNS = 100
_SAMPLE = 10
_EMPTY = Span(0, 0)


def read_table(table: Table, page: Page) -> Reading:
    if table.headings:
        lines = [Line(Span(row.start, row.end), row.cells) for row in table.rows if row.end]
        return read_lines(read_headings(table.headings, page.language), lines, replace(page, in_article=False))
    rows, ragged = _of_one_width(table.rows, page)
    found = _side_by_side(rows, page) or _one_under_another(rows, page) or _of_the_caption(rows, page)
    entries, unread = found or ([], [])
    return Reading(entries, unread + [f"Rows that do not fit the header were not read: {ragged}."] * bool(ragged))


def _of_one_width(rows: Sequence[TableRow], page: Page) -> tuple[list[TableRow], int]:
    """And how many are left out. In plain text, a row that lacks a cell has the others under the wrong headings."""
    if page.aligned:
        kept = [row for row in rows if len(row.cells) == len(rows[0].cells)]
        return kept, len(rows) - len(kept)
    width = max(len(row.cells) for row in rows)
    return [row._replace(cells=row.cells + (_EMPTY,) * (width - len(row.cells))) for row in rows], 0


def _one_under_another(rows: Sequence[TableRow], page: Page) -> Reading | None:
    """The header is all that stands over the first species."""
    found = (
        (at, i) for at, row in enumerate(rows[: _HEADER_ROWS + 2]) for i, cell in enumerate(row.cells[:3])
        if at and (page.names.species(page.words(cell)) or _is_epithet_under_genus(rows, at, i, page))
    )  # fmt: skip
    if not (first := next(found, None)):
        return None
    columns = read_headings(_headings(rows[: first[0]], page), page.language)
    if all(column.term != "taxon" for column in columns):
        if columns[first[1]].heading and first[1]:  # "Host", or another taxon that the row is not about
            return None
        columns[first[1]] = Column(columns[first[1]].heading, "taxon")
    lines = [Line(Span(row.start, row.end), row.cells, None, sex) for row, _, sex in _grouped(rows[first[0] :], page)]
    return read_lines(columns, lines, page)


def _is_epithet_under_genus(rows: Sequence[TableRow], at: int, i: int, page: Page) -> bool:
    return key_of(page.words(rows[0].cells[i])) == "genus" and rows[at].cells[i] != rows[0].cells[i]


def _side_by_side(rows: Sequence[TableRow], page: Page) -> Reading | None:
    """Under a name there may be a column for each sex, or for a mean, which is not read beside a range."""
    for at, row in enumerate(rows[:_HEADER_ROWS]):
        taxa = {
            i: name
            for i, cell in enumerate(row.cells[:_MOST_COLUMNS])
            if (name := page.names.species(page.words(cell)))
        }
        if taxa and min(taxa) > 0 and (len(taxa) > 1 or (not at and min(taxa) == 1)):
            return _by_row_headings(rows[at:], taxa, page)
    return None


def _by_row_headings(rows: Sequence[TableRow], taxa: dict[int, Name], page: Page) -> Reading:
    head, *body = rows
    below = body.pop(0) if body and body[0].cells[0] in (_EMPTY, head.cells[0]) else None
    grouped = list(_grouped(body, page))
    labels = min(min(taxa), 2)
    columns = [_row_heading(row.cells[:labels], group, sex, page) for row, group, sex in grouped]
    lines = []
    for i, taxon in taxa.items():
        under = page.words(below.cells[i]) if below and below.cells[i] != head.cells[i] else ""
        alone = head.cells.count(head.cells[i]) == 1
        if (alone and not under) or _is_summary(under, page.language):
            cells = [row.cells[i] for row, _, _ in grouped]
            sex = _sex_in(under, page.language) or _sex_in(page.words(head.cells[i]), page.language)
            lines.append(Line(Span(rows[0].start, rows[-1].end), cells, taxon, sex))
    return read_lines(columns, lines, page, "Rows")


def _of_the_caption(rows: Sequence[TableRow], page: Page) -> Reading | None:
    """A table that names no taxon is of the one species in its caption. Where it stands says nothing: tables float."""
    if not (taxon := page.names.sole_species(page.caption)):
        return None
    columns = read_headings(_headings(rows[:1], page), page.language)
    terms = {column.term for column in columns}
    if "taxon" in terms or any(page.names.species(page.words(cell)) for row in rows[1:_SAMPLE] for cell in row.cells):
        return None
    if kind_of_records(terms) == "distribution":  # as likely the places that were studied
        return None
    if kind_of_records(terms) or sum(bool(each.subject) for each in columns[1:]) > 1:
        summary = not any(column.term for column in columns)
        own = [(row, sex) for row, _, sex in _grouped(rows[1:], page)]
        lines = [
            Line(Span(row.start, row.end), row.cells, taxon, _sex_in(page.words(row.cells[0]), page.language) or sex)
            for row, sex in own
            if not summary or _is_summary(page.words(row.cells[0]), page.language)
        ]
        return read_lines(columns, lines, page)
    heads = {i: taxon for i, cell in enumerate(rows[0].cells) if i and _is_summary(page.words(cell), page.language)}
    return _by_row_headings(rows, heads, page) if heads else None


def _is_summary(words: str, language: Language) -> bool:
    first = key_of(words.partition(" ")[0])
    return first in language.columns.summary or bool(_sex_in(words, language))


def _sex_in(words: str, language: Language) -> str | None:
    sexes = {language.labels.sexes[word] for word in language.labels.sex.findall(words.lower())}
    return sexes.pop() if len(sexes) == 1 else None


def _headings(header: Sequence[TableRow], page: Page) -> list[str]:
    """Each from the top down, less the rows that are one title."""
    rows = [row.cells for row in header if len(set(row.cells) - {_EMPTY}) > 1] or [header[0].cells]
    return [" ".join(map(page.words, dict.fromkeys(cells))).strip() for cells in zip(*rows, strict=True)]


def _grouped(rows: Sequence[TableRow], page: Page) -> Iterator[tuple[TableRow, str, str | None]]:
    """Each row with the subheading above it, and the sex that the last such subheading named."""
    group, sex = "", None
    for row in rows:
        if set(row.cells) - {_EMPTY} == {row.cells[0]}:
            group = page.words(row.cells[0])
            sex = _sex_in(group, page.language)
        else:
            yield row, group, sex


def _row_heading(cells: Sequence[Span], group: str, sex: str | None, page: Page) -> Column:
    """ "Length" may take its organ from the subheading, and never means the whole organism under one."""
    heading = " ".join(map(page.words, dict.fromkeys(cells))).strip()
    column = read_heading(heading, page.language)
    if group and not sex and not read_heading(heading.partition(" ")[0], page.language).subject:
        joined = read_heading(f"{group} {heading}", page.language)
        column = joined if joined.subject or column.subject == page.language.columns.whole_name else column
    return column._replace(heading=heading, term=None, sex=column.sex or sex)
