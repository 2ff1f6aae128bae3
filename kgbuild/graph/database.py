"""Small operations on an Oxigraph database."""

from pyoxigraph import NamedNode, Quad, QuerySolutions, Store

from kgbuild.graph.nodes import PREFIXES, Minter


def graph_iri(mint: Minter, name: str) -> NamedNode:
    """The IRI of a graph that is no document's."""
    return mint("graph", name)


def replace_graph(database: Store, graph: NamedNode, quads: set[Quad]) -> None:
    old = set(database.quads_for_pattern(None, None, None, graph))
    for quad in old - quads:
        database.remove(quad)
    database.bulk_extend(quads - old)


def select(database: Store, query: str) -> QuerySolutions:
    solutions = database.query(query, prefixes=PREFIXES, use_default_graph_as_union=True)
    assert isinstance(solutions, QuerySolutions)
    return solutions
