"""The store on disk: generations of an Oxigraph database, of which one is published.

    kgstore/store.json            the format version, and the name of the published generation
    kgstore/g7/db/                the database
    kgstore/g7/manifest.json      the files loaded, the ontologies added, and the decisions made
    kgstore/g7/readers.lock       held, shared, by each reader
    kgstore/texts/                each document's text and entities, for the pages
    kgstore/spool/                the finished documents of a load that is not yet published

A writer checkpoints the published generation (hard links), changes the copy, and publishes it by renaming store.json.
So readers never meet a writer, and a killed writer leaves the published generation whole.
"""

import json
import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO

import portalocker
import pyoxigraph

from kgbuild.core.errors import StoreError
from kgbuild.store.database import batches
from kgbuild.store.manifest import Manifest

FORMAT = 1
_POINTER, _WRITER, _READERS, _MANIFEST = "store.json", "writer.lock", "readers.lock", "manifest.json"


def published(folder: Path) -> Path | None:
    """The published generation, or None if there is no store here."""
    try:
        pointer = json.loads((folder / _POINTER).read_text("utf-8"))
        version, name = pointer["format"], pointer["generation"]
    except (FileNotFoundError, NotADirectoryError):
        return None
    except (OSError, ValueError, KeyError, TypeError) as error:
        raise StoreError(f"{folder / _POINTER} cannot be read ({error}); restore the store from a backup") from error
    if version != FORMAT:
        raise StoreError(
            f"the store in {folder} has format {version}, and this kgbuild reads {FORMAT}; upgrade kgbuild"
        )
    return folder / Path(name).name


def require(folder: Path) -> Path:
    if (generation := published(folder)) is None:
        raise StoreError(f"there is no store in {folder}; make one with `kgbuild load corpus/ --store {folder}`")
    return generation


def _read_manifest(generation: Path) -> Manifest:
    return Manifest.from_json(json.loads((generation / _MANIFEST).read_text("utf-8")))


class Snapshot:
    """A published generation, kept from deletion while this object lives."""

    def __init__(self, folder: Path) -> None:
        while True:
            self.generation = require(folder)
            try:
                self._lock = (self.generation / _READERS).open("rb")
                portalocker.lock(self._lock, portalocker.LOCK_SH)
                self.manifest = _read_manifest(self.generation)
                self.database = pyoxigraph.Store.read_only(str(self.generation / "db"))
            except (OSError, RuntimeError, ValueError) as error:
                if require(folder) == self.generation:  # otherwise a writer has just replaced it
                    raise StoreError(f"the store in {folder} cannot be opened: {error}") from error
            else:
                return

    def latest(self) -> "Snapshot":
        """This one, unless a later generation has been published."""
        folder = self.generation.parent
        return self if require(folder) == self.generation else Snapshot(folder)

    def __del__(self) -> None:
        if hasattr(self, "_lock"):
            self._lock.close()


class Draft:
    """The next generation. Nothing is copied until `database` is used, and nothing is seen until `publish`."""

    def __init__(self, folder: Path) -> None:
        self.folder, self._last = folder, published(folder)
        self._path = folder / f"g{int(self._last.name[1:]) + 1 if self._last else 1}"
        self._database: pyoxigraph.Store | None = None
        self.manifest = _read_manifest(self._last) if self._last else Manifest()

    @property
    def database(self) -> pyoxigraph.Store:
        if self._database is None:
            self._path.mkdir()
            if self._last:
                pyoxigraph.Store.read_only(str(self._last / "db")).backup(str(self._path / "db"))
            self._database = pyoxigraph.Store(str(self._path / "db"))
        return self._database

    def rebuild(self) -> None:
        """Copy the quads to a new database. Oxigraph never frees the strings of deleted quads otherwise."""
        fresh = pyoxigraph.Store(str(self._path / "new"))
        for quads in batches(self.database):
            fresh.bulk_extend(quads)
        fresh.flush()
        del fresh
        self.close()
        shutil.rmtree(self._path / "db")
        (self._path / "new").rename(self._path / "db")
        self._database = pyoxigraph.Store(str(self._path / "db"))

    def publish(self) -> None:
        self.database.flush()
        self.close()
        (self._path / _READERS).touch()
        _write(self._path / _MANIFEST, self.manifest)
        _write(self.folder / _POINTER, {"format": FORMAT, "generation": self._path.name})

    def close(self) -> None:
        self._database = None


@contextmanager
def writing(folder: Path) -> Iterator[Draft]:
    """The one writer's draft. The folder is made if need be."""
    try:
        if folder.is_dir() and not (folder / _WRITER).exists() and not published(folder) and any(folder.iterdir()):
            raise StoreError(f"{folder} holds other files and is no store; name a new or empty folder with --store")
        new = not folder.exists()
        folder.mkdir(parents=True, exist_ok=True)
        with (folder / _WRITER).open("ab") as lock:
            if not _try_lock(lock):
                raise StoreError(f"another kgbuild is writing to {folder}; wait for it to finish")
            _sweep(folder)
            draft = Draft(folder)
            if draft.manifest.copied:
                raise StoreError(f"the store in {folder} is a copy from an RDF export, and read-only; use the original")
            try:
                yield draft
            finally:
                draft.close()
                _sweep(folder)
                if new and list(folder.iterdir()) == [folder / _WRITER]:  # nothing came of it
                    shutil.rmtree(folder, ignore_errors=True)
    except OSError as error:
        raise StoreError(f"cannot write to the store in {folder}: {error.strerror or error}") from error


def _try_lock(file: IO[bytes]) -> bool:
    try:
        portalocker.lock(file, portalocker.LOCK_EX | portalocker.LOCK_NB)
    except portalocker.LockException:
        return False
    return True


def _sweep(folder: Path) -> None:
    """Delete unfinished generations, and old ones that no reader holds."""
    current = published(folder)
    for generation in folder.glob("g[0-9]*"):
        if generation != current:
            with suppress(OSError), (generation / _READERS).open("ab") as lock:
                if _try_lock(lock):
                    (generation / _MANIFEST).unlink(missing_ok=True)
                    shutil.rmtree(generation, ignore_errors=True)


def _write(path: Path, content: object) -> None:
    partial = path.with_suffix(".partial")
    with partial.open("w", encoding="utf-8") as file:
        file.write(json.dumps(content, default=vars))
        file.flush()
        os.fsync(file.fileno())
    partial.replace(path)
