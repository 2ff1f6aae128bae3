"""One document's graph, validated and ready to load."""

from collections.abc import Iterator
from dataclasses import dataclass

from pyoxigraph import NamedNode, RdfFormat, serialize

from kgbuild.graph import shacl
from kgbuild.graph.mapping import Mapper, concept_iri
from kgbuild.graph.nodes import TYPE, Minter, Node, Value, iri
from kgbuild.model import Annotation, Term
from kgbuild.report import Problem


@dataclass(frozen=True)
class DocumentGraph:
    nquads: bytes
    terms: tuple[Term, ...]
    held_back: tuple[Problem, ...]
    clauses_without_taxon: int


def document_graph(annotation: Annotation, mint: Minter) -> DocumentGraph:
    """A node that fails SHACL is held back, and so are the nodes that then point to nothing."""
    mapper = Mapper(annotation, mint)
    nodes = {node.iri: node for node in mapper.nodes()}
    concepts: dict[NamedNode, list[Value]] = {
        concept_iri(mint, term.role, term.label, term.sense): [iri("skos:Concept")] for term in annotation.terms
    }
    held_back = []
    while violations := list(shacl.check(nodes.values(), {**concepts, **dict(_types(nodes))})):
        held_back += [
            Problem(annotation.document.file, f"held back by {v.rule}", _words(nodes[NamedNode(v.node)], annotation))
            for v in violations
        ]
        for violation in violations:
            nodes.pop(NamedNode(violation.node), None)
    quads = (quad for node in nodes.values() for quad in node.quads(mapper.document))
    unplaced = sum(clause.taxon is None for clause in annotation.clauses)
    return DocumentGraph(
        serialize(quads, format=RdfFormat.N_QUADS) or b"", annotation.terms, tuple(held_back), unplaced
    )


def _types(nodes: dict[NamedNode, Node]) -> Iterator[tuple[NamedNode, list[Value]]]:
    """The classes of the nodes, and of the taxa that their name usages will give rise to."""
    for node in nodes.values():
        yield node.iri, node.values[TYPE]
        for taxon in node.all("kg:usageOf"):
            assert isinstance(taxon, NamedNode)
            yield taxon, [iri("dwc:Taxon")]


def _words(node: Node, annotation: Annotation) -> str | None:
    start, end = node.get("kg:start"), node.get("kg:end")
    return annotation.document.text[int(start) : int(end)] if start and end else node.get("kg:fullName")
