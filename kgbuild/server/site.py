"""One generation of the store as the pages see it, with what is worth working out once."""

import re
import unicodedata
from collections import Counter
from functools import cached_property, lru_cache
from typing import Any, NamedTuple

from pyoxigraph import NamedNode

from kgbuild.graph.mapping import document_iri
from kgbuild.graph.nodes import Minter, Node
from kgbuild.identification.key import Key
from kgbuild.store import texts
from kgbuild.store.database import node_at, select
from kgbuild.store.facts import Facts, title_of
from kgbuild.store.generations import Snapshot


class Taxon(NamedTuple):
    iri: str
    canonical: str
    scientific: str
    rank: str


class Entry(NamedTuple):
    """Something to search for. `target` is an IRI, or a place's name."""

    kind: str
    label: str
    target: str
    note: str
    folded: str


def fold(words: str) -> str:
    """Without case, accents or punctuation."""
    return " ".join(re.findall(r"\w+", re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", words.casefold()))))


class Site:
    def __init__(self, snapshot: Snapshot) -> None:
        self.snapshot, self.database, self.manifest = snapshot, snapshot.database, snapshot.manifest
        self.facts = Facts(self.database)
        self.view = lru_cache(maxsize=4)(self._view)

    def rows(self, query: str, graph: NamedNode | None = None, **bound: Any) -> list[list[str]]:
        return [[term.value if term else "" for term in row] for row in select(self.database, query, bound, graph)]

    def node(self, name: str) -> Node:
        return node_at(self.database, NamedNode(name))

    def warm(self) -> None:
        _ = self.entries, self.documents, self.treated, self.countries
        self.key.warm()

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
        return Key(self.database)

    @cached_property
    def entries(self) -> list[Entry]:
        taxa = self.taxa
        found = [("Taxa", taxon.scientific, name, taxon.rank) for name, taxon in taxa.items()]
        for kind, path in (("Synonyms", "kg:synonym/dwc:scientificName"), ("Common names", "dwc:vernacularName")):
            rows = self.rows(f"SELECT ?t ?name {{ ?t {path} ?name }}")
            found += [(kind, label, name, taxa[name].canonical) for name, label in rows]
        places: Counter[str] = Counter()
        for term in ("country", "stateProvince", "continent", "locality"):
            rows = self.rows(f"SELECT ?place (COUNT(*) AS ?n) {{ ?r dwc:{term} ?place }} GROUP BY ?place")
            places |= Counter({place: int(count) for place, count in rows})
        found += [
            ("Places", place, place, f"{count:,} record{'s' * (count > 1)}") for place, count in places.most_common()
        ]
        rows = self.rows(
            "SELECT ?c ?word ?role ?n { ?c kg:role ?role ; skos:prefLabel ?word ; kg:count ?n } ORDER BY DESC(?n)"
        )
        found += [("Terms", word, name, f"{role}, used {int(count):,}×") for name, word, role, count in rows]
        return [Entry(*each, fold(each[1])) for each in found]

    @cached_property
    def _fingerprints(self) -> dict[NamedNode, str]:
        mint = Minter(self.manifest.base)
        return {document_iri(mint, key): fingerprint for key, fingerprint in self.manifest.documents.items()}

    def _view(self, document: NamedNode) -> texts.View | None:
        fingerprint = self._fingerprints.get(document)
        return texts.read(self.snapshot.generation.parent, fingerprint) if fingerprint else None
