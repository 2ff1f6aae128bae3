"""Running heads, page numbers and download stamps: what stands in the same place on page after page."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from kgbuild.core import pagination
from kgbuild.languages.language import Language
from kgbuild.read.pdf.lines import Line, lines_of
from kgbuild.read.pdf.page import Page, Word

_EDGE_LINES = 3
_APART = 0.5
"""In ems, between furniture and the text."""
_STEP = 3
"""In points. Heights that differ by less are one place."""


class Stripped(NamedTuple):
    """A page's printed number, its text, and the lines taken off it."""

    label: str
    words: list[Word]
    furniture: list[Line]


def stripped(pages: Sequence[Page], language: Language) -> list[Stripped]:
    whole = [lines_of(page.words) for page in pages]
    stamps = [[line for line in page if language.articles.stamp.match(line.text)] for page in whole]
    lines = [[line for line in page if line not in own] for page, own in zip(whole, stamps, strict=True)]
    numbered = pagination.furniture([[line.text for line in page] for page in lines], language)
    edges = [_edges(page, language) for page in lines]
    recurring = Counter(
        key for page, edge in zip(lines, edges, strict=True) for key in {key for i in edge for key in _keys(page[i])}
    )
    known = [
        {i for i in edge if i in own.lines or _recurs(page[i], recurring, len(pages))}
        for page, edge, own in zip(lines, edges, numbered, strict=True)
    ]
    places = _places(lines, known)
    found = []
    for page, own, edge, sure, stamped, label in zip(
        pages, lines, edges, known, stamps, pagination.labels(numbered), strict=True
    ):
        taken = [own[i] for i in sorted(edge) if i in sure or _place(own[i]) in places] + stamped
        found.append(Stripped(label, _without(page.words, taken), taken))
    return found


def _edges(lines: Sequence[Line], language: Language) -> set[int]:
    """The few lines at the head and the foot that a gap parts from the rest, if they are no caption."""
    gaps = [at for at in range(1, len(lines)) if lines[at].top - lines[at - 1].bottom > _APART * lines[at].size]
    head = max((at for at in (*gaps, len(lines)) if at <= _EDGE_LINES), default=0)
    foot = min((at for at in gaps if at >= len(lines) - _EDGE_LINES), default=len(lines))
    labels = language.articles.figure, language.articles.table
    bare = [at for at in (0, len(lines) - 1) if lines and lines[at].text.isdecimal()]
    return {
        at
        for at in (*range(head), *range(foot, len(lines)), *bare)
        if not any(label.match(lines[at].text) for label in labels)
    }


def _place(line: Line) -> int:
    return round(line.bottom / _STEP)


def _letters(line: Line) -> str:
    return "".join(filter(str.isalpha, line.text)).lower()


def _keys(line: Line) -> list[tuple[str, int]]:
    return [(_letters(line), _place(line) + step) for step in (-1, 0, 1)]


def _recurs(line: Line, recurring: Counter[tuple[str, int]], pages: int) -> bool:
    """A label such as "Description" heads a few pages by chance."""
    times = recurring[_letters(line), _place(line)]
    return bool(_letters(line)) and times >= max(2 if len(line.words) > 2 else 3, pages / 4)


def _places(pages: Sequence[Sequence[Line]], known: Sequence[set[int]]) -> set[int]:
    """The heights at which most lines are furniture, so that the rest are too."""
    every, furniture = Counter[int](), Counter[int]()
    for lines, own in zip(pages, known, strict=True):
        every.update({place for line in lines for _, place in _keys(line)})
        furniture.update({place for i in own for _, place in _keys(lines[i])})
    return {place for place, count in furniture.items() if count > 1 and count > 0.6 * every[place]}


def _without(words: Sequence[Word], taken: Sequence[Line]) -> list[Word]:
    spans = [(min(word.top for word in line.words), max(word.bottom for word in line.words)) for line in taken]
    return [word for word in words if not any(top < (word.top + word.bottom) / 2 < bottom for top, bottom in spans)]
