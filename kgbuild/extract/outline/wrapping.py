"""Text that a program wrapped to a width, or double-spaced, put back into paragraphs.

A program ends a line only where the next word does not fit. So a line with room for that word ends a paragraph, and
only a full one needs a look at the words. Print has no such exact width: see `paragraphs`.
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from kgbuild.core.model import Document
from kgbuild.core.text import Edit, Text
from kgbuild.core.years import YEAR
from kgbuild.extract.outline.leads import NUMBER, lead_at
from kgbuild.languages.language import Language
from kgbuild.languages.section_labels import is_subheading, match_label, match_scope

_LINE = re.compile(
    r"(?<![ \t]) (?P<indent>[ \t]*+) (?P<words> (?P<first>[^ \t\r\n]++) (?: [ \t]*+ [^ \t\r\n]++ )*+ )", re.VERBOSE
)
_LINE_END = re.compile(r"\r\n?|\n")
_STOPPED = re.compile(r"""[.?!]["'’”)\]]*$""")
_OPEN = re.compile(r"(?:[,;&(\[=×–-] | \b(?:[a-z]{1,4}|var\.|subsp\.|cf\.|[A-Z]\.))$", re.VERBOSE)
_MARKED = re.compile(rf"{NUMBER}[ ]+[A-Z] | [•≡] | [A-Z]{(4,)}[.,: ]", re.VERBOSE)
_LEGEND = re.compile(r"\S+ [\w–-]+[.:](?: |$)")
_SHORTENED = re.compile(r"(\w+)\.$")
_CITED = re.compile(r"\b\d{1,4}$")
_YEAR = re.compile(rf"\b{YEAR}\)?$")
_BROKEN = re.compile(r"\w[-‐–]$")
_NARROWEST, _WIDEST = 25, 200
_EXACT, _MOST, _SHORT = 0.9, 0.75, 0.6
_FEWEST_SIGNS = 2


class _Break(NamedTuple):
    """The white space between two lines."""

    start: int
    end: int
    line_ends: int
    before: str
    after: str
    length: int
    """Of the line before, with its indent."""
    needed: int
    """The width at which the next word would have fitted on that line."""

    def is_inside_sentence(self) -> bool:
        return (
            self.needed >= _NARROWEST and self.length <= _WIDEST and self.after[0].islower() and self.before[-1] != "."
        )


def text_of(document: Document, language: Language) -> Text:
    joins = _unwrapping(document.text, language) if document.plain else []
    return Text(document.text, language, plain=document.plain, joins=joins)


def _unwrapping(source: str, language: Language) -> list[Edit]:
    """The edits that make of each paragraph one line. There are none for a text that is laid out in another way."""
    breaks = [_break(source, *pair) for pair in pairwise(_LINE.finditer(source))]
    inside = [each for each in breaks if each.is_inside_sentence()]
    if len(inside) < max(_FEWEST_SIGNS, len(breaks) / 10):
        return []
    spacing = 2 if sum(each.line_ends > 1 for each in inside) > _MOST * len(inside) else 1
    if width := _width(inside):
        return list(_joined(breaks, width, spacing, language))
    single = (each for each in breaks if each.line_ends == spacing == 2 and not _is_broken_word(each))
    return [(each.start, each.end, "\n") for each in single]


def _break(source: str, line: re.Match[str], following: re.Match[str]) -> _Break:
    start, end, length = line.end(), following.start("words"), len(line[0])
    line_ends = len(_LINE_END.findall(source, start, end))
    return _Break(
        start, end, line_ends, line["words"], following["words"], length, length + 1 + len(following["first"])
    )


def _width(inside: Sequence[_Break]) -> int | None:
    """The one that explains nearly all the breaks inside sentences."""
    explained = Counter(width for each in inside for width in range(each.length, min(each.needed, _WIDEST)))
    width = max(sorted(explained), key=explained.__getitem__, default=0)
    return width if explained[width] >= _EXACT * len(inside) else None


def _is_broken_word(at: _Break) -> bool:
    """`Text` decides on its hyphen."""
    return at.before[-1] in "-‐¬\u00ad" and at.before[-2:-1].isalpha() and at.after[0].islower()


def _joined(breaks: Sequence[_Break], width: int, spacing: int, language: Language) -> Iterator[Edit]:
    """Where blank lines part the paragraphs, the words need no look."""
    short = sum(each.line_ends <= spacing and each.needed <= width for each in breaks)
    parted = sum(each.line_ends > spacing for each in breaks) > 3 * short
    first = True
    for at in breaks:
        full = at.line_ends <= spacing and at.needed > width and at.length <= width + _NARROWEST
        if _is_broken_word(at) and at.line_ends <= spacing:
            first = False
        elif full and (parted or not _ends_paragraph(at, language, first=first)):
            first = False
            yield at.start, at.end, "" if _BROKEN.search(at.before) else " "
        else:
            first = True
            yield at.start, at.end, "\n" if at.line_ends <= spacing and (parted or at.after[0].islower()) else "\n\n"


def _ends_paragraph(at: _Break, language: Language, *, first: bool) -> bool:
    """Whether a full line is the last of its paragraph all the same. It may be the `first` too, as a heading is."""
    before, after = at.before[-20:], at.after
    shortened = _SHORTENED.search(before)
    if (
        after[0].islower()
        or _OPEN.search(before)
        or (shortened and shortened[1].lower() in language.abbreviations.never_last)
    ):
        return False
    stopped, short = bool(_STOPPED.search(before)), len(after) < _SHORT * at.length
    closed = stopped or before[-1] in ")]" or bool(_CITED.search(before))
    if label := match_label(after, 0, len(after), language):
        return closed or label.end > 0
    if language.printing.legend.match(after):
        return closed and bool(short or _LEGEND.match(after))
    if _opens_with_name(after, language, closed=closed, alone=short or stopped, first=first):
        return True
    if first and _YEAR.search(before) and after[0].isupper():
        return _opens_with_name(at.before, language, closed=True, alone=True, first=True)
    titled = short and is_subheading(after, 0, len(after))
    return stopped and bool(titled or _MARKED.match(after) or match_scope(after, 0, len(after), language))


def _opens_with_name(line: str, language: Language, *, closed: bool, alone: bool, first: bool) -> bool:
    """As a heading or a synonym does, and not as a sentence does."""
    lead = lead_at(line, 0, len(line), language)
    if (
        not lead
        or not lead.likely
        or (line[1] == "." and not lead.numbered)
        or language.names.prose.search(line, lead.end)
    ):
        return False
    marked = lead.style != "bare" or language.links.new.search(line)
    return (closed or first) if marked else closed and alone
