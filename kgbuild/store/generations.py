"""The store on disk: generations of an Oxigraph database, of which one is published.

    kgstore/store.json            the format version, and the name of the published generation
    kgstore/g7/db/                the database
    kgstore/g7/manifest.json      the files loaded, the ontologies added, and the decisions made
    kgstore/g7/readers.lock       held, shared, by each reader
    kgstore/texts/                each document's text and entities, for the pages
    kgstore/exported.ids          the occurrenceIDs that exports have given out
    kgstore/spool/                the finished documents of a load that is not yet published

A writer checkpoints the published generation (hard links), changes the copy, and publishes it by renaming store.json.
So readers never meet a writer, and a killed writer leaves the published generation whole.
"""

import gc
import json
import os
import secrets
import shutil
from collections import deque
from collections.abc import Iterator
from concurrent.futures import Future
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO

import portalocker
import pyoxigraph

from kgbuild.core.errors import StoreError
from kgbuild.graph.nodes import TYPE, iri
from kgbuild.store import compaction, exported, integrity
from kgbuild.store.database import batches, subjects
from kgbuild.store.manifest import Manifest
from kgbuild.store.manifest_file import FORMAT, as_json, check_format, read_manifest
from kgbuild.store.relocation import relocate

_POINTER, _WRITER, _READERS, _MANIFEST = "store.json", "writer.lock", "readers.lock", "manifest.json"


def published(folder: Path) -> Path | None:
    """The published generation, or None if there is no store here."""
    try:
        pointer = json.loads((folder / _POINTER).read_text("utf-8"))
        version, generation = pointer["format"], folder / Path(pointer["generation"]).name
    except (FileNotFoundError, NotADirectoryError):
        return _newest_finished(folder)
    except (OSError, ValueError, KeyError, TypeError) as error:
        raise StoreError(
            f"{folder / _POINTER} cannot be read ({error}); delete it, and the newest generation will be used"
        ) from error
    check_format(version, folder)
    return generation


def _generations(folder: Path) -> dict[int, Path]:
    return dict(sorted((int(path.name[1:]), path) for path in folder.glob("g*") if path.name[1:].isdecimal()))


def _newest_finished(folder: Path) -> Path | None:
    """What a lost store.json named. A manifest is the last file to be written, and the first to be deleted."""
    found = _generations(folder)
    finished = [path for path in found.values() if (path / _MANIFEST).is_file()]
    once_published = [path for path in found.values() if (path / "db").is_dir() and path.name != "g1"]
    return next(reversed(finished or once_published), None)


def require(folder: Path) -> Path:
    if (generation := published(folder)) is None:
        raise StoreError(f"there is no store in {folder}; make one with `kgbuild load corpus/ --store {folder}`")
    return generation


def _version_of(generation: Path) -> tuple[object, ...]:
    """Tells apart two generations of one name, as when a store was deleted and made anew."""
    try:
        status = (generation / _MANIFEST).stat()
    except OSError:
        return (generation,)
    return generation, status.st_ino, status.st_mtime_ns, status.st_ctime_ns


class Snapshot:
    """A published generation, kept from deletion while this object lives."""

    def __init__(self, folder: Path) -> None:
        while True:
            self.generation = require(folder)
            self._version = _version_of(self.generation)
            try:
                self._open()
            except StoreError:
                if require(folder) == self.generation:  # otherwise a writer has just replaced it
                    raise
            else:
                return

    def _open(self) -> None:
        if not self.generation.is_dir():
            raise StoreError(
                f"{self.generation} is missing; delete {self.generation.with_name(_POINTER)} to use the newest "
                "generation that is left, or restore the store from a backup"
            )
        with suppress(FileNotFoundError):  # some ways of copying a folder leave out empty files
            self._lock = (self.generation / _READERS).open("rb")
            portalocker.lock(self._lock, portalocker.LOCK_SH)
        self.manifest = read_manifest(self.generation / _MANIFEST)
        try:
            integrity.check(self.generation / "db", self.manifest.inventory, checksums=False)
            self.database = pyoxigraph.Store.read_only(str(self.generation / "db"))
            if not self.manifest.inventory:
                self._count_documents()
        except (OSError, RuntimeError, ValueError) as error:
            raise integrity.damaged(self.generation / "db", error) from error

    def _count_documents(self) -> None:
        """Format 1 has no inventory to check."""
        if len(set(subjects(self.database, TYPE, iri("kg:Document")))) < len(self.manifest.documents):
            raise integrity.damaged(self.generation / "db", "some of its documents are missing")

    def verify(self) -> None:
        """Read the whole database, and raise `StoreError` if any of it has changed since it was written."""
        with integrity.naming_damage(self.generation / "db"):
            integrity.check(self.generation / "db", self.manifest.inventory, checksums=True)
            if not self.manifest.inventory:
                sum(1 for _ in self.database)

    def latest(self) -> "Snapshot":
        """This one, unless another generation has been published."""
        folder = self.generation.parent
        return self if _version_of(require(folder)) == self._version else Snapshot(folder)

    def __del__(self) -> None:
        if hasattr(self, "_lock"):
            self._lock.close()


class Draft:
    """The next generation. Nothing is copied until `database` is used, and nothing is seen until `publish`."""

    def __init__(self, folder: Path, last: Snapshot | None) -> None:
        self.folder, self._last, self.is_first = folder, last, last is None
        self._path = folder / f"g{max(_generations(folder), default=0) + 1}"
        self._work = self._path / f"work-{secrets.token_hex(4)}"
        """A name of its own, as the traceback of a refused change may keep the last draft's database open."""
        self._deferred = False
        self._database: pyoxigraph.Store | None = None
        self.loads: deque[Future[None]] = deque()
        """The bulk loads that another thread is to run."""
        self.manifest = last.manifest if last else Manifest()
        self.files_moved = relocate(self.manifest, folder)

    def verify(self) -> None:
        if self._last:
            self._last.verify()

    @property
    def database(self) -> pyoxigraph.Store:
        """Once the bulk loads that were started are done."""
        self.wait_for_loads()
        return self.opened()

    def wait_for_loads(self, left: int = 0) -> None:
        """Raises what a load raised."""
        while self.loads and (len(self.loads) > left or self.loads[0].done()):
            self.loads.popleft().result()

    def opened(self) -> pyoxigraph.Store:
        """For those loads themselves."""
        if self._database is None:
            self._path.mkdir()
            if self._last:
                self._last.database.backup(str(self._work))
            self._database = pyoxigraph.Store(str(self._work))
        return self._database

    def rebuild(self) -> None:
        """Copy the quads to a new database. Oxigraph never frees the strings of deleted quads otherwise."""
        fresh = pyoxigraph.Store(str(work := self._path / "rebuilt"))
        for quads in batches(self.database):
            fresh.bulk_extend(quads)
        self._discard_work()
        self._database, self._work, self.manifest.inventory = fresh, work, {}

    def defer_compaction(self) -> None:
        """Until `compact`, at which nothing else may hold on to `database`."""
        self._deferred = compaction.can_defer()
        compaction.defer()

    def compact(self) -> None:
        """Lookups then take half the time or less, but it costs by the size of the store."""
        self.wait_for_loads()
        if self._deferred:
            self._database = None
            gc.collect()  # Oxigraph closes a database only as it is freed
            done = compaction.compact_apart(self._work)
            self._database = pyoxigraph.Store(str(self._work))
            if done:
                return
        self.database.optimize()

    def publish(self) -> None:
        """What is published is a checkpoint, which no compaction of the working copy can touch any more."""
        if self._last and self._last.manifest.format == 1:
            exported.presume(self.folder, self._last.database)
        self.database.flush()
        self.database.backup(str(self._path / "db"))
        self._discard_work()
        self.manifest.inventory = integrity.take_inventory(self._path / "db", self.manifest.inventory)
        (self._path / _READERS).touch()
        _write(self._path / _MANIFEST, as_json(self.manifest))
        _write(self.folder / _POINTER, {"format": FORMAT, "generation": self._path.name})

    def _discard_work(self) -> None:
        self._database = None
        shutil.rmtree(self._work, ignore_errors=True)

    def close(self) -> None:
        self._database = self._last = None


@contextmanager
def writing(folder: Path) -> Iterator[Draft]:
    """The one writer's draft. The folder is made if need be. Nothing is deleted from a store that cannot be opened."""
    with _locked(folder), integrity.naming_damage(folder):
        draft = _next_draft(folder)
        try:
            yield draft
        finally:
            draft.close()
            _sweep(folder)


def _next_draft(folder: Path) -> Draft:
    last = Snapshot(folder) if published(folder) else None
    if last and not (folder / _POINTER).exists():
        _write(folder / _POINTER, {"format": last.manifest.format, "generation": last.generation.name})
    if last and last.manifest.copied:
        raise StoreError(f"the store in {folder} is a copy from an RDF export, and read-only; use the original")
    _sweep(folder)
    return Draft(folder, last)


@contextmanager
def _locked(folder: Path) -> Iterator[None]:
    new = held = False
    try:
        if folder.is_dir() and not (folder / _WRITER).exists() and not published(folder) and any(folder.iterdir()):
            raise StoreError(f"{folder} holds other files and is no store; name a new or empty folder with --store")
        new = not folder.exists()
        folder.mkdir(parents=True, exist_ok=True)
        with (folder / _WRITER).open("ab") as lock:
            if not (held := _try_lock(lock)):
                raise StoreError(f"another kgbuild is writing to {folder}; wait for it to finish")
            yield
    except OSError as error:
        raise StoreError(f"cannot write to the store in {folder}: {error.strerror or error}") from error
    finally:
        if new and held and list(folder.glob("*")) == [folder / _WRITER]:  # nothing came of it
            shutil.rmtree(folder, ignore_errors=True)


def _try_lock(file: IO[bytes]) -> bool:
    try:
        portalocker.lock(file, portalocker.LOCK_EX | portalocker.LOCK_NB)
    except portalocker.LockException:
        return False
    return True


def _sweep(folder: Path) -> None:
    """Delete unfinished generations, and old ones that no reader holds."""
    current = published(folder)
    for generation in _generations(folder).values():
        if generation != current and _retire(generation):
            shutil.rmtree(generation, ignore_errors=True)


def _retire(generation: Path) -> bool:
    """Take away its manifest, so that no reader opens it again. Windows deletes no file that is still open."""
    with suppress(OSError), (generation / _READERS).open("ab") as lock:
        if _try_lock(lock):
            (generation / _MANIFEST).unlink(missing_ok=True)
            return True
    return False


def _write(path: Path, content: object) -> None:
    partial = path.with_suffix(".partial")
    with partial.open("w", encoding="utf-8") as file:
        file.write(json.dumps(content))
        file.flush()
        os.fsync(file.fileno())
    partial.replace(path)
