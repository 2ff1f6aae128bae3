"""Zip and gzip files, opened in memory and within limits. DOCX and XLSX files are zip files too."""

import gzip
import io
import zipfile
import zlib

from kgbuild.core.errors import ReadError
from kgbuild.read.plain import MAX_BYTES

MAX_UNPACKED_BYTES = 2_000_000_000
MAX_MEMBERS = 100_000
MAX_NESTING = 3
DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, OSError, ValueError, NotImplementedError)
_CHUNK = 1 << 24


class Allowance:
    """What one file, with all the packages inside it, may still unpack to."""

    def __init__(self) -> None:
        self.bytes, self.members = MAX_UNPACKED_BYTES, MAX_MEMBERS

    def open_zip(self, data: bytes) -> zipfile.ZipFile:
        """The sizes are those that the zip declares, past which Python reads no member."""
        try:
            package = zipfile.ZipFile(io.BytesIO(data))
        except DAMAGE as error:
            raise ReadError(f"the file is damaged, locked by a password, or of another format ({error})") from error
        sizes = [member.file_size for member in package.infolist()]
        self._spend(sum(sizes), len(sizes), max(sizes, default=0))
        return package

    def gunzip(self, data: bytes) -> bytes:
        """Measured before it is kept, so that a refusal takes no memory."""
        try:
            with gzip.GzipFile(fileobj=io.BytesIO(data)) as file:
                while chunk := file.read(_CHUNK):
                    self._spend(len(chunk), 0, file.tell())
            return gzip.decompress(data)
        except DAMAGE as error:
            raise ReadError(f"the gzip file is damaged ({error})") from error

    def _spend(self, size: int, members: int, largest: int) -> None:
        self.bytes -= size
        self.members -= members
        if largest > MAX_BYTES:
            raise ReadError(f"it unpacks to a file larger than the limit of {MAX_BYTES // 10**6} MB; split it")
        if self.bytes < 0:
            raise ReadError(f"it unpacks to more than the limit of {MAX_UNPACKED_BYTES // 10**9} GB; unpack it first")
        if self.members < 0:
            raise ReadError(f"it holds more than the limit of {MAX_MEMBERS:,} files; unpack it first")


def read_member(package: zipfile.ZipFile, name: str) -> bytes:
    try:
        return package.read(name)
    except RuntimeError as error:
        raise ReadError("it is locked by a password, or packed by a rare method; unpack it first") from error
    except DAMAGE as error:
        raise ReadError(f"the zip file is damaged ({error})") from error
