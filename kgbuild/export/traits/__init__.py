"""The table of standard traits: stored traits are matched to definitions, passed on to species, and laid out."""

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from pyoxigraph import Store

from kgbuild.core.errors import KgbuildError, ReadError, UsageError
from kgbuild.export.files import write_csv_file, write_xlsx_file
from kgbuild.export.traits import layout
from kgbuild.export.traits.species import by_species, with_inherited
from kgbuild.export.traits.statements import read_statements
from kgbuild.knowledge.standard_traits import Definitions, definitions
from kgbuild.read.plain import read_text


@dataclass(frozen=True)
class TraitTable:
    """What was written. `doubtful` counts the values left out because they are flagged and nobody accepted them."""

    rows: int
    taxa: int
    traits: int
    doubtful: int


def write(
    database: Store, path: Path, *, wide: bool, names: Iterable[str], added: Path | None, inherit: bool
) -> TraitTable:
    if (ending := path.suffix.lower()) not in (".csv", ".xlsx"):
        raise UsageError(f"the name {path.name} must end in .csv or .xlsx")
    defined, named = _chosen(added, names := list(names)), bool(names)
    found = read_statements(database, defined)
    trusted = [each for each in found if not each.doubtful]
    species = by_species(database, trusted, inherit)
    statements = [each for own in species.values() for each in own] if wide else with_inherited(trusted, species)
    if not statements:
        wanted = " or ".join(defined.traits) if named else "standard trait"
        raise KgbuildError(f"the store states no {wanted}{' of a species' * wide}, so there is no table")
    stated = {each.trait.name for each in statements}
    traits = [trait for name, trait in defined.traits.items() if named or name in stated]
    rows = layout.wide(species, traits) if wide else layout.long(statements, traits)
    if ending == ".csv":
        write_csv_file(path, rows)
    else:
        write_xlsx_file(path, rows, "traits", numbers=True)
    return TraitTable(len(rows) - 1, len({row[0] for row in rows[1:]}), len(stated), len(found) - len(trusted))


def _chosen(added: Path | None, names: list[str]) -> Definitions:
    try:
        defined = definitions(read_text(added) if added else "")
    except (ReadError, ValueError) as error:
        raise UsageError(f"the definitions in {added}: {error}") from error
    if unknown := [name for name in names if name not in defined.traits]:
        raise UsageError(f"there is no standard trait '{unknown[0]}'; the names are {', '.join(defined.traits)}")
    return Definitions(defined.organs, {name: defined.traits[name] for name in names or defined.traits})
