"""The words of a printed page put in reading order, by their boxes alone."""

from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise, permutations
from statistics import median
from typing import NamedTuple

from kgbuild.read.pdf.lines import Line, lines_of
from kgbuild.read.pdf.page import Word

_NARROWEST_GUTTER = 0.7
"""In ems, as are the next three. A space is about a quarter of one."""
_WIDE_GUTTER = 2.0
_NARROWEST_COLUMN = 6.0
_WIDE_COLUMN = 15.0
_LINES_FOR_A_COLUMN = 3
_LONGEST_RIVER = 7
_MOST_EDGES = 12
_DEEPEST = 12


class _Gutter(NamedTuple):
    """A white strip from `top` to `bottom`, with a column whose lines start at `x`."""

    merit: float
    x: float
    top: float
    bottom: float


def columns(words: Sequence[Word], depth: int = 0) -> Iterator[list[Line]]:
    """The lines of each column in turn. What spans the page, above, between or below columns, is a column too."""
    if not words:
        return
    lines, em = lines_of(words), median(word.size for word in words)
    gutter = max((each for x in _edges(lines, em) for each in _gutters(words, x, em)), default=None)
    if not gutter or depth > _DEEPEST:
        yield lines
        return
    top = _below_last_line(words, gutter, em)
    band = [word for word in words if top < _middle(word) < gutter.bottom]
    for part in (
        [word for word in words if _middle(word) <= top],
        [word for word in band if word.left < gutter.x],
        [word for word in band if word.left >= gutter.x],
        [word for word in words if _middle(word) >= gutter.bottom],
    ):
        yield from columns(part, depth + 1)


def _middle(word: Word) -> float:
    return (word.top + word.bottom) / 2


def _edges(lines: Sequence[Line], em: float) -> list[float]:
    """Just left of the places where most words start after a gap."""
    margin = min(line.left for line in lines) + _NARROWEST_COLUMN * em
    starts = [line.left for line in lines] + [
        after.left
        for line in lines
        for word, after in pairwise(line.words)
        if after.left - word.right > _NARROWEST_GUTTER * em
    ]
    starts = sorted(x for x in starts if x > margin)
    counts = Counter({x: bisect_right(starts, x + em / 3) - bisect_left(starts, x) for x in starts})
    edges: list[float] = []
    for x, _ in counts.most_common():
        if len(edges) < _MOST_EDGES and all(abs(x - edge) > em / 2 for edge in edges):
            edges.append(x)
    return [x - em / 8 for x in edges]


def _gutters(words: Sequence[Word], x: float, em: float) -> Iterator[_Gutter]:
    """The stretches between the words that cross the strip before `x`, if both sides of one have text."""
    crossing = sorted(
        (word.top, word.bottom) for word in words if word.left < x and word.right > x - (_NARROWEST_GUTTER - 1 / 8) * em
    )
    ordered = sorted(words, key=_middle)
    for (_, top), (bottom, _) in pairwise([(0.0, -1e9), *crossing, (1e9, 0.0)]):
        band = ordered[bisect_right(ordered, top, key=_middle) : bisect_left(ordered, bottom, key=_middle)]
        left, right = [word for word in band if word.left < x], [word for word in band if word.left >= x]
        aligned = sum(word.left < x + em / 2 for word in right)
        if not (aligned and left) or (aligned < _LONGEST_RIVER and _is_river(left, right, top, bottom, em)):
            continue
        if _are_columns(left, right, aligned, em):
            yield _Gutter(len(band) * min(_gap(left, right), _WIDE_GUTTER * em), x, top, bottom)


def _is_river(left: Sequence[Word], right: Sequence[Word], top: float, bottom: float, em: float) -> bool:
    """Wide spaces in justified lines may happen to stand one under another."""
    close = [min(word.top for word in right) - top < em / 2, bottom - max(word.bottom for word in left) < em / 2]
    edge = max(word.right for word in left)
    flush = sum(edge - word.right < em / 8 for word in left) > 1
    return all(close) or (any(close) and not flush and _gap(left, right) < 1.2 * em)


def _are_columns(left: Sequence[Word], right: Sequence[Word], aligned: int, em: float) -> bool:
    """Not the cells of a table, the numbers of a list or the names that end the leads of a key."""
    sides = [lines_of(left), lines_of(right)]
    prose = [[line for line in side if _is_prose(line, em)] for side in sides]
    if len(prose[0]) > 8 and len(sides[1]) == 1 and _gap(left, right) > em:  # the last words of a page
        return sides[1][0].top < sides[0][0].bottom and sides[0][0].right > max(word.right for word in left) - 4 * em
    if not all(prose) or min(map(len, prose)) < min(map(len, sides)) / 5:
        return _gap(left, right) > em and any(_is_text_beside_figure(a, b, em) for a, b in permutations(sides))
    if aligned >= _LINES_FOR_A_COLUMN and len(sides[0]) > 1:
        return True
    widths = [max(line.right - line.left for line in side) for side in prose]
    flush = len(prose[0]) > 1 and abs(prose[0][0].right - prose[0][1].right) < em / 8
    return flush and widths[0] > _WIDE_COLUMN * em and widths[1] < 1.05 * widths[0] and _gap(left, right) > em


def _is_text_beside_figure(text: Sequence[Line], beside: Sequence[Line], em: float) -> bool:
    """The rows of a table have cells, and the lettering of a figure does not keep to the lines of the text."""
    wide = sum(_is_prose(line, em) and line.right - line.left > _WIDE_COLUMN * em for line in text)
    if wide <= _LINES_FOR_A_COLUMN or 2 * wide < len(text):
        return False
    bottoms = {round(line.bottom) + step for line in text for step in (-1, 0, 1)}
    return 2 * sum(round(line.bottom) not in bottoms or line.cells > 1 for line in beside) > len(beside) > 1


def _gap(left: Sequence[Word], right: Sequence[Word]) -> float:
    return min(word.left for word in right) - max(word.right for word in left)


def _is_prose(line: Line, em: float) -> bool:
    return len(line.words) >= 3 and line.right - line.left > _NARROWEST_COLUMN * min(em, line.size) and line.cells == 1


def _below_last_line(words: Sequence[Word], gutter: _Gutter, em: float) -> float:
    """The short last line of what spans the columns belongs to it, and not to the first column."""
    close = [word for word in words if _middle(word) > gutter.top and word.top < gutter.top + 0.45 * min(em, word.size)]
    if not close or any(word.left >= gutter.x for word in close):
        return gutter.top
    return max(word.bottom for word in close)
