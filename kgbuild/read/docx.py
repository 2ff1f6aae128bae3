"""Word documents, as they read with all tracked changes accepted. Headers, footers and notes are left out."""

import io

import docx
from docx.oxml.ns import qn
from lxml import etree

from kgbuild.core.errors import ReadError
from kgbuild.core.model import Document
from kgbuild.read.builder import Builder, Element, Kind
from kgbuild.read.grids import word_tables_in
from kgbuild.read.packages import Allowance
from kgbuild.read.sources import source_of

_KINDS = {
    **dict.fromkeys(map(qn, ("w:del", "w:moveFrom", "w:instrText", "w:pPr", "w:drawing", "w:pict")), Kind.SKIP),
    **dict.fromkeys(map(qn, ("w:p", "w:tr")), Kind.BLOCK),
    **dict.fromkeys(map(qn, ("w:br", "w:cr")), Kind.LINE),
    qn("w:tab"): Kind.WORD,
}
_SYMBOLS = {"F0B0": "°", "F0B1": "±", "F0B4": "×", "F06D": "µ", "F0B7": "•", "F02D": "–", "F0A2": "′", "F0B2": "″"}
"""The characters of the Symbol font that descriptions use."""


def read_docx(name: str, data: bytes) -> Document:
    Allowance().open_zip(data)
    try:
        document = docx.Document(io.BytesIO(data))
        about = document.core_properties
        body = etree.fromstring(etree.tostring(document.element.body))  # the library's own elements redefine `text`
    except Exception as error:  # the library lets its parsers' errors through
        raise ReadError(f"the file is no readable DOCX document ({error})") from error
    for hyphen in body.iter(qn("w:noBreakHyphen")):
        hyphen.tail = "-"
    for symbol in body.iter(qn("w:sym")):
        symbol.tail = _SYMBOLS.get(symbol.get(qn("w:char"), "").upper(), " ")
    out = Builder()
    tables = word_tables_in(body, out.walk(body, _kind))
    # The author's field names whoever first saved the file, unless someone cared to fill in the title too.
    title = about.title if about.title not in ("", "Word Document") else None
    author = about.author if title and about.author != "python-docx" else None
    return Document(name, out.text, source=source_of(title, author, doi=about.identifier), plain=False, tables=tables)


def _kind(element: Element) -> Kind:
    return _KINDS.get(element.tag, Kind.INLINE)
