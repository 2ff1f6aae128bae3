"""A new store's names and treatments, in memory too. The shared graphs follow from these alone, and faster."""

from pyoxigraph import RdfFormat, Store

from kgbuild.graph.blocks import Block

_MOST_QUADS = 1_000_000
"""Those of some 50 MB of a flora."""


class NamesCopy:
    def __init__(self, *, whole: bool) -> None:
        """It is `whole` if the database is empty."""
        self._blocks: list[Block] | None = [] if whole else None
        self._quads = 0

    def add(self, block: Block) -> None:
        if self._blocks is not None and block.of_names:
            self._blocks.append(block)
            self._quads += block.quads
            if self._quads > _MOST_QUADS:
                self.discard()

    def discard(self) -> None:
        """Once the database has changed in another way."""
        self._blocks = None

    def opened(self) -> Store | None:
        if self._blocks is None:
            return None
        copy = Store()
        for block in self._blocks:
            copy.load(block.unpacked(), RdfFormat.N_QUADS)
        return copy
