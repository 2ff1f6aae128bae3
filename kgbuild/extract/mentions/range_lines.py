"""Entities in a flora's lines of season, habitat and range, which are lists that a recogniser of prose misreads.

Flowering May-Jul. Dunes, open pine woods; 0-300 m; Ala., N.C.; Mexico (Sonora).
"""

import re
from collections.abc import Iterator
from functools import lru_cache

from kgbuild.core.model import Entity, Section, Span
from kgbuild.extract.outline.sentences import brackets, sentences, trim
from kgbuild.extract.values.elevations import find_height
from kgbuild.extract.values.places import candidates, find_places
from kgbuild.extract.values.seasons import find_seasons
from kgbuild.knowledge.places import Standing
from kgbuild.languages.language import Language

_TIME = re.compile(r"(?: ?f[lr]\.)?((?:\([^()]{0,80}\)|[^,])+)")
_ELEVATION_PART = re.compile(r"; [^;a-z]{0,20}\d m\b|; f[lr]\.")
_NAME_BEFORE = re.compile(r"\b([A-Z][a-z]{2,}) $")
_COMMA = re.compile(",")
_MOST_WORDS = 14


def is_range_line(text: str, section: Section, language: Language) -> bool:
    """Whether a paragraph is such a line: it starts with the season, or gives an elevation."""
    if section.kind not in ("habitat", "distribution", "text"):
        return False
    seasonal = language.range_lines.season.match(text, section.start, section.end)
    elevated = _ELEVATION_PART.search(text, section.start, section.end)
    if seasonal and elevated:
        return True
    if section.kind != "habitat" or language.range_lines.prose.search(text, section.start, section.end):
        return False
    return bool(elevated or (seasonal and section.label is None))


def is_place_list(text: str, start: int, end: int, language: Language) -> bool:
    """Whether the names of places are most of a span."""
    return 2 * sum(place.end - place.start for place in listed_places(text, start, end, language)) > end - start


def list_entities(text: str, section: Section, language: Language) -> Iterator[Entity]:
    in_range = False
    for start, end in sentences(text, section.start, section.end, language, also=";"):
        if season := language.range_lines.season.match(text, start, end):
            times = (trim(text, *part.span(1), ".;") for part in _TIME.finditer(text, season.end(), end))
            yield from (Entity("TemporalExpression", *when) for when in times if find_seasons(text, language, *when))
            continue
        places = listed_places(text, start, end, language)
        in_range |= 2 * sum(place.end - place.start for place in places) > end - start
        if in_range:
            yield from places
        else:
            height = find_height(text, language, start, end)
            yield from _habitats(text, start, height.start if height else end, language)
            in_range = bool(height) and section.label is None


def listed_places(text: str, start: int, end: int, language: Language) -> list[Entity]:
    """The countries, states and regions in a span. Towns share too many names with people and things."""
    spans = find_places(text, start, end, language)
    return [Entity("GeographicalLocation", *span) for span in spans if _is_telling(text, span, language)]


def _is_telling(text: str, span: Span, language: Language) -> bool:
    """ "North" and "Shan" are the names of provinces, but seldom, and not in "Ailao Shan"."""
    name = text[slice(*span)]
    if (standing := _standing(name, language)) >= Standing.FAMOUS:
        return True
    before = _NAME_BEFORE.search(text, max(0, span.start - 30), span.start)
    if not standing or (before and not language.dictionary.is_word(before[1].lower())):
        return False
    return standing >= Standing.PLAIN or not all(map(language.dictionary.is_word, re.findall(r"\w+", name.lower())))


@lru_cache(maxsize=4096)
def _standing(name: str, language: Language) -> int:
    return max((each.standing for each in candidates(name, language) if each.kind not in ("town", "county")), default=0)


def _habitats(text: str, start: int, end: int, language: Language) -> Iterator[Entity]:
    """The items of a list. One of a single adjective, as in "dry, open slopes", belongs to the next."""
    aside = list(brackets(text, start, end))
    commas = (comma.start() for comma in _COMMA.finditer(text, start, end))
    cuts = [at for at in commas if not any(a < at < b for a, b in aside)]
    for cut in [*cuts, end]:
        lead = language.range_lines.lead_in.match(text, trim(text, start, cut, ",").start, cut)
        item = trim(text, lead.end() if lead else start, cut, ".;,")
        words = text[slice(*item)]
        if cut < end and _is_adjective(words.rpartition(" ")[2], language):
            continue
        if not language.range_lines.no_habitat.match(words) and len(words.split()) <= _MOST_WORDS:
            yield Entity("Habitat", *item)
        start = cut + 1


def _is_adjective(word: str, language: Language) -> bool:
    parts = language.dictionary.parts_of_speech(word.lower())
    return (
        parts.startswith("a")
        or word.endswith(language.range_lines.adjective_endings)
        or word.lower() in language.range_lines.adjectives
    )
