"""The text as extraction reads it, and the way back to the source.

Line ends, ligatures, soft hyphens, odd spaces, dashes, running headers and captions in mid-sentence depend on how a
file was saved or printed. `Text.clean` has none of these differences, and every offset into it maps back to the
source.
"""

import re
import sys
import unicodedata
from array import array
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import fields, is_dataclass, replace
from functools import cache
from typing import Any, NamedTuple, TypeVar

from kgbuild.core.captions import cutting_captions
from kgbuild.core.conventions import Conventions
from kgbuild.core.copies import changed
from kgbuild.core.model import Lead, Name, PrintedPage, Span, Trait
from kgbuild.core.pagination import paginate

T = TypeVar("T")

_SAME_LENGTH = (
    dict.fromkeys("\t\u00a0\u2002\u2003\u2004\u2005\u2006\u2007\u2008\u2009\u200a\u202f\u205f\u3000", " ")
    | dict.fromkeys("\r\f\v\x85\u2028\u2029", "\n")
    | dict.fromkeys("\u2010\u2011\u2012\u2013\u2014\u2015\u2212", "-")
    | dict.fromkeys("‘’‚′´ʹʼʻ`", "'")
    | dict.fromkeys("“”„″ʺ", '"')
    | {"μ": "µ", "º": "°", "˚": "°", "⁄": "/"}
)
_ODD = re.compile(f"[{''.join(_SAME_LENGTH)}]")
_LETTER = r"[^\W\d_]"
_LINE_END = r"(?: [ ]{0,3} (?:\r\n?|\n) ){1,2}+ [ \t]*+"
"""Lines may be double-spaced, and indented."""
_BROKEN_WORD = re.compile(
    rf"(?<!{_LETTER}) ({_LETTER}{{2,30}}) ([-\u2010¬] {_LINE_END}) ([a-z]{{2,30}}) \b", re.VERBOSE
)
_HEAD = re.compile(rf"({_LETTER}{{2,30}})[-\u2010¬\u00ad]$")
_TAIL = re.compile(r"[a-z]{2,30}\b")
_WORD = re.compile(r"[^\W\d_]+(?:-[^\W\d_]+)?")
Edit = tuple[int, int, str]


class Cleaning(NamedTuple):
    """What a `Text` has besides its source, in little room."""

    starts: Sequence[int]
    ends: Sequence[int]
    replacements: tuple[str, ...]
    pages: tuple[PrintedPage, ...]


class _Edited(NamedTuple):
    """Where the edits lie, in the source or in the clean text."""

    starts: list[int]
    ends: list[int]


class Text:
    """A source text and its clean form. `pages` point into the source."""

    def __init__(self, source: str, language: Conventions, *, plain: bool = True, joins: Sequence[Edit] = ()) -> None:
        """Only `plain` text can hold page furniture: the readers of other formats leave it out.

        `joins` are further edits, of the white space between lines.
        """
        breaks, self.pages = paginate(source, language) if plain else ([], [])
        breaks = sorted([*breaks, *cutting_captions(source, breaks, language)]) if plain else []
        self._edit(source, _edits(source, breaks, joins, language))

    @classmethod
    def again(cls, source: str, cleaning: Cleaning) -> "Text":
        """The text that gave this `cleaning`, with no search for what to edit."""
        text = cls.__new__(cls)
        text.pages = list(cleaning.pages)
        text._edit(source, zip(cleaning.starts, cleaning.ends, cleaning.replacements, strict=True))
        return text

    def cleaning(self) -> Cleaning:
        replacements = tuple(sys.intern(self._edited[start:end]) for start, end in zip(*self._new, strict=True))
        return Cleaning(array("I", self._old.starts), array("I", self._old.ends), replacements, tuple(self.pages))

    def _edit(self, source: str, edits: Iterable[Edit]) -> None:
        self._old, self._new = _Edited([], []), _Edited([], [])
        pieces, done, length = [], 0, 0
        for start, end, replacement in edits:
            if start < done:
                continue
            pieces += [source[done:start], replacement]
            length += start - done
            self._old.starts.append(start)
            self._old.ends.append(end)
            self._new.starts.append(length)
            done, length = end, length + len(replacement)
            self._new.ends.append(length)
        self._edited = "".join([*pieces, source[done:]])
        self.clean = _ODD.sub(lambda odd: _SAME_LENGTH[odd[0]], self._edited)

    def verbatim(self, start: int, end: int) -> str:
        """A clean span on one line, with the dashes and quotes of the source."""
        return " ".join(self._edited[start:end].split())

    def to_source(self, found: T) -> T:
        """A copy of `found` with all its offsets, however deep, pointing into the source."""
        return _moved(found, self._new, self._old) if self._old.starts else found

    def from_source(self, given: T) -> T:
        return _moved(given, self._old, self._new) if self._old.starts else given


def same_length_clean(source: str) -> str:
    """With plain spaces, dashes, quotes and line ends, but with its tabs, and with every offset as it was."""
    return _ODD.sub(lambda odd: odd[0] if odd[0] == "\t" else _SAME_LENGTH[odd[0]], source.replace("\r\n", " \n"))


@cache
def _edit_pattern(suspending: str) -> re.Pattern[str]:
    return re.compile(
        rf"""
        (?! [!-~] [ -\u02ff] ) (?:       # for speed: no edit starts at a plain letter
        (?P<drop>
            \u00ad (?:{_LINE_END})?       # a soft hyphen
          | [\u200b-\u200d\u2060\ufeff]   # marks of no width
          | \r (?=\n)
          | (?<={_LETTER}[-\u2010]) {_LINE_END} (?=[a-z]) (?!(?:{suspending})\b)  # a line end in a word
          | (?<=[ \t\u00a0]) [ \t\u00a0]+  # all spaces but the first
        )
        | [\ufb00-\ufb06]                 # a ligature
        | {_LETTER} [\u0300-\u036f]+      # a letter with its accents apart
        )
        """,
        re.VERBOSE,
    )


def _replacement(match: re.Match[str]) -> str:
    return "" if match["drop"] else unicodedata.normalize("NFKC", match[0])


def _edits(source: str, breaks: Sequence[Span], joins: Sequence[Edit], language: Conventions) -> list[Edit]:
    """In order. Of two that start together, the longer is made."""
    edits = [
        (*match.span(), _replacement(match)) for match in _edit_pattern(language.printing.suspending).finditer(source)
    ]
    cuts = list(_page_breaks(source, breaks))
    return sorted([*joins, *edits, *cuts, *_broken_words(source, cuts, language)], key=lambda e: (e[0], -e[1]))


def _page_breaks(source: str, breaks: Sequence[Span]) -> Iterator[Edit]:
    """A page break, with its furniture and the space around it, reads as a line break."""
    merged: list[Span] = []
    for start, end in breaks:
        if merged and end <= merged[-1].end:
            continue
        while start > (merged[-1].end if merged else 0) and source[start - 1].isspace():
            start -= 1
        while end < len(source) and source[end].isspace():
            end += 1
        merged.append(Span(merged.pop().start if merged and start <= merged[-1].end else start, end))
    for start, end in merged:
        yield start, end, "" if source[start - 1 : start] == "-" and source[end : end + 1].islower() else "\n"


def _broken_words(source: str, cuts: Sequence[Edit], language: Conventions) -> Iterator[Edit]:
    """A hyphen at the end of a line goes if the word is known without it, and the text never has it with one."""
    matches = _BROKEN_WORD.finditer(source) if re.search(r"[-\u2010¬] *[\r\n]", source) else ()
    broken = [(match[1], *match.span(2), match[3]) for match in matches]
    for start, end, _ in cuts:
        if (first := _HEAD.search(source, max(0, start - 32), start)) and (last := _TAIL.match(source, end)):
            broken.append((first[1], start - 1, end, last[0]))
    written = set(_WORD.findall(source.lower())) if broken else set()
    for head, start, end, tail in broken:
        known = (head + tail).lower() in written or language.is_one_word(head, tail)
        if source[start] in "¬\u00ad" or (known and f"{head}-{tail}".lower() not in written):
            yield start, end, ""


def shifted(found: T, by: int) -> T:
    """A copy of `found` with all its offsets, however deep, moved along."""
    return _moved(found, _Edited([-1], [-1]), _Edited([-1], [by - 1])) if by else found


def _move(start: int, end: int, here: _Edited, there: _Edited) -> tuple[int, int]:
    i, j = bisect_right(here.starts, start) - 1, bisect_left(here.starts, end) - 1
    if i >= 0:
        start = there.starts[i] if start < here.ends[i] else there.ends[i] + start - here.ends[i]
    if j >= 0:
        end = there.ends[j] + max(0, end - here.ends[j])
    return start, max(start, end)


_PLAIN = frozenset({str, int, float, bool, type(None), Name})
"""Values that hold no offset."""


@cache
def _fields_to_move(kind: type) -> tuple[str, ...]:
    """Those that may hold an offset. A trait has many others."""
    if kind is Trait:
        return ("start",)
    return tuple(each.name for each in fields(kind)) if is_dataclass(kind) else ()


def _moved(item: Any, here: _Edited, there: _Edited) -> Any:
    kind: type = type(item)
    if kind is tuple:
        return tuple([part if type(part) in _PLAIN else _moved(part, here, there) for part in item])
    if kind is Span:
        return Span(*_move(item.start, item.end, here, there))
    if not (names := _fields_to_move(kind)):
        return item
    values = {
        name: _moved(value, here, there)
        for name in names
        if (value := getattr(item, name)) and type(value) not in _PLAIN
    }
    if "start" in names:
        values["start"], values["end"] = _move(item.start, item.end, here, there)
    if kind is Lead and item.parent is not None:
        values["parent"] = _move(item.parent, item.parent, here, there)[0]
    return changed(item, **values) if hasattr(kind, "__slots__") else replace(item, **values)
