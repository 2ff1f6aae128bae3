"""PDF: each page to positioned words, and the pages to a document by their layout."""

from collections.abc import Callable
from contextlib import closing

import pypdfium2
from pypdfium2 import raw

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
        raise ReadError(_cause(error, data)) from error
    document = document_of(name, pages, opens, about)
    if sum(map(str.isalpha, document.text)) < _FEWEST_LETTERS_A_PAGE * len(pages):
        raise ReadError("the PDF is a scan with no text layer, and needs OCR; run it through a tool such as OCRmyPDF")
    return document


def _cause(error: pypdfium2.PdfiumError, data: bytes) -> str:
    if error.err_code == raw.FPDF_ERR_PASSWORD:
        return "the PDF is encrypted, and locked by a password; save a copy without one"
    if error.err_code == raw.FPDF_ERR_SECURITY:
        return "the PDF is encrypted by a rights management scheme; save a copy without it"
    if b"%PDF-" not in data[:1024]:
        page = data[:1024].lstrip().startswith(b"<")
        return "the file is no PDF" + (", but a web page; download it again" if page else ", or its start is damaged")
    return f"the PDF is damaged{'' if b'%%EOF' in data[-2048:] else ': it is cut short'}; get another copy"


def _page(pdf: pypdfium2.PdfDocument, number: int) -> Page:
    with closing(pdf[number]) as page:
        return page_of(page)
