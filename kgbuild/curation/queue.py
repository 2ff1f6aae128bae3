"""What waits for a curator's decision, and the filter over it."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple

from pyoxigraph import Literal, NamedNode, Store

from kgbuild.graph.footprints import USES
from kgbuild.graph.nodes import UUID_LENGTH, iri
from kgbuild.store.asking.spelling import Reading, fold
from kgbuild.store.asking.taxon_names import bare_name
from kgbuild.store.asking.vocabulary import Vocabulary
from kgbuild.store.database import node_at, select, subjects
from kgbuild.store.facts import Fact, Facts, title_of
from kgbuild.store.generations import Snapshot
from kgbuild.store.manifest import Manifest

ANY_FLAG, NO_FLAG = "any", "none"
_WHERE = "?node kg:taxon ?taxon ; prov:wasDerivedFrom ?passage . ?passage dcterms:isPartOf ?document"
_OPEN = "MINUS { ?node kg:review ?decision }"
_RECORDS = f"?node dcterms:identifier ?key ; kg:confidence ?sure . {_WHERE} {_OPEN}"
_TRAITS = f"?node kg:flag ?flag ; kg:structure ?structure . {_WHERE} OPTIONAL {{ ?node kg:confidence ?sure }} {_OPEN}"


class Item(NamedTuple):
    """A fact, as far as the filter sees it. Items sort flagged first, and then the least sure."""

    unflagged: bool
    confidence: float
    node: str
    key: str
    """What a decision knows it by: a record's identifier, or a trait's IRI."""
    document: str
    """The UUID."""
    taxon: str
    flags: tuple[str, ...]


def item_of(fact: Fact) -> Item:
    node, sure = fact.node.iri.value, float(fact.node.get("kg:confidence") or 0)
    document, taxon = fact.document.iri.value[-UUID_LENGTH:], fact.taxon.get("kg:canonicalName") or ""
    return Item(not fact.flags, sure, node, fact.identifier or node, document, taxon, tuple(fact.flags))


@dataclass(frozen=True)
class Filter:
    document: str = ""
    taxa: frozenset[str] | None = None
    flag: str = ""

    def __bool__(self) -> bool:
        return bool(self.document or self.flag) or self.taxa is not None

    def of(self, items: Iterable[Item]) -> list[Item]:
        if self.document:
            items = [each for each in items if each.document == self.document]
        if self.taxa is not None:
            items = [each for each in items if each.taxon in self.taxa]
        if self.flag in (ANY_FLAG, NO_FLAG):
            items = [each for each in items if each.unflagged == (self.flag == NO_FLAG)]
        elif self.flag:
            items = [each for each in items if self.flag in each.flags]
        return list(items)


class Queue:
    """The undecided records and flagged traits. Each decision makes a new generation, which `follow` takes cheaply."""

    def __init__(self, snapshot: Snapshot) -> None:
        database, facts = snapshot.database, Facts(snapshot.database)
        self._stamp, self._absent = _stamp(snapshot), _decided(snapshot.manifest)
        self._uses: dict[tuple[str, str], list[Item]] = {}
        self.titles = {each.iri.value[-UUID_LENGTH:]: title_of(each) for each in facts.nodes("kg:Document")}
        names = dict(_rows(database, "SELECT ?taxon ?name { ?taxon kg:canonicalName ?name }"))
        flags = defaultdict(set)
        for node, flag in _rows(database, "SELECT ?node ?flag { ?node kg:flag ?flag }"):
            flags[node].add(flag)

        def items(pattern: str) -> list[Item]:
            rows = _rows(database, f"SELECT DISTINCT ?sure ?node ?key ?document ?taxon {{ {pattern} }}")
            found = []
            for sure, node, key, document, taxon in rows:
                about = document[-UUID_LENGTH:], names.get(taxon, ""), tuple(sorted(flags.get(node, ())))
                found.append(Item(node not in flags, float(sure or 0), node, key or node, *about))
            return sorted(found)

        self._records, self._traits = items(_RECORDS), items(_TRAITS)
        self.records, self.traits = self._records, self._traits
        for each in snapshot.manifest.proposals:
            self.uses(facts, each.word, each.role)

    def follow(self, snapshot: Snapshot) -> "Queue":
        """The queue of a later generation: this one, unless documents or taxa have changed."""
        if _stamp(snapshot) != self._stamp:
            return Queue(snapshot)
        decided, database = _decided(snapshot.manifest), snapshot.database
        for key in self._absent - decided:
            records = list(subjects(database, iri("dcterms:identifier"), Literal(key)))
            nodes = records or [NamedNode(key)] * key.startswith(snapshot.manifest.base)
            back = [item_of(Facts(database).around(node_at(database, node))) for node in nodes]
            if records:
                self._records = sorted([*self._records, *back])
            else:
                self._traits = sorted([*self._traits, *(each for each in back if each.flags)])
        self._absent &= decided
        self.records = [each for each in self._records if each.key not in decided]
        self.traits = [each for each in self._traits if each.key not in decided]
        return self

    def uses(self, facts: Facts, word: str, role: str) -> list[Item]:
        """The traits and clauses that use a word."""
        if (word, role) not in self._uses:
            self._uses[word, role] = list(map(item_of, uses_of(facts, word, role)))
        return self._uses[word, role]


def taxa_within(known: Vocabulary, manifest: Manifest, typed: str) -> Reading:
    """It finds the canonical names of a taxon and of all within it, with those that decisions took out of the graph."""
    reading, tree = known.taxa.read(typed), known.classification
    gone = {*manifest.rejections, *(each.read_as[-1] for each in manifest.assignments.values())}
    if own := _starting(gone, bare_name(typed)):  # so it is no slip for another name
        reading = Reading(typed, found=() if reading.note else reading.found)
    members = {tree.names[each] for each in tree.within(reading.found)}
    return replace(reading, found=tuple(members | own | _starting(gone, fold(reading.value))))


def _starting(names: Iterable[str], key: str) -> set[str]:
    return {name for name in names if f"{fold(name)} ".startswith(f"{key} ")}


def uses_of(facts: Facts, word: str, role: str) -> Iterator[Fact]:
    database = facts.database
    for concept in subjects(database, iri("skos:prefLabel"), Literal(word)):
        if any(database.quads_for_pattern(concept, iri("kg:role"), Literal(role))):
            for predicate in USES:
                yield from (facts.around(node_at(database, use)) for use in subjects(database, iri(predicate), concept))


def _rows(database: Store, query: str) -> list[list[str]]:
    return [[term.value if term else "" for term in row] for row in select(database, query)]


def _decided(manifest: Manifest) -> set[str]:
    return {*manifest.reviews, *(each.anchor.node for each in manifest.trait_reviews.values() if each.read)}


def _stamp(snapshot: Snapshot) -> object:
    manifest = snapshot.manifest
    if manifest.copied:
        return snapshot.generation
    assigned = {identifier: (each.name, each.parent) for identifier, each in manifest.assignments.items()}
    return manifest.base, manifest.documents, list(manifest.files), set(manifest.rejections), assigned
