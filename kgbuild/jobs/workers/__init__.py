"""Running one function over many items: in this process, in a pool of processes, or on a Dask cluster."""

import pickle
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing, contextmanager
from itertools import chain, islice
from typing import Any

from kgbuild.core.errors import KgbuildError
from kgbuild.jobs.workers.backend import Backend, Failure, Item, Result, WorkerDied, run_one
from kgbuild.jobs.workers.pool import Pool

_BATCH_BYTES = 40_000
_BATCHES_FOR_A_POOL = 6
_BATCHES_AHEAD = 10
"""For each worker. They keep it busy while the results before them are written."""
_BYTES_AHEAD = 4_000_000
"""For each worker. One batch for each is sent, however large."""
_DEATHS_IN_A_ROW = 3


class Workers:
    def __init__(self, jobs: int, backend: Backend | None) -> None:
        self._jobs, self._backend = jobs, backend

    def map(
        self, job: Callable[[Item], Result], items: Iterable[Item], size: Callable[[Item], int]
    ) -> Iterator[tuple[Item, Result | Failure]]:
        """Each item with its result, in the order given. Work too small to repay starting a pool gets none."""
        batches = _batches(items, size)
        first = list(islice(batches, _BATCHES_FOR_A_POOL))
        much = sum(size(item) for batch in first for item in batch) >= _BATCHES_FOR_A_POOL * _BATCH_BYTES
        if self._backend is None and self._jobs > 1 and much and len(first) > 1:
            self._backend = Pool(self._jobs)
        if self._backend is None or not first:
            return ((item, run_one(job, item)) for batch in chain(first, batches) for item in batch)
        return _spread(self._backend, self._backend.share(pickle.dumps(job)), chain(first, batches), size)

    def prepare(self, job: Callable[[Item], object], item: Item) -> None:
        """Give each idle worker something to load. Nothing waits for it."""
        if backend := self._backend:
            shared = backend.share(pickle.dumps(job))
            for _ in range(backend.size):
                backend.submit(shared, [item])

    def close(self) -> None:
        backend, self._backend = self._backend, None
        if backend:
            backend.close()


@contextmanager
def workers(jobs: int, scheduler: str | None = None) -> Iterator[Workers]:
    """Up to `jobs` processes, or the workers of the Dask scheduler at an address."""
    backend = None
    if scheduler:
        try:
            from kgbuild.jobs.workers.cluster import Cluster
        except ImportError as error:
            raise KgbuildError('--scheduler needs Dask: run pip install ".[dask]" in a clone of kgbuild') from error
        backend = Cluster(scheduler)
    with closing(Workers(jobs, backend)) as started:
        yield started


def _spread(
    backend: Backend, job: object, batches: Iterator[list[Any]], size: Callable[[Any], int]
) -> Iterator[tuple[Any, Any]]:
    """When a worker dies, the oldest batch is run again item by item, which finds the one that kills, if any."""
    running: deque[tuple[list[Any], Callable[[], list[Any]]]] = deque()
    deaths = ahead = 0
    while True:
        while _has_room(backend, len(running), ahead) and (batch := next(batches, [])):
            running.append((batch, backend.submit(job, batch)))
            ahead += sum(map(size, batch))
        if not running:
            return
        batch, wait = running.popleft()
        ahead -= sum(map(size, batch))
        try:
            results = wait()
        except WorkerDied:
            results = []
            for item in batch:
                try:
                    results, deaths = results + backend.submit(job, [item])(), 0
                except WorkerDied as error:
                    if (deaths := deaths + 1) == _DEATHS_IN_A_ROW:
                        raise KgbuildError(
                            "workers keep dying, perhaps for lack of memory; try fewer --jobs"
                        ) from error
                    results.append(Failure("its worker died twice, perhaps for lack of memory"))
            running = deque((other, backend.submit(job, other)) for other, _ in running)
        yield from zip(batch, results, strict=True)


def _has_room(backend: Backend, batches: int, size: int) -> bool:
    """For more than the batches that are running, which are of this size."""
    return batches < backend.size or (batches < _BATCHES_AHEAD * backend.size and size < _BYTES_AHEAD * backend.size)


def _batches(items: Iterable[Item], size: Callable[[Item], int]) -> Iterator[list[Item]]:
    batch: list[Item] = []
    total = 0
    for item in items:
        batch.append(item)
        if (total := total + size(item)) >= _BATCH_BYTES:
            yield batch
            batch, total = [], 0
    if batch:
        yield batch
