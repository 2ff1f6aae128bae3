"""Captions that stand inside a sentence of a plain text, where a page had its figure."""

import re
from collections.abc import Iterator, Sequence

from kgbuild.core.conventions import Conventions
from kgbuild.core.model import Span

_LONGEST = 3000
_BLANK_LINE = re.compile(r"\n[ \t\r]*\n")
_LINE_START = re.compile(r"[\n\r\f][ \t]*(?=[A-Z])")
_SPACE = re.compile(r"\s*")
LEGEND = re.compile(
    r"""(?: [ ]?[A-Za-z]\b | [ ]?[-–—,&;][ ]? (?:\d+|[A-Za-z]\b) | \.\d+ )*    # more numbers and letters
        (?: [ ]?[.:|—–-]+[ ]* | [ ]+ )
        (?= [(\[‘“]?[A-ZÀ-Þ] | \(?[a-z1][-–.,:)] | \d+[ ][A-Z] )              # a title, or the first part's letter
    """,
    re.VERBOSE,
)
"""What follows the label and the first number of a caption, and not those of "Table 2 shows"."""
_BROKEN_WORD = re.compile(r"[^\W\d_][-\u2010¬\u00ad]$")
_LEFT_OPEN = re.compile(r"[,;(&×–-]$")
_GOES_ON = re.compile(r"(?![a-z][.)] [A-Z])[a-zà-ÿ]")
_MAY_GO_ON = re.compile(r"(?!\d+[a-z']?[.)] )[\d(±×]")
_CONTEXT = 200


def cutting_captions(source: str, breaks: Sequence[Span], language: Conventions) -> Iterator[Span]:
    """`breaks` are the page furniture, which may stand on either side of a caption."""
    text, done = _blanked(source, breaks), 0
    for line in _LINE_START.finditer(text):
        if line.end() >= done and _starts_caption(text, line.end(), language):
            gap = text[max(0, line.end() - _CONTEXT) : line.end()]
            before = gap.rstrip()
            end = _end(text, line.end(), language, apart=bool(_BLANK_LINE.search(gap, len(before))))
            after = text[(at := _space_end(text, end)) : at + 10]
            done = end
            if _is_one_sentence(before, after, gap[len(before) :], language):
                yield Span(line.end(), end)


def _blanked(source: str, breaks: Sequence[Span]) -> str:
    pieces, done = [], 0
    for start, end in breaks:
        pieces += [source[done : max(done, start)], "\n" * (end - max(done, start))]
        done = max(done, end)
    return "".join([*pieces, source[done:]])


def _space_end(text: str, at: int) -> int:
    return space.end() if (space := _SPACE.match(text, at)) else at


def _starts_caption(text: str, at: int, language: Conventions) -> bool:
    label = language.articles.figure.match(text, at, at + 40) or language.articles.table.match(text, at, at + 40)
    return bool(label and LEGEND.match(text, label.end(), label.end() + 60))


def _end(text: str, start: int, language: Conventions, *, apart: bool) -> int:
    """Of the captions in a row. One that stands `apart` lasts to a blank line, and any other to its line's end."""
    while True:
        stop = _BLANK_LINE.search(text, start, start + _LONGEST) if apart else None
        end = stop.start() if stop else text.find("\n", start)
        if end < 0:
            return len(text)
        if not _starts_caption(text, start := _space_end(text, end), language):
            return end


def _is_one_sentence(before: str, after: str, gap: str, language: Conventions) -> bool:
    """With no blank line, "as shown in" may just be followed by a figure's number."""
    if _BROKEN_WORD.search(before[-2:]):
        return after[:1].isalpha()
    line = before.rpartition("\n")[2]
    if not line or line[-1] in ".?!:" or (gap.count("\n") < 2 and language.articles.pointing.search(line[-12:])):
        return False
    if _LEFT_OPEN.search(line[-1]) and gap.count("\n") > 1:
        return bool(after)
    return bool(_GOES_ON.match(after) or (_MAY_GO_ON.match(after) and len(line) > 40 and gap.count("\n") > 1))
