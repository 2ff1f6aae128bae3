"""Files, folders and packages to the bytes of each document, with what lies beside it."""

import hashlib
import os
import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path, PurePosixPath

from kgbuild.core.errors import ReadError
from kgbuild.core.options import Options
from kgbuild.core.report import Problem
from kgbuild.read import packages, plain
from kgbuild.read.sources import SIDECAR, SourceRow, read_sidecar

TEXTS = (".txt", ".text")
FORMATS = (*TEXTS, ".pdf", ".docx", ".html", ".htm", ".xhtml", ".xml", ".nxml", ".csv", ".tsv", ".xlsx")
SAVE_AS = {".doc": "DOCX", ".rtf": "DOCX", ".odt": "DOCX", ".xls": "XLSX", ".ods": "XLSX", ".tar": "zip", ".tgz": "zip"}


@dataclass(frozen=True)
class Input:
    """One document's bytes. A member of a package is named "flora.zip/asters.txt"."""

    name: str
    path: str
    """The absolute form of `name`."""
    origin: str
    """The absolute path of the file, or of the folder of pages, that it came from."""
    data: bytes
    ending: str
    ann: bytes | None = None
    listed: SourceRow = SourceRow()

    def stamp(self, settings: str) -> str:
        """Changes if anything does that the document's graph depends on."""
        digest = hashlib.sha256(repr((settings, self.ending, self.listed, self.ann)).encode(errors="replace"))
        digest.update(self.data)
        return digest.hexdigest()[:32]


def discover(paths: Iterable[str | Path]) -> list[Path]:
    """The files named, and those of a known format under the folders named, each once. Hidden ones are left out."""
    found: dict[Path, Path] = {}
    for path in map(Path, paths):
        under = (f for f in path.rglob("*") if _is_document(f.relative_to(path).as_posix()) and not f.is_dir())
        for file in under if path.is_dir() else [path]:
            if file.suffix != ".ann" and not SIDECAR.fullmatch(file.name):
                found.setdefault(file.resolve(), file)
    return sorted(found.values())


def inputs(paths: Iterable[str | Path], options: Options) -> Iterator[Input | Problem]:
    """Each document under the paths, or the reason why a file gives none. Files are read only as they are asked for."""
    named = list(map(Path, paths))
    sidecars = _Sidecars(options.sources, named)
    for folder in named:
        if folder.is_dir() and not discover([folder]):
            yield Problem(str(folder), f"the folder holds no file that ends in {' '.join(FORMATS)} .zip or .gz")
    books: dict[Path, list[Path]] = {}
    for file in discover(named):
        books.setdefault(file.parent if options.pages and file.suffix.lower() in TEXTS else file, []).append(file)
    for path, files in books.items():
        try:
            whole = str(path.resolve())
            if path in files:
                data, ending = plain.read_bytes(path), path.suffix.lower()
            else:
                data, ending = _book({file.name: plain.read_bytes(file) for file in files}), ".txt"
            ann = path.with_suffix(".ann") if options.given_entities and path in files else None
            given = plain.read_bytes(ann) if ann and ann.is_file() else None
            found = Input(str(path), whole, whole, data, ending, given, sidecars.listed(path))
            yield from _unpacked(found, options, packages.Allowance(), 0)
        except ReadError as error:
            yield Problem.of_skipped(str(path), error)


def _is_document(relative: str) -> bool:
    path = PurePosixPath(relative)
    hidden = any(part.startswith((".", "~$", "__MACOSX")) for part in path.parts)
    ending = PurePosixPath(path.name.lower().removesuffix(".gz")).suffix
    return not hidden and ending in (*FORMATS, *SAVE_AS, ".zip") and not SIDECAR.fullmatch(path.name)


def _book(pages: Mapping[str, bytes]) -> bytes:
    """Page files as one text, with a form feed between them and "p2" before "p10"."""
    order = sorted(pages, key=lambda name: re.sub(r"\d+", lambda digits: digits[0].zfill(20), name))
    return "\f".join(plain.decode(pages[name]).replace("\f", "") for name in order).encode(errors="replace")


def _unpacked(found: Input, options: Options, allowance: packages.Allowance, depth: int) -> Iterator[Input | Problem]:
    if found.ending not in (".zip", ".gz") or not found.data:
        yield found
    elif depth == packages.MAX_NESTING:
        raise ReadError(f"packages nest deeper than the limit of {packages.MAX_NESTING}; unpack it first")
    elif found.ending == ".gz":
        ending = PurePosixPath(re.sub(r"(?:\.gz)+$", "", found.name.lower())).suffix
        data = allowance.gunzip(found.data)
        inner = replace(found, data=data, ending=".gz" if data.startswith(b"\x1f\x8b") else ending)
        yield from _unpacked(inner, options, allowance, depth + 1)
    else:
        yield from _members(found, options, allowance, depth)


def _members(found: Input, options: Options, allowance: packages.Allowance, depth: int) -> Iterator[Input | Problem]:
    package = allowance.open_zip(found.data)
    names = {name: name.replace("\\", "/") for name in sorted(package.namelist())}
    listed: dict[str, SourceRow] = {}
    books: dict[str, list[str]] = {}
    for name, place in names.items():
        path = PurePosixPath(place)
        if SIDECAR.fullmatch(path.name):
            rows = _sidecar(place, packages.read_member(package, name))
            listed |= {str(path.parent / file): row for file, row in rows.items()}
        elif _is_document(place.lstrip("./")) and not place.endswith("/"):
            books.setdefault(str(path.parent) if options.pages and path.suffix in TEXTS else name, []).append(name)
    if not books:
        raise ReadError("the zip file holds no document of a known format")
    for name, files in books.items():
        inner = "/".join(part for part in PurePosixPath(names.get(name, name)).parts if part not in ("/", ".."))
        try:
            parts = {file: packages.read_member(package, file) for file in files}
            data, ending = (
                (parts[name], PurePosixPath(name).suffix.lower()) if name in parts else (_book(parts), ".txt")
            )
            ann = f"{name.removesuffix(ending)}.ann"
            given = packages.read_member(package, ann) if options.given_entities and ann in names else None
            shown, whole = (f"{outer}/{inner}".rstrip("/") for outer in (found.name, found.path))
            member = Input(shown, whole, found.origin, data, ending, given, listed.get(inner, found.listed))
            yield from _unpacked(member, options, allowance, depth + 1)
        except ReadError as error:
            if allowance.bytes < 0 or allowance.members < 0:
                raise
            yield Problem.of_skipped(f"{found.name}/{inner}", error)


def _sidecar(name: str, data: bytes) -> dict[str, SourceRow]:
    try:
        return read_sidecar(name, data)
    except ReadError as error:
        raise ReadError(f"its table of sources, {name}: {error}") from error


class _Sidecars:
    """The table named, and those in a file's own folder and the folders above it, up to the one named."""

    def __init__(self, named: str | None, paths: list[Path]) -> None:
        self._named = [Path(named)] if named else []
        self._roots = [path for path in paths if path.is_dir()]
        self._rows: Callable[[Path], dict[str, SourceRow]] = cache(lambda t: _sidecar(t.name, plain.read_bytes(t)))
        self._tables: Callable[[Path], list[Path]] = cache(
            lambda folder: sorted(file for file in folder.glob("*") if SIDECAR.fullmatch(file.name))
        )

    def listed(self, path: Path) -> SourceRow:
        folders = [path.parent, *(f for f in (path, *path.parents) if any(map(f.is_relative_to, self._roots)))]
        for table in self._named + [table for folder in folders for table in self._tables(folder)]:
            place = Path(os.path.relpath(path.absolute(), table.absolute().parent)).as_posix()
            for key in (place, path.name, path.stem):
                if key in self._rows(table):
                    return self._rows(table)[key]
        return SourceRow()
