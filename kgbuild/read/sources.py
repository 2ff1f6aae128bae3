"""What to cite for a document, from its own fields or from a sidecar table."""

import re
from dataclasses import fields, replace
from typing import NamedTuple

from kgbuild.core.model import Source

DOI = re.compile(r"\b10\.\d{4,9}/[^\s\"]+(?<![.,;])")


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
