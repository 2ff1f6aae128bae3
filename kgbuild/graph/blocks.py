"""N-Quads on their way from a worker to a store: gzipped, in blocks of a bounded size."""

from collections.abc import Sequence
from typing import NamedTuple

from isal import isal_zlib
from pyoxigraph import NamedNode

from kgbuild.graph.rows import Row, nquads

_ROWS = 500
_OF_NAMES = ("kg:NameUsage", "kg:Treatment")
_GZIP = 16 + isal_zlib.MAX_WBITS


class Block(NamedTuple):
    quads: int
    packed: bytes
    of_names: bool = False
    """Whether these are name usages and treatments, from which the taxa are derived."""

    def unpacked(self) -> bytes:
        return isal_zlib.decompress(self.packed, _GZIP)


def blocks_of(rows: Sequence[Row], graph: NamedNode) -> list[Block]:
    blocks = []
    for of_names in (True, False):
        own = [row for row in rows if (row.kind in _OF_NAMES) is of_names]
        for at in range(0, len(own), _ROWS):
            lines = nquads(own[at : at + _ROWS], graph)
            blocks.append(Block(lines.count(b"\n"), packed(lines), of_names))
    return blocks


def packed(data: bytes) -> bytes:
    """ISA-L writes gzip in a sixth of zlib's time."""
    return isal_zlib.compress(data, 1, _GZIP)
