"""The search over taxa, their other names, places, terms and documents."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from kgbuild.graph.nodes import Node
from kgbuild.knowledge import gazetteer, places
from kgbuild.store.asking.classification import is_node
from kgbuild.store.asking.spelling import fold, slip_for, suggestions, taken
from kgbuild.store.asking.vocabulary import Vocabulary
from kgbuild.store.asking.words import is_a_word, singular_of
from kgbuild.store.database import pairs, select

_LONGEST, _MOST_WORDS = 200, 12


class Entry(NamedTuple):
    """Something to search for. `target` is an IRI, or a place's name."""

    kind: str
    label: str
    target: str
    note: str
    folded: str


@dataclass(frozen=True)
class Results:
    """`notes` say what was taken for the words typed."""

    entries: Sequence[Entry] = ()
    notes: Sequence[str] = ()
    suggestions: Sequence[str] = ()


class Search:
    def __init__(self, vocabulary: Vocabulary, documents: Iterable[tuple[str, Node]]) -> None:
        self._known = vocabulary
        self._entries = [*_taxa(vocabulary), *_places(vocabulary), *_terms(vocabulary), *_documents(documents)]
        self._by_target = {(each.kind, each.target): each for each in self._entries}
        self._words = {word for each in self._entries for word in each.folded.split()}
        self._labels = {fold(each.label): each.label for each in self._entries if each.kind != "Taxa"}
        self._labels |= {fold(name): name for name in vocabulary.classification.names.values()}

    def find(self, typed: str) -> Results:
        """First what the words name as a whole, and then the entries in which each of them starts a word."""
        typed = " ".join(typed[:_LONGEST].split())
        if not (key := fold(typed)):
            return Results()
        found = self._starting(key)
        named, notes = self._named(typed, sure_only=bool(found))
        if not found and not named and (found := self._starting(mended := self._mended(key))):
            notes = [taken(typed, mended)]
        elif not found and named:
            found = self._starting(fold(self._known.classification.names.get(named[0].target, named[0].label)))
        if named or found:
            return Results(list(dict.fromkeys([*named, *found])), notes)
        words = (word for word in key.split() if len(word) > 3 and word in self._words)
        near = self._known.taxa.read(typed).suggestions or suggestions(key, self._labels)
        return Results(suggestions=near or self._known.places.read(typed).reading.suggestions or list(words)[:5])

    def _starting(self, key: str) -> list[Entry]:
        """The whole entry, and then its start, count for more. A plural also finds its singular."""
        found, one = self._entries, singular_of(key, self._words.__contains__)
        for word, single in zip(key.split(), one.split(), strict=False):
            found = [each for each in found if f" {word}" in each.folded or f" {single} " in each.folded]
        whole = (f" {key} ", f" {one} ")
        return sorted(found, key=lambda each: (each.folded not in whole, not each.folded.startswith(f" {key}")))

    def _named(self, typed: str, *, sure_only: bool) -> tuple[list[Entry], list[str]]:
        """Words that start an entry are no slip, and name a place only as its alias or its code in capitals."""
        entries, notes = [], []
        taxon = self._known.taxa.read(typed)
        if taxon.found and not (sure_only and taxon.note):
            taxa = [*taxon.found, *(accepted := self._known.taxa.accepted(taxon)).found]
            entries += [self._by_target["Taxa", each] for each in taxa if is_node(each)]
            notes += [accepted.note.replace(", which was taken", "")] * bool(entries)
        area = self._known.places.read(typed)
        is_alias = bool(places.lookup(typed)) or typed.isupper()
        if area.marks and (is_alias or not (sure_only or entries)):
            name = area.reading.value
            entries.append(self._by_target.get(("Places", name)) or _entry("Places", name, name, ""))
            notes.append(area.reading.note)
        return entries, list(filter(None, notes))

    def _mended(self, key: str) -> str:
        def mend(word: str) -> str:
            if any(each.startswith(word) for each in self._words) or is_a_word(word) or _is_a_name(word):
                return word
            return slip_for(word, self._words) or word

        return " ".join(map(mend, key.split())) if len(key.split()) <= _MOST_WORDS else key


def _is_a_name(word: str) -> bool:
    return gazetteer.is_genus(word) or gazetteer.is_epithet(word) or bool(places.lookup(word))


def _entry(kind: str, label: str, target: str, note: str, more: str = "") -> Entry:
    return Entry(kind, label, target, note, f" {fold(f'{label} {more}')} ")


def _taxa(known: Vocabulary) -> Iterator[Entry]:
    tree, full = known.classification, dict(pairs(known.database, "dwc:scientificName"))
    kingdoms = dict(pairs(known.database, "dwc:kingdom"))
    for taxon in sorted(filter(is_node, tree.names), key=tree.names.__getitem__):
        note = ", ".join(filter(None, (tree.ranks.get(taxon), kingdoms.get(taxon))))
        yield _entry("Taxa", full.get(taxon, tree.names[taxon]), taxon, note)
    synonyms = {*pairs(known.database, "kg:synonym"), *((other, own) for own, other in tree.accepted.items())}
    for taxon, synonym in sorted(synonyms, key=lambda each: (full[each[1]], each[0])):
        yield _entry("Synonyms", full[synonym], taxon, tree.names[taxon])
    for taxon, name in sorted(pairs(known.database, "dwc:vernacularName"), key=lambda each: each[::-1]):
        yield _entry("Common names", name, taxon, tree.names[taxon])


def _places(known: Vocabulary) -> Iterator[Entry]:
    for name, count in known.places.counts().most_common():
        yield _entry("Places", name, name, f"{count:,} record{'s' * (count > 1)}")


def _terms(known: Vocabulary) -> Iterator[Entry]:
    query = "SELECT ?c ?word ?role ?n { ?c kg:role ?role ; skos:prefLabel ?word ; kg:count ?n } ORDER BY DESC(?n)"
    for concept, word, role, count in select(known.database, query):
        yield _entry("Terms", word.value, concept.value, f"{role.value}, used {int(count.value):,}×")


def _documents(documents: Iterable[tuple[str, Node]]) -> Iterator[Entry]:
    for title, node in documents:
        cited = " ".join(filter(None, map(node.get, ("kg:authors", "kg:year"))))
        yield _entry("Documents", title, node.iri.value, cited, cited)
