"""Taxon by character, as CSV and as NEXUS.

A column is a character of one structure in one sex and life stage. Flagged traits, comparisons with other organs, and
states in square brackets, which hold only outside a flora's area, are left out.
"""

from dataclasses import dataclass, field, replace
from pathlib import Path

from pyoxigraph import Store

from kgbuild.core.errors import KgbuildError, UsageError
from kgbuild.export import nexus
from kgbuild.export.files import replacing, write_csv_file
from kgbuild.store.database import select

_TRAITS = """SELECT * {
    ?trait a dwc:MeasurementOrFact ; kg:taxon/kg:canonicalName ?taxon ; kg:structure ?structure ;
           dwc:measurementType ?character ; dwc:measurementValue ?value .
    FILTER NOT EXISTS { ?trait kg:flag|kg:relativeTo|kg:fromKey ?any }
    FILTER NOT EXISTS { ?trait kg:bracket "square" }
    OPTIONAL { ?trait kg:min ?min } OPTIONAL { ?trait kg:max ?max } OPTIONAL { ?trait dwciri:measurementUnit ?unit }
    OPTIONAL { ?trait kg:writtenUnit ?written }
    OPTIONAL { ?trait dwc:sex ?sex } OPTIONAL { ?trait dwc:lifeStage ?stage }
}"""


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
            file.write("\n".join(nexus.lines(list(matrix), _characters(matrix, columns))).encode())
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


def _characters(matrix: Matrix, columns: list[str]) -> list[nexus.Character]:
    """One for each column, in the columns' order, and then the further ones of those that need several."""
    firsts, further = [], []
    for column in columns:
        cells = {taxon: row[column] for taxon, row in matrix.items() if column in row}
        sizes = {taxon: cell.limits() for taxon, cell in cells.items() if cell.ranges}
        states = {taxon: cell.states for taxon, cell in cells.items() if cell.states}
        found = [nexus.size_character(column, sizes)] if sizes else []
        found += nexus.state_characters(f"{column} (in words)" if sizes else column, states)
        firsts += found[:1]
        further += found[1:]
    return firsts + further
