"""Rows: the nodes of a document as plain values, which are quicker to make, check and write than RDF terms."""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from pyoxigraph import NamedNode

from kgbuild.graph.nodes import Node, Plain, iri, term

Cell = Plain | tuple[Plain, ...]
"""No value, one, or `several`."""
Cells = dict[str, Cell]
"""By the prefixed name of their property."""


class Row(NamedTuple):
    iri: NamedNode
    kind: str | None
    cells: Cells

    def node(self) -> Node:
        return add_cells(Node(self.iri, self.kind), self.cells)


def several(values: Iterable[Plain]) -> tuple[Plain, ...]:
    """Each once, and without None."""
    return tuple([value for value in dict.fromkeys(values) if value is not None])


def values_in(cell: Cell) -> tuple[Plain, ...]:
    return cell if isinstance(cell, tuple) else () if cell is None else (cell,)


def add_cells(node: Node, cells: Cells) -> Node:
    for predicate, cell in cells.items():
        node.add(predicate, *values_in(cell))
    return node


def nquads(rows: Iterable[Row], graph: NamedNode) -> bytes:
    """Oxigraph writes and escapes each term, so a line break is always the end of a statement."""
    end, written = f" {graph} .\n".encode(), list[bytes]()
    for subject, kind, cells in rows:
        start = f"{subject!s} ".encode()
        if lines := _lines("rdf:type", kind and iri(kind)) + b"".join(map(_lines, cells, cells.values())):
            written += (start, lines[:-1].replace(b"\n", end + start), end)
    return b"".join(written)


@lru_cache(maxsize=16384, typed=True)
def _lines(predicate: str, cell: Cell) -> bytes:
    """A line for each value, with neither subject nor graph."""
    if isinstance(cell, tuple):
        return b"".join([_lines(predicate, value) for value in cell])
    return b"" if cell is None else f"{iri(predicate)!s} {term(cell)!s}\n".encode()
