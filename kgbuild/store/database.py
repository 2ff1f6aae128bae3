"""Small operations on an Oxigraph database."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import lru_cache, partial
from itertools import islice
from typing import Any

from pyoxigraph import NamedNode, Quad, QuerySolutions, RdfFormat, Store, Variable, serialize

from kgbuild.graph.nodes import PREFIXES, Minter, Node, nodes_of

_QUADS_IN_MEMORY = 250_000
_QUADS_FOR_BULK = 5000
_NODES_KEPT = 20_000


def graph_iri(mint: Minter, name: str) -> NamedNode:
    """The IRI of a graph that is no document's."""
    return mint("graph", name)


def select(
    database: Store, query: str, bound: Mapping[str, Any] | None = None, graph: NamedNode | None = None
) -> QuerySolutions:
    """Over one graph, or the union of all."""
    values = {Variable(name): value for name, value in (bound or {}).items()}
    solutions = database.query(
        query, prefixes=PREFIXES, use_default_graph_as_union=not graph, default_graph=graph, substitutions=values
    )
    assert isinstance(solutions, QuerySolutions)
    return solutions


def node_at(database: Store, subject: NamedNode, graph: NamedNode | None = None) -> Node:
    """Empty if nothing is said of it."""
    return nodes_of(database.quads_for_pattern(subject, None, None, graph)).get(subject) or Node(subject)


def node_reader(database: Store) -> Callable[[NamedNode], Node]:
    """`node_at` for as long as the database does not change. It keeps the latest nodes, so they must not be changed."""
    return lru_cache(maxsize=_NODES_KEPT)(partial(node_at, database))


def subjects(database: Store, predicate: NamedNode, value: Any) -> Iterator[NamedNode]:
    found = (quad.subject for quad in database.quads_for_pattern(None, predicate, value))
    return (subject for subject in found if isinstance(subject, NamedNode))


def pairs(database: Store, predicate: str) -> Iterator[tuple[str, str]]:
    """The subject and the value of each statement of a property."""
    found = select(database, f"SELECT ?subject ?value {{ ?subject {predicate} ?value }}")
    return ((subject.value, value.value) for subject, value in found)


def batches(quads: Iterable[Quad]) -> Iterator[list[Quad]]:
    remaining = iter(quads)
    return iter(lambda: list(islice(remaining, _QUADS_IN_MEMORY)), [])


def nquads(quads: Iterable[Quad]) -> bytes:
    return serialize(quads, format=RdfFormat.N_QUADS) or b""


def drop_graph(database: Store, graph: NamedNode) -> int:
    """In transactions of a bounded size. Returns how many quads it had."""
    count = int(next(select(database, "SELECT (COUNT(*) AS ?n) { ?s ?p ?o }", graph=graph))["n"].value)
    some = f"SELECT * {{ GRAPH {graph} {{ ?s ?p ?o }} }} LIMIT {_QUADS_IN_MEMORY}"
    for _ in range(count // _QUADS_IN_MEMORY):
        database.update(f"DELETE {{ GRAPH {graph} {{ ?s ?p ?o }} }} WHERE {{ {some} }}")
    database.remove_graph(graph)
    return count


def replace_quads(database: Store, old: Iterable[Quad], new: Iterable[Quad]) -> None:
    before, after = set(old), set(new)
    for quad in before - after:
        database.remove(quad)
    if len(added := after - before) > _QUADS_FOR_BULK:
        database.bulk_extend(added)
    else:
        database.extend(added)


def replace_graph(database: Store, graph: NamedNode, nodes: Iterable[Node]) -> None:
    old = database.quads_for_pattern(None, None, None, graph)
    replace_quads(database, old, (quad for node in nodes for quad in node.quads(graph)))
