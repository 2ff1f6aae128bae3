"""Tables with a taxon in each row.

Cells of text make the row a treatment, with a section for each. Cells of values stand together in one paragraph, each
after its heading, and are read by column: see `extract.tables`.
"""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field

from kgbuild.core.errors import ReadError
from kgbuild.core.model import Document, Gap, Markup, Name, Section, Span, Table, TableRow, Treatment
from kgbuild.core.report import listed
from kgbuild.knowledge.lexicon import glossary
from kgbuild.languages.columns import NAME_TERMS, Column, key_of, kind_of_records, name_in, read_headings
from kgbuild.languages.inflection import singular
from kgbuild.languages.language import language_for
from kgbuild.languages.scientific_names import is_plausible
from kgbuild.languages.section_labels import kind_of_label
from kgbuild.read import plain, tables
from kgbuild.read.builder import Builder

_NO_TEXT = {"id", "no", "taxonid", "rank", "taxonrank", "order", "class", "phylum", "author", "authors", "year", "doi"}
_NO_TEXT |= {"source", "title", "reference", "citation", "url", "license", "licence"}
_HEAD_BYTES = 8192
_MOST_NOTES = 3
_LONGEST_TITLE = 120
_SAMPLE = 200


@dataclass
class _Written:
    out: Builder = field(default_factory=Builder)
    treatments: list[Treatment] = field(default_factory=list)
    sections: list[Section] = field(default_factory=list)
    tables: list[Table] = field(default_factory=list)
    unread: list[str] = field(default_factory=list)


def is_table(data: bytes) -> bool:
    """Whether a text file is one delimited table, as Excel's "Unicode Text" is, and no article with a table in it."""
    head = [line for line in plain.skim(data[:_HEAD_BYTES]).splitlines() if line.strip()][: _MOST_NOTES + 1]
    if not any(map(_is_header, head)):
        return False
    with suppress(ReadError):
        [table] = _find("", data)
        above = [line for line in plain.decode(data).splitlines()[: table.line - 1] if line.strip()]
        loose = [cells[0] for _, cells in table.rows if not any(cells[1:]) and not _name(table.wanted(cells))[1]]
        notes = [*above, *loose, *(cells[0] for _, cells in table.rows if table.overflows(cells))]
        prose = any(
            line.rstrip().endswith(".") and not language_for().columns.caption.match(line) for line in notes[1:]
        )
        short = len(notes) <= _MOST_NOTES and all(len(line) <= _LONGEST_TITLE for line in notes)
        return short and not prose and _lists_taxa(table)
    return False


def _is_header(line: str) -> bool:
    """A line of prose has commas too, so there another heading must be known beside that of the names."""
    cells = [cell.strip(' "') for cell in re.split("\t" if "\t" in line else "[,;]", line)]
    if len(cells) < 2 or set(_wanted()[0]["taxon"]).isdisjoint(map(key_of, cells)):
        return False
    columns = read_headings(cells, language_for())
    return "\t" in line or sum(bool(each.term or each.subject or _is_label(each.heading)) for each in columns) > 1


def read_taxon_table(file: str, data: bytes) -> Document:
    written = _Written()
    found, unrelated = _sheets(data) if file.lower().endswith(".xlsx") else (_find(file, data), [])
    if not any(_name(table.wanted(cells))[1] for table in found for _, cells in table.records()):
        raise ReadError("the table has no scientific name in any row")
    for table in found:
        _write(table, written)
    if not written.sections and not written.tables:
        columns = [
            heading for table in found for i, heading in enumerate(table.headings) if i not in table.places.values()
        ]
        unread = f" (these columns are not read: {listed(columns)})" * any(columns)
        raise ReadError(f"the table has no text beside its names{unread}")
    written.unread += [f"Sheets with no column of scientific names were not read: {listed(unrelated)}."] * bool(
        unrelated
    )
    return Document(
        file,
        written.out.text,
        pages=written.out.pages,
        markup=Markup(tuple(written.treatments), tuple(written.sections)),
        plain=False,
        tables=tuple(written.tables),
        unread=tuple(Gap(0, 0, "unread table", message) for message in written.unread),
    )


def _wanted() -> tuple[tables.Columns, tables.Columns]:
    forms = {term: language_for().columns.terms[term].split() or [term] for term in NAME_TERMS}
    return {"taxon": forms.pop("taxon")}, forms | {"taxonRank": ["taxonRank", "rank"]}


def _find(file: str, data: bytes) -> list[tables.Table]:
    return tables.find_tables(file, data, *_wanted(), lambda about: _name(about)[1] is not None)


def _sheets(data: bytes) -> tuple[list[tables.Table], list[str]]:
    """The tables of taxa, and the titles of the other sheets. In a sheet, a cell past the header has no heading."""
    sheets = tables.sheet_tables(data, *_wanted())
    if not (headed := list(filter(None, sheets.values()))):
        raise tables.NoHeaderError(tables.no_header(_wanted()[0]))
    found = list(filter(_lists_taxa, headed)) or headed
    return list(map(_widened, found)), [title for title in sheets if all(title != each.sheet for each in found)]


def _widened(table: tables.Table) -> tables.Table:
    width = max(len(cells) for cells in (table.headings, *(cells for _, cells in table.rows)))
    rows = [(line, cells + [""] * (width - len(cells))) for line, cells in table.rows]
    return table._replace(headings=table.headings + [""] * (width - len(table.headings)), rows=rows)


def _lists_taxa(table: tables.Table) -> bool:
    """A sheet of people or sites may have a column "Name" too, and a list of families a column of counts of species."""
    names = [_name(about)[1] for _, cells in table.rows[:_SAMPLE] if (about := table.wanted(cells))["taxon"]]
    return 3 * sum(is_plausible(name, language_for()) for name in names if name) >= max(1, len(names))


def _name(about: dict[str, str]) -> tuple[str, Name | None]:
    written, name = name_in(about, language_for())
    return written, None if name and "." in name.canonical else name


def _write(table: tables.Table, written: _Written) -> None:
    columns = read_headings(table.headings, language_for())
    records = kind_of_records({each.term for each in columns})
    by_column = any(_holds_values(each, records=bool(records)) for each in columns)
    own = [i for i in range(len(columns)) if i not in table.places.values()]
    if by_column:
        texts = [i for i in own if _is_label(columns[i].heading) and not (records and columns[i].term)]
    else:
        texts = [i for i in own if key_of(columns[i].heading) not in _NO_TEXT]
    values = [i for i in range(len(columns)) if i not in texts] if by_column else []
    rows, nameless = [], []
    for line, marked in table.records():
        cells = list(map(plain.unmarked, marked))
        about = table.wanted(cells)
        if "page" in about:
            written.out.turn_page(about["page"])
        words, name = _name(about)
        heading = written.out.paragraph(words) if texts or not by_column else None
        if by_column:
            rows.append(_write_values(written.out, [(table.headings[i], cells[i]) for i in values]))
        sections = [_write_text(written.out, table.headings[i], cells[i]) for i in texts if cells[i].strip()]
        written.sections += sections
        if heading and name and (sections or not by_column):
            written.treatments.append(
                Treatment(heading.start, max([heading.end, *(s.end for s in sections)]), heading, name)
            )
        nameless += [str(line)] * (not name and not by_column)
    if rows:
        written.tables.append(Table(tuple(rows), tuple(table.headings[i] for i in values)))
    elif not by_column:
        written.unread += _left_of_text(table, own, nameless)


def _holds_values(column: Column, *, records: bool) -> bool:
    """A column that a label or an organ heads, such as "Locality" or "Leaves", can be read as text."""
    if _is_label(column.heading) or column.term in NAME_TERMS or key_of(column.heading) in _NO_TEXT - {"year"}:
        return False
    if column.term:
        return records or column.term == "measurementValue"
    return bool(column.subject) and not _is_organ(column.heading)


def _is_label(heading: str) -> bool:
    """The whole heading, as "Collection method" only starts like one."""
    label = language_for().labels.label.fullmatch(" ".join(heading.replace("_", " ").split()))
    return bool(label and label.lastgroup != "references") or key_of(heading) in ("text", "vernacularname")


def _is_organ(heading: str) -> bool:
    return key_of(heading) != "text" and singular(heading.lower(), language_for()) in glossary().organs


def _left_of_text(table: tables.Table, own: Sequence[int], nameless: Sequence[str]) -> Iterator[str]:
    where = f" of the sheet {listed([table.sheet])}" * bool(table.sheet)
    filled = [table.headings[i] for i in own if any(cells[i].strip() for _, cells in table.rows)]
    known = {each for each in filled if _is_label(each) or _is_organ(each) or kind_of_label(each, language_for())}
    if skipped := [each for each in filled if key_of(each) in _NO_TEXT]:
        yield f"Columns{where} that were not read: {listed(skipped)}."
    if vague := [each for each in filled if each not in known and each not in skipped]:
        yield f"Columns{where} with an unknown heading, read only as running text: {listed(vague)}."
    if nameless:
        yield f"Rows{where} with no scientific name were not read: line {listed(nameless, quoted=False)}."


def _write_values(out: Builder, cells: Sequence[tuple[str, str]]) -> TableRow:
    """As "Species: Carex nigra; Country: Norway"."""
    out.gap("\n\n")
    written: list[Span] = []
    spans = []
    for heading, cell in cells:
        if cell.strip():
            written += [out.add("; ")] if written else []
            written += [out.add(f"{heading}: ")] if heading else []
            written.append(out.add(cell.strip()))
        spans.append(written[-1] if cell.strip() else Span(0, 0))
    out.gap("\n\n")
    return TableRow(written[0].start, written[-1].end, tuple(spans)) if written else TableRow(0, 0, tuple(spans))


def _write_text(out: Builder, heading: str, cell: str) -> Section:
    """A column named after an organ lends its cells their subject."""
    kind = kind_of_label(heading, language_for())
    if not kind and _is_organ(heading):
        named = cell.lower().startswith(heading.lower()[:3])
        kind, cell = "description", cell if named else f"{heading.capitalize()} {cell}"
    out.gap("\n\n")
    spans = []
    for line in cell.splitlines():
        spans += [out.add(line)] if line.strip() else []
        out.gap("\n" if line.strip() else "\n\n")
    return Section(spans[0].start, spans[-1].end, kind or "text", kind or "text")
