"""Taxon by character, as CSV and as NEXUS.

A column is a character of one structure in one sex and life stage. Flagged traits, comparisons with other organs, and
states in square brackets, which hold only outside a flora's area, are left out.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import pairwise
from pathlib import Path

from pyoxigraph import Store

from kgbuild.core.errors import KgbuildError, UsageError
from kgbuild.export.files import replacing, write_csv_file
from kgbuild.store.database import select

_TRAITS = """SELECT * {
    ?trait a dwc:MeasurementOrFact ; kg:taxon/kg:canonicalName ?taxon ; kg:structure ?structure ;
           dwc:measurementType ?character ; dwc:measurementValue ?value .
    FILTER NOT EXISTS { ?trait kg:flag|kg:relativeTo ?any } FILTER NOT EXISTS { ?trait kg:bracket "square" }
    OPTIONAL { ?trait kg:min ?min } OPTIONAL { ?trait kg:max ?max } OPTIONAL { ?trait dwciri:measurementUnit ?unit }
    OPTIONAL { ?trait kg:writtenUnit ?written }
    OPTIONAL { ?trait dwc:sex ?sex } OPTIONAL { ?trait dwc:lifeStage ?stage }
}"""
_SYMBOLS = "0123456789ABCDEFGHIJKLMNOPQRSTUV"
_CLASS_LIMITS = [0, *(round(step * 10.0**power, 4) for power in range(-3, 6) for step in (1, 2, 5)), math.inf]


@dataclass
class Cell:
    states: set[str] = field(default_factory=set)
    ranges: list[tuple[float | None, float | None]] = field(default_factory=list)
    inherited: bool = False

    def limits(self) -> tuple[float | None, float | None]:
        """The range that holds all stated ranges."""
        lows, highs = zip(*self.ranges, strict=True)
        return None if None in lows else min(lows), None if None in highs else max(highs)


Matrix = dict[str, dict[str, Cell]]


def write(database: Store, path: Path, *, inherit: bool, within: str | None) -> tuple[int, int]:
    if path.suffix.lower() not in (".csv", ".nex", ".nexus"):
        raise UsageError(f"the name {path.name} must end in .csv or .nex")
    matrix = _read(database)
    if inherit:
        matrix = {taxon: _inherited(taxon, matrix) for taxon in matrix}
    matrix = {taxon: matrix[taxon] for taxon in sorted(matrix) if not within or f"{taxon} ".startswith(f"{within} ")}
    columns = sorted({column for cells in matrix.values() for column in cells})
    if not columns:
        raise KgbuildError(f"the store has no traits{f' for {within}' if within else ''}, so there is no matrix")
    if path.suffix.lower() == ".csv":
        write_csv_file(
            path,
            [
                ["taxon", *columns],
                *([taxon, *(_text(cells.get(c)) for c in columns)] for taxon, cells in matrix.items()),
            ],
        )
    else:
        with replacing(path) as file:
            file.write("\n".join(_nexus(matrix, columns)).encode())
    return len(matrix), len(columns)


def _read(database: Store) -> Matrix:
    treated = select(database, "SELECT ?taxon { ?treatment a kg:Treatment ; kg:taxon/kg:canonicalName ?taxon }")
    matrix: Matrix = {row["taxon"].value: {} for row in treated}
    for row in select(database, _TRAITS):
        scope = " ".join(row[name].value for name in ("sex", "stage") if row[name])
        column = f"{scope + ': ' if scope else ''}{row['structure'].value}: {row['character'].value}"
        limits = tuple(float(row[name].value) if row[name] else None for name in ("min", "max"))
        if limits != (None, None) and (row["unit"] or row["written"]):
            column += " (mm)" if row["unit"] else f" ({row['written'].value})"
        cell = matrix.setdefault(row["taxon"].value, {}).setdefault(column, Cell())
        if limits == (None, None):
            cell.states.add(row["value"].value)
        else:
            cell.ranges.append((limits[0], limits[1]))
    return matrix


def _inherited(taxon: str, matrix: Matrix) -> dict[str, Cell]:
    words = taxon.split()
    cells: dict[str, Cell] = {}
    for size in range(1, len(words)):
        cells |= {
            column: replace(cell, inherited=True) for column, cell in matrix.get(" ".join(words[:size]), {}).items()
        }
    return cells | matrix[taxon]


def _text(cell: Cell | None) -> str:
    """Ranges are written with "to", as a spreadsheet would take "3-5" for a date."""
    if cell is None:
        return ""
    values = sorted(cell.states)
    if cell.ranges:
        low, high = (None if n is None else f"{n:.10g}" for n in cell.limits())
        values.append(
            f"{low or 0} or more"
            if high is None
            else f"up to {high}"
            if low is None
            else low
            if low == high
            else f"{low} to {high}"
        )
    return "; ".join(values) + " (inherited)" * cell.inherited


def _classes(cell: Cell) -> list[str]:
    """A cell's states. Numbers fall into classes that start at 1, 2, 5, 10, 20 and so on."""
    if not cell.ranges:
        return sorted(cell.states)
    low, high = cell.limits()
    first, last = next(n for n in (low, high, 0) if n is not None), next(n for n in (high, low, 0) if n is not None)
    spans = pairwise(_CLASS_LIMITS)
    counted = all(float(n).is_integer() for n in (first, last))
    classes = [(a, b) for a, b in spans if a <= last and first < b and not (counted and 0 < a < 1 and first == 0)]
    return sorted(cell.states) + [f"{a:g} to under {b:g}" for a, b in classes]


def _nexus(matrix: Matrix, columns: list[str]) -> Iterator[str]:
    """A character with more states than there are symbols is split into several, each with a state "other"."""
    labels: list[tuple[str, list[str]]] = []
    rows: dict[str, list[str]] = defaultdict(list)
    for column in columns:
        states = {taxon: _classes(cells[column]) for taxon, cells in matrix.items() if column in cells}
        counts = Counter(state for found in states.values() for state in found)
        ordered, size = sorted(counts, key=lambda state: (-counts[state], state)), len(_SYMBOLS) - 1
        for first in range(0, len(ordered), size):
            part = ordered[first : first + size] + ["other"] * (len(ordered) > size)
            labels.append((f"{column} ({first // size + 1})" if len(ordered) > size else column, part))
            for taxon in matrix:
                symbols = "".join(
                    sorted({_SYMBOLS[part.index(s) if s in part else len(part) - 1] for s in states.get(taxon, ())})
                )
                rows[taxon].append(f"({symbols})" if len(symbols) > 1 else symbols or "?")
    yield f"#NEXUS\nBEGIN TAXA;\n  DIMENSIONS NTAX={len(matrix)};\n  TAXLABELS {' '.join(map(_quoted, matrix))};\nEND;"
    yield f"BEGIN CHARACTERS;\n  DIMENSIONS NCHAR={len(labels)};"
    yield f'  FORMAT DATATYPE=STANDARD MISSING=? SYMBOLS="{_SYMBOLS}";\n  CHARSTATELABELS'
    yield ",\n".join(
        f"    {i} {_quoted(name)} / {' '.join(map(_quoted, part))}" for i, (name, part) in enumerate(labels, 1)
    )
    yield "  ;\n  MATRIX"
    yield from (f"    {_quoted(taxon)} {''.join(row)}" for taxon, row in rows.items())
    yield "  ;\nEND;\n"


def _quoted(text: str) -> str:
    return "'" + text.replace("'", "''") + "'"
