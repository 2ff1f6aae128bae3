"""Whether a picture shows lines of print, told without OCR: a page has them, and a plate or a photograph has not."""

from itertools import pairwise

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageFilter

from kgbuild.read.scans.sheet import Picture

_SIDE = 1400
_SLICES = 10, 4
"""Upright slices are looked at one by one, so that skew and columns blur no line. Large type needs wide ones."""
_FEWEST_STROKES = 4
_LINES_ON_A_PAGE = 8
_MOST_OF_THE_INK = 0.6

Ink = NDArray[np.bool_]


def is_blank(picture: Picture) -> bool:
    return int(picture.max()) - int(picture.min()) < 32


def shows_text(picture: Picture) -> bool:
    """Evenly spaced lines across half of it: many, or a few with little else. A figure's caption is neither."""
    ink = _ink(picture)
    rows, columns = np.flatnonzero(ink.any(axis=1)), np.flatnonzero(ink.any(axis=0))
    if not len(rows):
        return False
    ink = ink[rows[0] : rows[-1] + 1, columns[0] : columns[-1] + 1]
    return any(_is_ruled(turned, count) for turned in (ink, ink.T) for count in _SLICES)


def _ink(picture: Picture) -> Ink:
    """What is darker than the paper around it, and what is too dark to be paper."""
    image = Image.fromarray(picture)
    image.thumbnail((_SIDE, _SIDE), Image.Resampling.BILINEAR)
    grey, around = np.asarray(image), np.asarray(image.filter(ImageFilter.BoxBlur(12)))
    return np.asarray((grey < 0.85 * around) | (around < 0.45 * around.max()))


def _is_ruled(ink: Ink, count: int) -> bool:
    slices = np.array_split(ink, count, axis=1)
    lines = [_lines(each) for each in slices]
    in_lines = sum(int(each[top:end].sum()) for each, own in zip(slices, lines, strict=True) for top, end in own)
    many = sum(_evenly_spaced(own) >= _LINES_ON_A_PAGE for own in lines) >= count * 0.4
    return many or (sum(map(bool, lines)) >= 3 and in_lines > _MOST_OF_THE_INK * ink.sum())


def _evenly_spaced(lines: list[tuple[int, int]]) -> int:
    steps = np.diff([end for _, end in lines])
    return int((abs(np.diff(steps)) <= 2).sum())


def _lines(ink: Ink) -> list[tuple[int, int]]:
    """The bands of rows that cut many strokes, with nearly clean rows between them and a like band near."""
    strokes = np.diff(ink, axis=1, prepend=False, append=False).sum(axis=1) // 2
    busy = strokes >= max(_FEWEST_STROKES, np.percentile(strokes, 90) / 2)
    edges = np.flatnonzero(np.diff(busy, prepend=False, append=False)).reshape(-1, 2).tolist()
    bands = [(top, end) for top, end in edges if 3 <= end - top <= ink.shape[1] / 2]
    found = set()
    for (top, end), (next_top, next_end) in pairwise(bands):
        low, high = sorted((end - top, next_end - next_top))
        clean = 5 * strokes[end:next_top].min() <= strokes[top:end].max()
        if clean and high <= 2 * low and 0.3 * low <= next_top - end <= 6 * high:
            found |= {(top, end), (next_top, next_end)}
    return sorted(found)
