"""Whether a paragraph ends between two printed lines. The first rule that can tell decides."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import groupby, pairwise
from typing import NamedTuple

from kgbuild.languages.language import Language
from kgbuild.read.pdf.blocks import Block, Style
from kgbuild.read.pdf.lines import Line

_STOPPED = re.compile(r"""[.?!:]["'”’)\]]?$""")
_OPEN_END = re.compile(r"(?:[,&(×=]|\w[-–])$")
_LETTERED = re.compile(r"(?:[a-z]|\d{1,3} ?[a-z]?['′’]?)[.)] [A-Z]|[-–—•] [A-Z]")
_LEADS_TO = re.compile(r"(?:\.{4}|…)[ .]{0,4}[^\s.…][^…]{0,70}$")
_LEADER_LAST = re.compile(r"(?:\.{4}|…)$")
INDENT = 0.6
"""The least, in ems, as are all lengths here."""
_SLACK = 1.2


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

    @property
    def stopped(self) -> bool:
        return bool(_STOPPED.search(self.line.text[-3:]))

    @property
    def lower(self) -> bool:
        """Whether it starts as no paragraph does."""
        text = self.line.text
        return (text[0].islower() or text[0] == "&") and not _LETTERED.match(text)

    def is_open(self, language: Language) -> bool:
        """Whether it ends as no paragraph does."""
        last, grammar = self.line.words[-1].text, language.grammar
        links = (grammar.prepositions, grammar.conjunctions, grammar.determiners)
        return (len(last) > 1 and any(last in words for words in links)) or bool(_OPEN_END.search(last))


@dataclass(frozen=True)
class Habits:
    """How a document shows its paragraphs. `opens` says whether the words of a line show that it starts one."""

    style: Style
    language: Language
    opens: Callable[[str], bool]
    spaced: bool
    indent: float | None
    """That of first lines, if it is used for little else."""


@dataclass(frozen=True)
class Seam:
    """`beyond` is the line after `following` in its block. A gap has the two `parted`; `line` may be the `first`."""

    line: Placed
    following: Placed
    beyond: Placed | None
    parted: bool
    first: bool

    @property
    def touching(self) -> bool:
        return self.line.block is self.following.block

    @property
    def spare(self) -> float:
        """The room that the next word would have left on the line."""
        word = self.following.line.words[0]
        return self.line.room - (word.right - word.left) / self.line.line.size

    @property
    def full(self) -> bool:
        return self.line.room < _SLACK if self.line.justified else self.spare < 1

    @property
    def step(self) -> float:
        return self.following.indent - self.line.indent


def habits_of(placed: Sequence[Placed], style: Style, language: Language, opens: Callable[[str], bool]) -> Habits:
    spaced = 25 * len(list(groupby(placed, key=lambda each: each.block))) > len(placed)
    stepped = [each for before, each in pairwise(placed) if INDENT < each.indent < 5 and before.indent < INDENT]
    for indent, count in Counter(round(each.indent, 1) for each in stepped).most_common(1):
        lower = sum(each.lower for each in placed if abs(each.indent - indent) < 0.2)
        if count > 2 and 8 * lower < count:
            return Habits(style, language, opens, spaced, indent)
    return Habits(style, language, opens, spaced, None)


def ends_paragraph(seam: Seam, habits: Habits) -> bool:
    for rule in (_in_a_key, _by_gap_and_size, _by_first_line_indent, _by_room):
        if (verdict := rule(seam, habits)) is not None:
            return verdict
    return _by_words(seam, habits)


def _in_a_key(seam: Seam, habits: Habits) -> bool | None:
    line, following = seam.line, seam.following
    if _LEADER_LAST.search(line.line.text[-4:]):
        return False if following.line.text.startswith("...") or _is_flush_right(following) else None
    if _ends_lead(line):
        runs_on = habits.spaced and seam.touching and seam.step > -INDENT and not line.line.text[-1].isdigit()
        return (
            True if _LETTERED.match(following.line.text) or (_LEADS_TO.search(line.line.text) and not runs_on) else None
        )
    return False if seam.touching and _is_flush_right(following) else None


def _is_flush_right(placed: Placed) -> bool:
    """As is the name that ends a lead, if there is no room for it on the lead's last line."""
    return placed.line.text.startswith("...") or (placed.indent > 10 and placed.room < 1 and len(placed.line.words) < 6)


def _ends_lead(placed: Placed) -> bool:
    gaps = (after.left - word.right for word, after in pairwise(placed.line.words[-5:]))
    apart = max(gaps, default=0) > 2.5 * placed.line.size or _LEADS_TO.search(placed.line.text)
    return placed.room < 4 and bool(apart or _is_flush_right(placed))


def _by_gap_and_size(seam: Seam, habits: Habits) -> bool | None:
    line, following = seam.line, seam.following
    if following.lower and not line.stopped and (seam.full or not seam.parted):
        return following.line.size > 1.3 * line.line.size
    resized = not seam.touching and not habits.style.same_size(line.block.size, following.block.size)
    return True if seam.parted or resized else None


def _by_first_line_indent(seam: Seam, habits: Habits) -> bool | None:
    """A heading or a synonym may hang by as much as paragraphs are indented."""
    line, following = seam.line, seam.following
    if habits.indent is None or abs(following.indent - habits.indent) > 0.2 or following.lower:
        return None
    hangs = not line.stopped and seam.full and (line.indent < INDENT) == seam.first
    return None if hangs and (seam.first or seam.step < INDENT) else True


def _by_room(seam: Seam, habits: Habits) -> bool | None:
    line, following = seam.line, seam.following
    if line.is_open(habits.language) and (seam.full or seam.first or line.line.bold):
        return False
    if not seam.touching and len(line.block.lines) == 1 and line.room > _SLACK and not seam.full:
        return True
    if _LETTERED.match(following.line.text) and seam.step < -INDENT and not seam.first:
        return True
    hangs = INDENT < following.indent < 5 and (seam.step > INDENT if seam.first else abs(seam.step) < INDENT)
    if hangs and seam.touching and not line.stopped and 4 * (line.right - line.line.right) < line.right - line.left:
        return False
    if not seam.full and (seam.spare > 0.5 or line.stopped):
        return not (following.lower and seam.spare < 4)
    return None


def _by_words(seam: Seam, habits: Habits) -> bool:
    """After a full line: by a change of weight, a label, or else the indents."""
    line, following = seam.line.line, seam.following.line
    if seam.following.lower:
        return False
    named = all(word.bold and word.italic for word in following.words[:2])
    if seam.line.stopped and (following.bold or named) and not line.words[-1].bold:
        return True
    headed = seam.first and line.bold and not following.words[0].bold
    unmarked = not (seam.touching and (habits.spaced or habits.indent))
    return ((headed or (seam.line.stopped and unmarked)) and habits.opens(following.text)) or _by_indents(seam)


def _by_indents(seam: Seam) -> bool:
    """The first line of a paragraph may stand in from the others, or hang out from them."""
    stopped, following, beyond = seam.line.stopped, seam.following, seam.beyond
    returns = bool(beyond and beyond.indent < following.indent - INDENT)
    if seam.step > INDENT:
        wraps = returns and following.room < _SLACK
        return stopped and (not seam.first or wraps) and (seam.touching or returns or not beyond)
    if seam.step < -INDENT:
        hangs = bool(beyond and beyond.indent > following.indent + INDENT)
        return not seam.first and (hangs or (stopped and seam.touching))
    return stopped and seam.first and returns
