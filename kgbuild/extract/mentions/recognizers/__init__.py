"""The entity recognisers, shipped or trained by a user."""

from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path
from typing import Protocol

from kgbuild.core.errors import UsageError
from kgbuild.core.model import Entity, Span
from kgbuild.core.resources import MODELS

SHIPPED = {"transformer": MODELS / "copious.onnx", "crf": MODELS / "copious.crf"}
_XZ = b"\xfd7zXZ"


class Recognizer(Protocol):
    def recognize(self, text: str, spans: Sequence[Span]) -> list[Entity]:
        """The entities inside the spans of a clean text."""


def model_of(recognizer: str) -> str | bytes:
    """The name of a shipped recogniser, or the content of the file named."""
    if recognizer in SHIPPED:
        return recognizer
    try:
        return Path(recognizer).read_bytes()
    except OSError as error:
        raise UsageError(
            f"the recognizer '{recognizer}' is neither {' nor '.join(SHIPPED)} nor a file from `kgbuild train`"
        ) from error


@lru_cache(maxsize=3)
def load(model: str | bytes) -> Recognizer:
    content = SHIPPED[model].read_bytes() if isinstance(model, str) else model
    try:
        if content.startswith(_XZ):
            from kgbuild.extract.mentions.recognizers.crf import Crf

            return Crf(content)
        from kgbuild.extract.mentions.recognizers.neural import Neural

        return Neural(content)
    except Exception as error:  # onnxruntime's errors share no other base
        raise UsageError(f"the --recognizer file is not a model from `kgbuild train`: {error}") from error
