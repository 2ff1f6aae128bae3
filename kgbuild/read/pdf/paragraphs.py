"""Blocks of printed lines as paragraphs, which run on across columns, pages and whatever is set aside."""

from bisect import bisect_left
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import groupby, pairwise
from typing import NamedTuple

from kgbuild.languages.language import Language
from kgbuild.read.pdf.asides import Aside
from kgbuild.read.pdf.blocks import Block, Style
from kgbuild.read.pdf.breaks import INDENT, Habits, Placed, Seam, ends_paragraph, habits_of
from kgbuild.read.pdf.lines import Line, lines_of

_FARTHEST_RESUMPTION = 40
"""In blocks."""


class Paragraph(NamedTuple):
    """Its lines, each with the index of its page."""

    lines: list[tuple[Line, int]]
    aside: Aside | None = None


def paragraphs(
    blocks: Sequence[Block],
    asides: Mapping[Block, Aside],
    style: Style,
    language: Language,
    opens: Callable[[str], bool],
) -> Iterator[Paragraph]:
    """What is set aside follows the paragraph that it cut."""
    running = [block for block in blocks if block not in asides]
    asides = {**asides, **dict.fromkeys(_interruptions(running, style, language), "note")}
    placed = [each for block in running if block not in asides for each in _placed(block, style)]
    order = {block: at for at, block in enumerate(blocks)}
    waiting, done = [block for block in blocks if block in asides], 0
    for run in _runs(placed, order, habits_of(placed, style, language, opens)):
        due = bisect_left(waiting, order[run[0].block], key=order.__getitem__)
        yield from _set_aside(waiting[done:due], asides)
        yield Paragraph([(each.line, each.block.page) for each in run])
        done = due
    yield from _set_aside(waiting[done:], asides)


def _set_aside(blocks: Sequence[Block], asides: Mapping[Block, Aside]) -> Iterator[Paragraph]:
    """A table is one paragraph, row by row. The lettering of figures is dropped."""
    for (kind, page), group in groupby(blocks, key=lambda block: (asides[block], block.page)):
        if kind == "table":
            rows = lines_of(word for block in group for line in block.lines for word in line.words)
            yield Paragraph([(row, page) for row in rows], kind)
        elif kind != "lettering":
            yield from (Paragraph([(line, page) for line in block.lines], kind) for block in group)


def _interruptions(blocks: Sequence[Block], style: Style, language: Language) -> Iterator[Block]:
    """Whatever stands in another type inside a sentence that goes on in a later column."""
    for at, block in enumerate(blocks):
        last = _placed(block, style)[-1]
        if len(block.lines) < 2 or last.room > 4 or last.stopped or not style.same_size(block.size, style.size):
            continue
        ahead = blocks[at + 1 : at + _FARTHEST_RESUMPTION]
        count = next((i for i, each in enumerate(ahead) if style.same_size(each.size, block.size)), 0)
        if not count or ahead[count].column == block.column or ahead[0].text[0].islower():
            continue
        resumed = _placed(ahead[count], style)[0]
        if resumed.lower or (last.is_open(language) and resumed.indent < INDENT and not resumed.line.words[0].bold):
            yield from ahead[:count]


def _placed(block: Block, style: Style) -> list[Placed]:
    """A block that is seen to wrap has its own right margin, as beside a figure."""
    lines, (left, right) = block.lines, block.margins
    edge = sorted(line.right for line in lines)[-1 - len(lines) // 8]
    flush = sum(abs(edge - line.right) < (0.5 if style.scanned else 0.15) * line.size for line in lines)
    justified = flush > 2 and 2 * flush > len(lines)
    if justified or sum(line.text[0].islower() for line in lines[1:]) > max(1, len(lines) / 3):
        right = edge if justified else block.right
    elif right - left < 0.7 * style.width:
        right = left + style.width
    if len(lines) > 3 and block.left - left > 5 * block.size:
        left = block.left
    return [Placed(line, block, left, right, justified) for line in lines]


def _runs(placed: Sequence[Placed], order: Mapping[Block, int], habits: Habits) -> Iterator[Sequence[Placed]]:
    start = 0
    for at, (line, following) in enumerate(pairwise(placed), 1):
        beyond = next((each for each in placed[at + 1 : at + 2] if each.block is following.block), None)
        parted = line.block.column == following.block.column and order[following.block] == order[line.block] + 1
        if ends_paragraph(Seam(line, following, beyond, parted, at - start == 1), habits):
            yield placed[start:at]
            start = at
    if placed:
        yield placed[start:]
