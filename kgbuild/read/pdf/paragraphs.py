"""Blocks of printed lines as paragraphs: by gaps, indents, line ends and type, across columns and pages."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby, pairwise
from typing import NamedTuple

from kgbuild.languages.language import Language
from kgbuild.read.pdf.asides import Aside
from kgbuild.read.pdf.blocks import Block, Style
from kgbuild.read.pdf.lines import Line, lines_of

_STOPPED = re.compile(r"""[.?!:]["'”’)\]]?$""")
_OPEN_END = re.compile(r"(?:[,&(×=]|\w[-–])$")
_LETTERED = re.compile(r"(?:[a-z]|\d{1,3} ?[a-z]?['′’]?)[.)] [A-Z]|[-–—•] [A-Z]")
_LEADS_TO = re.compile(r"(?:\.{4}|…)[ .]{0,4}\w[^…]{0,70}$")
_LEADER_LAST = re.compile(r"(?:\.{4}|…)$")
_INDENT = 0.6
"""The least, in ems."""
_FARTHEST_RESUMPTION = 40
"""In blocks."""


class Placed(NamedTuple):
    """A line, with the margins between which it was set."""

    line: Line
    block: Block
    left: float
    right: float
    justified: bool

    @property
    def indent(self) -> float:
        return (self.line.left - self.left) / self.line.size

    @property
    def room(self) -> float:
        return (self.right - self.line.right) / self.line.size


class Paragraph(NamedTuple):
    """Its lines, each with the index of its page."""

    lines: list[tuple[Line, int]]
    aside: Aside | None = None


@dataclass(frozen=True)
class Setting:
    """`opens` says whether the words of a line show that it starts a paragraph."""

    style: Style
    language: Language
    opens: Callable[[str], bool]


def paragraphs(blocks: Sequence[Block], asides: Mapping[Block, Aside], setting: Setting) -> Iterator[Paragraph]:
    """What is set aside follows the paragraph that it cut."""
    asides = {**asides, **dict.fromkeys(_interruptions([b for b in blocks if b not in asides], setting), "note")}
    placed = [each for block in blocks if block not in asides for each in _placed(block, setting.style)]
    order = {block: at for at, block in enumerate(blocks)}
    waiting = [block for block in reversed(blocks) if block in asides]
    for run in _runs(placed, order, setting):
        yield from _set_aside(waiting, asides, lambda block: order[block] < order[run[0].block])  # noqa: B023
        yield Paragraph([(each.line, each.block.page) for each in run])
    yield from _set_aside(waiting, asides, lambda _: True)


def _set_aside(waiting: list[Block], asides: Mapping[Block, Aside], due: Callable[[Block], bool]) -> Iterator[Paragraph]:
    while waiting and due(waiting[-1]):
        block = waiting.pop()
        if asides[block] == "table":
            table = [block]
            while waiting and waiting[-1].page == block.page and asides[waiting[-1]] == "table":
                table.append(waiting.pop())
            rows = lines_of(word for each in table for line in each.lines for word in line.words)
            yield Paragraph([(row, block.page) for row in rows], "table")
        elif asides[block] != "lettering":
            yield Paragraph([(line, block.page) for line in block.lines], asides[block])


def _interruptions(blocks: Sequence[Block], setting: Setting) -> Iterator[Block]:
    """Whatever stands in another type inside a sentence that goes on in a later column."""
    style = setting.style
    for at, block in enumerate(blocks):
        last = _placed(block, style)[-1]
        if len(block.lines) < 2 or last.room > 4 or _STOPPED.search(last.line.text) or style.is_small(block.size):
            continue
        ahead = blocks[at + 1 : at + _FARTHEST_RESUMPTION]
        count = next((i for i, each in enumerate(ahead) if style.same_size(each.size, block.size)), 0)
        if count and ahead[count].column != block.column and not ahead[count].lines[0].words[0].bold:
            if ahead[count].text[0].islower() or (_is_open(last.line, setting.language) and not ahead[0].text[0].islower() and _placed(ahead[count], style)[0].indent < _INDENT):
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


def _runs(placed: Sequence[Placed], order: Mapping[Block, int], setting: Setting) -> Iterator[Sequence[Placed]]:
    start = 0
    marked = _marks_paragraphs(placed)
    for at, (line, following) in enumerate(pairwise(placed), 1):
        beyond = placed[at + 1] if at + 1 < len(placed) and placed[at + 1].block is following.block else None
        touching = line.block is following.block
        parted = not touching and line.block.column == following.block.column and order[following.block] == order[line.block] + 1
        ends = _by_words_and_type(line, following, setting, parted=parted, first=at - start == 1)
        if ends is None:
            labelled = not (marked and touching) and _STOPPED.search(line.line.text) and setting.opens(following.line.text)
            ends = bool(labelled) or _by_indent(line, following, beyond, first=at - start == 1)
        if ends:
            yield placed[start:at]
            start = at
    if placed:
        yield placed[start:]


def _marks_paragraphs(placed: Sequence[Placed]) -> bool:
    """Whether gaps part the paragraphs, so that a label at the start of a line does not."""
    return 25 * len(list(groupby(placed, key=lambda each: each.block))) > len(placed)


def _is_open(line: Line, language: Language) -> bool:
    """Whether no paragraph could end so."""
    last, grammar = line.words[-1].text, language.grammar
    linking = last in grammar.prepositions or last in grammar.conjunctions or (last in grammar.determiners and len(last) > 1)
    return linking or bool(_OPEN_END.search(line.text))


def _is_flush_right(placed: Placed) -> bool:
    """As is the name that ends a key's lead, if there is no room for it on the lead's last line."""
    return placed.line.text.startswith("...") or (placed.indent > 10 and placed.room < 1 and len(placed.line.words) < 6)


def _ends_lead(placed: Placed) -> bool:
    gaps = (after.left - word.right for word, after in pairwise(placed.line.words[-5:]))
    apart = max(gaps, default=0) > 2.5 * placed.line.size or _LEADS_TO.search(placed.line.text)
    return placed.room < 4 and bool(apart or _is_flush_right(placed))


def _by_words_and_type(line: Placed, following: Placed, setting: Setting, *, parted: bool, first: bool) -> bool | None:
    """Whether a paragraph ends between two lines, or None if only indents can tell. A gap has them `parted`."""
    text, words, style = line.line.text, following.line.text, setting.style
    stopped, lower = bool(_STOPPED.search(text)), (words[0].islower() or words[0] == "&") and not _LETTERED.match(words)
    word = following.line.words[0]
    spare = line.room - (word.right - word.left) / line.line.size
    full = line.room < 1.2 if line.justified else spare < 1
    if _LEADER_LAST.search(text) or (not parted and _is_flush_right(following) and not _ends_lead(line)):
        return False
    if _ends_lead(line) and (_LEADS_TO.search(text) or _LETTERED.match(words)):
        return True
    if lower and not stopped and (full or not parted) and following.line.size < 1.3 * line.line.size:
        return False
    if parted or (line.block is not following.block and not style.same_size(line.block.size, following.block.size)):
        return True
    if _is_open(line.line, setting.language) and (full or first or line.line.bold):
        return False
    if line.block is not following.block and len(line.block.lines) == 1 and line.room > 1.2:
        return True
    if _LETTERED.match(words) and following.indent < line.indent - _INDENT and not first:
        return True
    hanging = following.indent > max(_INDENT, line.indent - _INDENT) and line.block is following.block
    if hanging and not stopped and line.room * line.line.size < (line.right - line.left) / 4 and (first or line.indent > _INDENT) and following.indent < 5:
        return False if first or following.indent < line.indent + _INDENT else None
    if not full and (spare > 0.5 or stopped):
        return not (lower and spare < 4)
    if lower:
        return False
    bold = [all(each.bold for each in own) for own in (line.line.words[-2:], following.line.words[:2])]
    if (line.line.bold and first and not word.bold and setting.opens(words)) or (bold[1] and not bold[0] and stopped and following.line.bold):
        return True
    return None


def _by_indent(line: Placed, following: Placed, beyond: Placed | None, *, first: bool) -> bool:
    """The first line of a paragraph may stand in from the others, or hang out from them."""
    step, stopped = following.indent - line.indent, bool(_STOPPED.search(line.line.text))
    returns = bool(beyond and beyond.indent < following.indent - _INDENT)
    if step > _INDENT:
        wraps = returns and following.room < 1.2
        return stopped and (not first or wraps) and (line.block is following.block or returns or not beyond)
    if step < -_INDENT:
        hangs = bool(beyond and beyond.indent > following.indent + _INDENT)
        return not first and (hangs or (stopped and line.block is following.block))
    return stopped and first and returns
