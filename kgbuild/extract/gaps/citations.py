"""Paragraphs that cite other works. Their titles have other works' new names, in other languages."""

import re
from collections.abc import Iterator

from kgbuild.core.model import Annotation, Section
from kgbuild.core.years import YEAR

_YEAR = rf"\b {YEAR} [a-z]? \b"
_PAGES = r"(?: \d \)? [:,] \s* \d+ \s* [-–] \s* \d | \d \)? : \s* \d | \b pp \b | \b doi \b )"
_DATED = re.compile(rf"(?=\d) {_YEAR}", re.VERBOSE)
_PAGED = re.compile(_PAGES, re.VERBOSE)
_AUTHORS_AND_YEAR = re.compile(rf"\( \s* {_YEAR} \s* \) \.? $", re.VERBOSE)
_LONGEST = 600


def is_citation(text: str, section: Section) -> bool:
    words = text[section.start : section.end] if section.end - section.start <= _LONGEST else ""
    return bool(_DATED.search(words) and _PAGED.search(words))


def outside_bibliography(annotation: Annotation) -> Iterator[Section]:
    """The sections, less references. One may be set on three lines: authors and year, title, journal."""
    text, sections = annotation.document.text, annotation.sections
    for before, section, after in zip((None, *sections), sections, (*sections[1:], None), strict=False):
        titled = (
            before
            and after
            and section.kind == "text"
            and _AUTHORS_AND_YEAR.search(text, max(before.start, before.end - 12), before.end)
            and before.kind != "heading"
            and _PAGED.search(text, section.start, min(after.end, section.start + _LONGEST))
        )
        if section.kind != "references" and not titled:
            yield section
