"""PDF: each page to positioned words, and the pages to a document by their layout."""

from collections.abc import Callable
from contextlib import closing

import pypdfium2

from kgbuild.core.errors import ReadError
from kgbuild.core.model import Document
from kgbuild.read.pdf.layout import document_of
from kgbuild.read.pdf.page import Page
from kgbuild.read.pdf.text_layer import page_of

MAX_PAGES = 10_000
_FEWEST_LETTERS_A_PAGE = 15


def read_pdf(name: str, data: bytes, opens: Callable[[str], bool]) -> Document:
    try:
        with pypdfium2.PdfDocument(data) as pdf:
            if len(pdf) > MAX_PAGES:
                raise ReadError(f"the PDF has more than the limit of {MAX_PAGES:,} pages; split it")
            pages = [_page(pdf, number) for number in range(len(pdf))]
            about = pdf.get_metadata_dict()
    except pypdfium2.PdfiumError as error:
        cause = "locked by a password" if "password" in str(error) else "damaged, or no PDF"
        raise ReadError(f"the file is {cause}") from error
    document = document_of(name, pages, opens, about)
    if sum(map(str.isalpha, document.text)) < _FEWEST_LETTERS_A_PAGE * len(pages):
        raise ReadError("the PDF is a scan with no text layer, and needs OCR; run it through a tool such as OCRmyPDF")
    return document


def _page(pdf: pypdfium2.PdfDocument, number: int) -> Page:
    with closing(pdf[number]) as page:
        return page_of(page)
