"""A column's lines in blocks: runs of one size of type with no gap between them."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

from kgbuild.read.pdf.lines import Line

_GAP = 1.17
"""In the usual distance between lines."""


@dataclass(frozen=True)
class Style:
    """How most of a document is set."""

    size: float
    width: float
    """Of a column."""
    leading: dict[int, float]
    """From one line to the next, by the size of type in half points."""
    scanned: bool

    def same_size(self, one: float, other: float) -> bool:
        return abs(one - other) <= (0.25 if self.scanned else 0.045) * max(one, other)

    def is_small(self, size: float) -> bool:
        return size < self.size and not self.same_size(size, self.size)

    def is_gap(self, line: Line, below: Line) -> bool:
        usual = self.leading.get(round(2 * self.size), 1.2 * self.size)
        leading = self.leading.get(round(2 * below.size), max(usual / self.size, 1.2) * below.size)
        return below.bottom - line.bottom > (_GAP + 0.12 * self.scanned) * (usual if self.scanned else leading)


@dataclass(frozen=True, eq=False)
class Block:
    """`margins` are those of its column, and `column` counts the columns of the whole document."""

    lines: tuple[Line, ...]
    page: int
    column: int
    margins: tuple[float, float]

    @cached_property
    def text(self) -> str:
        return " ".join(line.text for line in self.lines)

    @cached_property
    def size(self) -> float:
        return max(self.lines, key=lambda line: len(line.text)).size

    @cached_property
    def left(self) -> float:
        return min(line.left for line in self.lines)

    @cached_property
    def right(self) -> float:
        return max(line.right for line in self.lines)

    @cached_property
    def top(self) -> float:
        return self.lines[0].top

    @cached_property
    def bottom(self) -> float:
        return self.lines[-1].bottom


def style_of(columns: Sequence[Sequence[Line]], *, scanned: bool) -> Style:
    lines = [line for column in columns for line in column]
    sizes = Counter[float]()
    drops: dict[int, list[float]] = defaultdict(list)
    for line in lines:
        sizes[round(line.size, 1)] += len(line.text)
    size = max(_body_size(sizes), 1)
    for column in columns:
        for line, below in pairwise(column):
            if (scanned or abs(line.size - below.size) < 0.3) and below.bottom - line.bottom < 3 * below.size:
                drops[round(2 * (size if scanned else below.size))].append(below.bottom - line.bottom)
    widths = sorted(line.right - line.left for line in lines if len(line.words) > 3) or [0]
    leading = {key: sorted(own)[len(own) // 3] for key, own in drops.items() if len(own) > 3}
    usual = max(leading.get(round(2 * size), 0) / size, 1.35)
    return Style(
        size, widths[len(widths) * 3 // 5], {key: min(own, usual * key / 2) for key, own in leading.items()}, scanned
    )


def _body_size(sizes: Counter[float]) -> float:
    """Lists of specimens and references may fill more of a paper than its larger running text does."""
    most = max(sizes.values(), default=0)
    return max((size for size, count in sizes.items() if count > 0.6 * most), default=10)


def blocks_of(
    lines: Sequence[Line], page: int, column: int, style: Style, labelled: Callable[[Line, Line], bool]
) -> Iterator[Block]:
    """`labelled` says whether the second of two lines starts a caption."""
    cuts = [
        at
        for at, (line, below) in enumerate(pairwise(lines), 1)
        if style.is_gap(line, below) or _changes_type(line, below, style) or labelled(line, below)
    ]
    margins = _margins(lines)
    for start, end in pairwise([0, *cuts, len(lines)]):
        yield Block(tuple(lines[start:end]), page, column, margins)


def _changes_type(line: Line, below: Line, style: Style) -> bool:
    """A line may be mostly in small capitals, so one word in the other's size is enough to join them."""
    if style.same_size(line.size, below.size):
        return False
    small, large = sorted((line, below), key=lambda each: each.size)
    return not any(style.same_size(word.size, large.size) and len(word.text) > 2 for word in small.words)


def _margins(lines: Sequence[Line]) -> tuple[float, float]:
    long = [line for line in lines if len(line.words) > 3] or lines
    rights = sorted(line.right for line in long)
    return min(line.left for line in long), rights[-1 - len(rights) // 12]
