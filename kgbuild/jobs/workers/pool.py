"""Workers in a pool of processes on this machine."""

import gc
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager
from typing import Any

from kgbuild.jobs.workers.backend import WorkerDied, run_pickled


class Pool:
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
