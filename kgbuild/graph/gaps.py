"""A document's gaps as nodes. They are stated apart from its parts, as only the whole document shows them."""

import gzip
from collections.abc import Sequence
from typing import cast

from kgbuild.core.model import Gap, GapKind
from kgbuild.graph import footprints
from kgbuild.graph.documents import DocumentGraph
from kgbuild.graph.mapping import document_iri
from kgbuild.graph.nodes import Minter, Node


def gap_graph(gaps: Sequence[Gap], mint: Minter, key: str) -> DocumentGraph:
    """The count is stated even if it is 0: a document with no count was never checked."""
    document = document_iri(mint, key)
    nodes = [_node(gap, mint, key).add("dcterms:isPartOf", document) for gap in gaps]
    quads = "".join(node.nquads(document) for node in (Node(document).add("kg:gapCount", len(gaps)), *nodes))
    return DocumentGraph(gzip.compress(quads.encode(), 1, mtime=0), b"", footprints.of_nodes(nodes), [], 0)


def _node(gap: Gap, mint: Minter, key: str) -> Node:
    """The taxon is only named, as a name that was missed has no node."""
    node = Node(mint(key, "kg:Gap", gap.start, gap.end, gap.kind, gap.taxon), "kg:Gap")
    node.add("kg:gapKind", gap.kind).add("dcterms:description", gap.message).add("kg:excerpt", gap.excerpt)
    node.add("kg:aboutName", gap.taxon).add("kg:language", gap.language)
    return node.add("kg:start", gap.start).add("kg:end", gap.end).add("kg:line", gap.line).add("kg:page", gap.page)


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
