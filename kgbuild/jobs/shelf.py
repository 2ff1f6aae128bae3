"""What a job needs again in a later pass, kept on disk so that its memory does not grow with the text."""

import os
import pickle
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from tempfile import SpooledTemporaryFile
from typing import IO, Generic, TypeVar

from kgbuild.core.errors import StoreError

Item = TypeVar("Item")
_IN_MEMORY_BYTES = 4_000_000


@dataclass(frozen=True, slots=True)
class Shelved(Generic[Item]):
    _file: IO[bytes]
    _start: int

    def get(self) -> Item:
        self._file.seek(self._start)
        item: Item = pickle.load(self._file)
        return item


class Shelf:
    """A file with no name, in `folder` or else among the temporary files. Not even a killed job leaves it behind."""

    def __init__(self, folder: Path | None = None) -> None:
        self._folder = str(folder) if folder else None
        self._file = SpooledTemporaryFile(_IN_MEMORY_BYTES, dir=self._folder)  # noqa: SIM115

    def put(self, item: Item) -> Shelved[Item]:
        """Raises `StoreError` if the disk refuses it."""
        try:
            start = self._file.seek(0, os.SEEK_END)
            pickle.dump(item, self._file, pickle.HIGHEST_PROTOCOL)
            self._file.flush()
        except OSError as error:
            where = f"the store in {self._folder}" if self._folder else "the temporary folder (TMPDIR)"
            raise StoreError(f"cannot write to {where}: {error.strerror or error}") from error
        return Shelved(self._file, start)

    def close(self) -> None:
        with suppress(OSError):  # what a full disk left in the buffer
            self._file.close()
