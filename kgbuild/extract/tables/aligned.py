"""The tables in plain text: lines whose cells are parted by tabs or bars, or by spaces that line up."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise

from kgbuild.core.model import Span, Table, TableRow

_ANY_LINE = re.compile(r"[^\r\n\f]+")
_RULE = re.compile(r"[\s|+:]*[-=_–—─][-=_–—─\s|+:]{2,}")
_WIDE_GAP = re.compile(r"\S  +\S")
_WORDS = re.compile(r"\S+(?: \S+)*")
_LONGEST_LINE = 3000
_WIDEST_ALIGNED = 300


def aligned_tables(text: str) -> Iterator[Table]:
    """All that has the form of a table. Whether it is one is for its cells to show."""
    lines = [
        Span(*line.span()) for line in _ANY_LINE.finditer(text) if line[0].strip() and not _RULE.fullmatch(line[0])
    ]
    for sign, run in groupby(lines, lambda line: _separator(text[line.start : line.end])):
        for own in _adjacent(text, list(run)) if sign else ():
            rows = _spaced(text, own) if sign == " " else [_parted(text, line, sign) for line in own]
            if (
                len(rows) > 1
                and len(widths := {len(row.cells) for row in rows}) <= max(2, len(rows) // 2)
                and max(widths) > 1
            ):
                yield Table(tuple(rows))


def _separator(line: str) -> str:
    if len(line) > _LONGEST_LINE:
        return ""
    if "\t" in line.strip():
        return "\t"
    if line.count("|") > 1:
        return "|"
    return " " if len(line) <= _WIDEST_ALIGNED and _WIDE_GAP.search(line) else ""


def _adjacent(text: str, lines: Sequence[Span]) -> list[list[Span]]:
    """A blank line parts two tables, unless there is one after every row."""
    gaps = [sum(not line.strip() for line in text[a.end : b.start].splitlines()[1:]) for a, b in pairwise(lines)]
    runs = [[lines[0]]]
    usual = min(gaps, default=0)
    for line, gap in zip(lines[1:], gaps, strict=True):
        if gap > min(usual, 1):
            runs.append([])
        runs[-1].append(line)
    return runs


def _trimmed(text: str, start: int, end: int) -> Span:
    words = text[start:end]
    return Span(end - len(words.lstrip()), start + len(words.rstrip())) if words.strip() else Span(0, 0)


def _parted(text: str, line: Span, sign: str) -> TableRow:
    start, end = line
    if sign == "|":
        start, end = _trimmed(text, start, end)
        start, end = start + (text[start] == sign), end - (text[end - 1] == sign)
    cuts = [start - 1, *(at for at in range(start, end) if text[at] == sign), end]
    return TableRow(*_trimmed(text, *line), tuple(_trimmed(text, a + 1, b) for a, b in pairwise(cuts)))


def _spaced(text: str, lines: Sequence[Span]) -> list[TableRow]:
    """Columns are parted where no line has a word. Justified prose has wide gaps too, but they do not line up."""
    rows = [[Span(*words.span()) for words in _WORDS.finditer(text, *line)] for line in lines]
    filled = bytearray(_WIDEST_ALIGNED + 1)
    for line, cells in zip(lines, rows, strict=True):
        for start, end in cells:
            filled[start - line.start : end - line.start] = b"\1" * (end - start)
    columns = [found.span() for found in re.finditer(b"\1+", filled)]
    if len(columns) < max(map(len, rows)):  # a proportional type, or prose
        regular = len(set(map(len, rows))) == 1 and all(" " in text[slice(*row[0])] for row in rows[1:])
        return [TableRow(row[0].start, row[-1].end, tuple(row)) for row in rows] if regular else []
    return [
        TableRow(
            *_trimmed(text, *line),
            tuple(_trimmed(text, min(line.end, line.start + a), min(line.end, line.start + b)) for a, b in columns),
        )
        for line in lines
    ]
