"""The words of a printed page put in reading order, by their boxes alone."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from itertools import groupby
from statistics import median
from typing import NamedTuple

_NARROWEST_GUTTER = 0.65
"""In heights of a line. A space is about a quarter of one."""
_LINES_FOR_A_COLUMN = 3


class Box(NamedTuple):
    """A word or a line. `top` and `bottom` are measured down the page."""

    text: str
    left: float
    right: float
    top: float
    bottom: float

    @property
    def height(self) -> float:
        return self.bottom - self.top


def rows_of(words: Sequence[Box]) -> list[list[Box]]:
    """The words that stand level with each other, top row first."""
    rows: list[list[Box]] = []
    for word in sorted(words, key=lambda word: word.top + word.bottom):
        last = rows[-1][-1] if rows else None
        if last and (word.top + word.bottom - last.top - last.bottom) < 0.7 * max(word.height, last.height):
            rows[-1].append(word)
        else:
            rows.append([word])
    return [sorted(row, key=lambda word: word.left) for row in rows]


def line_of(row: Sequence[Box]) -> Box:
    top, bottom = median(word.top for word in row), median(word.bottom for word in row)
    return Box(" ".join(word.text for word in row), row[0].left, row[-1].right, top, bottom)


def columns(words: Sequence[Box]) -> Iterator[list[Box]]:
    """The lines of each column in turn. What spans the page, above, between or below columns, is a column too."""
    if not words:
        return
    gutter = _gutter(words)
    across: list[Box] = []
    for crossing, rows in groupby(rows_of(words), key=lambda row: _crosses(row, gutter)):
        band = [word for row in rows for word in row]
        left, right = [word for word in band if word.left < gutter], [word for word in band if word.left >= gutter]
        if not crossing and right and len(rows_of(left)) >= _LINES_FOR_A_COLUMN:
            yield from [[line_of(row) for row in rows_of(across)]] if across else []
            yield from (*columns(left), *columns(right))
            across = []
        else:
            across += band
    if across:
        yield [line_of(row) for row in rows_of(across)]


def _gutter(words: Sequence[Box]) -> float:
    """The place, away from the margins, where a strip down the page meets the fewest words."""
    lefts, rights = sorted(word.left for word in words), sorted(word.right for word in words)
    half, width = _NARROWEST_GUTTER * median(word.height for word in words) / 2, rights[-1] - lefts[0]
    places = [lefts[0] + width * step / 400 for step in range(110, 291)]
    met = [bisect_left(lefts, x + half) - bisect_right(rights, x - half) for x in places]
    fewest = min(met)
    return max(x for x, count in zip(places, met, strict=True) if count == fewest)


def _crosses(row: Sequence[Box], gutter: float) -> bool:
    half = _NARROWEST_GUTTER * median(word.height for word in row) / 2.2
    return any(word.left < gutter + half and word.right > gutter - half for word in row)
