"""Geological ages to the Darwin Core terms of their rank."""

import re
from functools import cache
from typing import NamedTuple

from kgbuild.core import tables
from kgbuild.languages.language import Language

_TERMS = {
    "Eon": ("earliestEonOrLowestEonothem", "latestEonOrHighestEonothem"),
    "Era": ("earliestEraOrLowestErathem", "latestEraOrHighestErathem"),
    "Period": ("earliestPeriodOrLowestSystem", "latestPeriodOrHighestSystem"),
    "Epoch": ("earliestEpochOrLowestSeries", "latestEpochOrHighestSeries"),
    "Age": ("earliestAgeOrLowestStage", "latestAgeOrHighestStage"),
}
_LONGEST_NAME = 30
_CONTEXT, _BESIDE = 200, 5
"""How many characters away a word of fossils counts, and how many may part two ages of one statement."""


class _Unit(NamedTuple):
    """A unit of the chart. Its limits are in millions of years ago."""

    rank: str
    beginning: float
    end: float


@cache
def _chart() -> dict[str, _Unit]:
    return {name: _Unit(rank, float(old), float(young)) for name, rank, old, young in tables.rows("ages.tsv.xz")}


def find_ages(text: str, language: Language, start: int = 0, end: int | None = None) -> list[tuple[int, int, str]]:
    """The span and the chart's name of each age of a fossil. "Late Jurassic" is the chart's "Upper Jurassic".

    The text around the span is read too. "Ludlow" alone is a town, the "Jurassic Coast" a place, and "Cretaceous
    limestone" a habitat, unless fossils or strata are spoken of.
    """
    end = len(text) if end is None else end
    near = language.dates.age.finditer(text, max(0, start - _LONGEST_NAME), end + _LONGEST_NAME)
    if not any(_chart_name(match, language) for match in near):
        return []
    matches = language.dates.age.finditer(text, max(0, start - _CONTEXT), end + _CONTEXT)
    named = [(match, name) for match in matches if (name := _chart_name(match, language))]
    return [
        (*match.span(), name)
        for i, (match, name) in enumerate(named)
        if start <= match.start(2) < end
        and _is_age(match, [other for other, _ in named[max(0, i - 1) : i + 2] if other is not match], language)
    ]


def age_terms(text: str, language: Language, start: int = 0, end: int | None = None) -> dict[str, str]:
    """The oldest unit is the earliest and the youngest the latest, in whatever order they are named."""
    units = {name: _chart()[name] for _, _, name in find_ages(text, language, start, end)}
    terms: dict[str, str] = {}
    for name, unit in units.items():
        earliest, latest = _TERMS[unit.rank]
        if not any(other.end >= unit.beginning for other in units.values()):
            terms.setdefault(earliest, name)
        if not any(other.beginning <= unit.end for other in units.values()):
            terms[latest] = name
    return terms


def _chart_name(match: re.Match[str], language: Language) -> str | None:
    part, name = (match[1] or "").lower(), match[2].replace("Palaeo", "Paleo").replace("palaeo", "paleo")
    names = (f"{language.dates.age_parts.get(part, part.title())} {name}", name)
    return next((name for name in names if name in _chart()), None)


def _is_age(match: re.Match[str], neighbours: list[re.Match[str]], language: Language) -> bool:
    text, forms = match.string, language.dates
    if forms.age_as_place.match(text, match.end()):
        return False
    if match[2] in forms.towns:
        beside = any(max(match.start() - each.end(), each.start() - match.end()) <= _BESIDE for each in neighbours)
        return beside or bool(match[1] or forms.age_rank.match(text, match.end()))
    context = max(0, match.start() - _CONTEXT), match.end() + _CONTEXT
    return bool(forms.age_alone.match(text, match.end()) or forms.fossil.search(text, *context))
