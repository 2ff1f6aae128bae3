"""The graphs that documents share: file names, the taxa, the lexicon with its mappings, and our vocabulary.

A statement made in two graphs would be counted twice by a query over their union. So each taxon and concept is stated
once, here, and derived again when a document that uses it comes or goes.
"""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from pathlib import PurePath

from pyoxigraph import NamedNode, RdfFormat, Store, parse

from kgbuild.core.errors import StoreError
from kgbuild.core.resources import ONTOLOGIES
from kgbuild.graph import shacl
from kgbuild.graph.footprints import Footprint
from kgbuild.graph.mapping import document_iri
from kgbuild.graph.nodes import TYPE, Minter, Node, Value, iri, nodes_of, shorten
from kgbuild.store import concepts
from kgbuild.store.classification import changed_taxa
from kgbuild.store.database import graph_iri, node_at, nquads, replace_graph, replace_quads
from kgbuild.store.manifest import IMPLIED, Manifest
from kgbuild.store.ontologies import OntologyIndex


def update(database: Store, manifest: Manifest, added: Footprint, removed: Footprint, keys: Collection[str]) -> None:
    """After the documents with these keys, or their files, came or went."""
    mint, index = Minter(manifest.base), OntologyIndex(database, manifest)
    counts = Counter(manifest.counts)
    counts.update(added.counts)
    counts.subtract(removed.counts)
    manifest.counts = dict(counts)
    _replace(database, manifest, "files", _files(manifest, keys, mint))
    _replace(database, manifest, "taxa", changed_taxa(database, mint, added.taxa | removed.taxa, manifest.rejections))
    _replace(database, manifest, "lexicon", concepts.changed_concepts(database, manifest, index, added, removed))
    _map(database, manifest, index, keys if manifest.vocabularies else ())


def first(names: Store, manifest: Manifest, added: Footprint, keys: Collection[str]) -> bytes:
    """The N-Quads of a new store's shared graphs, which are derived in a copy of its `names`."""
    documents = set(names.named_graphs())
    update(names, manifest, added, Footprint(), keys)
    derived = (names.quads_for_pattern(None, None, None, graph) for graph in set(names.named_graphs()) - documents)
    return b"".join(map(nquads, derived))


def update_lexicon(database: Store, manifest: Manifest, *, ontologies: bool = False) -> None:
    """After a decision on words, or after `ontologies` were added."""
    index = OntologyIndex(database, manifest)
    everything = Footprint(uses=Counter({node.iri.value: 0 for node in concepts.stored_concepts(database, manifest)}))
    _replace(
        database, manifest, "lexicon", concepts.changed_concepts(database, manifest, index, everything, Footprint())
    )
    _map(database, manifest, index, manifest.documents if ontologies else ())


def _map(database: Store, manifest: Manifest, index: OntologyIndex, keys: Iterable[str]) -> None:
    mint = Minter(manifest.base)
    for key in keys:
        nodes = list(concepts.trait_mappings(database, document_iri(mint, key), index))
        replace_graph(database, graph := graph_iri(mint, f"mappings {key}"), nodes)
        if not nodes:
            database.remove_graph(graph)
    ours = nodes_of(parse(path=ONTOLOGIES / "kgbuild.ttl", format=RdfFormat.TURTLE)).values()
    replace_graph(database, graph_iri(mint, "vocabulary"), [*ours, *concepts.aligned_labels(index)])
    stored = concepts.stored_concepts(database, manifest) if manifest.proposals else []
    proposals = list(concepts.proposal_nodes(manifest, stored, mint))
    _check(database, proposals)
    replace_graph(database, graph_iri(mint, "proposals"), proposals)


def _replace(database: Store, manifest: Manifest, name: str, changed: Iterable[Node]) -> None:
    """State these nodes in place of what a shared graph said of them."""
    graph, nodes = graph_iri(Minter(manifest.base), name), list(changed)
    _check(database, nodes)
    old = [quad for node in nodes for quad in database.quads_for_pattern(node.iri, None, None, graph)]
    new = [quad for node in nodes for quad in node.quads(graph)]
    for quads, step in ((old, -1), (new, 1)):
        for kind in (shorten(quad.object.value) for quad in quads if quad.predicate == TYPE):  # type: ignore[union-attr]
            manifest.counts[kind] = manifest.counts.get(kind, 0) + step
        if implied := sum(quad.predicate == iri(IMPLIED) for quad in quads):
            manifest.counts[IMPLIED] = manifest.counts.get(IMPLIED, 0) + step * implied
    replace_quads(database, old, new)


def _check(database: Store, nodes: list[Node]) -> None:
    types: dict[NamedNode, list[Value]] = {node.iri: node.values.get(TYPE, []) for node in nodes}
    pointing = [iri(name) for name in ("kg:parent", "kg:synonym", "kg:about")]
    for other in {value for node in nodes for predicate in pointing for value in node.values.get(predicate, ())}:
        if isinstance(other, NamedNode) and other not in types:
            types[other] = node_at(database, other).all("rdf:type")
    if violation := next(shacl.check(nodes, types), None):
        raise StoreError(f"nothing was published, as {violation.node} breaks {violation.rule}; please report this")


def _files(manifest: Manifest, keys: Iterable[str], mint: Minter) -> Iterator[Node]:
    nodes = {key: Node(document_iri(mint, key)) for key in keys}
    for path, file in manifest.files.items():
        if file.key in nodes:
            nodes[file.key].add("kg:file", PurePath(path).name.encode(errors="replace").decode())
    return iter(nodes.values())
