"""Whether a paragraph with no label of material can cite specimens. Most can't, and tagging them would be slow."""

import re
from collections.abc import Iterator
from itertools import islice

from kgbuild.core.model import Span
from kgbuild.core.years import YEAR
from kgbuild.extract.values.type_status import find_type_statuses
from kgbuild.languages.language import Language

_MOST_APART = 400
_MARK = re.compile(r"[•♂♀]|s\. ?n\b")
_POINT = re.compile(r"\d(?: ?[°']|\.\d{4})")
_DATE = re.compile(rf"(?:\b([^\W\d]++)[., -]+(?:\d\d?,? |de )?|\d[-./]\d\d?[-./]){YEAR}|{YEAR}[-./]\w+[-./]\d")
_ROMAN = re.compile("[ivx]+")
_DEPOSITORY = re.compile(r"[(\[][A-Z]{1,6}[!,;)\]]|, [A-Z]{3,6}[!,;)\]]|[A-Z][A-Z][ -]?\d{3}|[A-Z][A-Z] \(\d{3}")
_NUMBERED = re.compile(
    rf"""(?P<name> [A-ZÀ-Þ][^\W\d]*+ ) [.,]? [ ]? (?: (?:[Nn]os?|n|N°|et[ ]al) \.? [ ]? )?
    (?: (?!{YEAR}[a-z]?\b) \d++ (?! : | [ ]?\(\d+\) | -\d | \.[ ][A-Z][a-z]+[ ][a-z] )
      | {YEAR} (?= [ ]\([A-Z]+\b | ,[ ][A-Z]+\b ) )""",
    re.VERBOSE,
)
"""A collector's number is no volume, no range of pages, and no year unless a herbarium follows."""


def may_cite(text: str, span: Span, language: Language) -> bool:
    """Whether it has any of what tells a specimen from an author and a year."""
    return any(_signs(text, span, language))


def may_be_list(text: str, span: Span, language: Language) -> bool:
    """Whether it has so many such signs that citations can make up half of it."""
    needed = (span.end - span.start) // _MOST_APART
    return any(islice(_signs(text, span, language), needed, None))


def _signs(text: str, span: Span, language: Language) -> Iterator[object]:
    """The quickest come first. Dates and coordinates are only glanced at, as their parsers are slow."""
    words = language.specimens
    yield from _MARK.finditer(text, *span)
    yield from _DEPOSITORY.finditer(text, *span)
    yield from (each for each in _NUMBERED.finditer(text, *span) if each["name"].lower() not in words.counted)
    yield from find_type_statuses(text, language, *span)
    yield from words.collecting.finditer(text, *span)
    yield from filter(None, [_POINT.search(text, *span)])
    for date in _DATE.finditer(text, *span):
        if not date[1] or (word := date[1].lower()) in language.dates.months or _ROMAN.fullmatch(word):
            yield date
