"""The table of standard traits against model-labelled tables, cell by cell, from whole volumes and articles."""

import csv
import math
import re
import tempfile
from collections import Counter, defaultdict
from pathlib import Path

from common import DATA, ROOT, SCORER, show
from ranges import write_training_articles

import kgbuild

Cells = dict[tuple[str, str], list[list]]


def exported(store: Path, *, wide: bool) -> list[dict]:
    with tempfile.TemporaryDirectory() as folder:
        kgbuild.Store(store).export_traits(path := Path(folder) / "traits.csv", wide=wide)
        with path.open(encoding="utf-8-sig", newline="") as file:
            return list(csv.DictReader(file))


def _value(states: str, low: str, high: str) -> list:
    return states.split("; ") if states else [float(each) if each else None for each in (low, high)]


def long_cells(store: Path) -> Cells:
    cells = defaultdict(list)
    for row in exported(store, wide=False):
        cells[row["taxon"], row["trait"]].append(_value(row["value"], row["min"], row["max"]))
    return cells


def wide_cells(store: Path) -> Cells:
    return {
        (row["taxon"], trait): [_value(*(row.get(trait + ending, "") for ending in ("", "_min", "_max")))]
        for row in exported(store, wide=True)
        for trait in [column.removesuffix("_basis") for column in row if column.endswith("_basis") and row[column]]
    }


def agrees(given: list, label: list) -> bool:
    """Both numbers are equal, or a state has a word of a labelled one: "oblong" of "elliptic-oblong"."""
    if isinstance(label[0], str):
        return not set(re.split("[- ]", " ".join(label))).isdisjoint(re.split("[- ]", " ".join(map(str, given))))
    return all(a == b or (None not in (a, b) and math.isclose(a, b)) for a, b in zip(given, label, strict=True))


def verdict(given: list[list], label: list) -> str:
    return "missing" if not given else "held" if any(agrees(each, label) for each in given) else "wrong"


def figures(cells: Cells, labels: list[dict]) -> dict:
    counts = Counter(
        verdict(cells.get((row["taxon"], trait), []), label) for row in labels for trait, label in row["cells"].items()
    )
    shares = {name: round(100 * counts[name] / counts.total(), 1) for name in ("held", "wrong", "missing")}
    return {"cells": counts.total(), **shares}


def main() -> None:
    for name in ("development", "held-out"):
        labels = SCORER["read_lines"](ROOT / f"tools/labels/trait-table-{name}.jsonl")
        with tempfile.TemporaryDirectory() as texts, tempfile.TemporaryDirectory() as folder:
            articles = write_training_articles({row["file"] for row in labels}, Path(texts))
            volumes = {DATA / row["corpus"] / "text" / row["file"] for row in labels if row["corpus"] != "journals"}
            kgbuild.load([*articles, *volumes], store := Path(folder) / "store", kgbuild.Options(recognizer="crf"))
            show(f"{name}, long", figures(long_cells(store), labels))
            show(f"{name}, wide", figures(wide_cells(store), labels))
