"""What documents add to the graphs that they share. With it, a change costs by its own size and not the store's."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, fields
from functools import lru_cache
from operator import attrgetter
from typing import Any

from pyoxigraph import Literal

from kgbuild.core.model import Term
from kgbuild.graph.nodes import Node, shorten
from kgbuild.graph.rows import Row, values_in

USES = ("kg:organ", "kg:modifier", "kg:state", "kg:partOf")
WRITTEN = "kg:writtenValue"
"""Its tag gives the language of a trait that is not English."""
_UNCOUNTED = ("kg:Document", "kg:NameUsage")
"""The parts of one document state these alike."""
TERM_FIELDS = attrgetter(*(each.name for each in fields(Term)))
_term = lru_cache(maxsize=8192)(Term)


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
        self.firsts |= {
            concept: node for concept, node in other.firsts.items() if node <= self.firsts.get(concept, node)
        }
        self.terms |= other.terms
        self.taxa |= other.taxa
        self.languages |= other.languages

    def as_json(self) -> list[object]:
        terms = {concept: TERM_FIELDS(term) for concept, term in self.terms.items()}
        return [self.counts, self.uses, self.firsts, terms, sorted(self.taxa), *sorted(self.languages)]

    @classmethod
    def from_json(cls, content: list[Any]) -> "Footprint":
        counts, uses, firsts, rows, taxa, *languages = content
        terms = {concept: _term(*row[:5], tuple(row[5])) for concept, row in rows.items()}
        return cls(Counter(counts), Counter(uses), firsts, terms, set(taxa), set(map(tuple, languages)))

    def __reduce__(self) -> tuple[object, ...]:
        """Plain values are pickled several times faster than terms."""
        return Footprint.from_json, (self.as_json(),)


def of_rows(rows: Sequence[Row]) -> Footprint:
    kinds = Counter(row.kind for row in rows)
    found = Footprint(Counter({kind: count for kind, count in kinds.items() if kind and kind not in _UNCOUNTED}))
    found.taxa = {taxon.value for taxon in _users(rows, "kg:usageOf")}
    for predicate in USES:
        for concept, users in _users(rows, predicate).items():
            name, first = concept.value, min([user.iri.value for user in users])
            found.uses[name] += len(users)
            found.firsts[name] = min(first, found.firsts.get(name, first))
    for words, users in _users(rows, WRITTEN).items():
        if code := words.language:
            found.languages |= {(concept.value, code) for predicate in USES for concept in _users(users, predicate)}
    return found


def _users(rows: Iterable[Row], predicate: str) -> dict[Any, list[Row]]:
    """The rows that have each value of a property."""
    users = defaultdict(list)
    for row in [row for row in rows if predicate in row.cells]:
        for value in values_in(row.cells[predicate]):
            users[value].append(row)
    return users


def of_nodes(nodes: Iterable[Node]) -> Footprint:
    def row(node: Node) -> Row:
        kind = node.get("rdf:type")
        cells: dict[str, Any] = {predicate: tuple(node.all(predicate)) for predicate in ("kg:usageOf", WRITTEN, *USES)}
        return Row(node.iri, kind and shorten(kind), cells)

    return of_rows(list(map(row, nodes)))


def languages_of(node: Node, predicate: str) -> set[str]:
    return {value.language for value in node.all(predicate) if isinstance(value, Literal) and value.language}


def counted(kinds: dict[str, int]) -> Counter[str]:
    return Counter({name: count for kind, count in kinds.items() if (name := shorten(kind)) not in _UNCOUNTED})
