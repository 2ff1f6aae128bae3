"""A printed page as positioned words. A text layer gives one, and so does OCR; the layout is read from nothing else."""

from dataclasses import dataclass
from typing import NamedTuple


class Word(NamedTuple):
    """Measured in points from the top left corner of the upright page.

    The box is that of the word's line, and not that of its ink: the words of one line have one `top` and `bottom`.
    """

    text: str
    left: float
    right: float
    top: float
    bottom: float
    size: float
    """Of the type. Where the font is not known, the height of the line will do."""
    bold: bool = False
    italic: bool = False

    @property
    def height(self) -> float:
        return self.bottom - self.top


@dataclass(frozen=True, slots=True)
class Page:
    """The words may come in any order."""

    width: float
    height: float
    words: tuple[Word, ...]
    scanned: bool = False
    """Whether the words were recognised in an image, so that their sizes and fonts are guesses."""
    sideways: bool = False
    """Whether it had to be turned to be read, as for a wide table."""
