"""What a job reports back."""

import time
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

Progress = Callable[[str, int, int], None]
"""Called with the name of a stage, the work done in it, and the work that it has in all, or 0."""
OCR_STAGE = "OCR"
"""Its work is the pages that are not in the cache. Their number grows as more scans are met."""


def listed(items: Iterable[str], most: int = 12, *, quoted: bool = True) -> str:
    """For a message: the first few, each once, and how many more there are."""
    own = [" ".join(item.split())[:60] for item in dict.fromkeys(items)]
    shown = ", ".join(f'"{item}"' if quoted else item for item in own[:most])
    return shown + f" and {len(own) - most} more" * (len(own) > most)


def silent(_stage: str, _done: int, _total: int) -> None:
    pass


@contextmanager
def stage(progress: Progress, name: str) -> Iterator[None]:
    """A stage that is one piece of work."""
    progress(name, 0, 1)
    yield
    progress(name, 1, 1)


class Stopwatch:
    """The seconds spent in each stage: `with watch("mapping"): ...`."""

    def __init__(self) -> None:
        self.seconds: dict[str, float] = defaultdict(float)

    @contextmanager
    def __call__(self, stage: str) -> Iterator[None]:
        started = time.perf_counter()
        yield
        self.seconds[stage] += time.perf_counter() - started

    def add(self, other: "Stopwatch") -> None:
        for stage, seconds in other.seconds.items():
            self.seconds[stage] += seconds


@dataclass(frozen=True)
class Problem:
    """A file that was skipped, or a fact that was held back with the `text` that it came from."""

    file: str
    cause: str
    text: str | None = None
    skipped: bool = field(default=False, repr=False, compare=False)
    """Whether the file gave nothing at all."""

    @classmethod
    def of_skipped(cls, file: str, cause: object) -> "Problem":
        return cls(file, f"skipped: {cause}", skipped=True)

    def __str__(self) -> str:
        words = " ".join((self.text or "").split())
        return f"{self.file}: {self.cause}" + (f": “{words[:200]}”" if words else "")


Warn = Callable[[Problem], object]
"""Called with each thing that the user should know, though nothing failed."""


def unheeded(_warning: Problem) -> None:
    pass


@dataclass
class LoadReport:
    loaded: list[str] = field(default_factory=list)
    unchanged: list[str] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)
    clauses_without_taxon: int = 0
    """Clauses under no taxon heading. They are in the store, but their traits are not."""
    resumed: int = 0
    """Documents that an earlier, broken run of this load had finished."""
    counts: dict[str, int] = field(default_factory=dict)
    """What the store holds afterwards."""
    seconds: dict[str, float] = field(default_factory=dict)
    """The time spent in each stage, added up over all processes."""
    unmatched_decisions: list[str] = field(default_factory=list)
    """The identifiers of the store's decisions that find no record. They are kept, in case it comes back."""
    outdated_decisions: list[str] = field(default_factory=list)
    """Those of accepted or corrected records in which this load found a value edited."""
    warnings: list[Problem] = field(default_factory=list)
    """What the user should know, though nothing failed."""
    unloaded: list[str] = field(default_factory=list)
    """Stored files that were pruned, or whose text is now in another file."""
    gaps: dict[str, int] = field(default_factory=dict)
    """How much looks missed in the store afterwards, by the kinds of `Store.report`."""
    unmatched_taxon_decisions: list[str] = field(default_factory=list)
    """The identifiers of the rejections that find no taxon, and of the assignments that find no treatment."""
