"""Running one function over many documents, in this process or in a pool."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager
from functools import partial
from typing import TypeVar

from kgbuild.errors import KgbuildError
from kgbuild.model import Document

T = TypeVar("T")
_BATCH_LETTERS = 60_000


class Workers:
    def __init__(self, pool: ProcessPoolExecutor | None) -> None:
        self._pool = pool

    def map(
        self, job: Callable[[Document], T], documents: Sequence[Document]
    ) -> Iterator[tuple[Document, T | Exception]]:
        """Each document with its result, or with the error that it raised, in the order given."""
        if self._pool is None:
            return ((document, _run(job, [document])[0]) for document in documents)
        batches = self._pool.map(partial(_run, job), _batches(documents))
        return zip(documents, (result for batch in batches for result in batch), strict=True)


@contextmanager
def workers(jobs: int, documents: Sequence[Document]) -> Iterator[Workers]:
    """Up to `jobs` processes. A corpus too small to repay starting them gets none."""
    jobs = min(jobs, len(list(_batches(documents))) // 2)
    if jobs < 2:
        yield Workers(None)
        return
    pool = ProcessPoolExecutor(jobs, multiprocessing.get_context("spawn"), initializer=_start_worker)
    try:
        yield Workers(pool)
    except BrokenProcessPool as error:
        raise KgbuildError("a worker process died, perhaps for lack of memory; try fewer --jobs") from error
    finally:
        pool.shutdown(cancel_futures=True)


def _run(job: Callable[[Document], T], documents: Sequence[Document]) -> list[T | Exception]:
    results: list[T | Exception] = []
    for document in documents:
        try:
            results.append(job(document))
        except KgbuildError:
            raise
        except Exception as error:  # a fault of ours in one document must not cost the others
            results.append(error)
    return results


def _batches(documents: Sequence[Document]) -> Iterator[list[Document]]:
    batch: list[Document] = []
    letters = 0
    for document in documents:
        batch.append(document)
        if (letters := letters + len(document.text)) >= _BATCH_LETTERS:
            yield batch
            batch, letters = [], 0
    if batch:
        yield batch


def _start_worker() -> None:
    """Leave Ctrl-C to the parent, and never outlive it."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_exit_with_parent, daemon=True).start()


def _exit_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
