"""Running one function over many items: in this process, in a pool of processes, or on a Dask cluster."""

import gc
import multiprocessing
import os
import pickle
import signal
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import closing, contextmanager
from dataclasses import dataclass
from functools import lru_cache
from itertools import chain, islice
from typing import Any, Protocol, TypeVar

from kgbuild.errors import KgbuildError, ReadError

Item = TypeVar("Item")
Result = TypeVar("Result")
_BATCH_BYTES = 40_000
_BATCHES_FOR_A_POOL = 6
_BATCHES_AHEAD = 6
"""For each worker. They keep it busy while the results before them are written."""
_DEATHS_IN_A_ROW = 3


@dataclass(frozen=True)
class Failure:
    """Why an item has no result."""

    cause: str


class WorkerDied(Exception):
    pass


class Backend(Protocol):
    size: int

    def share(self, job: bytes) -> object:
        """What stands for a pickled job in `submit`."""

    def submit(self, job: object, batch: Sequence[Any]) -> Callable[[], list[Any]]:
        """Start `run_pickled`, and return what waits for it. That may raise `WorkerDied`."""

    def close(self) -> None: ...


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
            self._backend = _Pool(self._jobs)
        if self._backend is None or not first:
            return ((item, _run(job, item)) for batch in chain(first, batches) for item in batch)
        return _spread(self._backend, self._backend.share(pickle.dumps(job)), chain(first, batches))

    def close(self) -> None:
        if self._backend:
            self._backend.close()


@contextmanager
def workers(jobs: int, scheduler: str | None = None) -> Iterator[Workers]:
    """Up to `jobs` processes, or the workers of the Dask scheduler at an address."""
    backend = None
    if scheduler:
        try:
            from kgbuild.cluster import Cluster
        except ImportError as error:
            raise KgbuildError('--scheduler needs Dask: run pip install ".[dask]" in a clone of kgbuild') from error
        backend = Cluster(scheduler)
    with closing(Workers(jobs, backend)) as started:
        yield started


def _spread(backend: Backend, job: object, batches: Iterator[list[Any]]) -> Iterator[tuple[Any, Any]]:
    """When a worker dies, the oldest batch is run again item by item, which finds the one that kills, if any."""
    running: deque[tuple[list[Any], Callable[[], list[Any]]]] = deque()
    deaths = 0
    while True:
        running += ((b, backend.submit(job, b)) for b in islice(batches, _BATCHES_AHEAD * backend.size - len(running)))
        if not running:
            return
        batch, wait = running.popleft()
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


def run_pickled(job: bytes, batch: Sequence[Any]) -> list[Any]:
    return [_run(_unpickled(job), item) for item in batch]


@lru_cache(maxsize=1)
def _unpickled(job: bytes) -> Any:
    return pickle.loads(job)


def _run(job: Callable[[Item], Result], item: Item) -> Result | Failure:
    try:
        return job(item)
    except ReadError as error:
        return Failure(str(error))
    except KgbuildError:
        raise
    except Exception as error:  # a fault of ours in one document must not cost the others
        return Failure(f"a fault in kgbuild ({type(error).__name__}: {error}); please report it")


class _Pool:
    def __init__(self, size: int) -> None:
        self.size = size
        self._pool = self._start()

    def _start(self) -> ProcessPoolExecutor:
        return ProcessPoolExecutor(self.size, multiprocessing.get_context("spawn"), initializer=_start_worker)

    def share(self, job: bytes) -> object:
        return job

    def submit(self, job: Any, batch: Sequence[Any]) -> Callable[[], list[Any]]:
        try:
            with _interrupts_held():
                future = self._pool.submit(run_pickled, job, batch)
        except BrokenProcessPool:
            self._pool = self._start()
            return self.submit(job, batch)

        def wait() -> list[Any]:
            try:
                return future.result()
            except BrokenProcessPool as error:
                raise WorkerDied from error

        return wait

    def close(self) -> None:
        """Work that is still running, after an error or Ctrl-C, is not waited for."""
        for process in list((self._pool._processes or {}).values()):
            process.kill()
        self._pool.shutdown(cancel_futures=True)


@contextmanager
def _interrupts_held() -> Iterator[None]:
    """A worker started meanwhile inherits the mask, so a Ctrl-C as it starts prints no traceback."""
    mask = getattr(signal, "pthread_sigmask", None)
    before = mask and mask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        yield
    finally:
        if mask:
            mask(signal.SIG_SETMASK, before)


def collect_rarely() -> None:
    """For a process of our own. Extraction makes few cycles, and the gazetteers make each search for them slow."""
    gc.set_threshold(200_000, 20, 100)


def _start_worker() -> None:
    """Leave Ctrl-C to the parent, and never outlive it."""
    collect_rarely()
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_exit_with_parent, daemon=True).start()


def _exit_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
