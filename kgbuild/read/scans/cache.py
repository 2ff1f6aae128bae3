"""What OCR saw, kept by the picture's pixels and the engine's version, so that no page is read twice."""

import hashlib
import json
from dataclasses import dataclass
from pathlib import Path

from kgbuild.core.cache import cache_folder
from kgbuild.read.scans.sheet import Picture, Sheet, Strip


def key_of(picture: Picture) -> str:
    return hashlib.sha256(repr(picture.shape).encode() + picture.tobytes()).hexdigest()[:32]


@dataclass(frozen=True)
class Cache:
    folder: Path

    @classmethod
    def of_user(cls, version: str) -> "Cache":
        return cls(cache_folder("ocr") / version)

    def get(self, key: str) -> Sheet | None:
        """An entry that was cut short is none."""
        try:
            width, height, strips = json.loads(self._file(key).read_bytes())
            return Sheet(width, height, [Strip(*strip) for strip in strips])
        except (OSError, ValueError, TypeError):
            return None

    def put(self, key: str, sheet: Sheet) -> None:
        """May raise `OSError`."""
        self._file(key).parent.mkdir(parents=True, exist_ok=True)
        self._file(key).write_text(json.dumps(sheet), "ascii")

    def _file(self, key: str) -> Path:
        return self.folder / key[:2] / f"{key}.json"
