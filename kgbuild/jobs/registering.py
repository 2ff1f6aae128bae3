"""Which file holds which document after a load, so that no text is in the store twice and none leaves it unasked."""

from collections.abc import Iterator
from pathlib import Path

from kgbuild.core.report import LoadReport, Problem
from kgbuild.jobs.batch import Batch
from kgbuild.jobs.successors import successors
from kgbuild.read.inputs import TEXTS, is_image
from kgbuild.store.manifest import File
from kgbuild.store.refusals import refused_after
from kgbuild.store.writer import Writer


class Registrar:
    def __init__(self, batch: Batch, writer: Writer, report: LoadReport) -> None:
        self._batch, self._writer, self._report = batch, writer, report
        self._stored = writer.manifest.files
        self._named = {Path(path).resolve() for path in batch.paths}
        loaded = set(report.loaded)
        self._loaded = {path: file for path, (name, file) in batch.files.items() if name in loaded}
        self._present = batch.files.keys() | batch.unchanged.keys()

    def register(self, *, prune: bool) -> None:
        """A file that failed keeps its earlier graph. So does one that is gone, unless told to `prune`."""
        new = {path: file for path, file in self._loaded.items() if path not in self._stored}
        self._writer.manifest.options[self._batch.settings] = vars(self._batch.options)
        for path, file in self._loaded.items():
            self._writer.set_file(path, file)
        for path in list(self._gone_from_their_packages()):
            self._unload(path)
        self._settle_books()
        self._follow_moves(new)
        for path in filter(self._is_named, list(self._absent())):
            if is_gone(self._stored[path]) and prune:
                self._unload(path, "unloaded, as it is gone")
            elif is_gone(self._stored[path]):
                self._warn(path, "is gone, but still in the store; `load --prune` unloads it")
        if self._stored:
            self._writer.set_refused(refused_after(self._writer.manifest, self._named, self._report.problems))

    def _absent(self) -> Iterator[str]:
        """The stored files that this load did not meet."""
        return (path for path in self._stored if path not in self._present)

    def _is_named(self, path: str) -> bool:
        """A folder that is itself missing may be a disk that is not mounted."""
        return any(folder in self._named and folder.is_dir() for folder in (Path(path), *Path(path).parents))

    def _gone_from_their_packages(self) -> Iterator[str]:
        origins = {self._stored[path].origin for path in (*self._loaded, *self._batch.unchanged)}
        failed = [Path(problem.file).resolve() for problem in self._report.problems if problem.skipped]
        for path in self._absent():
            if self._stored[path].origin in origins and not any(map(Path(path).is_relative_to, failed)):
                yield path

    def _settle_books(self) -> None:
        """A folder's pages are in the store as one book or as files, whichever was loaded last."""
        pages = [(path, book) for path in self._stored if (book := _folder(path)) in self._stored]
        scanned = {book for book in {book for _, book in pages} if all(map(is_image, _pages_in(Path(book))))}
        pages = [(path, book) for path, book in pages if _is_text(path) or (book in scanned and is_image(Path(path)))]
        for page, book in pages:
            if book in self._present and (self._is_named(page) or Path(page) in self._named):
                self._unload(page)
        for book in {book for page, book in pages if page in self._present and book not in self._present}:
            if all(str(page.resolve()) in self._stored for page in _pages_in(Path(book))):
                self._unload(book, "unloaded as one work, as its pages are now loaded one by one")
            else:
                self._warn(
                    book, "is in the store as one work, and some of its pages by themselves too; load the folder"
                )

    def _follow_moves(self, new: dict[str, File]) -> None:
        """A file that is gone gives way to a new one with much the same text."""
        absent = {path: self._stored[path] for path in self._absent()} if new else {}
        names = {Path(path).name for path in new}
        earlier = {path: file for path, file in absent.items() if Path(path).name in names or is_gone(file)}
        for old, path in successors(self._writer, earlier, new):
            if is_gone(earlier[old]):
                self._writer.handover.successors.add((earlier[old].key, new[path].key))
                self._unload(
                    old, None if earlier[old].key == new[path].key else f"replaced by {self._batch.files[path][0]}"
                )
            elif earlier[old].key != new[path].key:
                self._warn(old, f"is much like {self._batch.files[path][0]}; both are loaded, so `kgbuild remove` one")

    def _unload(self, path: str, notice: str | None = None) -> None:
        self._writer.set_file(path, None)
        self._report.unloaded.append(path)
        if notice:
            self._warn(path, notice)

    def _warn(self, path: str, notice: str) -> None:
        self._report.warnings.append(Problem(path, notice))


def is_gone(file: File) -> bool:
    origin = Path(file.origin)
    try:
        return not _pages_in(origin) if origin.is_dir() else not origin.exists()
    except OSError:  # it may be there, in a folder that is closed to us
        return False


def _is_text(path: str | Path) -> bool:
    return Path(path).suffix.lower() in TEXTS


def _folder(path: str) -> str:
    return str(Path(path).parent)


def _pages_in(folder: Path) -> list[Path]:
    """Its texts, or else its images."""
    files = list(folder.glob("[!.]*"))
    return list(filter(_is_text, files)) or list(filter(is_image, files))
