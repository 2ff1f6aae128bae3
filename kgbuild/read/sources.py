"""What to cite for a document, from its own fields or from a sidecar table."""

import re
from dataclasses import fields, replace
from typing import NamedTuple

from kgbuild.core.errors import ReadError
from kgbuild.core.model import Source
from kgbuild.read.tables import read_table

DOI = re.compile(r"\b10\.\d{4,9}/[^\s\"]+(?<![.,;])")
SIDECAR = re.compile(r"(?i)(?:sources?|metadata)\.(?:csv|tsv|xlsx)")
_FILE = {"file": ("file", "filename", "path")}
_COLUMNS = {
    "title": ("title",),
    "authors": ("authors", "author", "creator"),
    "year": ("year", "date"),
    "doi": ("doi",),
    "journal": ("journal", "source"),
    "license": ("license", "licence"),
    "page": ("page", "firstPage", "pages"),
}


class SourceRow(NamedTuple):
    """A sidecar's row. `page` is the one on which the file starts."""

    source: Source = Source()
    page: str | None = None


def source_of(
    title: str | None = None,
    authors: str | None = None,
    year: str | None = None,
    doi: str | None = None,
    journal: str | None = None,
    license: str | None = None,
) -> Source:
    """From fields as they are written: a whole date for the year, or a link for the DOI."""
    title, authors, journal, license = (
        " ".join((words or "").split()) or None for words in (title, authors, journal, license)
    )
    dated, identified = re.search(r"\b[12]\d{3}", year or ""), DOI.search(doi or "")
    return Source(
        title, authors, int(dated[0]) if dated else None, identified[0] if identified else None, journal, license
    )


def overruled(own: Source, listed: Source) -> Source:
    return replace(own, **{field.name: value for field in fields(listed) if (value := getattr(listed, field.name))})


def read_sidecar(name: str, data: bytes) -> dict[str, SourceRow]:
    """By file, as a path from the table's folder."""
    listed: dict[str, SourceRow] = {}
    for line, row in read_table(name, data, _FILE, _COLUMNS):
        file, page = row.pop("file").replace("\\", "/").removeprefix("./"), row.pop("page", None)
        entry = SourceRow(source_of(**row), page.removesuffix(".0") if page else None)
        for column in ("year", "doi"):
            if row.get(column) and not getattr(entry.source, column):
                raise ReadError(f"line {line}: '{row[column]}' is no {column.replace('doi', 'DOI')}")
        if file and listed.setdefault(file, entry) != entry:
            raise ReadError(f"line {line}: {file} has an earlier row that says otherwise")
    return listed
