"""Options and output that commands share."""

import re
import shlex
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated

import typer

from kgbuild.core.report import OCR_STAGE, Problem, Progress

DEFAULT_STORE = Path("kgstore")
StoreOption = Annotated[
    Path, typer.Option("--store", envvar="KGBUILD_STORE", metavar="DIR", help="The store's folder.")
]
_CONTROL = re.compile(r"[\x00-\x09\x0b-\x1f\x7f-\x9f]")
_WIDEST_COLUMN = 60


def printable(message: str) -> str:
    """Control characters from a document never reach the terminal."""
    return _CONTROL.sub(" ", message)


def say(message: str) -> None:
    """Progress, a warning or an error."""
    print(printable(message), file=sys.stderr)


def finish(problems: Sequence[Problem]) -> None:
    """Name each problem, and exit with 1 if there is any."""
    for problem in problems:
        say(str(problem))
    if problems:
        raise typer.Exit(1)


def store_flag(store: Path) -> str:
    """What to add to a suggested command so that it finds the store."""
    return "" if store == DEFAULT_STORE else f" --store {shlex.quote(str(store))}"


def print_table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Aligned columns. No cell is cut: a long one pushes the rest of its row along."""
    cells = [[_CONTROL.sub(" ", " ".join(str("" if cell is None else cell).split())) for cell in row] for row in rows]
    widths = [min(_WIDEST_COLUMN, max(map(len, column))) for column in zip(header, *cells, strict=True)]
    for row in (header, ["-" * width for width in widths], *cells):
        print("  ".join(cell.ljust(width) for cell, width in zip(row, widths, strict=True)).rstrip())


def say_ocr(stage: str, done: int, total: int) -> None:
    """Progress where there is no bar. Only OCR is so slow that a log should show it."""
    if stage == OCR_STAGE:
        say(f"OCR: {done:,} of {total:,} pages")


@contextmanager
def progress_bar() -> Iterator[Progress]:
    if not sys.stderr.isatty():
        yield say_ocr
        return
    from rich.console import Console
    from rich.progress import Progress as Bars
    from rich.progress import TaskID

    with Bars(console=Console(stderr=True), transient=True) as bars:
        tasks: dict[str, TaskID] = {}

        def update(stage: str, done: int, total: int) -> None:
            if stage not in tasks:
                tasks[stage] = bars.add_task(stage, total=total or None)
            bars.update(tasks[stage], completed=done, total=total or None)

        yield update
