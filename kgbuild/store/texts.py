"""Each document's text and entities, kept beside the database under the fingerprint of its graph."""

import gzip
import json
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple


class View(NamedTuple):
    text: str
    entities: list[tuple[int, int, str]]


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
    return View("".join(part["text"] for part in parts), entities) if parts else None


def keep_only(store: Path, fingerprints: Iterable[str]) -> None:
    kept = set(fingerprints)
    for file in (store / "texts").glob("*.gz"):
        if file.stem not in kept:
            file.unlink(missing_ok=True)
