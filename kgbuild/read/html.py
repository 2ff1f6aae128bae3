"""Web pages: the text of the main content, and the citation in its meta tags."""

from lxml import etree

from kgbuild.core.errors import ReadError
from kgbuild.core.model import Document, Markup, Section
from kgbuild.read import plain
from kgbuild.read.builder import Builder, Element, Kind, spanned, words_in
from kgbuild.read.grids import cell_gaps_in, tables_in
from kgbuild.read.sources import source_of

_KINDS = {
    **dict.fromkeys("head script style nav noscript template svg button select iframe".split(), Kind.SKIP),
    **dict.fromkeys("p div h1 h2 h3 h4 h5 h6 li dt dd tr blockquote pre hr caption figcaption".split(), Kind.BLOCK),
    **dict.fromkeys("section article main header footer aside table ul ol dl figure center".split(), Kind.BLOCK),
    "td": Kind.WORD,
    "th": Kind.WORD,
    "br": Kind.LINE,
}


def read_html(name: str, data: bytes) -> Document:
    parser = etree.HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True, huge_tree=True)
    root = etree.fromstring(plain.decode(data, declared=True).encode(errors="replace") or b" ", parser)
    if any("depth" in entry.message for entry in parser.error_log):
        raise ReadError("its elements nest deeper than the limit of 2048")
    if root is None:
        return Document(name, "")
    for block in list(root.iter("pre")):
        _keep_lines(block)
    out = Builder()
    spans = out.walk(next(root.iter("main"), root), _kind)
    captions = [Section(*span, "caption", "caption") for _, span in spanned(root.iter("figcaption", "caption"), spans)]
    meta: dict[str, list[str]] = {}
    for tag in root.iter("meta"):
        meta.setdefault(tag.get("name", "").lower(), []).append(tag.get("content", ""))

    def field(*names: str) -> str:
        return next(("; ".join(meta[name]) for name in names if name in meta), "")

    source = source_of(
        field("citation_title", "dc.title") or words_in(root.find("head/title")),
        field("citation_author", "dc.creator", "author"),
        field("citation_publication_date", "citation_date", "citation_year", "dc.date"),
        field("citation_doi", "dc.identifier"),
        field("citation_journal_title"),
        next((link.get("href") for link in root.iterfind(".//*[@rel='license']")), None) or field("dc.rights"),
    )
    return Document(
        name,
        out.text,
        source=source,
        markup=Markup(sections=tuple(captions)),
        plain=False,
        tables=tables_in(root, spans),
        cell_gaps=cell_gaps_in(root, spans),
    )


def _kind(element: Element) -> Kind:
    return Kind.SKIP if "hidden" in element.attrib else _KINDS.get(element.tag, Kind.INLINE)


def _keep_lines(block: Element) -> None:
    """Preformatted text has its paragraphs in its line breaks."""
    lines = "".join(map(str, block.itertext())).splitlines()
    block.clear(keep_tail=True)  # type: ignore[call-arg]
    for line in lines:
        etree.SubElement(block, "br" if line.strip() else "p").tail = "".join(
            c if c.isprintable() else " " for c in line
        )
