"""The lines that OCR saw as a page of positioned words, like one from a text layer."""

import math
import re
from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise
from statistics import median

from kgbuild.read.pdf.page import Page, Word
from kgbuild.read.scans.sheet import Sheet, Strip
from kgbuild.read.scans.slips import mended

_A4_HEIGHT = 842.0
_WIDTHS = {
    **dict.fromkeys("fijlrtI.,:;'’‘!|()[]-/", 0.3),
    **dict.fromkeys("ABCDEFGHKLNOPQRSTUVXYZw&", 0.68),
    **dict.fromkeys("mMW%—", 0.85),
}
"""In ems, in a usual type. Other characters are half an em wide."""
_ONE_SIZE = 0.17
"""A line whose measured size is this near to the page's has the page's."""
_ASCENT = 0.8
_BOLD, _BOLD_ITALIC = 1.3, 1.13
"""Times the thickness of the page's usual strokes. An italic's are thinner."""
_FEWEST_LETTERS = 4
_PIECE = re.compile(r"(?: [^\s,;] | [,;](?![^\W\d_]{2}) )+ [,;]? | [,;]", re.X)
"""A word. In a tight line the engine misses the space after a comma."""


def page_of(sheet: Sheet | None, longer_side: float | None = None) -> Page:
    """It is set straight, and measured in points. A page that was not read is an empty one."""
    longer_side = longer_side or _A4_HEIGHT
    if sheet is None:
        return Page(longer_side / math.sqrt(2), longer_side, (), scanned=True)
    strips = [strip for strip in sheet.strips if strip.sure]
    scale, skew = longer_side / max(sheet.width, sheet.height), _skew(strips)
    sizes = list(map(_size, strips))
    known = [size for size, strip in zip(sizes, strips, strict=True) if size for _ in strip.text]
    usual = median(known or [10 / scale])
    stem = median([each for strip in strips for each in strip.stems] or [1])
    words = []
    for strip, measured in zip(strips, sizes, strict=True):
        size = scale * (measured if measured and abs(measured / usual - 1) > _ONE_SIZE else usual)
        x, baseline = _straightened(strip, sheet, skew)
        top = scale * baseline - _ASCENT * size
        faces = _faces(strip, stem * max(1, size / scale / usual) ** 0.5)
        for (text, left, right), face in zip(_words(strip, size / scale), faces, strict=True):
            words.append(Word(text, scale * (x + left), scale * (x + right), top, top + size, size, *face))
    return Page(scale * sheet.width, scale * sheet.height, tuple(words), scanned=True)


def _skew(strips: Sequence[Strip]) -> float:
    """The mean slope of the longer lines, less the extremes."""
    longest = sorted(strips, key=lambda strip: strip.length)[len(strips) // 2 :]
    angles = sorted(strip.angle for strip in longest)
    middle = angles[len(angles) // 5 : len(angles) - len(angles) // 5]
    return sum(middle) / max(1, len(middle))


def _straightened(strip: Strip, sheet: Sheet, skew: float) -> tuple[float, float]:
    """Where the line starts, and the height of its middle, once the page is turned about its centre."""
    x, y = strip.x - sheet.width / 2, strip.y - sheet.height / 2
    across, down = x * math.cos(skew) + y * math.sin(skew), y * math.cos(skew) - x * math.sin(skew)
    return across + sheet.width / 2, down + sheet.height / 2 + strip.length / 2 * math.sin(strip.angle - skew)


def _width(letter: str) -> float:
    return _WIDTHS.get(letter, 0.5)


def _pieces(strip: Strip) -> list[tuple[str, list[float]]]:
    """Each word with the middles of its characters."""
    texts = _PIECE.findall(strip.text)
    ends = accumulate(map(len, texts), initial=0)
    return [(text, strip.middles[start:end]) for text, (start, end) in zip(texts, pairwise(ends), strict=True)]


def _size(strip: Strip) -> float | None:
    """By the width of its words, since spaces stretch. A few letters are too little to tell by."""
    pieces = _pieces(strip)
    ems = sum(_width(one) + _width(other) for text, _ in pieces for one, other in pairwise(text)) / 2
    return sum(middles[-1] - middles[0] for _, middles in pieces) / ems if ems > 3 else None


def _faces(strip: Strip, usual_stem: float) -> list[tuple[bool, bool]]:
    """Whether each word is bold, and italic. A short word has too few strokes, and goes by the next long one."""
    words = strip.text.split()
    long = [at for at, word in enumerate(words) if sum(map(str.isalpha, word)) >= _FEWEST_LETTERS]
    if not long or not strip.stems:
        return [(False, False)] * len(_pieces(strip))
    telling = (next((each for each in long if each >= at), long[-1]) for at in range(len(words)))
    faces = (
        (strip.stems[at] > usual_stem * (_BOLD_ITALIC if strip.slanted[at] else _BOLD), strip.slanted[at])
        for at in telling
    )
    return [face for word, face in zip(words, faces, strict=True) for _ in _PIECE.findall(word)]


def _words(strip: Strip, size: float) -> Iterator[tuple[str, float, float]]:
    pieces = _pieces(strip)
    lefts = [0.0, *(middles[0] - size * _width(text[0]) / 2 for text, middles in pieces[1:])]
    rights = [*(middles[-1] + size * _width(text[-1]) / 2 for text, middles in pieces[:-1]), strip.length]
    texts = mended(" ".join(text for text, _ in pieces)).split(" ")
    for text, left, right, following in zip(texts, lefts, rights, [*lefts[1:], math.inf], strict=True):
        yield text, left, max(left, min(right, following - size / 5))
