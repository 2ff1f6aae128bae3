"""N-Quads into a database, in bulk loads that run beside the rest of a job.

A small bulk load is sorted within the processor's cache, at half the cost for each quad. But each compaction rewrites
the whole database. So loads are small only where compactions can be deferred, and are then merged once, at the end.
"""

import os
from concurrent.futures import ThreadPoolExecutor

from pyoxigraph import RdfFormat

from kgbuild.graph.blocks import Block
from kgbuild.store import compaction
from kgbuild.store.generations import Draft

_SMALL_LOAD, _LARGE_LOAD = 57_344, 458_752
"""In quads, each of which takes 1 kB of memory. With one more, Oxigraph's table of them is twice as large."""
_FEW_LOADS = 3
"""More than these, unmerged, make every lookup slow."""
_LOADS_AHEAD = 8


class BulkLoader:
    def __init__(self, draft: Draft, *, threaded: bool) -> None:
        self._draft, self._before = draft, draft.manifest.written
        self._thread = ThreadPoolExecutor(1) if threaded else None
        self._least = _SMALL_LOAD * _parsers() if threaded and compaction.can_defer() else _LARGE_LOAD
        self._waiting: list[Block] = []
        self._quads = self._unmerged = 0

    def add(self, block: Block) -> None:
        if self._quads + block.quads > self._size():
            self.flush()
        self._waiting.append(block)
        self._quads += block.quads

    def flush(self) -> None:
        """Start to load all that waits. The next use of the draft's database waits for that."""
        if not self._waiting:
            return
        blocks = self._waiting
        self._draft.manifest.written += self._quads
        self._waiting, self._quads, self._unmerged = [], 0, self._unmerged + 1
        if not self._thread:
            _load(self._draft, blocks)
            return
        self._draft.opened()  # here, so that two threads never race to open it
        if self._unmerged == _FEW_LOADS:
            self._draft.defer_compaction()
        self._draft.wait_for_loads(_LOADS_AHEAD)
        self._draft.loads.append(self._thread.submit(_load, self._draft, blocks))

    def merge(self) -> bool:
        """Make the database fit for lookups, and for writes, which RocksDB would stall. True if it had to compact."""
        if needed := self._unmerged > _FEW_LOADS:
            self._draft.compact()
            self._unmerged = 0
        return needed

    def close(self) -> None:
        """After an error too, nothing may still be writing when the draft is deleted."""
        if self._thread:
            self._thread.shutdown(cancel_futures=True)

    def _size(self) -> int:
        """Larger for a large store, which is dear to merge, and in a long job: a merge opens a file for each load."""
        return min(_LARGE_LOAD, max(self._least, self._before // 8, self._draft.manifest.written // 128))


def _load(draft: Draft, blocks: list[Block]) -> None:
    draft.opened().bulk_load(b"".join(map(Block.unpacked, blocks)), RdfFormat.N_QUADS, lenient=True)


def _parsers() -> int:
    """Oxigraph divides a load among half of the cores."""
    return max(1, len(os.sched_getaffinity(0)) // 2) if hasattr(os, "sched_getaffinity") else 1
