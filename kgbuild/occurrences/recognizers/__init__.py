"""The entity recognisers, shipped or trained by a user."""

import lzma
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Protocol

from kgbuild.errors import UsageError
from kgbuild.model import Entity, Span
from kgbuild.occurrences.recognizers.crf import Crf
from kgbuild.resources import MODELS

SHIPPED = {"crf": MODELS / "copious.crf"}


class Recognizer(Protocol):
    def recognize(self, text: str, spans: Sequence[Span]) -> list[Entity]:
        """The entities inside the spans of a clean text."""


def model_file(recognizer: str) -> Path:
    """The file of a shipped recogniser, or the file named."""
    path = SHIPPED.get(recognizer, Path(recognizer))
    if not path.is_file():
        raise UsageError(
            f"the recognizer '{recognizer}' is neither {' nor '.join(SHIPPED)} nor a file from `kgbuild train`"
        )
    return path


def load(recognizer: str) -> Recognizer:
    path = model_file(recognizer)
    return _load(path, path.stat().st_mtime_ns)


@cache
def _load(path: Path, _version: int) -> Recognizer:
    try:
        return Crf(path.read_bytes())
    except (lzma.LZMAError, ValueError) as error:
        raise UsageError(f"{path} is not a model from `kgbuild train`") from error
