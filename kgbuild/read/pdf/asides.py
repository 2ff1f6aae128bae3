"""Which blocks of a page are no running text: captions, tables, notes, and the lettering of figures."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby, takewhile
from typing import Literal

from kgbuild.core.captions import LEGEND
from kgbuild.languages.groups.articles import ArticleWords
from kgbuild.read.pdf.blocks import Block, Style
from kgbuild.read.pdf.lines import Line

Aside = Literal["caption", "table", "note", "title", "lettering"]

_NOTE_MARK = re.compile(r"[*†‡§¹²³⁴-⁹ᵃᵇᶜᵈ]|\d\)? ?[A-Z]")
_SURE_MARK = re.compile(r"[*†‡§¹²³⁴-⁹ᵃᵇᶜᵈ]")
_LEADER = re.compile(r"(?:\. ?){4}|…")
_WORD = re.compile(r"[^\W\d_]{4}")
_MOST_BLOCKS = 300
_LONGEST_ADDRESS = 900


def starts_caption(line: Line, below: Line, words: ArticleWords) -> bool:
    """With no gap above it, a caption is known by a label in another type, or by a short line before it."""
    label = words.figure.match(below.text) or words.table.match(below.text)
    if not label or not LEGEND.match(below.text, label.end()):
        return False
    return (len(line.words) < 3 and not _WORD.search(line.text)) or (below.words[0].bold and not line.words[-1].bold)


def asides(page: Sequence[Block], style: Style, words: ArticleWords) -> dict[Block, Aside]:
    """The blocks of one page are given in reading order."""
    found: dict[Block, Aside] = {}
    if len(page) > _MOST_BLOCKS:  # a map or a tree, and too many to compare with each other
        found = {block: "table" for block in page if not _is_prose(block, style)}
        page = [block for block in page if block not in found]
    for block, kind in _figures_and_tables(page, style, words):
        found.setdefault(block, kind)
    found |= {block: "lettering" for block in page if block not in found and _is_stray(block, page, style)}
    rest = [block for block in page if block not in found]
    notes = list(_notes(rest, style, words))
    return found | dict.fromkeys((*notes, *_under_notes(notes, rest, style)), "note")


def _figures_and_tables(page: Sequence[Block], style: Style, words: ArticleWords) -> Iterator[tuple[Block, Aside]]:
    """The first kind that a block is given holds."""
    captions = [block for block in page if _is_caption(block, page, style, words)]
    yield from ((block, "caption") for block in captions)
    yield from ((block, "table") for block in page if _is_grid(block))
    for caption in captions:
        if words.table.match(caption.text):
            yield from ((block, "table") for block in _table_under(caption, page, style))
            continue
        rest = list(_rest_of_caption(caption, page, style))
        rest += [block for each in rest for block in _rest_of_caption(each, page, style)]
        yield from ((block, "caption") for block in rest)
        highest = min([caption, *rest], key=lambda block: block.top)
        for block in _in_figure(highest, page, style):
            yield block, "caption" if len(_WORD.findall(block.text)) > 5 else "lettering"


def _is_caption(block: Block, page: Sequence[Block], style: Style, words: ArticleWords) -> bool:
    """ "Figs 1-3" under a name is none, and nor is a paragraph that starts "Table 2 shows"."""
    text = block.text
    if label := words.table.match(text):
        rest = text[label.end() :]
        return bool(LEGEND.match(rest) or not rest.strip(". ") or words.continued.match(rest)) and not (
            not _WORD.search(rest)
            and style.same_size(block.size, style.size)
            and _follows_text(block, page)
            and not _heads_grid(block, page)
        )
    label = words.figure.match(text)
    if not label or not _WORD.search(words.table.sub("", words.figure.sub("", text))):
        return False
    if style.is_small(block.size) or block.lines[0].words[0].bold:
        return not _follows_text(block, page) or bool(LEGEND.match(text, label.end()))
    return bool(LEGEND.match(text, label.end()) or words.continued.match(text, label.end())) and not (
        _follows_text(block, page, 1.2)
    )


def _overlaps(one: Block, left: float, right: float) -> bool:
    return one.left < right and one.right > left


def _above(block: Block, page: Sequence[Block]) -> list[Block]:
    """Nearest first."""
    over = (each for each in page if each.top < block.top and _overlaps(each, *_reach(block)))
    return sorted(over, key=lambda each: -each.bottom)


def _below(block: Block, page: Sequence[Block]) -> list[Block]:
    under = (each for each in page if each.top > block.top and _overlaps(each, *_reach(block)))
    return sorted(under, key=lambda each: each.top)


def _reach(block: Block) -> tuple[float, float]:
    return min(block.left, block.margins[0]), max(block.right, block.margins[1])


def _follows_text(block: Block, page: Sequence[Block], ems: float = 2.5) -> bool:
    return any(
        block.top - each.bottom < ems * each.size and _WORD.search(each.text) for each in _above(block, page)[:1]
    )


def _heads_grid(block: Block, page: Sequence[Block]) -> bool:
    return any(map(_has_cells, _below(block, page)[:3]))


def _is_grid(block: Block) -> bool:
    rows = sum(line.cells > 2 and not _LEADER.search(line.text) for line in block.lines)
    return rows > 2 and 2 * rows > len(block.lines)


def _has_cells(block: Block) -> bool:
    return 3 * sum(line.cells > 1 and not _LEADER.search(line.text) for line in block.lines) >= len(block.lines)


def _is_prose(block: Block, style: Style) -> bool:
    """Whether it has a line as wide as a column, with no cells."""
    full = [line for line in block.lines if line.right - line.left > 0.8 * style.width and line.cells == 1]
    return bool(full) and not _has_cells(block) and any(len(line.words) > 4 for line in full)


def _table_under(caption: Block, page: Sequence[Block], style: Style) -> Iterator[Block]:
    """Down to the next running text. A table as wide as the page may have been cut into columns."""
    under, bottom = _below(caption, page), caption.bottom
    table: list[Block] = []
    for at, block in enumerate(under):
        gap, celled = (block.top - bottom) / block.size, _has_cells(block)
        more = any(_has_cells(each) and each.top - block.bottom < 1.5 * each.size for each in under[at + 1 : at + 3])
        narrow = block.margins[1] - block.margins[0] < 0.75 * style.width and block.column != caption.column
        small = style.is_small(block.size) and (gap < 1.3 or not table)
        if gap > 4 or not (
            celled or narrow or small or (more and len(block.lines) < 3 and not _is_prose(block, style))
        ):
            break
        table.append(block)
        bottom = max(bottom, block.bottom)
    yield from table
    beside = [block for block in page if block.bottom > caption.top and block.top < bottom and block not in table]
    if not any(_is_prose(block, style) for block in beside if block.top > caption.bottom or block.bottom > bottom):
        yield from (block for block in beside if block.bottom < bottom + 2 * style.size and not _is_prose(block, style))


def _rest_of_caption(caption: Block, page: Sequence[Block], style: Style) -> Iterator[Block]:
    """Small type that touches it, or that goes on level with it in the next column."""
    for block in page:
        if block is not caption and style.is_small(block.size):
            touches = max(block.top - caption.bottom, caption.top - block.bottom) < 0.8 * block.size
            level = abs(block.top - caption.top) < block.size / 2 and block.left > caption.right
            unfinished = not caption.text.endswith(".") and style.same_size(block.size, caption.size)
            if (touches and _overlaps(block, caption.left, caption.right) and len(block.lines) < 4) or (
                level and unfinished
            ):
                yield block


def _in_figure(caption: Block, page: Sequence[Block], style: Style) -> list[Block]:
    """What stands between the caption and the text above it, less what hangs on to that text."""
    above = _above(caption, page)
    between = list(takewhile(lambda block: not _is_prose(block, style), above))
    bottom = above[len(between)].bottom if len(between) < len(above) else None
    while between and _WORD.search((block := between[-1]).text) and block.size > 0.7 * style.size:
        if (bottom is not None and block.top - bottom > 3 * style.size) or (
            bottom is None and not _is_text(block, style)
        ):
            break
        bottom = between.pop().bottom
    return between


def _is_text(block: Block, style: Style) -> bool:
    return (
        style.same_size(block.size, style.size)
        and not _has_cells(block)
        and (block.text.endswith(".") or len(block.text.split()) > 2)
    )


def _is_stray(block: Block, page: Sequence[Block], style: Style) -> bool:
    """A few letters or numbers with no text near them, or print too small to be read."""
    if block.size < 0.45 * style.size:
        return True
    short = all(len(word.text) < 5 for line in block.lines for word in line.words) and not _WORD.search(block.text)
    return short and block.text[-1] != "." and len(block.text) < 40 and not _follows_text(block, page)


def _notes(page: Sequence[Block], style: Style, words: ArticleWords) -> Iterator[Block]:
    """Footnotes at the foot of a column; and addresses, imprints and side bars on the first page."""
    for _, group in groupby(page, key=lambda block: block.column):
        column = list(group)
        foot = list(takewhile(lambda block: style.is_small(block.size), reversed(column)))[::-1]
        first = column[0].page == 0
        if first and len(foot) == len(column) and column[0].margins[1] - column[0].margins[0] < 0.5 * style.width:
            yield from column
        for at, block in enumerate(foot):
            last = not any(not style.is_small(each.size) for each in _below(block, page))
            if last and (_SURE_MARK.match(block.text) or (first and _is_address(block, words))):
                yield from foot[at:]
                break
        yield from (block for block in column if first and _is_address(block, words) and not _is_body(block, style))


def _under_notes(notes: Sequence[Block], page: Sequence[Block], style: Style) -> list[Block]:
    """Small print that stands below both a note and all the larger text."""
    text_ends = max((block.bottom for block in page if not style.is_small(block.size)), default=0)
    start = min((note.top for note in notes if note.bottom > text_ends), default=None)
    return [block for block in page if start is not None and block.top > max(start, text_ends)]


def _is_body(block: Block, style: Style) -> bool:
    return len(block.text) > _LONGEST_ADDRESS or (len(block.lines) > 2 and not style.is_small(block.size))


def _is_address(block: Block, words: ArticleWords) -> bool:
    first = block.lines[0].text
    return bool(
        words.imprint.search(" ".join(line.text for line in block.lines[:3]))
        or (_NOTE_MARK.match(first) and words.institution.search(first))
    )
