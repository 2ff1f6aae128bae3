"""The text of a structured file: a blank line between paragraphs, and the span of each element."""

import re
from collections.abc import Callable, Iterable
from enum import Enum, auto

from lxml import etree

from kgbuild.core.model import PrintedPage, Span

Element = etree._Element
_SPACE = re.compile(r"[ \t\r\n\f]+")
SOFT = "\0"
"""At either end of some words, a space unless a bracket or a mark of punctuation shows otherwise."""
_GAPS = ("", SOFT, " ", "\n", "\n\n")
_HUGGING = re.compile(r"(?:[(\[“‘/–-].|.[.,;:)\]”’/–?!-])$")


class Kind(Enum):
    INLINE = auto()
    WORD = auto()
    """Set off by spaces."""
    LINE = auto()
    BLOCK = auto()
    SKIP = auto()


_GAP_AROUND = {Kind.WORD: " ", Kind.LINE: "\n", Kind.BLOCK: "\n\n"}


class Builder:
    def __init__(self) -> None:
        self._pieces: list[str] = []
        self._length = 0
        self._gap = ""
        self._pages: list[tuple[int, str]] = []

    def add(self, words: str) -> Span:
        """Append words. A run of white space counts as one space."""
        words = _SPACE.sub(" ", words)
        bare = words.strip(f" {SOFT}")
        before, _, after = words.partition(bare) if bare else (words, "", "")
        self.gap(max(before, default=""))
        if bare:
            gap = self._gap if self._length else ""
            if gap == SOFT:
                gap = (
                    "" if _HUGGING.match(self._pieces[-1][-1] + bare[0]) and not bare.startswith(("– ", "- ")) else " "
                )
            self._pieces.append(gap + bare)
            self._length += len(self._pieces[-1])
            self._gap = max(after, default="")
        return Span(self._length - len(bare), self._length)

    def gap(self, gap: str) -> None:
        """Part the next words from the last by at least this much."""
        self._gap = max(self._gap, gap, key=_GAPS.index)

    def paragraph(self, words: str) -> Span:
        self.gap("\n\n")
        span = self.add(words)
        self.gap("\n\n")
        return span

    def turn_page(self, label: str) -> None:
        if not self._pages or self._pages[-1][1] != label:
            self._pages.append((self._length, label))

    def walk(
        self, root: Element, kind_of: Callable[[Element], Kind], words: Callable[[str], str] = str
    ) -> dict[Element, Span]:
        """Append the text of a tree, and return the span of each element that has any."""
        spans: dict[Element, Span] = {}
        opened: list[tuple[Kind, list[int]]] = []

        def add(text: str | None) -> None:
            if text and (span := self.add(words(text))).start < span.end:
                for _, start in reversed(opened):
                    if start:
                        break
                    start.append(span.start)

        walker = etree.iterwalk(root, events=("start", "end"))
        for event, element in walker:
            kind, start = (kind_of(element), []) if event == "start" else opened.pop()
            self.gap(_GAP_AROUND.get(kind, ""))
            if event == "end":
                spans.update({element: Span(start[0], self._length)} if start else {})
                add(element.tail if opened else None)
                continue
            opened.append((kind, start))
            if kind is Kind.SKIP:
                walker.skip_subtree()
            else:
                add(element.text)
        return spans

    @property
    def text(self) -> str:
        return "".join(self._pieces)

    @property
    def pages(self) -> tuple[PrintedPage, ...]:
        ends = [*(start for start, _ in self._pages[1:]), self._length]
        return tuple(PrintedPage(start, end, label) for (start, label), end in zip(self._pages, ends, strict=False))


def spanned(elements: Iterable[Element], spans: dict[Element, Span]) -> list[tuple[Element, Span]]:
    """Those of the elements that have text, each with its span."""
    return [(element, spans[element]) for element in elements if element in spans]


def words_in(element: Element | None) -> str | None:
    return None if element is None else " ".join("".join(map(str, element.itertext())).split()) or None
