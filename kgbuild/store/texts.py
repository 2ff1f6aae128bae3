"""Each document's text, entities and tables, kept beside the database under the fingerprint of its graph."""

import gzip
import json
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any, NamedTuple

from kgbuild.core.model import Span, Table, TableRow


class View(NamedTuple):
    text: str
    entities: list[tuple[int, int, str]]
    tables: tuple[Table, ...] = ()


def save(store: Path, fingerprint: str, views: Iterable[bytes]) -> None:
    (store / "texts").mkdir(exist_ok=True)
    (store / "texts" / f"{fingerprint}.gz").write_bytes(b"".join(views))


def read(store: Path, fingerprint: str) -> View | None:
    """None if the file is lost, or a later load has just replaced it."""
    try:
        with gzip.open(store / "texts" / f"{fingerprint}.gz") as file:
            parts = list(map(json.loads, file))
    except (OSError, EOFError, ValueError):
        return None
    entities = [(start, end, kind) for part in parts for start, end, kind in part["entities"]]
    return View("".join(part["text"] for part in parts), entities, tuple(_tables(parts))) if parts else None


def _tables(parts: list[dict[str, Any]]) -> Iterator[Table]:
    """Their offsets are kept from the start of their part."""
    at = 0
    for part in parts:
        for rows, headings in part.get("tables", ()):
            moved = (TableRow(a + at, b + at, tuple(Span(c + at, d + at) for c, d in cells)) for a, b, cells in rows)
            yield Table(tuple(moved), tuple(headings))
        at += len(part["text"])


def keep_only(store: Path, fingerprints: Iterable[str]) -> None:
    kept = set(fingerprints)
    for file in (store / "texts").glob("*.gz"):
        if file.stem not in kept:
            file.unlink(missing_ok=True)
