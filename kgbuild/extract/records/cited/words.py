"""A list of specimens as words, each with the punctuation before it, and the features by which they are tagged."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache, lru_cache
from itertools import groupby
from typing import NamedTuple

from kgbuild.core import tables
from kgbuild.core.model import Span
from kgbuild.core.years import YEAR
from kgbuild.extract.values.coordinates import find_coordinates
from kgbuild.extract.values.dates import find_dates
from kgbuild.knowledge import gazetteer
from kgbuild.knowledge.places import lookup
from kgbuild.languages.language import Language

_WORD = re.compile(r"[♂♀♁Ƌ☿⚥]+|&|[A-Z](?: [a-z]\b){3,20}|[^\W\d_]+|\d+")
"""Some journals space out the letters of a word."""
_PHRASE_END = re.compile(r"[,;:()\[\]•¶\"]|/ | /|//| - ")
_YEAR = re.compile(YEAR)
_PLACE_KINDS = ("country", "state", "area", "county", "water", "region", "continent", "city", "town")
_LANDMARKS = tables.words(
    "date coordinates country state type collected determined same sequence culture unit sex specimen ♂ deposited verb"
)
_LONGEST_PLACE = 5
_LONGEST_BRACKET = 40
_REACH = 10
_COORDINATE_WINDOW = 400


class Word(NamedTuple):
    start: int
    end: int
    text: str
    gap: str
    """The marks between this word and the one before, with "¶" for the end of a paragraph."""


def words_in(text: str, span: Span) -> list[Word]:
    found: list[Word] = []
    for match in _WORD.finditer(text, *span):
        gap = text[found[-1].end : match.start()] if found else "\n" + text[span.start : match.start()]
        found.append(Word(*match.span(), match[0].replace(" ", ""), _tidy_gap(gap)))
    return found


@lru_cache(maxsize=4096)
def _tidy_gap(gap: str) -> str:
    return re.sub(r"\s+", " ", re.sub(r"\s*\n\s*", "¶", re.sub(r"(?<=[(\[]) | (?=[,;:.)\]])|!", "", gap)))[-6:]


def features(text: str, words: Sequence[Word], language: Language) -> list[list[str]]:
    """For each word: itself, its neighbours, its phrase, and the nearest landmarks on both sides."""
    parsed, places = _parsed(text, words, language), _places(text, words)
    kinds = [_kind(word.text, language) for word in words]
    sorts = [
        value[2:] or (place[2:] if place[2:] in ("country", "state") else kind)
        for value, place, kind in zip(parsed, places, kinds, strict=True)
    ]
    columns = (
        [_own(word.text, language) for word in words],
        _neighbours(words, kinds, parsed, places),
        _phrases(words, sorts),
        _landmarks(words, sorts),
        _enclosures(words, kinds),
    )
    return [[*own, *near, *phrase, *marks, *inside] for own, near, phrase, marks, inside in zip(*columns, strict=True)]


@cache
def _classes(language: Language) -> Mapping[str, str]:
    return {word: name for name, words in reversed(list(language.specimens.classes.items())) for word in words}


@lru_cache(maxsize=50_000)
def _shape(word: str) -> str:
    if word.isdigit():
        return "year" if _YEAR.fullmatch(word) else "9" * min(len(word), 5)
    if not word.isalpha() or word == "Ƌ":
        return "&" if word == "&" else "♂"
    if word.isupper():
        return "X" * min(len(word), 3) + "+" * (len(word) > 5)
    return "x" if word.islower() else "Xx" if word.istitle() else "xX"


@lru_cache(maxsize=50_000)
def _kind(word: str, language: Language) -> str:
    """The class of a word, or else its shape. A lone capital is more often an initial than an abbreviation."""
    if language.specimens.type_word.fullmatch(word):
        return "type"
    known = _classes(language).get(word.lower())
    if word.istitle() and (len(word) == 1 or known in language.specimens.uncapitalised):
        return _shape(word)
    return known or _shape(word)


@lru_cache(maxsize=50_000)
def _own(word: str, language: Language) -> tuple[str, ...]:
    lower, shape = word.lower(), _shape(word)
    if not word.isalpha():
        return "bias", f"shape={shape}", *["zero"] * word.startswith("0")
    known = "word" if language.dictionary.is_word(lower) else "genus" if gazetteer.is_genus(word) else "new"
    known = "epithet" if known == "new" and gazetteer.is_epithet(word) else known
    return "bias", f"shape={shape}", f"word={lower}", f"end={lower[-3:]}", f"known={known},{shape}"


def _neighbours(
    words: Sequence[Word], kinds: Sequence[str], parsed: Sequence[str], places: Sequence[str]
) -> Iterator[list[str]]:
    def padded(items: Iterable[str]) -> list[str]:
        return ["", "", *items, "", ""]

    kind, gap, value, place = padded(kinds), padded(word.gap for word in words), padded(parsed), padded(places)
    shape = padded(_shape(word.text) for word in words)
    lower = padded(word.text.lower() if word.text.isalpha() else "" for word in words)
    for i in range(2, len(words) + 2):
        before, after = gap[i], gap[i + 1]
        yield [
            f"kind={kind[i]}",
            f"shapes={shape[i - 1]}{before}{shape[i]}{after}{shape[i + 1]}",
            f"before={before}",
            f"after={after}",
            f"before,kind={before}{kind[i]}",
            f"kind,after={kind[i]}{after}",
            f"between={before}{kind[i]}{after}",
            f"pair-={kind[i - 1]}{before}{kind[i]}",
            f"pair+={kind[i]}{after}{kind[i + 1]}",
            f"two-={kind[i - 2]}{gap[i - 1]}{kind[i - 1]}{before}",
            f"two+={after}{kind[i + 1]}{gap[i + 2]}{kind[i + 2]}",
            f"kind-={kind[i - 1]}",
            f"kind+={kind[i + 1]}",
            f"word-={lower[i - 1]}",
            f"word+={lower[i + 1]}",
            f"parsed={value[i]}",
            f"parsed-={value[i - 1][2:]},{value[i][:1]}",
            f"parsed+={value[i + 1]},{value[i][:1]}",
            f"place={place[i]}",
            f"place,after={place[i]}{after}",
            f"place-={place[i - 1][2:]}{before}{place[i]}",
            f"place+={place[i][2:]}{after}{place[i + 1]}",
        ]


def _runs(words: Sequence[Word]) -> list[range]:
    """The phrases between commas, brackets, bullets and full stops that follow no abbreviation."""
    starts = [
        i
        for i, word in enumerate(words)
        if not i
        or _ends_phrase(word.gap)
        or (word.gap == ". " and len(words[i - 1].text) > 3 and word.text[0].isupper())
    ]
    return [range(a, b) for a, b in zip(starts, [*starts[1:], len(words)], strict=True)]


@lru_cache(maxsize=4096)
def _ends_phrase(gap: str) -> bool:
    return bool(_PHRASE_END.search(gap)) and gap not in (",", '"')


@lru_cache(maxsize=4096)
def _outline(sorts: tuple[str, ...]) -> tuple[str, list[str], list[tuple[str, str, str]]]:
    """From the sorts of a phrase's words: its name, the features that they share, and those of each."""
    outline, last = [sort for sort, _ in groupby(sorts)], len(sorts) - 1
    name = " ".join(outline if len(outline) < 4 else [outline[0], "…", outline[-1]])
    holds = [f"holds={sort}" for sort in dict.fromkeys(outline[:_REACH])]
    each = [
        (f"phrase={name},{sort}", f"ends={sorts[last]},{sort}", f"edge={i == 0},{i == last},{sort}")
        for i, sort in enumerate(sorts)
    ]
    return name, holds, each


def _phrases(words: Sequence[Word], sorts: Sequence[str]) -> Iterator[list[str]]:
    runs = _runs(words)
    outlines = [_outline(tuple(sorts[run.start : run.stop])) for run in runs]
    names = ["", *(name for name, _, _ in outlines), ""]
    for n, run in enumerate(runs):
        opening = words[run.start].gap.strip()
        closing = words[run.stop].gap.strip() if run.stop < len(words) else "¶"
        shared = [
            f"opens={opening}",
            f"closes={closing}",
            f"phrase-={names[n]}",
            f"phrase+={names[n + 2]}",
            f"length={min(len(run), 10) // 2}",
            f"first={words[run.start].text.lower() if words[run.start].text.isalpha() else ''}",
            *outlines[n][1],
        ]
        for own in outlines[n][2]:
            yield [*shared, *own]


def _landmarks(words: Sequence[Word], sorts: Sequence[str]) -> Iterator[list[str]]:
    """Fields keep an order, so it matters whether a word follows the date or the country."""

    def nearest(order: Iterable[int], ahead: int) -> dict[int, str]:
        found, last, at = {}, "edge", 0
        for step, i in enumerate(order):
            gap = words[i + ahead].gap if i + ahead < len(words) else "¶"
            if mark := _closing_mark(gap):
                last, at = mark, step
            found[i] = last if step - at <= _REACH else "far"
            if sorts[i] in _LANDMARKS:
                last, at = sorts[i], step
        return found

    behind, ahead = nearest(range(len(words)), 0), nearest(reversed(range(len(words))), 1)
    for i, word in enumerate(words):
        shape = _shape(word.text)
        yield [f"follows={behind[i]},{shape}", f"precedes={ahead[i]},{shape}", f"amid={behind[i]},{ahead[i]}"]


@lru_cache(maxsize=4096)
def _closing_mark(gap: str) -> str:
    return next((mark for mark in ("•", "¶", ");", ").") if mark in gap), "")


def _enclosures(words: Sequence[Word], kinds: Sequence[str]) -> Iterator[list[str]]:
    """The bracket that holds each word, named by its first word. One that is never closed soon lapses."""
    opened: list[int] = []
    for i, word in enumerate(words):
        opened = opened and [at for at in opened[-3:] if i - at < _LONGEST_BRACKET]
        for mark in word.gap.strip(" ,."):
            opened = [*opened, i] if mark in "([" else opened[:-1] if mark in ")]" else opened
        yield [f"inside={len(opened)},{kinds[i]}", f"bracket={kinds[opened[0]] if opened else ''}"]


def _places(text: str, words: Sequence[Word]) -> list[str]:
    """The longest names of the gazetteer, by their broadest kind."""
    marks = [""] * len(words)
    for i, word in enumerate(words):
        if marks[i] or not word.text[0].isupper():
            continue
        size, kind = 1, ""
        for j in range(i, min(i + _LONGEST_PLACE, len(words))):
            if j > i and (words[j].gap not in (" ", "-", ".", ". ", "'") or words[j].text.isdigit()):
                break
            if words[j].text.isalpha() and (places := lookup(text[word.start : words[j].end])):
                found = {place.kind for place in places}
                size, kind = j - i + 1, next((each for each in _PLACE_KINDS if each in found), "area")
        if kind:
            marks[i : i + size] = [f"B-{kind}", *[f"I-{kind}"] * (size - 1)]
    return marks


def _parsed(text: str, words: Sequence[Word], language: Language) -> list[str]:
    """What the value parsers make of the text."""
    whole = Span(words[0].start, words[-1].end + 1)
    dates = [Span(date.start, date.end) for date in find_dates(text, language, *whole) if date.precision > 1]
    marks, starts, ends = [""] * len(words), [word.start for word in words], [word.end for word in words]
    for name, spans in (("date", dates), ("coordinates", list(_points(text, whole, language)))):
        for span in reversed(spans):
            first, last = bisect_right(ends, span.start), bisect_left(starts, span.end)
            marks[first:last] = [f"{'I' if i > first else 'B'}-{name}" for i in range(first, last)]
    return marks


def _points(text: str, span: Span, language: Language) -> Iterator[Span]:
    """Searched a window at a time, since a form that the list never uses would be sought to its end for each pair."""
    at = span.start
    while at < span.end:
        found = find_coordinates(text, language, at, min(span.end, at + _COORDINATE_WINDOW))
        if found and found.start < at + _COORDINATE_WINDOW * 3 // 4:
            yield Span(found.start, at := found.end)
        else:
            at += _COORDINATE_WINDOW * 3 // 4
