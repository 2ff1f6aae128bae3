"""What a pool and a cluster have in common, and what runs on their workers."""

import pickle
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, Protocol, TypeVar

from kgbuild.core.errors import KgbuildError, ReadError

Item = TypeVar("Item")
Result = TypeVar("Result")


@dataclass(frozen=True)
class Failure:
    """Why an item has no result."""

    cause: str
    error: type[ReadError] | None = None
    """What the job raised, if it could not read the item."""


class WorkerDied(Exception):
    pass


class Backend(Protocol):
    size: int

    def share(self, job: bytes) -> object:
        """What stands for a pickled job in `submit`."""

    def submit(self, job: object, batch: Sequence[Any]) -> Callable[[], list[Any]]:
        """Start `run_pickled`, and return what waits for it. That may raise `WorkerDied`."""

    def close(self) -> None: ...


def run_pickled(job: bytes, batch: Sequence[Any]) -> list[Any]:
    return [run_one(_unpickled(job), item) for item in batch]


@lru_cache(maxsize=1)
def _unpickled(job: bytes) -> Any:
    return pickle.loads(job)


def run_one(job: Callable[[Item], Result], item: Item) -> Result | Failure:
    try:
        return job(item)
    except ReadError as error:
        return Failure(str(error), type(error))
    except KgbuildError:
        raise
    except Exception as error:  # a fault of ours in one document must not cost the others
        return Failure(f"a fault in kgbuild ({type(error).__name__}: {error}); please report it")
