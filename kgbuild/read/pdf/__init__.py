"""PDF: each page to positioned words, and the pages to a document by their layout."""

from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager

import pypdfium2
from pypdfium2 import raw

from kgbuild.core.errors import ReadError
from kgbuild.core.model import Document
from kgbuild.read.pdf.layout import document_of
from kgbuild.read.pdf.page import Page
from kgbuild.read.pdf.text_layer import page_of
from kgbuild.read.scans import typesetting
from kgbuild.read.scans.sheet import Sheets
from kgbuild.read.scans.unread import no_text_error

MAX_PAGES = 10_000
_FEWEST_LETTERS = 15
_LARGEST_PAPER = 1300
"""In points. A scanner that knows no resolution makes a point of each pixel."""


def read_pdf(name: str, data: bytes, opens: Callable[[str], bool], sheets: Sheets) -> Document:
    """What OCR saw of a page takes the place of its text layer."""
    with opened(data) as pdf:
        pages = [_page(pdf, number, sheets) for number in range(len(pdf))]
        about = pdf.get_metadata_dict()
    document = document_of(name, pages, opens, about)
    if sum(map(str.isalpha, document.text)) < _FEWEST_LETTERS:
        raise no_text_error(sheets)
    return document


@contextmanager
def opened(data: bytes) -> Iterator[pypdfium2.PdfDocument]:
    try:
        with pypdfium2.PdfDocument(data) as pdf:
            if len(pdf) > MAX_PAGES:
                raise ReadError(f"the PDF has more than the limit of {MAX_PAGES:,} pages; split it")
            yield pdf
    except pypdfium2.PdfiumError as error:
        raise ReadError(_cause(error, data)) from error


def _cause(error: pypdfium2.PdfiumError, data: bytes) -> str:
    if error.err_code == raw.FPDF_ERR_PASSWORD:
        return "the PDF is encrypted, and locked by a password; save a copy without one"
    if error.err_code == raw.FPDF_ERR_SECURITY:
        return "the PDF is encrypted by a rights management scheme; save a copy without it"
    if b"%PDF-" not in data[:1024]:
        page = data[:1024].lstrip().startswith(b"<")
        return "the file is no PDF" + (", but a web page; download it again" if page else ", or its start is damaged")
    return f"the PDF is damaged{'' if b'%%EOF' in data[-2048:] else ': it is cut short'}; get another copy"


def _page(pdf: pypdfium2.PdfDocument, number: int, sheets: Sheets) -> Page:
    if number in sheets:
        side = max(pdf.get_page_size(number))
        return typesetting.page_of(sheets[number], side if side < _LARGEST_PAPER else None)
    with closing(pdf[number]) as page:
        return page_of(page)
