"""Entities in a flora's lines of season, habitat and range, which are lists that a recogniser of prose misreads.

Flowering May-Jul. Dunes, open pine woods; 0-300 m; Ala., N.C.; Mexico (Sonora).
"""

import re
from collections.abc import Iterator

from kgbuild.core.model import Entity, Section
from kgbuild.extract.outline.sentences import brackets, sentences, trim
from kgbuild.extract.values.dates import season_terms
from kgbuild.extract.values.elevations import find_elevation
from kgbuild.extract.values.places import find_places
from kgbuild.knowledge.places import lookup
from kgbuild.languages.en import english

SEASON = re.compile(r"(?:flowering|fruiting|sporulating|fl\.|fr\.)(?: ?(?:&|and|/) ?(?:fruiting|fr\.))?:? ?", re.I)
_NO_HABITAT = re.compile(
    r"(?:introduced|of conservation|cultivated|naturali[sz]ed|adventive|also|widely|see|not known|unknown"
    r"|no data|alt|elev)\b|\W*$",
    re.I,
)
_LEAD_IN = re.compile(
    r"(?:(?:and|or|in|on|at|along|near|among|often|usually|mostly|also|sometimes|rarely|especially|occasionally) )*",
    re.I,
)
_TIME = re.compile(r"(?: ?f[lr]\.)?((?:\([^()]{0,80}\)|[^,])+)")
_PROSE = re.compile(r"\b(?:is|are|was|were|has|have|been|occurs?|found|collected|known)\b")
_ELEVATION_PART = re.compile(r"; [^;a-z]{0,20}\d m\b|; f[lr]\.")
_MOST_WORDS = 14


def is_range_line(text: str, section: Section) -> bool:
    """Whether a paragraph is such a line: it starts with the season, or is labelled and gives an elevation."""
    if section.kind != "habitat" or _PROSE.search(text, section.start, section.end):
        return False
    return section.label is None or bool(_ELEVATION_PART.search(text, section.start, section.end))


def list_entities(text: str, section: Section) -> Iterator[Entity]:
    in_range = False
    for start, end in sentences(text, section.start, section.end, also=";"):
        if season := SEASON.match(text, start, end):
            times = (trim(text, *part.span(1), ".;") for part in _TIME.finditer(text, season.end(), end))
            yield from (Entity("TemporalExpression", *when) for when in times if season_terms(text[slice(*when)]))
            continue
        places, height = listed_places(text, start, end), find_elevation(text, start, end)
        in_range |= 2 * sum(place.end - place.start for place in places) > end - start
        yield from places if in_range else _habitats(text, start, height[0] if height else end)
        in_range |= bool(height) and section.label is None


def listed_places(text: str, start: int, end: int) -> list[Entity]:
    """The countries, states and regions in a span. Towns share too many names with people and things."""
    spans = (
        span
        for span in find_places(text, start, end)
        if any(place.kind not in ("town", "county") for place in lookup(text[slice(*span)]))
    )
    return [Entity("GeographicalLocation", *span) for span in spans]


def _habitats(text: str, start: int, end: int) -> Iterator[Entity]:
    """The items of a list. One of a single adjective, as in "dry, open slopes", belongs to the next."""
    aside = list(brackets(text, start, end))
    cuts = [at for at in range(start, end) if text[at] == "," and not any(a < at < b for a, b in aside)]
    for cut in [*cuts, end]:
        lead = _LEAD_IN.match(text, trim(text, start, cut, ",").start, cut)
        item = trim(text, lead.end() if lead else start, cut, ".;,")
        words = text[slice(*item)]
        if cut < end and _is_adjective(words.rpartition(" ")[2]):
            continue
        if not _NO_HABITAT.match(words) and len(words.split()) <= _MOST_WORDS:
            yield Entity("Habitat", *item)
        start = cut + 1


def _is_adjective(word: str) -> bool:
    parts = english.parts_of_speech(word.lower())
    return parts.startswith("a") or word.endswith(("ous", "ed")) or word.lower() in ("open", "dry", "wet", "damp")
