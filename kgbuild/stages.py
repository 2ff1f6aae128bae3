"""The stages that see one document at a time, and so run on workers. They touch no disk."""

from collections import Counter
from dataclasses import dataclass

from kgbuild import extraction, parts, readers
from kgbuild.extraction import Kit
from kgbuild.graph.document_keys import Identity, identity_of
from kgbuild.graph.documents import DocumentGraph, document_graph
from kgbuild.graph.mapping import Mapper
from kgbuild.graph.nodes import Minter
from kgbuild.morphology.bootstrap.knowledge import Words
from kgbuild.options import Options
from kgbuild.parts import Part
from kgbuild.readers.inputs import Input
from kgbuild.report import Stopwatch


@dataclass(frozen=True)
class Surveyed:
    identity: Identity
    parts: list[Part]
    clauses: Counter[Words]
    watch: Stopwatch


def survey(found: Input, options: Options) -> Surveyed:
    """Read a document, and count the clauses of its descriptions."""
    watch, clauses = Stopwatch(), Counter[Words]()
    with watch("reading"):
        document = readers.read(found, options)
        pieces = parts.split(document)
        for part in pieces:
            clauses.update(extraction.survey(part, options))
    return Surveyed(identity_of(document), pieces, clauses, watch)


def build(task: tuple[Identity, Part], kit: Kit, mint: Minter) -> tuple[DocumentGraph, Stopwatch]:
    """Annotate a part, map it to nodes, and validate them."""
    (identity, part), watch = task, Stopwatch()
    with watch("extracting"):
        annotation = extraction.annotate(part, kit)
    return document_graph(Mapper(annotation, mint, identity, part.offset), watch), watch
