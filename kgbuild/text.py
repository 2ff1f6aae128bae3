"""The text as extraction reads it, and the way back to the source.

Line ends, ligatures, soft hyphens, odd spaces, dashes and running headers depend on how a file was saved or
printed. `Text.clean` has none of these differences, and every offset into it maps back to the source.
"""

import re
import unicodedata
from bisect import bisect_left, bisect_right
from collections import Counter
from dataclasses import fields, is_dataclass, replace
from itertools import pairwise
from typing import Any, TypeVar

from kgbuild.model import Span

T = TypeVar("T")

_SAME_LENGTH = str.maketrans(
    dict.fromkeys("\t\u00a0\u2002\u2003\u2004\u2005\u2006\u2007\u2008\u2009\u200a\u202f\u205f\u3000", " ")
    | dict.fromkeys("\r\f\v\x85\u2028\u2029", "\n")
    | dict.fromkeys("\u2010\u2011\u2012\u2013\u2014\u2015\u2212", "-")
    | dict.fromkeys("‘’‚′´ʹʼʻ`", "'")
    | dict.fromkeys("“”„″ʺ", '"')
    | {"μ": "µ", "º": "°", "˚": "°", "⁄": "/"}
)
_EDITS = re.compile(
    r"(?P<drop>\u00ad(?:\r?\n)?|[\u200b-\u200d\u2060\ufeff]|\r(?=\n)"
    r"|(?<=[^\W\d_][-\u2010])[ ]?\r?\n(?=[a-z])(?!(?:and|or|to)\b)"
    r"|(?<=[ \t\u00a0])[ \t\u00a0]+)"
    r"|[\ufb00-\ufb06]|[^\W\d_][\u0300-\u036f]+"
)
_SHORT_LINE = re.compile(r"(?:^|(?<=\f))[^\r\n\f]{1,90}(?=\r?$)", re.M)
_PAGE_NUMBER = re.compile(r"^\W*(\d{1,4})\b(?![.,)a-z])|(?<![\w.,:-])(?<![.,:=] )(\d{1,4})[\s\])-]*$")
_PAGES_FOR_A_HEADER = 3
_SHORTEST_PAGE = 300


class Text:
    """A source text and its clean form."""

    def __init__(self, source: str) -> None:
        self.source = source
        self._old: list[Span] = []
        self._new: list[Span] = []
        pieces, done, length = [], 0, 0
        for start, end, replacement in sorted(_edits(source)):
            if start < done:
                continue
            pieces += [source[done:start], replacement]
            length += start - done
            self._old.append(Span(start, end))
            self._new.append(Span(length, length + len(replacement)))
            done, length = end, length + len(replacement)
        self.clean = "".join([*pieces, source[done:]]).translate(_SAME_LENGTH)

    def source_span(self, start: int, end: int) -> Span:
        return _move(start, end, self._new, self._old)

    def verbatim(self, start: int, end: int) -> str:
        """The source of a clean span, on one line."""
        start, end = self.source_span(start, end)
        return " ".join(_EDITS.sub(_replacement, self.source[start:end]).split())

    def to_source(self, found: T) -> T:
        """A copy of `found` with all its offsets, however deep, pointing into the source."""
        return _moved(found, self._new, self._old) if self._old else found

    def from_source(self, given: T) -> T:
        return _moved(given, self._old, self._new) if self._old else given


def _replacement(match: re.Match[str]) -> str:
    return "" if match["drop"] else unicodedata.normalize("NFKC", match[0])


def _edits(source: str) -> list[tuple[int, int, str]]:
    edits = [(*match.span(), _replacement(match)) for match in _EDITS.finditer(source)]
    return edits + [_page_break(source, *span) for span in _running_headers(source)]


def _running_headers(source: str) -> list[Span]:
    """Short lines that recur, a page apart, with a number that rises as page numbers do."""
    lines: dict[str, list[tuple[int, Span]]] = {}
    for line in _SHORT_LINE.finditer(source):
        if number := _PAGE_NUMBER.search(line[0]):
            words = re.sub(r"\W+", "", line[0][: number.start()] + line[0][number.end() :]).lower()
            lines.setdefault(words, []).append((int(number[1] or number[2]), Span(*line.span())))
    headers = []
    for words, found in lines.items():
        steps = Counter(
            1 <= page - before <= 2 and span.start - earlier.end >= _SHORTEST_PAGE
            for (before, earlier), (page, span) in pairwise(found)
        )
        if not words.startswith(("fig", "table", "plate")) and steps[True] + 1 >= max(
            _PAGES_FOR_A_HEADER, 2 * steps[False]
        ):
            headers += [span for _, span in found]
    return headers


def _page_break(source: str, start: int, end: int) -> tuple[int, int, str]:
    """The edit that drops a running header, and joins the sentence that it cut."""
    while start and source[start - 1].isspace():
        start -= 1
    while end < len(source) and source[end].isspace():
        end += 1
    if source[start - 1 : start] == "." and not source[end : end + 1].islower():
        return start, end, "\n\n"
    return start, end, "" if source[start - 1 : start] == "-" else " "


def _move(start: int, end: int, here: list[Span], there: list[Span]) -> Span:
    i = bisect_right(here, start, key=lambda edit: edit.start) - 1
    j = bisect_left(here, end, key=lambda edit: edit.start) - 1
    if i >= 0:
        start = there[i].start if start < here[i].end else there[i].end + start - here[i].end
    if j >= 0:
        end = there[j].end + max(0, end - here[j].end)
    return Span(start, max(start, end))


def _moved(item: Any, here: list[Span], there: list[Span]) -> Any:
    if isinstance(item, Span):
        return _move(*item, here, there)
    if type(item) is tuple:
        return tuple(_moved(part, here, there) for part in item)
    if not is_dataclass(item) or isinstance(item, type):
        return item
    values = {f.name: _moved(getattr(item, f.name), here, there) for f in fields(item)}
    if "start" in values:
        values["start"], values["end"] = _move(values["start"], values["end"], here, there)
    return replace(item, **values)
