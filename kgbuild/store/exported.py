"""The occurrenceID under which each record has been exported, so that a specimen that two works cite keeps its first.

`exported.ids` has a line for each record: its identifier, a tab and its occurrenceID. It only grows, and a later line
overrules an earlier one. It lies outside the generations, as an export does not wait for a load.
"""

from collections.abc import Mapping
from pathlib import Path

from pyoxigraph import Store

from kgbuild.core.errors import StoreError
from kgbuild.graph.nodes import TYPE, iri
from kgbuild.store.database import node_at, subjects

_FILE = "exported.ids"


def read(folder: Path) -> dict[str, str]:
    """In the order of their first export. A line that a killed export cut short is passed over."""
    try:
        lines = (folder / _FILE).read_text("utf-8", "replace").splitlines()
    except FileNotFoundError:
        return {}
    except OSError as error:
        raise StoreError(f"cannot read {folder / _FILE}: {error.strerror or error}") from error
    pairs = (line.partition("\t") for line in lines)
    return {record: exported for record, _, exported in pairs if record and len(record) == len(exported)}


def note(folder: Path, identifiers: Mapping[str, str]) -> None:
    """Raises `OSError` if the store is read-only."""
    known = read(folder)
    if lines := [f"\n{record}\t{each}" for record, each in identifiers.items() if known.get(record) != each]:
        with (folder / _FILE).open("a", encoding="utf-8") as file:
            file.write("".join(lines))


def presume(folder: Path, database: Store) -> None:
    """A store of format 1 kept no such file, so any of its occurrences may have been published."""
    records = subjects(database, TYPE, iri("dwc:Occurrence"))
    identifiers = {node_at(database, record).get("dcterms:identifier") or "" for record in records}
    note(folder, {each: each for each in sorted(identifiers - read(folder).keys())})
