"""Which trait of a new reading, or of an edited text, is the one that a curator decided on. None in case of doubt."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property
from itertools import accumulate

from pyoxigraph import NamedNode
from rapidfuzz import fuzz

from kgbuild.graph.mapping import document_iri
from kgbuild.graph.nodes import Minter
from kgbuild.store import texts
from kgbuild.store.database import node_at, select
from kgbuild.store.generations import Draft
from kgbuild.store.manifest import TraitAnchor

_CONTEXT = 80
_SAME_CONTEXT, _SAME_CLAUSE = 90, 60
_TRAITS = """SELECT * {
    ?node kg:structure ?structure ; dwc:measurementType ?character ; kg:taxon ?taxon ; kg:start ?start ; kg:end ?end ;
          prov:wasDerivedFrom ?clause .
    ?clause prov:value ?text ; kg:start ?origin
    OPTIONAL { ?node dwc:sex ?sex } OPTIONAL { ?node dwc:lifeStage ?stage }
}"""


class TraitEdition:
    """A document's traits. Its graph must have no decision on a taxon laid over it."""

    def __init__(self, draft: Draft, mint: Minter, key: str) -> None:
        self._draft, self.key, self._graph = draft, key, document_iri(mint, key)
        self.digest = node_at(draft.database, self._graph, self._graph).get("kg:sha256") or ""
        usages = select(draft.database, "SELECT ?t ?name { ?u kg:usageOf ?t ; kg:bareName ?name }", graph=self._graph)
        self._names: dict[NamedNode, str] = {taxon: name.value for taxon, name in usages}
        self.taxa = set(self._names.values())

    @cached_property
    def traits(self) -> dict[str, TraitAnchor]:
        """By their IRIs."""
        view = texts.read(self._draft.folder, self._draft.manifest.documents[self.key])
        text, found = view.text if view else "", {}
        for row in select(self._draft.database, _TRAITS, graph=self._graph):
            start, end, origin = (int(row[name].value) for name in ("start", "end", "origin"))
            found[row["node"].value] = TraitAnchor(
                self.key,
                self.digest,
                row["node"].value,
                start,
                end,
                taxon=self._names.get(row["taxon"], ""),
                structure=" ".join(row[name].value for name in ("sex", "stage", "structure") if row[name]),
                character=row["character"].value,
                words=_spaced(row["text"].value[max(0, start - origin) : end - origin]),
                clause=_spaced(row["text"].value),
                before=_spaced(text[max(0, start - _CONTEXT) : start]),
                after=_spaced(text[end : end + _CONTEXT]),
            )
        return found

    @cached_property
    def _by_words(self) -> dict[str, list[TraitAnchor]]:
        found = defaultdict(list)
        for trait in self.traits.values():
            found[trait.words].append(trait)
        return found

    def anchor(self, node: str) -> TraitAnchor:
        """With its rivals: one value may be stated of two organs, or of a species and its autonym."""
        trait = self.traits[node]
        trait.rivals = [_reading(other) for other in self._at(trait) if other is not trait]
        return trait

    def _at(self, trait: TraitAnchor) -> Iterator[TraitAnchor]:
        ordered, reached = self._in_order
        near = ordered[bisect_left(reached, trait.start + 1) : bisect_left(ordered, trait.end, key=lambda at: at.start)]
        return (other for other in near if trait.start < other.end)

    @cached_property
    def _in_order(self) -> tuple[list[TraitAnchor], list[int]]:
        """With the furthest end so far."""
        ordered = sorted(self.traits.values(), key=lambda each: (each.start, each.node))
        return ordered, list(accumulate((each.end for each in ordered), max))

    def candidates(self, old: TraitAnchor, own_file: bool) -> Iterator[tuple[float, TraitAnchor]]:
        """Those that an earlier trait may have become, each with a score."""
        if old.digest == self.digest:
            found = [(4.0, new) for new in self._at(old)]
        elif own_file or old.taxon in self.taxa:
            alike = self._by_words.get(old.words, ())
            found = [(_likeness(old, new) / 100, new) for new in alike if _stands_for(old, new, own_file)]
        else:
            return
        for score, new in found:
            if _reading(new) == _reading(old) or _reading(new) not in old.rivals:
                agreeing = (old.taxon == new.taxon) + (old.structure == new.structure) + (old.words == new.words)
                yield score + agreeing + (old.character == new.character) / 2, new


def _spaced(text: str) -> str:
    return " ".join(text.split())


def _reading(trait: TraitAnchor) -> list[str]:
    return [trait.taxon, trait.structure, trait.character, trait.words]


def _likeness(old: TraitAnchor, new: TraitAnchor) -> float:
    return (fuzz.ratio(old.before, new.before) + fuzz.ratio(old.after, new.after)) / 2


def _stands_for(old: TraitAnchor, new: TraitAnchor, own_file: bool) -> bool:
    """In another text, the same words count if they are said of the same thing, or stand among the same words."""
    in_place = old.clause == new.clause and _likeness(old, new) >= _SAME_CONTEXT
    if not own_file:
        return in_place and old.taxon == new.taxon
    same_owner = (old.taxon, old.structure) == (new.taxon, new.structure)
    return in_place or (same_owner and fuzz.partial_ratio(old.clause, new.clause) >= _SAME_CLAUSE)
