"""A document's records as one load read them, before any decision."""

import sys
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

from pyoxigraph import NamedNode, Store

from kgbuild.core.model import Span
from kgbuild.graph.nodes import PREFIXES, Node, shorten
from kgbuild.store.database import node_at, select

NEIGHBOURS = 3
"""The records on each side from which one has to be told apart."""
_CONTEXT = 300
_DWC = PREFIXES["dwc"]


class Reading(NamedTuple):
    """A record. Its `values` are by Darwin Core term, with the canonical name as `scientificName`."""

    start: int
    end: int
    identifier: str
    kind: str
    sentence: Span
    values: dict[str, str]
    node: str = ""

    @property
    def taxon(self) -> str:
        return self.values["scientificName"]


@dataclass(eq=False)
class Edition:
    digest: str
    """Of the text. An excerpt has none."""
    records: list[Reading]
    """In the order of the text."""
    read_text: Callable[[], str]

    @cached_property
    def text(self) -> str:
        return self.read_text()

    def around(self, index: int) -> list[Reading]:
        return self.records[max(0, index - NEIGHBOURS) : index + NEIGHBOURS + 1]

    def excerpt(self, index: int) -> dict[str, Any]:
        """What it takes to find a record again, as JSON: the text around it, and its neighbours there."""
        record = self.records[index]
        near = [each for each in self.around(index) if abs(each.start - record.start) < 5 * _CONTEXT]
        start = max(0, min(each.start for each in near) - _CONTEXT)
        text = self.text[start : max(each.end for each in near) + _CONTEXT]
        return {"text": text, "records": [_as_json(each, start) for each in near]}

    @classmethod
    def of_excerpt(cls, excerpt: dict[str, Any]) -> "Edition":
        records = [
            Reading(each["start"], each["end"], each["id"], each["kind"], Span(*each["sentence"]), each["values"])
            for each in excerpt["records"]
        ]
        return cls("", records, lambda: excerpt["text"])

    def sentence(self, record: Reading) -> str:
        return " ".join(self.text[record.sentence.start : record.sentence.end].split())


def _as_json(record: Reading, origin: int) -> dict[str, Any]:
    return {
        "start": record.start - origin,
        "end": record.end - origin,
        "id": record.identifier,
        "kind": record.kind,
        "sentence": [max(0, at - origin) for at in record.sentence],
        "values": record.values,
    }


def stored_edition(database: Store, graph: NamedNode, read_text: Callable[[], str]) -> Edition:
    """The graph must have no decision laid over it."""
    usages = select(database, "SELECT ?taxon ?name { ?usage kg:usageOf ?taxon ; kg:bareName ?name }", graph=graph)
    names = {taxon.value: name.value for taxon, name in usages}
    query = """SELECT ?record ?start ?end
        { ?record dcterms:identifier ?id ; prov:wasDerivedFrom ?sentence . ?sentence kg:start ?start ; kg:end ?end }"""
    records = [
        _reading(node_at(database, record, graph), Span(int(start.value), int(end.value)), names)
        for record, start, end in select(database, query, graph=graph)
    ]
    records.sort(key=lambda each: (each.start, each.end, each.identifier))
    return Edition(node_at(database, graph, graph).get("kg:sha256") or "", records, read_text)


def _reading(node: Node, sentence: Span, names: dict[str, str]) -> Reading:
    values = {
        sys.intern(term.value.removeprefix(_DWC)): found[0].value
        for term, found in node.values.items()
        if term.value.startswith(_DWC)
    }
    values["scientificName"] = names.get(node.get("kg:taxon") or "", "")
    start, end, identifier, kind = (
        node.get(term) or "" for term in ("kg:start", "kg:end", "dcterms:identifier", "rdf:type")
    )
    return Reading(int(start), int(end), identifier, shorten(kind), sentence, values, node.iri.value)
