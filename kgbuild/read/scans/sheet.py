"""What OCR sees in one picture, before anything is mended. This is what the cache holds."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Picture = NDArray[np.uint8]
"""Rows of grey pixels, from black at 0."""
_LEAST_CONFIDENCE = 0.7


class Strip(NamedTuple):
    """A printed line, or a cell of a table. Its baseline starts at `x`, `y`, in pixels of the upright picture."""

    text: str
    confidence: float
    x: float
    y: float
    angle: float
    """In radians, clockwise."""
    length: float
    middles: list[float]
    """How far along the baseline each character stands, spaces aside."""
    stems: Sequence[float] = ()
    """How many pixels thick the strokes of each word are."""
    slanted: Sequence[bool] = ()

    @property
    def sure(self) -> bool:
        return self.confidence >= _LEAST_CONFIDENCE


class Sheet(NamedTuple):
    width: int
    height: int
    strips: list[Strip]

    @property
    def has_text(self) -> bool:
        return any(strip.sure for strip in self.strips)


Sheets = Mapping[int, Sheet | None]
"""The pages of a file that need OCR, counted from 0. None stands for one that was not read."""
