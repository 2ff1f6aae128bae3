"""Entities that seldom take part in a link: those of citations and museums, and taxa named only for comparison."""

import re

from kgbuild.core.model import Entity
from kgbuild.core.years import YEAR
from kgbuild.languages.authorship import JOURNAL_WORD
from kgbuild.languages.language import Language

_IN_TITLE = re.compile(rf"\b{JOURNAL_WORD}\.?(?:\s+(?:in|of|de|des|du))?[\s,(]*$")
_TITLE_FOLLOWS = re.compile(rf"[\s,.]*(?:in\s+)?{JOURNAL_WORD}\.?\s")
_IN_REFERENCE = re.compile(rf"\b{JOURNAL_WORD}[^a-z]*(?:[a-z]{{1,3}}\.[^a-z]*)*$")
_SEASON_BEFORE = re.compile(r"\bF[lr]\.\s*$|\bF[lr]\. [A-Z][a-z.]+[,; -]+$")
_AUTHOR_BEFORE = re.compile(r"(?:[A-Z][\w.]*|al\.|\d)[\s,]*\($|(?:^|\n)$|[A-Z][a-z]+,? $")
_FIGURE_BEFORE = re.compile(r"\d[,)] $")
_TITLE_AFTER = re.compile(r"\. [A-Z][a-z]+ [a-z]{4}")
_YEAR = re.compile(rf"\(?{YEAR}[a-z]?\)?\.?")


def is_incidental(text: str, target: Entity, language: Language) -> bool:
    """Whether a place, a person or a time belongs to a citation or an institution."""
    before = text[max(0, target.start - 60) : target.start]
    if target.type == "Habitat":
        return False
    if target.type == "TemporalExpression":
        if _YEAR.fullmatch(text, target.start, target.end) and _is_cited(before, text[target.end : target.end + 30]):
            return True
        return bool(_IN_REFERENCE.search(before)) and not _SEASON_BEFORE.search(before)
    if target.type == "Person":
        return bool(language.exclusions.year_follows.match(text, target.end) or _TITLE_FOLLOWS.match(text, target.end))
    return bool(
        _IN_TITLE.search(before)
        or language.exclusions.museum_before.search(before)
        or language.exclusions.museum_follows.match(text, target.end)
    )


def _is_cited(before: str, after: str) -> bool:
    """Whether a year follows an author, or comes before a title."""
    if _AUTHOR_BEFORE.search(before) and not _FIGURE_BEFORE.search(before):
        return True
    return before.endswith(". ") and bool(_TITLE_AFTER.match(after))


def is_namer(text: str, target: Entity, language: Language) -> bool:
    """Whether it is a person who named or determined a taxon, or is honoured by its name."""
    return target.type == "Person" and bool(
        language.exclusions.naming.search(text, max(0, target.start - 60), target.start)
    )


def is_compared(text: str, taxon: Entity, sentence_start: int, language: Language) -> bool:
    """Whether a taxon is named as a likeness, a neighbour or a host of the one that the text is about."""
    return bool(language.exclusions.compared.search(text, max(sentence_start, taxon.start - 60), taxon.start))
