"""Word documents, with all tracked changes accepted. Headers, footers, notes and hidden text are left out."""

import io

import docx
from docx.oxml.ns import qn
from lxml import etree

from kgbuild.core.errors import ReadError
from kgbuild.core.model import Document
from kgbuild.read.builder import Builder, Element, Kind
from kgbuild.read.grids import cell_gaps_in, word_tables_in
from kgbuild.read.packages import Allowance, read_member
from kgbuild.read.sources import source_of

_KINDS = {
    **dict.fromkeys(map(qn, ("w:del", "w:moveFrom", "w:instrText", "w:pPr", "w:drawing", "w:pict", "w:rt")), Kind.SKIP),
    **dict.fromkeys(map(qn, ("w:p", "w:tr")), Kind.BLOCK),
    **dict.fromkeys(map(qn, ("w:br", "w:cr")), Kind.LINE),
    **dict.fromkeys(map(qn, ("w:tab", "w:ptab")), Kind.WORD),
}
_SYMBOLS = {"F0B0": "°", "F0B1": "±", "F0B4": "×", "F06D": "µ", "F0B7": "•", "F02D": "–", "F0A2": "′", "F0B2": "″"}
"""The characters of the Symbol font that descriptions use."""
_IN_SYMBOL_RUN = {int(code, 16) - offset: sign for code, sign in _SYMBOLS.items() for offset in (0, 0xF000)}
_OFF = ("0", "false", "off")
_STRICT = b"purl.oclc.org/ooxml"


def read_docx(name: str, data: bytes) -> Document:
    package = Allowance().open_zip(data)
    if "_rels/.rels" in package.namelist() and _STRICT in read_member(package, "_rels/.rels"):
        raise ReadError('the file is in Strict Open XML; save it as a "Word Document"')
    try:
        document = docx.Document(io.BytesIO(data))
        about = document.core_properties
        body = etree.fromstring(etree.tostring(document.element.body))  # the library's own elements redefine `text`
    except Exception as error:  # the library lets its parsers' errors through
        raise ReadError(f"the file is no readable DOCX document ({error})") from error
    _spell_out_signs(body)
    out = Builder()
    spans = out.walk(body, _kind)
    tables = word_tables_in(body, spans)
    # The author's field names whoever first saved the file, unless someone cared to fill in the title too.
    title = about.title if about.title not in ("", "Word Document") else None
    author = about.author if title and about.author != "python-docx" else None
    return Document(
        name,
        out.text,
        source=source_of(title, author, doi=about.identifier),
        plain=False,
        tables=tables,
        cell_gaps=cell_gaps_in(body, spans),
    )


def _spell_out_signs(body: Element) -> None:
    """Word stores a sign as an element, or as another character in a run of the Symbol font."""
    for hyphen in body.iter(qn("w:noBreakHyphen")):
        hyphen.tail = "-"
    for symbol in body.iter(qn("w:sym")):
        symbol.tail = _SYMBOLS.get(symbol.get(qn("w:char"), "").upper(), " ")
    for run in body.iter(qn("w:r")):
        fonts = _setting(run, "w:rFonts")
        if fonts is not None and fonts.get(qn("w:ascii")) == "Symbol":
            for words in run.iter(qn("w:t")):
                words.text = (words.text or "").translate(_IN_SYMBOL_RUN)


def _setting(run: Element, tag: str) -> Element | None:
    return run.find(f"{qn('w:rPr')}/{qn(tag)}")


def _kind(element: Element) -> Kind:
    hidden = _setting(element, "w:vanish") if element.tag == qn("w:r") else None
    if hidden is not None and hidden.get(qn("w:val")) not in _OFF:
        return Kind.SKIP
    return _KINDS.get(element.tag, Kind.INLINE)
