"""A document's gaps as nodes. They are stated apart from its parts, as only the whole document shows them."""

from collections.abc import Sequence
from typing import cast

from pyoxigraph import NamedNode

from kgbuild.core.model import Gap, GapKind
from kgbuild.graph import footprints
from kgbuild.graph.blocks import blocks_of
from kgbuild.graph.documents import DocumentGraph
from kgbuild.graph.mapping import document_iri
from kgbuild.graph.nodes import Minter, Node
from kgbuild.graph.rows import Cells, Row


def gap_graph(gaps: Sequence[Gap], mint: Minter, key: str) -> DocumentGraph:
    """The count is stated even if it is 0: a document with no count was never checked."""
    document = document_iri(mint, key)
    rows = [Row(document, None, {"kg:gapCount": len(gaps)}), *(_row(gap, mint, key, document) for gap in gaps)]
    return DocumentGraph(blocks_of(rows, document), b"", footprints.of_rows(rows), [], 0)


def _row(gap: Gap, mint: Minter, key: str, document: NamedNode) -> Row:
    """The taxon is only named, as a name that was missed has no node."""
    cells: Cells = {"kg:gapKind": gap.kind, "dcterms:description": gap.message, "kg:excerpt": gap.excerpt}
    cells |= {"kg:aboutName": gap.taxon, "kg:language": gap.language, "dcterms:isPartOf": document}
    cells |= {"kg:start": gap.start, "kg:end": gap.end, "kg:line": gap.line, "kg:page": gap.page}
    return Row(mint(key, "kg:Gap", gap.start, gap.end, gap.kind, gap.taxon), "kg:Gap", cells)


def gap_of(node: Node) -> Gap:
    line = node.get("kg:line")
    return Gap(
        start=int(node.get("kg:start") or 0),
        end=int(node.get("kg:end") or 0),
        kind=cast(GapKind, node.get("kg:gapKind")),
        message=node.get("dcterms:description") or "",
        taxon=node.get("kg:aboutName"),
        language=node.get("kg:language"),
        line=int(line) if line else None,
        page=node.get("kg:page"),
        excerpt=node.get("kg:excerpt") or "",
    )
