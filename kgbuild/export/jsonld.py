"""Compact JSON-LD, streamed a node at a time. Oxigraph's own writer spells out every IRI."""

import json
from collections.abc import Iterable
from functools import lru_cache
from itertools import groupby
from typing import IO

from pyoxigraph import Literal, Quad

from kgbuild.graph.nodes import PREFIXES, TYPE, iri, shorten

_short = lru_cache(maxsize=4096)(shorten)
_STRING, _INTEGER, _BOOLEAN = iri("xsd:string"), iri("xsd:integer"), iri("xsd:boolean")


def write(quads: Iterable[Quad], out: IO[bytes]) -> None:
    """Quads of one graph and subject that stand together are written together."""
    out.write(f'{{"@context": {json.dumps(PREFIXES)},\n"@graph": ['.encode())
    for i, (graph, members) in enumerate(groupby(quads, lambda quad: quad.graph_name)):
        name = getattr(graph, "value", None)
        out.write(b",\n" * (i > 0) + (f'{{"@id": {json.dumps(name)}, "@graph": [\n'.encode() if name else b""))
        for j, (subject, own) in enumerate(groupby(members, lambda quad: quad.subject)):
            out.write(b",\n" * (j > 0) + json.dumps(_node(subject, own), ensure_ascii=False).encode())
        out.write(b"]}" if name else b"")
    out.write(b"]}\n")


def _node(subject: object, quads: Iterable[Quad]) -> dict[str, object]:
    values: dict[str, list[object]] = {"@id": [_id(subject)]}
    for quad in quads:
        if quad.predicate == TYPE:
            values.setdefault("@type", []).append(_id(quad.object))
        else:
            values.setdefault(_short(quad.predicate.value), []).append(_value(quad.object))
    return {key: found[0] if len(found) == 1 else found for key, found in values.items()}


def _id(node: object) -> str:
    name = str(node)
    return _short(name[1:-1]) if name.startswith("<") else name


def _value(term: object) -> object:
    if not isinstance(term, Literal):
        return {"@id": _id(term)}
    if term.language:
        return {"@value": term.value, "@language": term.language}
    if term.datatype == _STRING:
        return term.value
    if term.datatype == _BOOLEAN or (term.datatype == _INTEGER and len(term.value) < 16):
        return json.loads(term.value)
    return {"@value": term.value, "@type": _short(term.datatype.value)}
