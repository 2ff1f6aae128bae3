"""Sentence ends, told from the full stops of abbreviations, and from those inside brackets."""

import re
from collections.abc import Iterator

from kgbuild.core.model import Span
from kgbuild.languages.language import Language

_STOP = re.compile(r"[.?!;:](?:(?:(?<![;:])[\"')\]]*)?(?=\s|$)|(?<=[a-z]{3}\.)(?=[A-Z][a-z]{2}))")
"""It starts with a plain set of marks, which the search skips to."""
_CHROMOSOMES = re.compile(r"\d?[nx] ?=")
_INITIALS = re.compile(r"(?:[A-Z]\.)*[A-Z]")
_LAST_WORD = re.compile(r"[^\W_]+(?:\.[^\W_]+)*$")
_BRACKET = re.compile(r"[()\[\]]")
_NEXT = re.compile(r"\s*(\S{0,12}\s?=?)")
_LONGEST_BRACKET = 700


def sentences(text: str, start: int, end: int, language: Language, also: str = "") -> list[Span]:
    """The sentences of a span, without the space around them. The marks in `also` end one too."""
    cuts, inside = [start], iter(brackets(text, start, end))
    pair = next(inside, None)
    for stop in _STOP.finditer(text, start, end):
        while pair and pair.end <= stop.end():
            pair = next(inside, None)
        if pair and pair.start < stop.start():
            continue
        if stop[0] in also if stop[0] in ";:" else _ends_sentence(text, stop, end, language):
            cuts.append(stop.end())
    return [span for a, b in zip(cuts, [*cuts[1:], end], strict=True) if (span := trim(text, a, b)).start < span.end]


def brackets(text: str, start: int, end: int) -> Iterator[Span]:
    """The outermost bracketed spans. A bracket that is never closed holds nothing."""
    opened: list[int] = []
    pairs: list[Span] = []
    for mark in _BRACKET.finditer(text, start, end):
        if mark[0] in "([":
            opened.append(mark.start())
        elif opened and mark.end() - (first := opened.pop()) <= _LONGEST_BRACKET:
            while pairs and pairs[-1].start > first:
                pairs.pop()
            pairs.append(Span(first, mark.end()))
    return iter(pairs)


def trim(text: str, start: int, end: int, marks: str = "") -> Span:
    """The span without white space, or any of `marks`, at its ends."""
    while start < end and (text[start].isspace() or text[start] in marks):
        start += 1
    while start < end and (text[end - 1].isspace() or text[end - 1] in marks):
        end -= 1
    return Span(start, end)


def _ends_sentence(text: str, stop: re.Match[str], end: int, language: Language) -> bool:
    following = next_words[1] if (next_words := _NEXT.match(text, stop.end(), end)) else ""
    if _CHROMOSOMES.match(following) or not following:
        return True
    if following[0].islower() or following[0] in ";,:&×":
        return False
    before = text[max(0, stop.start() - 20) : stop.start()].rpartition(" ")[2]
    word = last[0] if (last := _LAST_WORD.search(before)) else ""
    if word.lower() in language.abbreviations.never_last:
        return False
    if _INITIALS.fullmatch(word) and word not in ("I", "V", "X"):
        return False
    return following[:1].isupper() or not (
        word.lower() in language.abbreviations.seldom_last or word in language.abbreviations.units
    )
