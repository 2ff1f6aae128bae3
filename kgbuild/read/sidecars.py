"""Tables of sources: their rows, and the file that each row is about."""

import os
import re
import unicodedata
from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import asdict
from functools import cache
from itertools import chain, islice
from pathlib import Path, PurePath, PurePosixPath

from kgbuild.core.errors import ReadError
from kgbuild.core.model import Source
from kgbuild.core.report import Problem, Warn
from kgbuild.read import plain
from kgbuild.read.quotes import UnclosedQuoteError
from kgbuild.read.sources import SourceRow, source_of
from kgbuild.read.tables import TOO_MANY_CELLS, NoHeaderError, Table, find_tables

SIDECAR = re.compile(r"(?i)(?:sources?|metadata)\.(?:csv|tsv|xlsx)")
_FILE = {"file": ("file", "filename", "path")}
_COLUMNS = {
    "title": ("title",),
    "authors": ("authors", "author", "creator"),
    "year": ("year", "date"),
    "doi": ("doi",),
    "journal": ("journal", "source"),
    "license": ("license", "licence"),
    "page": ("page", "firstPage", "pages"),
}
_PAGE = re.compile(r"(?i)^[^#]*\d|\b[ivxlc]+\b(?![/!])")
_MOST_FILES_SEARCHED = 200_000


class Sidecar:
    """One table. A row names its file by the path from the table's folder, by its name, or by that without ending."""

    def __init__(self, name: str, tables: Iterable[Table], warn: Warn) -> None:
        self._name, self._warn = name, warn
        self._rows: dict[str, SourceRow] = {}
        self._spellings: dict[str, list[str]] = {}
        self._unmatched: dict[str, int] = {}
        """The line of each row that no file has asked for."""
        for table in tables:
            for line, cells in table.rows:
                if table.overflows(cells):
                    self._say(line, f"the row {TOO_MANY_CELLS}. It was not used")
                else:
                    self._add(line, table.wanted(cells))

    def row_for(self, place: PurePath, neighbours: Collection[str]) -> SourceRow | None:
        """Letter case counts only where it tells the file from one of its `neighbours`, or two rows apart."""
        for form in _forms(place):
            spellings = self._spellings.get(form.casefold(), [])
            if form in spellings:
                spellings = [form]
            elif spellings:
                taken = {each for name in neighbours for each in _forms(place.parent / name)}
                spellings = [each for each in spellings if each not in taken]
            if len({self._rows[each] for each in spellings}) == 1:
                for each in spellings:
                    self._unmatched.pop(each, None)
                return self._rows[spellings[0]]
            for each in spellings:
                if line := self._unmatched.pop(each, None):
                    self._say(line, f"{each} has a row in other letter case that says otherwise, so neither was used")
        return None

    def warn_of_unmatched(self, existing: Iterable[PurePath]) -> None:
        """`existing` is gone through only as far as some row lacks a file."""
        for place in existing if self._unmatched else ():
            for form in _forms(place):
                for each in self._spellings.get(form.casefold(), ()):
                    self._unmatched.pop(each, None)
            if not self._unmatched:
                break
        for file, line in self._unmatched.items():
            self._say(line, f"there is no file {file}, so the row was not used")

    def unmatched(self) -> list[str]:
        return list(self._unmatched)

    def _add(self, line: int, row: dict[str, str]) -> None:
        written, page = row.pop("file"), row.pop("page", None)
        source = source_of(**{column: plain.unmarked(cell) for column, cell in row.items()})
        entry = SourceRow(source, page.removesuffix(".0") if page and _PAGE.search(page) else None)
        if not written:
            if entry != SourceRow():
                self._say(line, "the row names no file, so it was not used")
            return
        file = PurePosixPath(written.replace("\\", "/")).as_posix()
        for column, label in (("year", "year"), ("doi", "DOI")):
            if row.get(column) and not getattr(entry.source, column):
                self._say(line, f"'{row[column]}' is no {label}, so it was left out")
        if page and not entry.page:
            self._say(line, f"'{page}' is no page, so it was left out")
        if file not in self._rows:
            self._rows[file], self._unmatched[file] = entry, line
            self._spellings.setdefault(file.casefold(), []).append(file)
        elif self._rows[file] != entry:
            self._say(line, f"{file} has an earlier row that says otherwise, so only what both say was used")
            self._rows[file] = _agreed(self._rows[file], entry)

    def _say(self, line: int, cause: str) -> None:
        self._warn(Problem(self._name, f"line {line}: {cause}"))


def read_sidecar(name: str, data: bytes, warn: Warn) -> Sidecar:
    return Sidecar(name, find_tables(name, data, _FILE, _COLUMNS), warn)


def met_sidecar(name: str, read: Callable[[], bytes], warn: Warn) -> Sidecar:
    """A table that only its name marks as one of sources. If it is about something else, it has no rows."""
    try:
        tables = [table for table in find_tables(name, read(), _FILE, _COLUMNS) if len(table.places) > 1]
        cause = "it has no column such as title, authors or year"
    except ReadError as error:
        meant = isinstance(error, UnclosedQuoteError) or PurePath(name).stem.lower() != "metadata"
        if meant and not isinstance(error, NoHeaderError):
            raise ReadError(f"its table of sources, {PurePath(name).name}: {error}") from error
        tables, cause = [], str(error)
    if not tables:
        warn(Problem(name, f"not used as a table of sources: {cause}"))
    return Sidecar(name, tables, warn)


class Sidecars:
    """The table named, and those in a file's own folder and the folders above it, up to the one named."""

    def __init__(self, named: str | Path | None, paths: list[Path], warn: Warn) -> None:
        self._paths, self._warn = paths, warn
        self._roots = [path for path in paths if path.is_dir()]
        self._named = [Path(named)] if named else []
        self._read = {t.resolve(): read_sidecar(str(t), plain.read_bytes(t), warn) for t in self._named}
        self._names: Callable[[Path], list[str]] = cache(lambda folder: sorted(f.name for f in folder.glob("*")))
        self._tables: Callable[[Path], list[Path]] = cache(
            lambda folder: [folder / name for name in self._names(folder) if SIDECAR.fullmatch(name)]
        )

    def listed(self, path: Path) -> SourceRow:
        folders = [path.parent, *(f for f in (path, *path.parents) if any(map(f.is_relative_to, self._roots)))]
        for table in self._named + [table for folder in folders for table in self._tables(folder)]:
            sidecar = self._sidecar(table)
            if row := sidecar.row_for(_place(path, table.parent), self._names(path.parent)):
                return row
        return SourceRow()

    def warn_of_unmatched(self) -> None:
        """Of the rows whose file is nowhere, and not of those whose file was only left out of this load."""
        for table, sidecar in self._read.items():
            folder = table.parent
            exact = (
                PurePath(f)
                for f in sidecar.unmatched()
                if os.access(folder / f, os.F_OK) and not PurePath(f).is_absolute()
            )
            beside = (path.parent / name for path in self._paths for name in self._names(path.parent))
            below = islice(
                chain.from_iterable(root.rglob("*") for root in (*self._roots, folder)), _MOST_FILES_SEARCHED
            )
            sidecar.warn_of_unmatched(chain(exact, (_place(path, folder) for path in chain(beside, below))))

    def _sidecar(self, table: Path) -> Sidecar:
        if (whole := table.resolve()) not in self._read:
            self._read[whole] = met_sidecar(str(table), lambda: plain.read_bytes(table), self._warn)
        return self._read[whole]


class PackedSidecars:
    """The tables in a zip file, each for the members under its folder."""

    def __init__(self, members: Iterable[str]) -> None:
        self._tables: list[tuple[PurePath, Sidecar]] = []
        self._names: dict[PurePath, list[str]] = {}
        for member in map(PurePosixPath, members):
            self._names.setdefault(member.parent, []).append(member.name)

    def add(self, folder: PurePath, sidecar: Sidecar) -> None:
        self._tables.append((folder, sidecar))
        self._tables.sort(key=lambda table: -len(table[0].parts))

    def listed(self, member: str) -> SourceRow | None:
        path = PurePosixPath(member)
        above = ((path.relative_to(folder), table) for folder, table in self._tables if path.is_relative_to(folder))
        return next(filter(None, (table.row_for(at, self._names.get(path.parent, ())) for at, table in above)), None)

    def warn_of_unmatched(self) -> None:
        members = [folder / name for folder, names in self._names.items() for name in names]
        for folder, table in self._tables:
            table.warn_of_unmatched(each.relative_to(folder) for each in members if each.is_relative_to(folder))


def _place(path: Path, folder: Path) -> PurePath:
    try:
        return PurePath(os.path.relpath(path, folder))
    except ValueError:  # on another drive
        return path


def _forms(place: PurePath) -> Iterator[str]:
    """As a table's cells are read: composed, and with single spaces."""
    forms = (place.as_posix(), place.name, place.stem)
    return (" ".join(unicodedata.normalize("NFC", form).split()) for form in forms)


def _agreed(one: SourceRow, other: SourceRow) -> SourceRow:
    same = dict(asdict(one.source).items() & asdict(other.source).items())
    return SourceRow(Source(**same), one.page if one.page == other.page else None)
