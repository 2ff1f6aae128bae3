"""Geological ages to the Darwin Core terms of their rank."""

import re
from functools import cache

from kgbuild.core import tables

_TERMS = {
    "Eon": ("earliestEonOrLowestEonothem", "latestEonOrHighestEonothem"),
    "Era": ("earliestEraOrLowestErathem", "latestEraOrHighestErathem"),
    "Period": ("earliestPeriodOrLowestSystem", "latestPeriodOrHighestSystem"),
    "Epoch": ("earliestEpochOrLowestSeries", "latestEpochOrHighestSeries"),
    "Age": ("earliestAgeOrLowestStage", "latestAgeOrHighestStage"),
}
_NAME = re.compile(r"\b(?:((?i:lower|early|middle|upper|late))[ -])?([A-Z][a-z]{4,})\b")
_PARTS = {"early": "Lower", "late": "Upper"}


@cache
def _ranks() -> dict[str, str]:
    return {name: rank for name, rank in tables.rows("ages.tsv.xz")}  # noqa: C416


def find_ages(text: str, start: int = 0, end: int | None = None) -> list[tuple[int, int, str]]:
    """The span and the chart's name of each age. "Late Jurassic" is the chart's "Upper Jurassic"."""
    ages = []
    for match in _NAME.finditer(text, start, len(text) if end is None else end):
        part = (match[1] or "").lower()
        if name := next(
            (name for name in (f"{_PARTS.get(part, part.title())} {match[2]}", match[2]) if name in _ranks()), None
        ):
            ages.append((*match.span(), name))
    return ages


def age_terms(text: str) -> dict[str, str]:
    """Of each rank, the first age named is taken for the earliest, and the last for the latest."""
    terms: dict[str, str] = {}
    for _, _, name in find_ages(text):
        earliest, latest = _TERMS[_ranks()[name]]
        terms.setdefault(earliest, name)
        terms[latest] = name
    return terms
