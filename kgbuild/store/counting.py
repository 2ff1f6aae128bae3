"""The footprint of what is already in a database."""

from pyoxigraph import NamedNode, Store

from kgbuild.graph.footprints import USES, WRITTEN, Footprint, counted
from kgbuild.graph.nodes import iri
from kgbuild.store.database import select


def stored_footprint(database: Store, graph: NamedNode | None) -> Footprint:
    """That of one stored graph, or of all."""
    kinds = select(database, "SELECT ?kind (COUNT(*) AS ?n) { ?node a ?kind } GROUP BY ?kind", graph=graph)
    found = Footprint(counted({row["kind"].value: int(row["n"].value) for row in kinds}))
    used = " UNION ".join(f"{{ ?node {predicate} ?concept }}" for predicate in USES)
    query = f"SELECT ?concept (COUNT(*) AS ?n) (MIN(?node) AS ?first) {{ {used} }} GROUP BY ?concept"
    for concept, count, first in select(database, query, graph=graph):
        found.uses[concept.value], found.firsts[concept.value] = int(count.value), first.value
    query = f"SELECT DISTINCT ?concept (LANG(?words) AS ?code) {{ ?node {WRITTEN} ?words ; {'|'.join(USES)} ?concept }}"
    found.languages = {(concept.value, code.value) for concept, code in select(database, query, graph=graph)}
    found.taxa = {quad.object.value for quad in database.quads_for_pattern(None, iri("kg:usageOf"), None, graph)}  # type: ignore[union-attr]
    return found
