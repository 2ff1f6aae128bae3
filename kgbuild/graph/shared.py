"""The graphs that documents share: file names, the taxa, the lexicon with its mappings, and our vocabulary.

A statement made in two graphs would be counted twice by a query over their union. So each taxon and concept is stated
once, here, and derived again from the documents' graphs whenever those change.
"""

from collections.abc import Iterable, Iterator
from pathlib import PurePath

from pyoxigraph import RdfFormat, Store, parse

from kgbuild.errors import StoreError
from kgbuild.graph import shacl
from kgbuild.graph.concepts import concept_nodes, mapping_nodes, proposal_nodes
from kgbuild.graph.database import graph_iri, replace_graph
from kgbuild.graph.manifest import Manifest
from kgbuild.graph.mapping import document_iri
from kgbuild.graph.nodes import TYPE, Minter, Node, nodes_of
from kgbuild.graph.ontologies import OntologyIndex
from kgbuild.graph.taxa import taxon_nodes
from kgbuild.model import Term
from kgbuild.resources import ONTOLOGIES


def refresh(database: Store, manifest: Manifest, new_terms: Iterable[Term] = ()) -> None:
    mint = Minter(manifest.base)
    index = OntologyIndex(database, manifest)
    concepts = list(concept_nodes(database, manifest, index, new_terms))
    graphs = {
        "files": list(_files(manifest, mint)),
        "taxa": list(taxon_nodes(database)),
        "lexicon": concepts,
        "mappings": list(mapping_nodes(database, concepts, index)),
        "proposals": list(proposal_nodes(manifest, concepts, mint)),
        "vocabulary": list(nodes_of(parse(path=ONTOLOGIES / "kgbuild.ttl", format=RdfFormat.TURTLE)).values()),
    }
    nodes = [node for graph in graphs.values() for node in graph]
    if violation := next(shacl.check(nodes, {node.iri: node.values.get(TYPE, []) for node in nodes}), None):
        raise StoreError(f"nothing was published, as {violation.node} breaks {violation.rule}; please report this")
    for name, members in graphs.items():
        graph = graph_iri(mint, name)
        replace_graph(database, graph, {quad for node in members for quad in node.quads(graph)})


def _files(manifest: Manifest, mint: Minter) -> Iterator[Node]:
    for path, digest in manifest.files.items():
        yield Node(document_iri(mint, digest)).add("kg:file", PurePath(path).name.encode(errors="replace").decode())
