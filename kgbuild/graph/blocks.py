"""N-Quads on their way from a worker to a store: gzipped, in blocks of a bounded size."""

from collections.abc import Sequence
from typing import NamedTuple

from isal import isal_zlib
from pyoxigraph import NamedNode

from kgbuild.graph.rows import Row, nquads

_ROWS = 500
_GZIP = 16 + isal_zlib.MAX_WBITS


class Block(NamedTuple):
    quads: int
    packed: bytes

    @classmethod
    def of(cls, lines: bytes) -> "Block":
        return cls(lines.count(b"\n"), packed(lines))

    def unpacked(self) -> bytes:
        return isal_zlib.decompress(self.packed, _GZIP)


def blocks_of(rows: Sequence[Row], graph: NamedNode) -> list[Block]:
    return [Block.of(nquads(rows[at : at + _ROWS], graph)) for at in range(0, len(rows), _ROWS)]


def packed(data: bytes) -> bytes:
    """ISA-L writes gzip in a sixth of zlib's time."""
    return isal_zlib.compress(data, 1, _GZIP)
