"""The user's cache folder, and the shipped data kept there in a form that is quick to read."""

import hashlib
import lzma
import os
import zlib
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path
from uuid import uuid4

import platformdirs


def cache_folder(name: str) -> Path:
    return Path(os.environ.get("KGBUILD_CACHE") or platformdirs.user_cache_dir("kgbuild"), name)


def prepared(name: str, sources: Iterable[Path], make: Callable[[], bytes]) -> bytes:
    """What `make` gives. It is made again if the `sources` have changed, or if the copy is missing or damaged."""
    file = cache_folder("tables") / name
    stamp = hashlib.sha256(b"".join(source.read_bytes() for source in sources)).digest()
    with suppress(OSError), file.open("rb", buffering=0) as kept:
        if kept.read(len(stamp)) == stamp and kept.read(4) == _checksum(data := kept.read()):
            return data
    data = make()
    _keep(file, stamp + _checksum(data), data)
    return data


def unpacked(file: Path) -> bytes:
    """The content of a shipped xz file."""
    return prepared(f"{file.parent.name}-{file.stem}", [file], lambda: lzma.decompress(file.read_bytes()))


def _checksum(data: bytes) -> bytes:
    return zlib.crc32(data).to_bytes(4)


def _keep(file: Path, *pieces: bytes) -> None:
    """Workers may write at once. A cache that can't be written costs only time."""
    draft = file.with_name(f".{uuid4().hex}")
    try:
        with suppress(OSError):
            file.parent.mkdir(parents=True, exist_ok=True)
            with draft.open("wb") as out:
                out.writelines(pieces)
            draft.replace(file)
    finally:
        with suppress(OSError):
            draft.unlink()
