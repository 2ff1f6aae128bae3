"""The files of a checklist: those of a zip or a folder, or one table. Any table may be gzipped."""

import gzip
import io
import zipfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path, PurePosixPath
from typing import IO

from kgbuild.core.errors import ReadError

_ENDINGS = (".tsv", ".csv", ".txt", ".tab")
_LONGEST_METADATA = 1_000_000


class Download:
    def __init__(self, path: Path) -> None:
        """A bare table is described by the files beside it."""
        self.path, self.zipped = path, path.suffix.lower() == ".zip" and path.is_file()
        self.bare = not self.zipped and not path.is_dir()
        self._folder = path.parent if self.bare else path
        if self.zipped and not zipfile.is_zipfile(path):
            raise ReadError("it is no Darwin Core Archive or other zip file, or its download was cut short")
        if self.zipped:
            with zipfile.ZipFile(path) as archive:
                names = archive.namelist()
        else:
            found = [*self._folder.glob("*"), *(() if self.bare else self._folder.glob("*/*"))]
            names = [file.relative_to(self._folder).as_posix() for file in found if file.is_file()]
        shown = (name for name in names if not PurePosixPath(name).name.startswith("."))
        self.names = sorted(shown, key=lambda name: (name.count("/"), name))

    def find(self, *wanted: str) -> str | None:
        """The first of these files that it has, in whatever case and folder."""
        plain = {_plain(name): name for name in reversed(self.names)}
        return next((plain[name] for name in map(_plain, wanted) if name in plain), None)

    def table(self, *stems: str) -> str | None:
        return self.find(*(stem + ending for stem in stems for ending in _ENDINGS))

    def tables(self) -> list[str]:
        return [name for name in self.names if _plain(name).endswith(_ENDINGS)]

    def files(self) -> list[Path]:
        """Those on the disk whose change makes it another checklist."""
        if self.zipped or self.bare:
            return [self.path]
        return [self._folder / name for name in (*self.tables(), self.find("meta.xml")) if name]

    def metadata(self, *names: str) -> str:
        if not (name := self.find(*names)):
            return ""
        with self.text(name) as file:
            return file.read(_LONGEST_METADATA)

    @contextmanager
    def text(self, name: str, encoding: str = "utf-8") -> Iterator[IO[str]]:
        with ExitStack() as stack:
            try:
                root = stack.enter_context(zipfile.ZipFile(self.path)) if self.zipped else None
                file = stack.enter_context(root.open(name) if root else (self._folder / name).open("rb"))
                codec = "utf-8-sig" if encoding.lower().replace("-", "") == "utf8" else encoding
                unpacked = stack.enter_context(gzip.open(file)) if name.lower().endswith(".gz") else file
                text = io.TextIOWrapper(unpacked, codec, "replace")
            except (RuntimeError, LookupError) as error:  # a password, or an unknown compression or encoding
                raise ReadError(f"{name}: {error}") from error
            yield stack.enter_context(text)


def _plain(name: str) -> str:
    return PurePosixPath(name).name.lower().removesuffix(".gz").replace("-", "").replace("_", "")
