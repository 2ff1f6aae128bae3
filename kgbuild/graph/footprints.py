"""What documents add to the graphs that they share. With it, a change costs by its own size and not the store's."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field, fields
from operator import attrgetter
from typing import Any

from kgbuild.core.model import Term
from kgbuild.graph.nodes import TYPE, Node, iri, shorten

USES = ("kg:organ", "kg:modifier", "kg:state", "kg:partOf")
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

    def add(self, other: "Footprint") -> None:
        self.counts.update(other.counts)
        self.uses.update(other.uses)
        self.firsts |= {concept: min(node, self.firsts.get(concept, node)) for concept, node in other.firsts.items()}
        self.terms |= other.terms
        self.taxa |= other.taxa

    def as_json(self) -> list[object]:
        terms = {concept: _ROW(term) for concept, term in self.terms.items()}
        return [self.counts, self.uses, self.firsts, terms, sorted(self.taxa)]

    @classmethod
    def from_json(cls, content: list[Any]) -> "Footprint":
        counts, uses, firsts, rows, taxa = content
        terms = {concept: Term(*row[:5], characters=tuple(row[5])) for concept, row in rows.items()}  # type: ignore[misc]
        return cls(Counter(counts), Counter(uses), firsts, terms, set(taxa))


def of_nodes(nodes: Iterable[Node]) -> Footprint:
    found, uses, usage = Footprint(), [iri(name) for name in USES], iri("kg:usageOf")
    kinds: Counter[Any] = Counter()
    for node in nodes:
        values, name = node.values, node.iri.value
        kinds.update(values.get(TYPE, ()))
        found.taxa.update(taxon.value for taxon in values.get(usage, ()))
        for concept in [each.value for predicate in uses for each in values.get(predicate, ())]:
            found.uses[concept] += 1
            found.firsts[concept] = min(name, found.firsts.get(concept, name))
    found.counts = counted({kind.value: count for kind, count in kinds.items()})
    return found


def counted(kinds: dict[str, int]) -> Counter[str]:
    return Counter({name: count for kind, count in kinds.items() if (name := shorten(kind)) not in _UNCOUNTED})
