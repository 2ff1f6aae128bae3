"""Named checks on tagged fields. One that fails a check, or is not likely enough, gives no value."""

import re
from collections.abc import Callable
from dataclasses import replace
from itertools import pairwise

from kgbuild.extract.records.cited.splitter import Citation
from kgbuild.extract.records.cited.tagger import Field, Kind
from kgbuild.languages.language import Language

LEAST_PROBABILITY: dict[Kind, float] = {
    "collector": 0.75,
    "number": 0.75,
    "institution": 0.8,
    "catalog": 0.4,
    "type": 0.4,
}
"""Chosen by cross-validation. Other fields are places or words, or must also satisfy a parser."""
_LEAST_OF_PAIR = 0.6
"""A collector and the number right after bear each other out."""
_NEAR, _NEXT_TO = 25, 8
_ROMAN = re.compile(r"I{2,3}|I[VX]|VI{1,3}|XI{1,2}")
_SIZE = re.compile(r" ?=? ?\d{1,3}\.\d{1,2}\b(?!\.\d)")
_YEAR = re.compile(r"(?:1[89]|20[0-2])\d\d?")
_LOWER_WORD = re.compile(r"\b[a-z]{4,}\b")
Check = Callable[[str, Citation, Field, Language], bool]


def screened(text: str, citation: Citation, language: Language) -> Citation:
    """The citation with its implausible fields marked as `other`."""

    paired = {
        field
        for first, second in pairwise(citation.fields)
        if (first.kind, second.kind) == ("collector", "number") and second.start - first.end < 3
        for field in (first, second)
    }

    def fails(field: Field) -> bool:
        checks = _CHECKS.get(field.kind, ())
        least = _LEAST_OF_PAIR if field in paired else LEAST_PROBABILITY.get(field.kind, 0)
        unlikely = field.probability < least
        return unlikely or any(check(text, citation, field, language) for check in checks)

    fields = tuple(replace(field, kind="other") if fails(field) else field for field in citation.fields)
    return replace(citation, fields=fields)


def _is_no_depository(text: str, citation: Citation, field: Field, language: Language) -> bool:
    """A preservative, a gene, or a month in Roman numerals."""
    words = text[field.start : field.end]
    return words in language.specimens.not_depositories or bool(_ROMAN.fullmatch(words))


def _is_measurement(text: str, citation: Citation, field: Field, language: Language) -> bool:
    """ "CW 36.9"."""
    return field.end - field.start < 3 and bool(_SIZE.match(text, field.end))


def _is_stray_letter(text: str, citation: Citation, field: Field, language: Language) -> bool:
    """Only herbaria have codes of one letter, and their citations count no individuals."""
    return field.end - field.start == 1 and bool(citation.first("count"))


def _is_on_label(text: str, citation: Citation, field: Field, language: Language) -> bool:
    """A quoted label has capitals of every sort. The author names the depository after or before it."""
    quotes = [
        match.start() for match in re.finditer(r'(?<![\d\'])"|"(?! ?[NSEW]\b)', text[citation.start : citation.end])
    ]

    def quoted(each: Field) -> bool:
        return sum(citation.start + at < each.start for at in quotes) % 2 == 1

    return quoted(field) and not all(map(quoted, citation.all("institution")))


def _is_prose(text: str, citation: Citation, field: Field, language: Language) -> bool:
    return len(_LOWER_WORD.findall(text, field.start, field.end)) > 2


def _is_determiner(text: str, citation: Citation, field: Field, language: Language) -> bool:
    return bool(language.specimens.determined.match(text, field.end))


def _has_no_figure(text: str, citation: Citation, field: Field, language: Language) -> bool:
    return not re.search(r"\d|(?i:^s\.? ?n\b)", text[field.start : field.end])


def _is_year_of_animal(text: str, citation: Citation, field: Field, language: Language) -> bool:
    """With no other date, "leg. Fea 1886" is a year more often than a number. It is neither for sure."""
    if citation.first("date") or not _YEAR.fullmatch(text, field.start, field.end) or field.end - field.start < 4:
        return False
    return bool(citation.first("count") or language.specimens.collecting.search(text, citation.start, field.start))


def _is_determination(text: str, citation: Citation, field: Field, language: Language) -> bool:
    """In "Brun 12 (K), det. A. Lee, 3 May 2001" the date is Lee's. It is not where the collector is still to come."""
    follows = any(0 <= field.start - each.end <= _NEXT_TO for each in citation.all("determiner"))
    return follows and all(each.start < field.start for each in citation.all("collector"))


def _is_uncertainty(text: str, citation: Citation, field: Field, language: Language) -> bool:
    follows = any(0 <= field.start - each.end <= _NEAR for each in citation.all("coordinates"))
    return follows and bool(language.specimens.uncertainty.search(text, max(0, field.start - _NEAR), field.start))


def _is_address(text: str, citation: Citation, field: Field, language: Language) -> bool:
    """A place that ends a citation, after its depository, is the museum's if the gathering has a place already."""
    before = [each for each in citation.fields if each.start < field.start]
    rest = {each.kind for each in citation.fields if each.start > field.start}
    kinds = [each.kind for each in before if each.kind not in ("state", "county")]
    placed = {"country", "same"} & set(kinds) or language.specimens.kept_in.search(text, citation.start, field.start)
    return bool(placed) and kinds[-1:] == ["institution"] and rest <= {"country", "state", "institution", "other"}


_CHECKS: dict[Kind, tuple[Check, ...]] = {
    "institution": (_is_no_depository, _is_measurement, _is_stray_letter, _is_on_label),
    "catalog": (_has_no_figure,),
    "collector": (_is_prose, _is_determiner),
    "number": (_has_no_figure, _is_year_of_animal),
    "date": (_is_determination,),
    "elevation": (_is_uncertainty,),
    "depth": (_is_uncertainty,),
    "country": (_is_address,),
    "state": (_is_address,),
}
