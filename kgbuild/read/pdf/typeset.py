"""Printed lines joined into paragraphs, by their gaps, indents and ends."""

import re
from collections.abc import Callable, Sequence
from itertools import pairwise
from statistics import median
from typing import NamedTuple

from kgbuild.read.builder import Builder
from kgbuild.read.pdf.columns import Box

_GAP = 1.15
"""In the usual distance between lines."""


class Line(NamedTuple):
    box: Box
    page: str
    indent: float
    room: float
    """The space left at its end."""
    width: float
    """That of its column."""
    drop: float | None
    """How far it stands below the line before, in heights of a line. None at the head of a column."""

    @property
    def indented(self) -> bool:
        return self.indent > self.box.height / 2


class _Style(NamedTuple):
    leading: float
    width: float
    spaced: bool
    """Whether a gap stands between paragraphs."""
    indented: bool
    """Whether a paragraph's first line is indented, and not the lines after it."""


def joined(lines: Sequence[Line], opens: Callable[[str], bool]) -> Builder:
    """`opens` says whether the words of a line show that it starts a paragraph."""
    out = Builder()
    style = _style(lines) if lines else None
    for before, line in zip([None, *lines], lines, strict=False):
        if before and style:
            out.gap("\n\n" if _ends_paragraph(before, line, style, opens) else _gap(before.box.text, line.box.text))
        out.turn_page(line.page)
        out.add(line.box.text)
    return out


def _style(lines: Sequence[Line]) -> _Style:
    drops = sorted(line.drop for line in lines if line.drop) or [0]
    leading = drops[len(drops) // 4]
    starts = [line.box.text[0] for before, line in pairwise(lines) if line.indented and not before.indented]
    indented = 50 * len(starts) > len(lines) and 10 * sum(map(str.islower, starts)) < len(starts)
    spaced = 50 * sum(drop > _GAP * leading for drop in drops) > len(drops)
    return _Style(leading, median(line.width for line in lines), spaced, indented)


def _gap(before: str, after: str) -> str:
    if re.search(r"[^\W\d_]-$", before) and after[0].islower():
        return "\n"  # `Text` decides whether the hyphen belongs to the word
    return "" if re.search(r"\S[-–]$", before) and after[0].isalnum() else " "


def _ends_paragraph(line: Line, following: Line, style: _Style, opens: Callable[[str], bool]) -> bool:
    """By a gap, an indent, a change of type, a label, or room enough for the next word."""
    words, size = following.box.text, line.box.height
    if following.drop and following.drop > _GAP * style.leading:
        return True
    if style.indented and following.indented and following.indent < 4 * size and not line.indented:
        return True
    if words[0].islower() and not line.box.text.endswith("."):
        return False
    if abs(following.box.height - size) > 0.15 * size:
        return True
    next_word = (following.box.right - following.box.left) * (len(words.split()[0]) + 1) / len(words)
    room = line.room + (style.width - line.width if line.width < 0.6 * style.width else 0) - next_word
    if style.spaced and following.drop:
        return room > 0.35 * max(style.width, line.width)
    if style.indented and following.indented and abs(following.indent - line.indent) < 1 and following.drop:
        return True
    stopped = line.box.text.endswith((".", "?", "!")) and not words[0].islower()
    return room > 0.18 * style.width or (stopped and (room > size or opens(words)))
