"""Workers on Dask distributed. All that they need travels with the job, so they share no disk with the loader."""

from collections.abc import Callable, Sequence
from concurrent.futures import CancelledError
from typing import Any

import distributed

from kgbuild.core.errors import KgbuildError, UsageError
from kgbuild.core.rules import rules_digest
from kgbuild.jobs.workers.backend import WorkerDied, run_pickled

_SECONDS_TO_CONNECT = 15


class Cluster:
    def __init__(self, address: str) -> None:
        try:
            self._client: Any = distributed.Client(address, timeout=_SECONDS_TO_CONNECT, set_as_default=False)  # type: ignore[no-untyped-call]
        except ValueError as error:
            raise UsageError(f"'{address}' is no address such as tcp://127.0.0.1:8786: {error}") from error
        except OSError as error:
            raise KgbuildError(f"no Dask scheduler answers at {address}") from error
        try:
            self._client.wait_for_workers(1, timeout=_SECONDS_TO_CONNECT)
            digests = set(map(str, self._client.run(rules_digest, on_error="return").values()))
        except TimeoutError as error:
            self.close()
            raise KgbuildError(f"the scheduler at {address} has no workers; start some with `dask worker`") from error
        if digests != {rules_digest()}:
            self.close()
            raise KgbuildError("each Dask worker needs the same kgbuild installed as this machine has")
        self.size = sum(self._client.nthreads().values())  # type: ignore[no-untyped-call]

    def share(self, job: bytes) -> object:
        """A task's result, unlike scattered data, is made again if the worker that holds it dies."""
        return self._client.submit(bytes, job, pure=False)

    def submit(self, job: object, batch: Sequence[Any]) -> Callable[[], list[Any]]:
        future = self._client.submit(run_pickled, job, _Sealed(batch), pure=False)

        def wait() -> list[Any]:
            try:
                return list(future.result())
            except distributed.KilledWorker as error:
                raise WorkerDied from error
            except (CancelledError, OSError) as error:
                raise KgbuildError("the Dask scheduler was lost; run the load again to go on") from error

        return wait

    def close(self) -> None:
        self._client.close()


class _Sealed(Sequence[Any]):
    """Dask looks for tasks inside lists and dataclasses, and leaves other objects alone."""

    def __init__(self, items: Sequence[Any]) -> None:
        self._items = items

    def __getitem__(self, index: Any) -> Any:
        return self._items[index]

    def __len__(self) -> int:
        return len(self._items)
