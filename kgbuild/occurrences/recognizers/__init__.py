"""The entity recognisers, shipped or trained by a user."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Protocol

from kgbuild.errors import UsageError
from kgbuild.model import Entity, Span
from kgbuild.resources import MODELS

SHIPPED = {"transformer": MODELS / "copious.onnx", "crf": MODELS / "copious.crf"}
_XZ = b"\xfd7zXZ"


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
    model = path.read_bytes()
    try:
        if model.startswith(_XZ):
            from kgbuild.occurrences.recognizers.crf import Crf

            return Crf(model)
        from kgbuild.occurrences.recognizers.neural import Neural

        return Neural(model)
    except Exception as error:  # onnxruntime's errors share no other base
        raise UsageError(f"{path} is not a model from `kgbuild train`: {error}") from error
