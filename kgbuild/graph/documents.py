"""The graph of one document, or of one part of it, validated and ready to load."""

import gzip
import json
from collections.abc import Iterator
from dataclasses import dataclass

from pyoxigraph import NamedNode

from kgbuild.core.model import Annotation
from kgbuild.core.report import Stopwatch
from kgbuild.graph import footprints, shacl
from kgbuild.graph.footprints import Footprint
from kgbuild.graph.keys import key_nodes
from kgbuild.graph.mapping import Mapper, concept_iri
from kgbuild.graph.nodes import TYPE, Node, Value, iri


@dataclass(frozen=True)
class DocumentGraph:
    nquads: bytes
    """Gzipped, as `view` is."""
    view: bytes
    """A line of JSON with the text, its entities and its tables, for the pages."""
    footprint: Footprint
    held_back: list[tuple[str, str | None]]
    """The rule that each node broke, and its words."""
    clauses_without_taxon: int


def document_graph(mapper: Mapper, watch: Stopwatch) -> DocumentGraph:
    """A node that fails SHACL is held back, and so are the nodes that then point to nothing."""
    annotation = mapper.annotation
    with watch("mapping"):
        nodes = {node.iri: node for node in mapper.nodes(key_nodes(mapper))}
        terms = {concept_iri(mapper.mint, term.role, term.label, term.sense): term for term in annotation.terms}
    held_back = []
    with watch("validating"):
        concepts: dict[NamedNode, list[Value]] = {concept: [iri("skos:Concept")] for concept in terms}
        while violations := list(shacl.check(nodes.values(), {**concepts, **dict(_types(nodes))})):
            held_back += [(each.rule, _words(nodes[NamedNode(each.node)], mapper)) for each in violations]
            for violation in violations:
                nodes.pop(NamedNode(violation.node), None)
    with watch("mapping"):
        footprint = footprints.of_nodes(nodes.values())
        footprint.terms = {concept.value: term for concept, term in terms.items()}
        quads = b"".join([node.nquads(mapper.document).encode() for node in nodes.values()])
        unplaced = sum(clause.taxon is None for clause in annotation.clauses)
        return DocumentGraph(_packed(quads), _packed(_view(annotation, mapper.offset)), footprint, held_back, unplaced)


def _packed(data: bytes) -> bytes:
    return gzip.compress(data, 1, mtime=0)


def _view(annotation: Annotation, offset: int) -> bytes:
    entities = [(each.start + offset, each.end + offset, each.type) for each in annotation.entities]
    view = {"text": annotation.document.text, "entities": entities}
    tables = {"tables": annotation.document.tables} if annotation.document.tables else {}
    return json.dumps(view | tables).encode() + b"\n"


def _types(nodes: dict[NamedNode, Node]) -> Iterator[tuple[NamedNode, list[Value]]]:
    """The classes of the nodes, and of the taxa that their name usages will give rise to."""
    for node in nodes.values():
        yield node.iri, node.values[TYPE]
        for taxon in node.all("kg:usageOf"):
            assert isinstance(taxon, NamedNode)
            yield taxon, [iri("dwc:Taxon")]


def _words(node: Node, mapper: Mapper) -> str | None:
    start, end = node.get("kg:start"), node.get("kg:end")
    return (
        mapper.text[int(start) - mapper.offset : int(end) - mapper.offset] if start and end else node.get("kg:fullName")
    )
