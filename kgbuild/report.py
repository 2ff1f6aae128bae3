"""What a job reports back."""

from collections.abc import Callable
from dataclasses import dataclass, field

Progress = Callable[[str, int, int], None]
"""Called with the name of a stage, the work done in it, and the work that it has in all."""


def silent(_stage: str, _done: int, _total: int) -> None:
    pass


@dataclass(frozen=True)
class Problem:
    """A file that was skipped, or a fact that was held back with the `text` that it came from."""

    file: str
    cause: str
    text: str | None = None

    def __str__(self) -> str:
        words = " ".join((self.text or "").split())
        return f"{self.file}: {self.cause}" + (f": “{words[:200]}”" if words else "")


@dataclass
class LoadReport:
    loaded: list[str] = field(default_factory=list)
    unchanged: list[str] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)
    clauses_without_taxon: int = 0
    """Clauses under no taxon heading. They are in the store, but their traits are not."""
    modules_off: list[str] = field(default_factory=list)
