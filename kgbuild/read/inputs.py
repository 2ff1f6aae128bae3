"""Files, folders and packages to the bytes of each document, with what lies beside it."""

import hashlib
import io
import os
import re
import zipfile
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import takewhile
from pathlib import Path, PurePath, PurePosixPath
from typing import TYPE_CHECKING

from kgbuild.core.errors import ReadError
from kgbuild.core.options import Options
from kgbuild.core.report import Problem, Warn, unheeded
from kgbuild.read import own_output, packages, plain
from kgbuild.read.sidecars import SIDECAR, PackedSidecars, Sidecars, met_sidecar
from kgbuild.read.sources import SourceRow

if TYPE_CHECKING:
    from kgbuild.read.scans.sheet import Sheets

TEXTS = (".txt", ".text")
IMAGES = (".png", ".jpg", ".jpeg", ".tif", ".tiff")
IMAGE_BOOK = "images"
"""In place of an ending, for the page images of a folder. Their data is a zip file of them, in order."""
FORMATS = (*TEXTS, ".pdf", ".docx", ".html", ".htm", ".xhtml", ".xml", ".nxml", ".csv", ".tsv", ".xlsx", *IMAGES)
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
    incidental: bool = False
    """Whether it is an image that was only met among other documents, and so most likely a figure."""
    sheets: "Sheets | None" = None
    """What OCR saw, once its pages have been looked at."""

    def stamp(self, settings: str) -> str:
        """Changes if anything does that the document's graph depends on."""
        digest = hashlib.sha256(repr((settings, self.ending, self.listed, self.ann)).encode(errors="replace"))
        digest.update(self.data)
        return digest.hexdigest()[:32]


class _OwnOutputError(ReadError):
    def __init__(self, kind: str) -> None:
        super().__init__(f"it is no literature, but kgbuild's own output: {kind}")


def discover(paths: Iterable[str | Path], warn: Warn = unheeded) -> list[Path]:
    """The files named, and those of a known format under the folders named, each once. Hidden ones are left out."""
    found: dict[Path, Path] = {}
    for path in map(Path, paths):
        for file in _under(path, warn) if path.is_dir() else [path]:
            if file.suffix != ".ann" and not SIDECAR.fullmatch(file.name):
                found.setdefault(file.resolve(), file)
    return sorted(found.values())


def _with_folders(file: Path, asked: set[Path]) -> list[Path]:
    """A file, and the folders around it up to one that was asked for."""
    return list(takewhile(lambda each: each not in asked, [file.resolve(), *file.resolve().parents]))


def inputs(paths: Iterable[str | Path], options: Options, warn: Warn = unheeded) -> Iterator[Input | Problem]:
    """Each document under the paths, or the reason why a file gives none. Files are read only as they are asked for.

    What kgbuild wrote is a problem if it is named, and a warning if it is only met in a folder or a package.
    """
    named = list(map(Path, paths))
    sidecars, asked = Sidecars(options.sources, named, warn), {path.resolve() for path in named}
    yield from (Problem(str(path), cause) for path in named if path.is_dir() and (cause := _why_empty(path)))

    def pass_over(path: Path, error: _OwnOutputError) -> Iterator[Problem]:
        if path.resolve() in asked:
            yield Problem.of_skipped(str(path), error)
        else:
            warn(_passed_over(str(path), error))

    tables = {Path(table).resolve() for table in (options.sources, options.checklist) if table} - asked
    files = [file for file in discover(named, warn) if not tables or tables.isdisjoint(_with_folders(file, asked))]
    copies, needless = dict(_own_by_neighbours(files, options)), _needless_images(files, options)
    illustrated = not all(map(is_image, files))
    books: dict[Path, list[Path]] = {}
    for file in files:
        if file in copies:
            yield from pass_over(file, _OwnOutputError(copies[file]))
        elif file not in needless or file.resolve() in asked:
            books.setdefault(file.parent if _is_page(file, options) else file, []).append(file)
    for path, pages in books.items():
        incidental = illustrated and is_image(pages[0]) and asked.isdisjoint(map(Path.resolve, pages))
        try:
            found = replace(_input(path, pages, options, sidecars), incidental=incidental)
            yield from _unpacked(found, _Unpacking(options, warn), 0)
        except _OwnOutputError as error:
            yield from pass_over(path, error)
        except ReadError as error:
            if incidental:
                warn(_passed_over(str(path), error))
            else:
                yield Problem.of_skipped(str(path), error)
    sidecars.warn_of_unmatched()


def is_image(path: PurePath) -> bool:
    return PurePath(path.name.lower().removesuffix(".gz")).suffix in IMAGES


def _is_page(path: PurePath, options: Options) -> bool:
    return options.pages and path.suffix.lower() in (*TEXTS, *IMAGES)


def _needless_images(files: Sequence[PurePath], options: Options) -> set[PurePath]:
    """Those whose text lies beside them: in a file of the same name, or with `pages` in their folder's texts."""
    stems = {file.parent / file.stem for file in files if not is_image(file)}
    books = {file.parent for file in files if _is_page(file, options) and not is_image(file)}
    images = set(filter(is_image, files))
    if options.given_entities:
        return images
    return {file for file in images if file.parent in books or not stems.isdisjoint([file, file.parent / file.stem])}


def _input(path: Path, files: list[Path], options: Options, sidecars: Sidecars) -> Input:
    whole = str(path.resolve())
    if path in files:
        data, ending = plain.read_bytes(path), path.suffix.lower()
    else:
        data, ending = _book({file.name: plain.read_bytes(file) for file in files})
    ann = path.with_suffix(".ann") if options.given_entities and path in files else None
    given = plain.read_bytes(ann) if ann and ann.is_file() else None
    return Input(str(path), whole, whole, data, ending, given, sidecars.listed(path))


def _under(root: Path, warn: Warn) -> Iterator[Path]:
    for name, folders, files in os.walk(root):
        folder = Path(name)
        parts = [each for each in folders if own_output.is_part_of_store(folder / each)]
        if parts and folder != root and any(own_output.is_published(folder / each) for each in parts):
            warn(_passed_over(str(folder), _OwnOutputError(own_output.STORE)))
        folders[:] = sorted(each for each in folders if each not in parts and not each.startswith("."))
        if any(map(own_output.SHARD.fullmatch, files)):
            warn(_passed_over(str(folder / "*.nq.gz"), _OwnOutputError(own_output.RDF)))
        yield from (folder / file for file in files if _is_document((folder / file).relative_to(root).as_posix()))


def _why_empty(folder: Path) -> str | None:
    if discover([folder]):
        return None
    if own_output.is_store(folder):
        return f"{_OwnOutputError(own_output.STORE)}; name a store with --store"
    return f"the folder holds no file that ends in {' '.join(FORMATS)} .zip or .gz"


def _own_by_neighbours(files: list[Path], options: Options) -> Iterator[tuple[Path, str]]:
    """The files that kgbuild wrote and that only the files around them give away, each with what it is."""
    namesakes: dict[str, list[Path]] = {}
    for file in files:
        namesakes.setdefault(file.name, []).append(file)
    for file in files:
        if own_output.in_unpacked_archive(file):
            yield file, own_output.ARCHIVE
        elif not options.given_entities and own_output.is_brat_copy(file, namesakes[file.name]):
            yield file, own_output.BRAT


def _passed_over(name: str, error: ReadError) -> Problem:
    return Problem(name, f"passed over: {error}")


def _is_document(relative: str) -> bool:
    path = PurePosixPath(relative)
    hidden = any(part.startswith((".", "~$", "__MACOSX")) for part in path.parts)
    ending = PurePosixPath(path.name.lower().removesuffix(".gz")).suffix
    return not hidden and ending in (*FORMATS, *SAVE_AS, ".zip") and not SIDECAR.fullmatch(path.name)


def _book(pages: Mapping[str, bytes]) -> tuple[bytes, str]:
    """Page files as one file and its ending, with "p2" before "p10". Texts get a form feed between them."""
    order = sorted(pages, key=lambda name: re.sub(r"\d+", lambda digits: digits[0].zfill(20), name))
    if not all(is_image(PurePath(name)) for name in order):
        return "\f".join(_page(name, pages[name]) for name in order).encode(errors="replace"), ".txt"
    with zipfile.ZipFile(packed := io.BytesIO(), "w") as book:
        for name in order:
            book.writestr(zipfile.ZipInfo(name.encode(errors="replace").decode()), pages[name])
    return packed.getvalue(), IMAGE_BOOK


def _page(name: str, data: bytes) -> str:
    try:
        return plain.decode(data).replace("\f", "")
    except ReadError as error:
        raise ReadError(f"{name}: {error}") from error


@dataclass(frozen=True)
class _Unpacking:
    """What all the packages within one file share."""

    options: Options
    warn: Warn
    allowance: packages.Allowance = field(default_factory=packages.Allowance)


def _unpacked(found: Input, job: _Unpacking, depth: int) -> Iterator[Input | Problem]:
    if found.ending not in (".zip", ".gz") or not found.data:
        if kind := own_output.kind_of(found.ending, found.data):
            raise _OwnOutputError(kind)
        yield found
    elif depth == packages.MAX_NESTING:
        raise ReadError(f"packages nest deeper than the limit of {packages.MAX_NESTING}; unpack it first")
    elif found.ending == ".gz":
        ending = PurePosixPath(re.sub(r"(?:\.gz)+$", "", found.name.lower())).suffix
        data = job.allowance.gunzip(found.data)
        inner = replace(found, data=data, ending=".gz" if data.startswith(b"\x1f\x8b") else ending)
        yield from _unpacked(inner, job, depth + 1)
    else:
        yield from _members(found, job, depth)


def _members(found: Input, job: _Unpacking, depth: int) -> Iterator[Input | Problem]:
    options, allowance = job.options, job.allowance
    package = allowance.open_zip(found.data)
    if own_output.is_archive(package):
        raise _OwnOutputError(own_output.ARCHIVE)
    names = {name: name.replace("\\", "/") for name in sorted(package.namelist())}
    sidecars = PackedSidecars(names.values())
    documents = [PurePosixPath(place) for place in names.values() if _is_document(place.lstrip("./"))]
    needless, illustrated = _needless_images(documents, options), not all(map(is_image, documents))
    books: dict[str, list[str]] = {}
    for name, place in names.items():
        path = PurePosixPath(place)
        if SIDECAR.fullmatch(path.name):
            read = partial(packages.read_member, package, name)
            sidecars.add(path.parent, met_sidecar(f"{found.name}/{place}", read, job.warn))
        elif _is_document(place.lstrip("./")) and not place.endswith("/") and path not in needless:
            books.setdefault(str(path.parent) if _is_page(path, options) else name, []).append(name)
    if not books:
        raise ReadError("the zip file holds no document of a known format")
    for name, files in books.items():
        inner = "/".join(part for part in PurePosixPath(names.get(name, name)).parts if part not in ("/", ".."))
        try:
            parts = {file: packages.read_member(package, file) for file in files}
            data, ending = (parts[name], PurePosixPath(name).suffix.lower()) if name in parts else _book(parts)
            ann = f"{name.removesuffix(ending)}.ann"
            given = packages.read_member(package, ann) if options.given_entities and ann in names else None
            shown, whole = (f"{outer}/{inner}".rstrip("/") for outer in (found.name, found.path))
            member = Input(shown, whole, found.origin, data, ending, given, sidecars.listed(inner) or found.listed)
            incidental = illustrated and is_image(PurePosixPath(files[0]))
            yield from _unpacked(replace(member, incidental=incidental), job, depth + 1)
        except _OwnOutputError as error:
            job.warn(_passed_over(f"{found.name}/{inner}", error))
        except ReadError as error:
            if allowance.bytes < 0 or allowance.members < 0:
                raise
            yield Problem.of_skipped(f"{found.name}/{inner}", error)
    sidecars.warn_of_unmatched()
