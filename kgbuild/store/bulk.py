"""N-Quads into a database, in bulk loads that run beside the rest of a job."""

from collections import deque
from concurrent.futures import Future, ThreadPoolExecutor

from pyoxigraph import RdfFormat

from kgbuild.graph.blocks import Block
from kgbuild.store.generations import Draft

_BULK_QUADS = 458_752
"""A bulk load takes 0.9 kB for each quad. With more than these, its table of quads is twice as large."""
_HELD_BACK = 1.5
"""So many bulk loads wait before one starts. The last to start then ends about when the workers do."""
_QUADS_TO_HALVE = 60_000


class BulkLoader:
    """RocksDB rewrites each index after every second bulk load, so they are as few as memory allows."""

    def __init__(self, draft: Draft, *, threaded: bool) -> None:
        self._draft = draft
        self._threads = ThreadPoolExecutor(3) if threaded else None
        self._waiting: deque[Block] = deque()
        self._quads = 0
        self._running: list[Future[None]] = []

    def add(self, block: Block) -> None:
        self._waiting.append(block)
        self._quads += block.quads
        if self._quads >= _HELD_BACK * _BULK_QUADS:
            self._wait()
            self._start(_BULK_QUADS)

    def flush(self) -> None:
        """Load all that waits. Nothing else is left to do by now, so two threads share it."""
        if self._threads and self._quads > _QUADS_TO_HALVE:
            self._start(self._quads // 2)
        if self._waiting:
            self._start(self._quads)
        self._wait()

    def close(self) -> None:
        """After an error too, no thread may still be writing when the draft is deleted."""
        if self._threads:
            self._threads.shutdown()

    def _start(self, most: int) -> None:
        blocks, left = [self._waiting.popleft()], self._quads - most
        self._quads -= blocks[0].quads
        while self._waiting and self._quads - self._waiting[0].quads >= left:
            blocks.append(self._waiting.popleft())
            self._quads -= blocks[-1].quads
        self._draft.manifest.written += sum(block.quads for block in blocks)
        database = self._draft.database

        def load() -> None:
            database.bulk_load(b"".join([block.unpacked() for block in blocks]), RdfFormat.N_QUADS, lenient=True)

        if self._threads:
            self._running.append(self._threads.submit(load))
        else:
            load()

    def _wait(self) -> None:
        while self._running:
            self._running.pop().result()
