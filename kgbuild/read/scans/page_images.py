"""Page images to a document, by what OCR saw in them."""

from collections.abc import Callable

from kgbuild.core.model import Document
from kgbuild.read.pdf.layout import document_of
from kgbuild.read.scans.sheet import Sheets
from kgbuild.read.scans.typesetting import page_of
from kgbuild.read.scans.unread import no_text_error


def read_images(name: str, sheets: Sheets, opens: Callable[[str], bool]) -> Document:
    if any(sheets.values()):
        document = document_of(name, [page_of(sheet) for sheet in sheets.values()], opens, {})
        if document.text.strip():
            return document
    raise no_text_error(sheets)
