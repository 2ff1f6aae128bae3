"""Stored facts, each with its taxon, its passage and its source."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from pyoxigraph import Literal, NamedNode, Store

from kgbuild.graph.nodes import PREFIXES, TYPE, UUID_LENGTH, Node, iri
from kgbuild.store.database import node_at, subjects

NOTHING = NamedNode("urn:kgbuild:nothing")


class Fact(NamedTuple):
    node: Node
    taxon: Node
    passage: Node
    document: Node

    @property
    def text(self) -> str:
        return " ".join((self.passage.get("prov:value") or "").split())

    @property
    def citation(self) -> str:
        return citation(self.document, self.passage.get("kg:page"))

    @property
    def flags(self) -> list[str]:
        return sorted(flag.value for flag in self.node.all("kg:flag"))

    @property
    def identifier(self) -> str:
        return self.node.get("dcterms:identifier") or ""

    @property
    def terms(self) -> dict[str, str]:
        """Its Darwin Core values, by the terms' names."""
        dwc, values = PREFIXES["dwc"], self.node.values.items()
        return {key.value[len(dwc) :]: found[0].value for key, found in values if key.value.startswith(dwc)}

    @property
    def corrected_terms(self) -> set[str]:
        return {each.value for each in self.node.all("kg:correctedTerm")}

    def overrules(self, term: str) -> bool:
        """Whether a curator holds a term to another value than the text's. A correction in format 1 does not say."""
        changed = self.corrected_terms
        return term in changed or (not changed and self.node.get("kg:review") == "corrected")

    @property
    def hides_place(self) -> bool:
        """Whether a curator has changed or blanked its point or locality, as is done to protect a population."""
        corrected = self.node.get("kg:review") == "corrected"
        return corrected and any(map(self.overrules, ("decimalLatitude", "decimalLongitude", "locality")))

    @property
    def place(self) -> tuple[str, str, int]:
        """Orders facts by taxon, and then as they stand in their documents."""
        return self.taxon.get("kg:canonicalName") or "", self.document.iri.value, int(self.node.get("kg:start") or 0)


def title_of(document: Node) -> str:
    return document.get("dcterms:title") or min((file.value for file in document.all("kg:file")), default="")


def citation(document: Node, page: str | None = None) -> str:
    """The file's name stands in for a title that is not known."""
    cited = [
        None if document.get("dcterms:title") else title_of(document),
        document.get("dcterms:bibliographicCitation"),
    ]
    return " ".join(filter(None, [*cited, page and f"(p. {page})"]))


def urn_of(node: Node) -> str:
    """A node's identifier, whatever the store's base IRI."""
    return f"urn:uuid:{node.iri.value[-UUID_LENGTH:]}"


class Facts:
    def __init__(self, database: Store) -> None:
        self.database = database
        self._shared = lru_cache(maxsize=4096)(lambda subject: node_at(database, subject))

    def follow(self, node: Node, predicate: str) -> Node:
        """The node that a predicate leads to, which is empty if there is none."""
        return self._shared(next((each for each in node.all(predicate) if isinstance(each, NamedNode)), NOTHING))

    def around(self, node: Node) -> Fact:
        """A passage or a treatment is its own passage."""
        passage = self.follow(node, "prov:wasDerivedFrom") if node.all("prov:wasDerivedFrom") else node
        return Fact(node, self.follow(node, "kg:taxon"), passage, self.follow(passage, "dcterms:isPartOf"))

    def nodes(self, kind: str) -> Iterator[Node]:
        return (node_at(self.database, subject) for subject in subjects(self.database, TYPE, iri(kind)))

    def of_kind(self, kind: str) -> list[Fact]:
        return _in_order(map(self.around, self.nodes(kind)))

    def corrected(self) -> Iterator[Fact]:
        """Traits are left out, as they say nothing of a place."""
        found = subjects(self.database, iri("kg:review"), Literal("corrected"))
        nodes = (node_at(self.database, subject) for subject in found)
        return (self.around(node) for node in nodes if not node.get("kg:structure"))

    def of_taxon(self, taxon: NamedNode) -> list[Fact]:
        found = subjects(self.database, iri("kg:taxon"), taxon)
        return _in_order(self.around(node_at(self.database, subject)) for subject in found)


def _in_order(facts: Iterator[Fact]) -> list[Fact]:
    return sorted(facts, key=lambda fact: (fact.place, fact.node.iri.value))
