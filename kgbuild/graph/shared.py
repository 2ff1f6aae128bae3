"""The graphs that documents share: their file names, the taxa, the lexicon, and our vocabulary.

A statement made in two graphs would be counted twice by a query over their union. So each taxon and concept is stated
once, here, and derived again from the documents' graphs whenever those change.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from pathlib import PurePath

from pyoxigraph import NamedNode, Quad, QuerySolutions, RdfFormat, Store, parse

from kgbuild.errors import StoreError
from kgbuild.graph import shacl
from kgbuild.graph.generations import Manifest
from kgbuild.graph.mapping import concept_iri, document_iri
from kgbuild.graph.nodes import PREFIXES, TYPE, Minter, Node, nodes_of
from kgbuild.model import Term
from kgbuild.resources import ONTOLOGIES

_USAGES = (
    "SELECT * { ?usage kg:usageOf ?taxon ; kg:bareName ?bare ; kg:fullName ?full ; kg:rank ?rank . OPTIONAL {"
    " ?usage kg:authorship ?author } OPTIONAL { ?usage kg:kingdom ?kingdom } OPTIONAL { ?usage"
    " kg:acceptedName ?accepted } }"
)
_STATED = {
    "kg:statesParent": "kg:parent",
    "kg:statesSynonym": "kg:synonym",
    "kg:statesCommonName": "dwc:vernacularName",
}
_USES = (
    "SELECT ?concept (COUNT(*) AS ?uses) (MIN(?node) AS ?first) { ?node"
    " kg:organ|kg:modifier|kg:state|kg:partOf ?concept } GROUP BY ?concept"
)


def graph_iri(mint: Minter, name: str) -> NamedNode:
    return mint("graph", name)


def refresh(database: Store, manifest: Manifest, new_terms: Iterable[Term] = ()) -> None:
    mint = Minter(manifest.base)
    graphs = {
        "files": list(_files(manifest, mint)),
        "taxa": list(_taxa(database)),
        "lexicon": list(_concepts(database, mint, new_terms)),
        "vocabulary": list(nodes_of(parse(path=ONTOLOGIES / "kgbuild.ttl", format=RdfFormat.TURTLE)).values()),
    }
    nodes = [node for graph in graphs.values() for node in graph]
    if violation := next(shacl.check(nodes, {node.iri: node.values.get(TYPE, []) for node in nodes}), None):
        raise StoreError(f"nothing was published, as {violation.node} breaks {violation.rule}; please report this")
    for name, members in graphs.items():
        graph = graph_iri(mint, name)
        replace_graph(database, graph, {quad for node in members for quad in node.quads(graph)})


def replace_graph(database: Store, graph: NamedNode, quads: set[Quad]) -> None:
    old = set(database.quads_for_pattern(None, None, None, graph))
    for quad in old - quads:
        database.remove(quad)
    database.bulk_extend(quads - old)


def select(database: Store, query: str) -> QuerySolutions:
    solutions = database.query(query, prefixes=PREFIXES, use_default_graph_as_union=True)
    assert isinstance(solutions, QuerySolutions)
    return solutions


def _files(manifest: Manifest, mint: Minter) -> Iterator[Node]:
    for path, digest in manifest.files.items():
        yield Node(document_iri(mint, digest)).add("kg:file", PurePath(path).name.encode(errors="replace").decode())


def _taxa(database: Store) -> Iterator[Node]:
    """A taxon takes the spelling of a heading before others, and one with an author before one without."""
    headings: dict[NamedNode, list[str]] = defaultdict(list)
    for row in select(database, "SELECT * { ?treatment a kg:Treatment ; kg:taxon ?taxon ; prov:value ?heading }"):
        headings[row["taxon"]].append(" ".join(row["heading"].value.split()))
    usages: dict[NamedNode, Counter[tuple[str, ...]]] = defaultdict(Counter)
    for row in select(database, _USAGES):
        usage = tuple(
            row[name].value if row[name] else "" for name in ("bare", "full", "rank", "author", "kingdom", "accepted")
        )
        usages[row["taxon"]][usage] += 1
    nodes = {taxon: _taxon(taxon, counts, headings[taxon]) for taxon, counts in usages.items()}
    for stated, predicate in _STATED.items():
        for row in select(database, f"SELECT * {{ ?treatment {stated} ?value ; kg:taxon ?taxon }}"):
            nodes[row["taxon"]].add(
                predicate, row["value"] if isinstance(row["value"], NamedNode) else row["value"].value
            )
    return iter(nodes.values())


def _taxon(taxon: NamedNode, usages: Counter[tuple[str, ...]], headings: list[str]) -> Node:
    def merit(usage: tuple[str, ...]) -> tuple[object, ...]:
        author = usage[3]
        return bool(author) and any(author in heading for heading in headings), bool(author), usages[usage], usage

    bare, full, rank, author, _, _ = max(usages, key=merit)
    kingdoms, accepted = ({usage[i] for usage in usages} - {""} for i in (4, 5))
    node = (
        Node(taxon, "dwc:Taxon")
        .add("kg:canonicalName", bare)
        .add("dwc:scientificName", full)
        .add("dwc:taxonRank", rank)
    )
    node.add("dwc:kingdom", *kingdoms if len(kingdoms) == 1 else ()).add(
        "dwc:acceptedNameUsage", *accepted if len(accepted) == 1 else ()
    )
    return node.add("dwc:scientificNameAuthorship", author or None)


def _concepts(database: Store, mint: Minter, new_terms: Iterable[Term]) -> Iterator[Node]:
    old = nodes_of(database.quads_for_pattern(None, None, None, graph_iri(mint, "lexicon"))).values()
    terms = {
        node.iri: Term(*(node.get(p) or "" for p in ("skos:prefLabel", "kg:role", "kg:source", "kg:module")))
        for node in old
    }
    terms |= {concept_iri(mint, term.role, term.label): term for term in new_terms}
    for row in select(database, _USES):
        term = terms[row["concept"]]
        node = Node(row["concept"], "skos:Concept").add("skos:prefLabel", term.label).add("kg:role", term.role)
        node.add("kg:source", term.source).add("kg:module", term.module or None)
        yield node.add("kg:count", int(row["uses"].value)).add("kg:evidence", row["first"])
