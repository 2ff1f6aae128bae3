"""The graph of one document, or of one part of it, validated and ready to load."""

import json
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from pyoxigraph import NamedNode

from kgbuild.core.model import Annotation
from kgbuild.core.report import Stopwatch
from kgbuild.graph import footprints, shacl
from kgbuild.graph.blocks import Block, blocks_of, packed
from kgbuild.graph.footprints import TERM_FIELDS, Footprint
from kgbuild.graph.keys import key_rows
from kgbuild.graph.mapping import Mapper, concept_iri
from kgbuild.graph.nodes import Node
from kgbuild.graph.rows import Row


@dataclass(frozen=True)
class DocumentGraph:
    blocks: list[Block]
    view: bytes
    """A gzipped line of JSON with the text, its entities and its tables, for the pages."""
    footprint: Footprint
    held_back: list[tuple[str, str | None]]
    """The rule that each node broke, and its words."""
    clauses_without_taxon: int

    def content(self) -> bytes:
        """All that it gives a store."""
        terms = sorted([(concept, TERM_FIELDS(term)) for concept, term in self.footprint.terms.items()])
        return b"".join([*(block.packed for block in self.blocks), self.view, json.dumps(terms).encode()])


def document_graph(mapper: Mapper, watch: Stopwatch) -> DocumentGraph:
    """A node that fails SHACL is held back, and so are the nodes that then point to nothing."""
    annotation = mapper.annotation
    with watch("mapping"):
        rows = mapper.rows(key_rows(mapper))
        terms = {concept_iri(mapper.mint, term.role, term.label, term.sense): term for term in annotation.terms}
    held_back = []
    with watch("validating"):
        while violations := shacl.check_rows(rows, _kinds(rows, terms)):
            broken = {each.node for each in violations}
            words = {row.iri.value: _words(row.node(), mapper) for row in rows if row.iri.value in broken}
            held_back += [(each.rule, words[each.node]) for each in violations]
            rows = [row for row in rows if row.iri.value not in broken]
    with watch("mapping"):
        footprint = footprints.of_rows(rows)
        footprint.terms = {concept.value: term for concept, term in terms.items()}
        blocks, view = blocks_of(rows, mapper.document), packed(_view(annotation, mapper.offset))
        unplaced = sum(clause.taxon is None for clause in annotation.clauses)
        return DocumentGraph(blocks, view, footprint, held_back, unplaced)


def _view(annotation: Annotation, offset: int) -> bytes:
    entities = [(each.start + offset, each.end + offset, each.type) for each in annotation.entities]
    view = {"text": annotation.document.text, "entities": entities}
    tables = {"tables": annotation.document.tables} if annotation.document.tables else {}
    return json.dumps(view | tables).encode() + b"\n"


def _kinds(rows: list[Row], concepts: Iterable[NamedNode]) -> dict[Any, str | None]:
    """The classes of the rows, of the concepts, and of the taxa that the name usages will give rise to."""
    taxa = {row.cells["kg:usageOf"]: "dwc:Taxon" for row in rows if row.kind == "kg:NameUsage"}
    return dict.fromkeys(concepts, "skos:Concept") | taxa | {row.iri: row.kind for row in rows}


def _words(node: Node, mapper: Mapper) -> str | None:
    start, end = node.get("kg:start"), node.get("kg:end")
    return (
        mapper.text[int(start) - mapper.offset : int(end) - mapper.offset] if start and end else node.get("kg:fullName")
    )
