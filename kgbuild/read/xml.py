"""XML, parsed with no DTD fetched and no entity of the file's own expanded."""

import re
from html.entities import html5

from lxml import etree

from kgbuild.core.errors import ReadError
from kgbuild.core.model import Document
from kgbuild.read import plain
from kgbuild.read.builder import Element
from kgbuild.read.html import read_html
from kgbuild.read.plazi import read_plazi
from kgbuild.read.taxpub import read_taxpub

_ENTITY = re.compile(r"&(\w{2,32};)")
_DECLARATION = re.compile(r"^(\s*)<\?xml[^>]{0,200}>")


def read_xml(name: str, data: bytes) -> Document:
    root = _parse(data)
    for element in root.iter(etree.Element):
        element.tag = element.tag.rpartition("}")[2]
    if root.tag == "html":
        return read_html(name, data)
    if root.tag in ("document", "treatment") and next(root.iter("paragraph"), None) is not None:
        return read_plazi(name, root)
    if root.tag in ("article", "taxon-treatment", "book", "book-part-wrapper"):
        return read_taxpub(name, root)
    raise ReadError(f"the XML is neither JATS TaxPub nor Plazi's GoldenGATE: its root is <{root.tag}>")


def _parse(data: bytes) -> Element:
    """The named characters of JATS, such as &ndash;, are HTML's too, and are read from Python's own table."""
    text = _DECLARATION.sub(r"\1", plain.decode(data, declared=True))
    text = _ENTITY.sub(lambda name: "".join(f"&#{ord(c)};" for c in html5.get(name[1], "")) or name[0], text)
    parser = etree.XMLParser(
        resolve_entities=False, load_dtd=False, no_network=True, remove_comments=True, remove_pis=True
    )
    try:
        root = etree.fromstring(text.encode(errors="replace"), parser)
    except etree.XMLSyntaxError as error:
        cause = "elements nest deeper than the limit of 256" if "depth" in error.msg else error.msg.split(", line ")[0]
        raise ReadError(f"broken XML at line {error.lineno}: {cause}") from error
    if (entity := next(root.iter(etree.Entity), None)) is not None:
        line = entity.getparent().sourceline  # type: ignore[union-attr]
        raise ReadError(f"line {line}: the XML entity {entity.text} is never expanded; write its text in its place")
    return root
