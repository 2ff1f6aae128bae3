"""Pages of positioned words to a document."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import pairwise

from kgbuild.core import pagination
from kgbuild.core.model import Document, Source
from kgbuild.languages.language import language_for
from kgbuild.read.pdf import typeset
from kgbuild.read.pdf.columns import Box, columns, line_of, rows_of
from kgbuild.read.pdf.page import Page
from kgbuild.read.pdf.typeset import Line
from kgbuild.read.sources import DOI, source_of

_NO_TITLE = re.compile(r"(?i)\(?(?:untitled|unspecified|anonymous|unknown|microsoft word)|.*\.\w{3,4}$|\S*$")


def document_of(name: str, pages: Sequence[Page], opens: Callable[[str], bool], about: Mapping[str, str]) -> Document:
    """`about` is the file's own metadata, by PDF's keys. It may be empty."""
    rows = [rows_of([Box(*word[:5]) for word in page.words]) for page in pages]
    texts = [[line_of(row).text for row in page] for page in rows]
    found = pagination.furniture(texts, language_for())
    out = typeset.joined(list(_lines(rows, found)), opens)
    return Document(name, out.text, source=_source(about, texts[0]), pages=out.pages, plain=False)


def _lines(pages: Sequence[Sequence[list[Box]]], furniture: Sequence[pagination.Furniture]) -> Iterator[Line]:
    for rows, own, label in zip(pages, furniture, pagination.labels(furniture), strict=True):
        for column in columns([word for i, row in enumerate(rows) if i not in own.lines for word in row]):
            left, right = min(line.left for line in column), max(line.right for line in column)
            for before, line in pairwise([None, *column]):
                assert line
                drop = before and (line.bottom - before.bottom) / max(line.height, 1)
                yield Line(line, label, line.left - left, right - line.right, right - left, drop)


def _source(about: Mapping[str, str], first_page: Sequence[str]) -> Source:
    """A first page with several DOIs may be citing them."""
    title, author = about.get("Title", ""), about.get("Author", "")
    titled = not _NO_TITLE.match(title)
    dois = set(DOI.findall(" ".join(about.values())) or DOI.findall(" ".join(first_page)))
    return source_of(
        title * titled, author * (titled and not _NO_TITLE.match(author)), doi=dois.pop() if len(dois) == 1 else None
    )
