"""Curators' decisions, laid over the documents' graphs as patches that can be taken off again."""

from collections.abc import Iterator

from pyoxigraph import Literal, NamedNode, Quad, RdfFormat, Store, parse

from kgbuild.graph import footprints
from kgbuild.graph.footprints import Footprint
from kgbuild.graph.mapping import taxon_iri, usage_row
from kgbuild.graph.nodes import TYPE, UUID_LENGTH, Minter, Node, iri, nodes_of
from kgbuild.knowledge.places import country_names
from kgbuild.languages.scientific_names import parse_name
from kgbuild.store.database import node_at, nquads, replace_quads
from kgbuild.store.manifest import REJECTED, Manifest, Review

NUMBERS = {
    "decimalLatitude": float,
    "decimalLongitude": float,
    "minimumElevationInMeters": float,
    "maximumElevationInMeters": float,
    "individualCount": int,
}
_DEPENDENT = {"decimalLatitude": "dwc:coordinatePrecision", "habitat": "dwciri:habitat", "countryCode": "dwc:country"}


def quads_of(text: str) -> list[Quad]:
    return list(parse(text, RdfFormat.N_QUADS))


def apply(database: Store, mint: Minter, identifier: str, review: Review, change: Footprint) -> None:
    """Patch each graph that has the record and no patch yet. `change` takes what that does to the shared graphs."""
    for found in list(database.quads_for_pattern(None, iri("dcterms:identifier"), Literal(identifier))):
        graph, record = found.graph_name, found.subject
        assert isinstance(graph, NamedNode) and isinstance(record, NamedNode)
        if graph.value not in review.patches:
            old = set(database.quads_for_pattern(record, None, None, graph))
            nodes = [] if review.decision == REJECTED else reviewed(database, mint, record, graph, review)
            new = {quad for node in nodes for quad in node.quads(graph)}
            taken, put = old - new, {quad for quad in new if quad not in database}
            review.patches[graph.value] = [nquads(quads).decode() for quads in (taken, put)]
            _swap(database, taken, put, change)


def undo(database: Store, review: Review, change: Footprint) -> None:
    for graph in list(review.patches):
        lift(database, review, graph, change)


def lift(database: Store, review: Review, graph: str, change: Footprint) -> None:
    """Take the patch off one graph."""
    taken, put = review.patches.pop(graph)
    _swap(database, set(quads_of(put)), set(quads_of(taken)), change)


def unmatched(manifest: Manifest) -> list[str]:
    """The identifiers of the decisions that find no record, or no trait."""
    records = [identifier for identifier, review in manifest.reviews.items() if not review.patches]
    return records + [identifier for identifier, review in manifest.trait_reviews.items() if not review.read]


def _swap(database: Store, taken: set[Quad], put: set[Quad], change: Footprint) -> None:
    replace_quads(database, taken, put)
    gone = footprints.of_nodes(nodes_of(taken).values())
    change.add(footprints.of_nodes(nodes_of(put).values()))
    change.counts.subtract(gone.counts)
    change.taxa |= gone.taxa


def reviewed(database: Store, mint: Minter, record: NamedNode, graph: NamedNode, review: Review) -> list[Node]:
    """The record with the review's values, and the usage of a corrected name."""
    node, usages = node_at(database, record, graph), []
    for term, value in review.values.items():
        if term == "scientificName":
            name = parse_name(value)
            assert name
            if node.all("kg:taxon") != [taxon := taxon_iri(mint, name)]:
                node.values |= {iri(link): [taxon] for link in taxon_links(node)}
                node.add("kg:correctedTerm", term)
                usages.append(usage_row(mint, graph, name).node())
                usages[0].iri = mint(record.value[-UUID_LENGTH:], "corrected name")
        elif value != (node.get(f"dwc:{term}") or ""):
            for predicate in (f"dwc:{term}", _DEPENDENT.get(term, f"dwc:{term}")):
                node.values.pop(iri(predicate), None)
            if term in ("countryCode", "stateProvince", "locality"):
                node.values.pop(iri("dwc:locationID"), None)
            node.add(f"dwc:{term}", NUMBERS.get(term, str)(value) if value else None).add("kg:correctedTerm", term)
            node.add("dwc:country", country_names().get(value) if term == "countryCode" else None)
    node.add("kg:review", review.decision).add("kg:reviewedBy", review.by).add("kg:reviewedAt", review.at)
    return [node, *usages]


def taxon_links(node: Node) -> list[str]:
    """The predicates that lead to a fact's taxon, which must change together."""
    return ["kg:taxon", "dwciri:toTaxon"] if node.all("dwciri:toTaxon") else ["kg:taxon"]


def rejected_records(review: Review, graph: str | None = None) -> Iterator[Node]:
    for taken, _ in [review.patches[graph]] if graph else review.patches.values():
        yield from (node for node in nodes_of(quads_of(taken)).values() if TYPE in node.values)
