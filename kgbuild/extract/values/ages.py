"""Geological ages to the Darwin Core terms of their rank."""

from functools import cache

from kgbuild.core import tables
from kgbuild.languages.language import Language

_TERMS = {
    "Eon": ("earliestEonOrLowestEonothem", "latestEonOrHighestEonothem"),
    "Era": ("earliestEraOrLowestErathem", "latestEraOrHighestErathem"),
    "Period": ("earliestPeriodOrLowestSystem", "latestPeriodOrHighestSystem"),
    "Epoch": ("earliestEpochOrLowestSeries", "latestEpochOrHighestSeries"),
    "Age": ("earliestAgeOrLowestStage", "latestAgeOrHighestStage"),
}


@cache
def _ranks() -> dict[str, str]:
    return {name: rank for name, rank in tables.rows("ages.tsv.xz")}  # noqa: C416


def find_ages(text: str, language: Language, start: int = 0, end: int | None = None) -> list[tuple[int, int, str]]:
    """The span and the chart's name of each age. "Late Jurassic" is the chart's "Upper Jurassic"."""
    ages = []
    for match in language.dates.age.finditer(text, start, len(text) if end is None else end):
        part = (match[1] or "").lower()
        if name := next(
            (
                name
                for name in (f"{language.dates.age_parts.get(part, part.title())} {match[2]}", match[2])
                if name in _ranks()
            ),
            None,
        ):
            ages.append((*match.span(), name))
    return ages


def age_terms(text: str, language: Language) -> dict[str, str]:
    """Of each rank, the first age named is taken for the earliest, and the last for the latest."""
    terms: dict[str, str] = {}
    for _, _, name in find_ages(text, language):
        earliest, latest = _TERMS[_ranks()[name]]
        terms.setdefault(earliest, name)
        terms[latest] = name
    return terms
