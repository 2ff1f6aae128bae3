"""The bytes of a file to a document. Each format's library is imported when a file first needs it."""

import re
from collections.abc import Callable
from dataclasses import replace
from importlib import import_module
from pathlib import PurePath

from kgbuild.core.errors import ReadError
from kgbuild.core.model import Document, Gap, PrintedPage
from kgbuild.core.options import Options
from kgbuild.read import brat, plain, taxon_tables
from kgbuild.read.inputs import IMAGE_BOOK, IMAGES, SAVE_AS, Input
from kgbuild.read.scans.unread import why_unread
from kgbuild.read.sources import overruled

_READERS = {
    ".docx": ("docx", "read_docx"),
    **dict.fromkeys((".html", ".htm", ".xhtml"), ("html", "read_html")),
    **dict.fromkeys((".xml", ".nxml"), ("xml", "read_xml")),
    **dict.fromkeys((".csv", ".tsv", ".xlsx"), ("taxon_tables", "read_taxon_table")),
}


def read(found: Input, options: Options, opens: Callable[[str], bool]) -> Document:
    """Raises `ReadError` with the cause if there is no document. A file of no known ending is taken for text.

    `opens` says whether the words of a printed line show that it starts a paragraph, which a PDF does not record.
    """
    if found.ending in SAVE_AS:
        raise ReadError(f"{found.ending} files are not read; save it as {SAVE_AS[found.ending]}")
    if not found.data:
        raise ReadError("the file is empty")
    if found.ending == ".pdf":
        from kgbuild.read.pdf import read_pdf

        document = read_pdf(found.name.removesuffix(".gz"), found.data, opens, found.sheets or {})
    elif found.ending in (*IMAGES, IMAGE_BOOK):
        from kgbuild.read.scans.page_images import read_images

        document = read_images(found.name.removesuffix(".gz"), found.sheets or {}, opens)
    elif found.ending in _READERS:
        module, function = _READERS[found.ending]
        reader: Callable[[str, bytes], Document] = getattr(import_module(f"{__name__}.{module}"), function)
        document = reader(found.name.removesuffix(".gz"), found.data)
    elif not options.given_entities and taxon_tables.is_table(found.data):
        document = taxon_tables.read_taxon_table(found.name.removesuffix(".gz"), found.data)
    else:
        document = Document(found.name, plain.decode(found.data))
    if not document.text.strip():
        raise ReadError("the file is empty")
    document = replace(document, file=found.name, source=overruled(document.source, found.listed.source))
    if recognised := sum(bool(sheet and sheet.has_text) for sheet in (found.sheets or {}).values()):
        document = replace(document, ocr_pages=recognised)
    if notice := why_unread(found.sheets or {}):
        document = replace(document, unread=(*document.unread, Gap(0, 0, "unread pages", notice)))
    if found.listed.page:
        document = replace(document, pages=_pages_from(found.listed.page, document))
    if options.given_entities and document.plain:
        name = PurePath(found.name).with_suffix(".ann").name
        if found.ann is None:
            raise ReadError(f"there is no {name} beside it")
        return replace(document, entities=brat.read_entities(name, found.ann, document.text))
    return document


def _pages_from(first: str, document: Document) -> tuple[PrintedPage, ...]:
    """Pages are counted on from a number. Anything else, such as "12-19", stands for the whole text."""
    starts = [page.start for page in document.pages] or [0, *(m.end() for m in re.finditer("\f", document.text))]
    if not re.fullmatch(r"[0-9]{1,6}", first):
        return (PrintedPage(0, len(document.text), first),)
    printed = [int(page.label) - at for at, page in enumerate(document.pages) if page.label.isdecimal()]
    if printed:  # they are moved along, for a caption may turn back to an earlier page
        numbers = (
            int(page.label) - printed[0] if page.label.isdecimal() else at for at, page in enumerate(document.pages)
        )
        return tuple(
            replace(page, label=str(int(first) + at)) for page, at in zip(document.pages, numbers, strict=True)
        )
    spans = zip(starts, [*starts[1:], len(document.text)], strict=True)
    return tuple(PrintedPage(start, end, str(number)) for number, (start, end) in enumerate(spans, int(first)))
