"""What documents add to the graphs that they share. With it, a change costs by its own size and not the store's."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field, fields
from operator import attrgetter
from typing import Any

from pyoxigraph import NamedNode, Store

from kgbuild.graph.database import select
from kgbuild.graph.nodes import TYPE, Node, iri, shorten
from kgbuild.model import Term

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
    found.counts = _counted({kind.value: count for kind, count in kinds.items()})
    return found


def of_graph(database: Store, graph: NamedNode | None) -> Footprint:
    """That of one stored graph, or of all."""
    kinds = select(database, "SELECT ?kind (COUNT(*) AS ?n) { ?node a ?kind } GROUP BY ?kind", graph=graph)
    found = Footprint(_counted({row["kind"].value: int(row["n"].value) for row in kinds}))
    used = " UNION ".join(f"{{ ?node {predicate} ?concept }}" for predicate in USES)
    query = f"SELECT ?concept (COUNT(*) AS ?n) (MIN(?node) AS ?first) {{ {used} }} GROUP BY ?concept"
    for concept, count, first in select(database, query, graph=graph):
        found.uses[concept.value], found.firsts[concept.value] = int(count.value), first.value
    found.taxa = {quad.object.value for quad in database.quads_for_pattern(None, iri("kg:usageOf"), None, graph)}  # type: ignore[union-attr]
    return found


def _counted(kinds: dict[str, int]) -> Counter[str]:
    return Counter({name: count for kind, count in kinds.items() if (name := shorten(kind)) not in _UNCOUNTED})
