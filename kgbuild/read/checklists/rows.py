"""The rows of a checklist, one at a time."""

import csv
import re
import sqlite3
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import chain, islice
from operator import itemgetter
from typing import IO

from kgbuild.core.errors import ReadError
from kgbuild.languages.columns import key_of
from kgbuild.read import quotes
from kgbuild.read.checklists import layouts
from kgbuild.read.checklists.downloads import Download
from kgbuild.read.checklists.layouts import NAME, OTHERS, Row
from kgbuild.read.tables import Columns, no_header, read_table_file

_WHOLE_BYTES = 10_000_000
"""A user's own table up to this size is read as other tables are: in any encoding, and with notes above its header."""
_LONGEST_LINE = 2_000_000
_MOST_LINES_OF_A_ROW = 1000
_SAMPLE = 100


@dataclass(frozen=True)
class _Table:
    file: str
    delimiter: str
    keys: Sequence[str]
    """Of the headings."""
    quoted: bool = True
    encoding: str = "utf-8"
    skipped: int = 1
    defaults: Mapping[str, str] = field(default_factory=dict)


def rows_of(download: Download) -> tuple[str, Iterator[Row]]:
    """The source, if it is a known one, and the rows."""
    if download.bare and download.path.suffix.lower() == ".xlsx":
        return "", _whole(download)
    metadata = download.metadata("metadata.yaml", "metadata.yml", "eml.xml")
    if not download.bare and not download.table("NameUsage") and download.table("Name") and download.table("Taxon"):
        return layouts.COLDP, _joined(download)
    table = _described(download) or _headed(download, _main_table(download))
    source = layouts.source_of(table.keys, metadata)
    own = download.bare and not source and not table.defaults and download.path.suffix.lower() != ".gz"
    if own and (download.path.stat().st_size <= _WHOLE_BYTES or not _places(table.keys, NAME)):
        return "", _whole(download)
    if not _places(table.keys, NAME):
        raise ReadError(f"{table.file}: {no_header(NAME)}")
    if source and table.delimiter in "\t|":
        table = replace(table, quoted=False)
    rows = map(Row._make, _cells(download, table, NAME | OTHERS))
    first = list(islice(rows, _SAMPLE))
    if source == layouts.COL and not metadata and not layouts.may_be_col([row.id for row in first]):
        source = layouts.COLDP
    return source, chain(first, rows)


def _whole(download: Download) -> Iterator[Row]:
    for _, cells in read_table_file(download.path, NAME, OTHERS):
        yield Row._make(cells.get(column, "") for column in Row._fields)


def _main_table(download: Download) -> str:
    if download.bare:
        return download.path.name
    if found := download.table(*layouts.TABLES):
        return found
    listing = [name for name in download.tables() if _places(_headed(download, name).keys, NAME)]
    if len(listing) != 1:
        raise ReadError(f"it is no Darwin Core Archive, and has none of the tables {', '.join(layouts.TABLES)}")
    return listing[0]


def _headed(download: Download, file: str, encoding: str = "utf-8") -> _Table:
    with download.text(file, encoding) as text:
        line, sample = text.readline(_LONGEST_LINE), text.read(_LONGEST_LINE)
    if "\ufffd" in sample and sample.replace("\ufffd", "").isascii():
        encoding = "cp1252"
    delimiter = max("\t,;|", key=line.count)
    keys = [key_of(heading.rpartition("/")[2]) for heading in line.split(delimiter)]
    return _Table(file, delimiter, keys, encoding=encoding)


def _described(download: Download) -> _Table | None:
    """The core of an archive. Its header, if it has one, knows the delimiter better than meta.xml does."""
    from dwca.descriptors import ArchiveDescriptor

    if not (meta := download.metadata("meta.xml")):
        return None
    try:
        core = ArchiveDescriptor(re.sub(r"<core(?![^>]*encoding=)", '<core encoding="UTF-8"', meta)).core
        file = download.find(core.file_location)
        terms = [(key_of(each["term"].rpartition("/")[2]), each["index"], each["default"]) for each in core.fields]
    except Exception as error:  # the library lets its parsers' errors through
        if download.bare:
            return None
        raise ReadError(f"it is no Darwin Core Archive: meta.xml: {error}") from error
    if download.bare and file != download.path.name:
        return None
    if not file:
        raise ReadError(f"it lacks {core.file_location}, which its meta.xml names")
    table = _headed(download, file, core.file_encoding)
    if not core.lines_to_ignore or not _places(table.keys, NAME):
        known = {core.id_index: "taxonid"} | {index: key for key, index, _ in terms}
        keys = [known.get(index, "") for index in range(max(index or 0 for index in known) + 1)]
        table = replace(table, keys=keys, delimiter=core.fields_terminated_by[:1] or "\t")
    elif not _places(table.keys, {"id": OTHERS["id"]}):
        table = replace(table, keys=["taxonid" if at == core.id_index else key for at, key in enumerate(table.keys)])
    quoted = core.fields_enclosed_by == '"' or table.delimiter != core.fields_terminated_by
    defaults = {key: default for key, _, default in terms if default}
    return replace(table, quoted=quoted, skipped=core.lines_to_ignore, defaults=defaults)


def _places(keys: Sequence[str], columns: Columns) -> dict[str, int]:
    found = {name: [key for key in map(key_of, forms) if key in keys] for name, forms in columns.items()}
    return {name: keys.index(held[0]) for name, held in found.items() if held}


def _cells(download: Download, table: _Table, columns: Columns) -> Iterator[Sequence[str]]:
    """The wanted cells of each row, in the order of `columns`."""
    places = _places(table.keys, columns)
    width, pick = max(places.values(), default=0) + 1, itemgetter(*(places.get(name, -1) for name in columns))
    defaults = [table.defaults.get(key_of(forms[0]), "") for forms in columns.values()]
    with download.text(table.file, table.encoding) as text:
        for cells in islice((_quoted if table.quoted else _unquoted)(text, table), table.skipped, None):
            cells += [""] * max(1, width + 1 - len(cells))
            yield [a or b for a, b in zip(pick(cells), defaults, strict=True)] if table.defaults else pick(cells)


def _lines(text: IO[str]) -> Iterator[str]:
    return iter(partial(text.readline, _LONGEST_LINE), "")


def _unquoted(text: IO[str], table: _Table) -> Iterator[list[str]]:
    """A quote is a letter like any other, unless a spreadsheet has put a pair around a cell."""
    for line in _lines(text):
        cells = line.rstrip("\n").split(table.delimiter)
        yield [cell[1:-1] if cell[:1] == '"' == cell[-1:] else cell for cell in cells] if '"' in line else cells


def _quoted(text: IO[str], table: _Table) -> Iterator[list[str]]:
    record: list[str] = []
    separator = quotes.separator_of("", table.delimiter)

    def check(last: int) -> None:
        first, width = last - len(record) + 1, len(table.keys)
        quotes.check_record("".join(record), first, table.delimiter, separator, lambda cells: len(cells) == width)

    def lines() -> Iterator[str]:
        number = 0
        for number, line in enumerate(_lines(text), 1):
            record.append(line)
            if len(record) == _MOST_LINES_OF_A_ROW:
                check(number)
            yield line
        check(number)

    reader = csv.reader(lines(), delimiter=table.delimiter)
    for cells in reader:
        if len(record) > 1:
            check(reader.line_num)
        record.clear()
        yield cells


def _joined(download: Download) -> Iterator[Row]:
    """A ColDP that keeps its names, its taxa and its synonyms in three tables."""

    def read(stem: str, *headings: str) -> Iterator[Sequence[str]]:
        if file := download.table(stem):
            table = _headed(download, file)
            yield from _cells(download, replace(table, quoted=table.delimiter != "\t"), {h: [h] for h in headings})

    with closing(sqlite3.connect("")) as names:
        names.execute("CREATE TABLE name (id PRIMARY KEY, name, author, rank)")
        listed = read("Name", "ID", "scientificName", "authorship", "rank")
        names.executemany("INSERT OR IGNORE INTO name VALUES (?, ?, ?, ?)", listed)
        taxa = read("Taxon", "nameID", "ID", "parentID", "status", "kingdom", "family", "link")
        synonyms = read("Synonym", "nameID", "ID", "taxonID", "status", "kingdom", "family", "link")
        for usages, usual in ((taxa, "accepted"), (synonyms, "synonym")):
            for key, own, parent, status, *rest in usages:
                for name, author, rank in names.execute("SELECT name, author, rank FROM name WHERE id = ?", [key]):
                    yield Row(name, own, parent, "", "", status or usual, author, rank, *rest)
