"""Whether a published database is as it was written.

RocksDB opens a database with a file cut short as if that were the whole, and meets other damage only when a query
reads it. So the manifest lists each file, with its size and checksum.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from isal import isal_zlib

from kgbuild.core.errors import StoreError

Inventory = dict[str, tuple[int, int]]
"""The size and the checksum of each file, by its name."""


def take_inventory(database: Path, earlier: Inventory) -> Inventory:
    """A table file never changes, so one that the `earlier` generation had is not read again."""
    sizes = {file.name: file.stat().st_size for file in sorted(database.iterdir()) if not file.name.startswith("LOG")}
    kept = {name: entry for name, entry in earlier.items() if name.endswith(".sst") and entry[0] == sizes.get(name)}
    return {name: kept.get(name) or (size, _checksum(database / name)) for name, size in sizes.items() if size}


def check(database: Path, inventory: Inventory, *, checksums: bool) -> None:
    for name, (size, checksum) in inventory.items():
        file = database / name
        if not file.is_file():
            raise damaged(database, f"{name} is missing")
        if file.stat().st_size != size or (checksums and _checksum(file) != checksum):
            raise damaged(database, f"{name} is not as it was written")


def damaged(database: Path, cause: object) -> StoreError:
    return StoreError(
        f"the store's database {database} is damaged ({cause}); restore the store from a backup, "
        "or load into a new --store"
    )


def is_damage(error: BaseException) -> bool:
    """pyoxigraph has no class for it, and passes on RocksDB's status."""
    return isinstance(error, RuntimeError | OSError) and "Corruption" in str(error)


@contextmanager
def naming_damage(folder: Path) -> Iterator[None]:
    try:
        yield
    except (RuntimeError, OSError) as error:
        if is_damage(error):
            raise damaged(folder, error) from error
        raise


def _checksum(file: Path) -> int:
    total = 0
    with file.open("rb") as content:
        while chunk := content.read(1 << 18):
            total = isal_zlib.crc32(chunk, total)
    return total
