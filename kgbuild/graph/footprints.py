"""What documents add to the graphs that they share. With it, a change costs by its own size and not the store's."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field, fields
from operator import attrgetter
from typing import Any

from pyoxigraph import Literal

from kgbuild.core.model import Term
from kgbuild.graph.nodes import TYPE, Node, iri, shorten

USES = ("kg:organ", "kg:modifier", "kg:state", "kg:partOf")
WRITTEN = "kg:writtenValue"
"""Its tag gives the language of a trait that is not English."""
_UNCOUNTED = ("kg:Document", "kg:NameUsage")
"""The parts of one document state these alike."""
_ROW = attrgetter(*(each.name for each in fields(Term)))


@dataclass
class Footprint:
    """Nodes are given by their IRIs."""

    counts: Counter[str] = field(default_factory=Counter)
    """Nodes of each class."""
    uses: Counter[str] = field(default_factory=Counter)
    """Uses of each concept."""
    firsts: dict[str, str] = field(default_factory=dict)
    """The least of the nodes that use each concept."""
    terms: dict[str, Term] = field(default_factory=dict)
    taxa: set[str] = field(default_factory=set)
    languages: set[tuple[str, str]] = field(default_factory=set)
    """Each concept with the code of each language, other than English, in which a trait uses it."""

    def add(self, other: "Footprint") -> None:
        self.counts.update(other.counts)
        self.uses.update(other.uses)
        self.firsts |= {concept: min(node, self.firsts.get(concept, node)) for concept, node in other.firsts.items()}
        self.terms |= other.terms
        self.taxa |= other.taxa
        self.languages |= other.languages

    def as_json(self) -> list[object]:
        terms = {concept: _ROW(term) for concept, term in self.terms.items()}
        return [self.counts, self.uses, self.firsts, terms, sorted(self.taxa), *sorted(self.languages)]

    @classmethod
    def from_json(cls, content: list[Any]) -> "Footprint":
        counts, uses, firsts, rows, taxa, *languages = content
        terms = {concept: Term(*row[:5], characters=tuple(row[5])) for concept, row in rows.items()}  # type: ignore[misc]
        return cls(Counter(counts), Counter(uses), firsts, terms, set(taxa), set(map(tuple, languages)))


def of_nodes(nodes: Iterable[Node]) -> Footprint:
    found, uses, usage = Footprint(), [iri(name) for name in USES], iri("kg:usageOf")
    kinds: Counter[Any] = Counter()
    written = iri(WRITTEN)
    for node in nodes:
        values, name = node.values, node.iri.value
        kinds.update(values.get(TYPE, ()))
        found.taxa.update(taxon.value for taxon in values.get(usage, ()))
        for concept in [each.value for predicate in uses for each in values.get(predicate, ())]:
            found.uses[concept] += 1
            found.firsts[concept] = min(name, found.firsts.get(concept, name))
            if written in values:
                found.languages.update((concept, code) for code in languages_of(node, WRITTEN))
    found.counts = counted({kind.value: count for kind, count in kinds.items()})
    return found


def languages_of(node: Node, predicate: str) -> set[str]:
    return {value.language for value in node.all(predicate) if isinstance(value, Literal) and value.language}


def counted(kinds: dict[str, int]) -> Counter[str]:
    return Counter({name: count for kind, count in kinds.items() if (name := shorten(kind)) not in _UNCOUNTED})
