"""Namespaces, and nodes: a subject with its statements."""

import re
import uuid
from collections.abc import Iterable, Iterator
from decimal import Decimal
from functools import lru_cache
from hashlib import sha1

from pyoxigraph import BlankNode, Literal, NamedNode, Quad, RdfFormat, parse

from kgbuild.core.errors import UsageError

PREFIXES = {
    "kg": "https://w3id.org/kgbuild/terms/",
    "dwc": "http://rs.tdwg.org/dwc/terms/",
    "dwciri": "http://rs.tdwg.org/dwc/iri/",
    "dcterms": "http://purl.org/dc/terms/",
    "obo": "http://purl.obolibrary.org/obo/",
    "owl": "http://www.w3.org/2002/07/owl#",
    "prov": "http://www.w3.org/ns/prov#",
    "rdf": "http://www.w3.org/1999/02/22-rdf-syntax-ns#",
    "rdfs": "http://www.w3.org/2000/01/rdf-schema#",
    "sh": "http://www.w3.org/ns/shacl#",
    "skos": "http://www.w3.org/2004/02/skos/core#",
    "void": "http://rdfs.org/ns/void#",
    "xsd": "http://www.w3.org/2001/XMLSchema#",
}
DEFAULT_BASE = "urn:uuid:"
UUID_LENGTH = 36
UUID_NAMESPACE = uuid.uuid5(uuid.NAMESPACE_URL, PREFIXES["kg"])
_NAMESPACE_BYTES = UUID_NAMESPACE.bytes

Value = NamedNode | Literal | BlankNode
Plain = NamedNode | Literal | str | int | float | bool | None


@lru_cache(maxsize=4096)
def iri(name: str) -> NamedNode:
    """The IRI of a prefixed name, or of an OBO identifier such as "PATO:0001891"."""
    prefix, _, local = name.partition(":")
    return NamedNode(PREFIXES[prefix] + local if prefix in PREFIXES else f"{PREFIXES['obo']}{prefix}_{local}")


@lru_cache(maxsize=4096)
def shorten(full: str) -> str:
    return next(
        (f"{prefix}:{full[len(start) :]}" for prefix, start in PREFIXES.items() if full.startswith(start)), full
    )


TYPE = iri("rdf:type")


def term(value: NamedNode | Literal | str | int | float | bool) -> NamedNode | Literal:
    if isinstance(value, str):
        return Literal(value)
    if isinstance(value, float):
        return Literal(format(Decimal(repr(value)).normalize(), "f"), datatype=iri("xsd:decimal"))
    if isinstance(value, int):  # Oxigraph is slow to find the type of a number
        return Literal(str(value).lower(), datatype=iri("xsd:boolean" if isinstance(value, bool) else "xsd:integer"))
    return value


class Minter:
    """Makes IRIs from content, so that they are the same in every load."""

    def __init__(self, base: str = DEFAULT_BASE) -> None:
        try:
            NamedNode(base + "0")
        except ValueError as error:
            raise UsageError(f"the base IRI '{base}' is not an absolute IRI: {error}") from error
        if not re.search(r"[/#:]$", base):
            raise UsageError(f"the base IRI '{base}' must end in '/', '#' or ':'")
        self.base = base

    def __call__(self, *content: object) -> NamedNode:
        return NamedNode(self.base + uuid_of("\t".join([f"{each}" for each in content])))


def uuid_of(content: str) -> str:
    """`uuid.uuid5` in our namespace (RFC 9562, section 5.5), in a quarter of its time."""
    digits = sha1(_NAMESPACE_BYTES + content.encode(), usedforsecurity=False).hexdigest()
    variant = "89ab"[int(digits[16], 16) & 3]
    return f"{digits[:8]}-{digits[8:12]}-5{digits[13:16]}-{variant}{digits[17:20]}-{digits[20:32]}"


class Node:
    __slots__ = ("iri", "values")

    def __init__(self, subject: NamedNode, kind: str | None = None) -> None:
        self.iri = subject
        self.values: dict[NamedNode, list[Value]] = {TYPE: [iri(kind)]} if kind else {}

    def add(self, predicate: str, *values: Plain) -> "Node":
        """State the values that are not None."""
        for value in values:
            if value is not None:
                stated = self.values.setdefault(iri(predicate), [])
                if (new := term(value)) not in stated:
                    stated.append(new)
        return self

    def get(self, predicate: str) -> str | None:
        values = self.values.get(iri(predicate))
        return values[0].value if values else None

    def all(self, predicate: str) -> list[Value]:
        return self.values.get(iri(predicate), [])

    def quads(self, graph: NamedNode) -> Iterator[Quad]:
        """Oxigraph parses a quad with a literal several times faster than it builds one."""
        start, end = str(self.iri), f"{graph!s} .\n"
        lines = [
            f"{start} {predicate!s} {value!s} {end}" for predicate, values in self.values.items() for value in values
        ]
        return parse("".join(lines).encode(), RdfFormat.N_QUADS, lenient=True)


def nodes_of(quads: Iterable[Quad]) -> dict[NamedNode, Node]:
    """Statements grouped by their subject. Those about blank nodes are left out."""
    nodes: dict[NamedNode, Node] = {}
    for quad in quads:
        subject, value = quad.subject, quad.object
        if isinstance(subject, NamedNode) and isinstance(value, Value):
            node = nodes.get(subject) or nodes.setdefault(subject, Node(subject))
            stated = node.values.setdefault(quad.predicate, [])
            if value not in stated:
                stated.append(value)
    return nodes
