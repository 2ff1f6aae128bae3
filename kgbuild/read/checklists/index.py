"""A checklist's rows in SQLite, found by identifier, or by genus and epithet. A large one is kept for the next load."""

import hashlib
import os
import re
import sqlite3
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import closing, suppress
from functools import lru_cache
from pathlib import Path

from kgbuild.core.cache import cache_folder
from kgbuild.core.errors import ReadError
from kgbuild.core.report import Progress
from kgbuild.core.rules import rules_digest
from kgbuild.knowledge.checklist import as_misread
from kgbuild.languages.scientific_names import genus_of, is_species_or_below, parse_name
from kgbuild.read.checklists.downloads import Download
from kgbuild.read.checklists.layouts import Row
from kgbuild.read.checklists.rows import rows_of

_KEPT_FROM_BYTES = 5_000_000
_COLUMNS = ", ".join(Row._fields)
_USUAL = re.compile(r"([A-Z][a-z]+)(?: \([A-Z][a-z]+\)(?= [a-z]))?(?: ([a-z][a-z-]{3,})(?= |$)|$| (?=[A-Z][a-z.]|\())")
"""The genus and epithet of most names. The grammar would take ten times as long over them."""
_CODE = re.compile(r"[A-Z]+[:\d-]")
"""As in BOLD:AAA0001, of which the Catalogue of Life has many."""


class Index:
    def __init__(self, database: sqlite3.Connection) -> None:
        self._database = database
        self.source: str = database.execute("SELECT source FROM about").fetchone()[0]
        self.genera: set[str] = {genus for (genus,) in database.execute("SELECT genus FROM genera")}
        """As misread. Names above the genus are among them."""

    def __del__(self) -> None:
        self._database.close()

    def epithets(self, genus: str) -> list[str]:
        query = "SELECT DISTINCT epithet FROM names WHERE genus = ?"
        return [epithet for (epithet,) in self._database.execute(query, [genus])]

    def named(self, genus: str, epithet: str) -> list[Row]:
        """A species and the names below it, or with no epithet a genus and its parts."""
        return self._rows("genus = ? AND epithet = ?", genus, epithet)

    def row(self, identifier: str) -> Row | None:
        return next(iter(self._rows("id = ? LIMIT 1", identifier)), None) if identifier else None

    def _rows(self, condition: str, *values: str) -> list[Row]:
        found = self._database.execute(f"SELECT {_COLUMNS} FROM names WHERE {condition}", values)
        return [Row._make(" ".join(cell.split()) for cell in cells) for cells in found]


def index_of(path: Path, progress: Progress) -> Index:
    path.stat()
    download = Download(path)
    files = [file.stat() for file in download.files()]
    stamp = repr([rules_digest(), *((each.st_size, each.st_mtime_ns) for each in files)])
    if sum(each.st_size for each in files) >= _KEPT_FROM_BYTES and (folder := _cache_folder()):
        kept = folder / f"{hashlib.sha256(os.fsencode(path.resolve())).hexdigest()[:32]}.sqlite"
        if _stamp_of(kept) != stamp:
            with tempfile.TemporaryDirectory(dir=folder) as draft:
                _filled(Path(draft, "index"), download, stamp, progress).close()
                Path(draft, "index").replace(kept)
        return Index(sqlite3.connect(kept, check_same_thread=False))
    return Index(_filled("", download, stamp, progress))


def _cache_folder() -> Path | None:
    folder = cache_folder("checklists")
    with suppress(OSError):
        folder.mkdir(parents=True, exist_ok=True)
    return folder if os.access(folder, os.W_OK) else None


def _stamp_of(file: Path) -> str | None:
    with suppress(sqlite3.Error), closing(sqlite3.connect(f"{file.absolute().as_uri()}?mode=ro", uri=True)) as database:
        return str(database.execute("SELECT stamp FROM about").fetchone()[0])
    return None


def _filled(file: Path | str, download: Download, stamp: str, progress: Progress) -> sqlite3.Connection:
    """With no file, SQLite makes one that goes when it is closed."""
    source, rows = rows_of(download)
    database = sqlite3.connect(file, check_same_thread=False)
    try:
        database.executescript(f"PRAGMA journal_mode = OFF; CREATE TABLE names (genus, epithet, {_COLUMNS})")
        database.executemany(f"INSERT INTO names VALUES (?, ?{', ?' * len(Row._fields)})", _keyed(rows, progress))
        database.executescript("""
            PRAGMA cache_size = -100000;
            CREATE INDEX by_name ON names (genus, epithet);
            CREATE INDEX by_id ON names (id);
            CREATE TABLE genera AS SELECT DISTINCT genus FROM names WHERE genus > '';
        """)
        if not database.execute("SELECT * FROM genera").fetchone():
            raise ReadError("it has no scientificName")
        database.execute("CREATE TABLE about AS SELECT ? AS source, ? AS stamp", [source, stamp])
        database.commit()
    except BaseException:
        database.close()
        raise
    return database


def _keyed(rows: Iterable[Row], progress: Progress) -> Iterator[tuple[str, ...]]:
    """A misapplied name says nothing of the name itself."""
    misread = lru_cache(maxsize=100_000)(as_misread)
    for done, row in enumerate(rows, 1):
        if not done % 100_000:
            progress("indexing the checklist", done, 0)
        if not row.status.lower().startswith("misappl"):
            usual = _USUAL.match(row.name)
            genus, epithet = usual.groups("") if usual else _words(row.name)
            yield misread(genus), epithet.replace("-", ""), *row


def _words(text: str) -> tuple[str, str]:
    if _CODE.match(text) or not (name := parse_name(text)):
        return "", ""
    return genus_of(name), name.canonical.split()[1] if is_species_or_below(name) else ""
