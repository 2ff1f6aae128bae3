"""One generation of the store as the pages see it, with what is worth working out once."""

from collections.abc import Iterator
from functools import cached_property, lru_cache
from heapq import nlargest
from typing import Any, NamedTuple

from pyoxigraph import NamedNode

from kgbuild.graph.footprints import USES
from kgbuild.graph.mapping import document_iri
from kgbuild.graph.nodes import Minter, Node, iri
from kgbuild.identification.key import Key
from kgbuild.identification.statements import Statement, read_statements
from kgbuild.server import maps
from kgbuild.server.answers.index import Index
from kgbuild.server.classification import Classification
from kgbuild.server.rollup import Rollup
from kgbuild.server.search import Search
from kgbuild.store import texts
from kgbuild.store.asking.spelling import fold
from kgbuild.store.asking.vocabulary import Vocabulary, vocabulary_of
from kgbuild.store.database import node_at, select, subjects
from kgbuild.store.facts import Facts, title_of
from kgbuild.store.generations import Snapshot
from kgbuild.store.reports import counts_by_document

_SPECIES_TO_GATHER_AT_START = 10
_TAXA_TO_READ_AT_START = 8
_USES_TO_LIST_AT_START = 1000


class Taxon(NamedTuple):
    iri: str
    canonical: str
    scientific: str
    rank: str


class Site:
    def __init__(self, snapshot: Snapshot) -> None:
        self.snapshot, self.database, self.manifest = snapshot, snapshot.database, snapshot.manifest
        self.facts = Facts(self.database)
        self.view = lru_cache(maxsize=4)(self._view)
        self.facts_of = lru_cache(maxsize=64)(self.facts.of_taxon)
        self.uses = lru_cache(maxsize=128)(self._uses)

    def rows(self, query: str, graph: NamedNode | None = None, **bound: Any) -> list[list[str]]:
        return [[term.value if term else "" for term in row] for row in select(self.database, query, bound, graph)]

    def node(self, name: str) -> Node:
        return node_at(self.database, NamedNode(name))

    def fill(self) -> Iterator[object]:
        """Works out all that would make a first request slow. It can be given up after any step."""
        yield from self.vocabulary.fill()
        yield self.search.find("Carex Norway"), self.treated, self._by_name
        yield maps.draw(maps.shading([list(map(maps.Area, self.countries))]), (), "", whole_world=True)
        yield from self.index.fill()
        yield self.yields
        yield self._statements
        yield self.key
        yield from self.key.fill()
        most_used = f"SELECT ?c {{ ?c kg:count ?n FILTER(?n > {_USES_TO_LIST_AT_START}) }} ORDER BY DESC(?n) LIMIT 64"
        for (concept,) in self.rows(most_used):
            yield self.uses(NamedNode(concept))
        for name in sorted(self.taxa, key=self.classification.species_count):
            if self.classification.species_count(name) > _SPECIES_TO_GATHER_AT_START:
                yield self.rollup.of(name)
        facts = self.index.nodes("kg:taxon")
        for name in nlargest(_TAXA_TO_READ_AT_START, facts, key=lambda each: len(facts[each])):
            yield self.facts_of(NamedNode(name))

    @cached_property
    def index(self) -> Index:
        return Index(self.vocabulary)

    @cached_property
    def classification(self) -> Classification:
        parents, accepted = (
            self.rows(f"SELECT ?t ?to {{ ?t {term} ?to }}") for term in ("kg:parent", "kg:acceptedTaxon")
        )
        return Classification({name: taxon.rank for name, taxon in self.taxa.items()}, parents, accepted)

    @cached_property
    def rollup(self) -> Rollup:
        return Rollup(self.database, self.classification, lambda: self._statements)

    @cached_property
    def _statements(self) -> list[Statement]:
        return read_statements(self.database, self.index)

    @cached_property
    def yields(self) -> dict[str, dict[str, int]]:
        """For each kind of fact, how many each document gave."""
        return counts_by_document(self.database)

    def _uses(self, concept: NamedNode) -> list[NamedNode]:
        found = {use for predicate in USES for use in subjects(self.database, iri(predicate), concept)}
        return sorted(found, key=lambda use: use.value)

    @cached_property
    def taxa(self) -> dict[str, Taxon]:
        query = (
            "SELECT ?t ?bare ?full ?rank { ?t kg:canonicalName ?bare ; dwc:scientificName ?full ; dwc:taxonRank ?rank }"
        )
        return {row[0]: Taxon(*row) for row in sorted(self.rows(query), key=lambda row: row[1])}

    def taxon_named(self, name: str) -> Taxon | None:
        return self._by_name.get(fold(name))

    @cached_property
    def _by_name(self) -> dict[str, Taxon]:
        return {fold(name): taxon for taxon in self.taxa.values() for name in (taxon.scientific, taxon.canonical)}

    @cached_property
    def treated(self) -> list[Taxon]:
        found = {row[0] for row in self.rows("SELECT ?taxon { ?treatment kg:treats ?taxon }")}
        return [taxon for name, taxon in self.taxa.items() if name in found]

    @cached_property
    def documents(self) -> list[tuple[str, Node]]:
        """Each with its title."""
        return sorted(
            ((title_of(node), node) for node in self.facts.nodes("kg:Document")),
            key=lambda each: (each[0], each[1].iri.value),
        )

    @cached_property
    def countries(self) -> set[str]:
        return {
            row[0]
            for row in self.rows(
                "SELECT DISTINCT ?code { ?r dwc:countryCode ?code ; dwc:occurrenceStatus ?s FILTER(?s != 'absent') }"
            )
        }

    @cached_property
    def key(self) -> Key:
        return Key(self.database, self._statements)

    @cached_property
    def vocabulary(self) -> Vocabulary:
        return vocabulary_of(self.snapshot)

    @cached_property
    def search(self) -> Search:
        return Search(self.vocabulary, self.documents)

    @cached_property
    def _fingerprints(self) -> dict[NamedNode, str]:
        mint = Minter(self.manifest.base)
        return {document_iri(mint, key): fingerprint for key, fingerprint in self.manifest.documents.items()}

    def _view(self, document: NamedNode) -> texts.View | None:
        fingerprint = self._fingerprints.get(document)
        return texts.read(self.snapshot.generation.parent, fingerprint) if fingerprint else None
