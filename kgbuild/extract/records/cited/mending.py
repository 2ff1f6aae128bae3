"""Where a citation's own words leave no doubt, they overrule the tagger."""

import re
from collections.abc import Sequence
from dataclasses import replace

from kgbuild.extract.outline.sentences import trim
from kgbuild.extract.records.cited.splitter import Citation
from kgbuild.extract.records.cited.tagger import Field
from kgbuild.extract.values.dates import find_dates
from kgbuild.languages.language import Language

_TEAM = re.compile(r'(?<=; )[^;•"\d()]{2,200}$')
_TWO_WORDS = re.compile(r"([A-Z][a-zà-ÿ]{2,}), ([A-Z][a-zà-ÿ]{2,})")
_HEADED = re.compile(r"([A-Z][^:]{3,80}): ([A-Z][^:]+)")
_NEXT_LABEL = re.compile(r'"[,;]? "| ?//')
_SHEET_SEEN = re.compile(r"([A-Z]+)![.,;]? (?=\w)")
_ANY_DATE = re.compile(r"\d\d?\.? (\w+)\.? \d{3,5}\b")
_LONGEST_TEAM = 205
_UNTAGGED_DATE = 0.6


def mended(text: str, citation: Citation, language: Language) -> Citation:
    citation = _within_one_label(text, citation)
    return _with_date(text, _with_place(text, _with_collector(text, citation, language)), language)


def with_misprinted_dates(text: str, fields: Sequence[Field], language: Language) -> list[Field]:
    """ "3 June 2150" is a date with an impossible year, and not the number of a collector named June."""
    found: list[Field] = []
    for field in fields:
        if found and field.start < found[-1].end:
            continue
        date = _ANY_DATE.match(text, field.start) if field.kind == "collector" else None
        is_date = date and field.end <= date.end() and date[1].lower() in language.dates.months
        found.append(Field("date", *date.span(), _UNTAGGED_DATE) if date and is_date else field)
    return found


def _within_one_label(text: str, citation: Citation) -> Citation:
    """A collector's name ends with the quoted label on which it stands, and starts after a herbarium's "P!"."""
    for team in citation.all("collector"):
        if end := _NEXT_LABEL.search(text, team.start + 1, team.end):
            citation = _with(text, citation, replace(team, end=end.start()))
        elif seen := _SHEET_SEEN.match(text, team.start, team.end):
            citation = _with(text, citation, replace(team, start=seen.end()))
            citation = _with(text, citation, replace(team, kind="other", end=seen.end(1)))
    return citation


def _with_place(text: str, citation: Citation) -> Citation:
    """In "Bontoc, Ramos 17" the first word is a place, as surnames would be joined by "&". So is all before ":"."""
    if not (team := citation.first("collector")) or not citation.first("number"):
        return citation
    span = team.start, team.end
    if not (pair := _TWO_WORDS.fullmatch(text, *span) or _HEADED.fullmatch(text, *span)):
        return citation
    place, person = replace(team, kind="locality", end=pair.end(1)), replace(team, start=pair.start(2))
    return _with(text, _with(text, citation, person), place)


def _with_collector(text: str, citation: Citation, language: Language) -> Citation:
    """In a bulleted list, all that stands between a semicolon and "leg." is the collector."""
    cue = language.specimens.collected.search(text, citation.start, citation.end)
    if not cue or "•" not in text[max(0, citation.start - 2) : citation.end]:
        return citation
    team = _TEAM.search(text, max(citation.start, cue.start() - _LONGEST_TEAM), cue.start())
    return _with(text, citation, Field("collector", *trim(text, *team.span(), ",."))) if team else citation


def _with_date(text: str, citation: Citation, language: Language) -> Citation:
    """The one full date of a citation, if the tagger passed over it."""
    if citation.first("date", "determiner", "same") or not citation.first("collector", "locality"):
        return citation
    dates = [date for date in find_dates(text, language, citation.start, citation.end) if date.precision == 3]
    if len(dates) != 1 or any(
        _overlap(field, dates[0].start, dates[0].end)
        for field in citation.all("other", "catalog", "number", "coordinates")
    ):
        return citation
    return _with(text, citation, Field("date", dates[0].start, dates[0].end, _UNTAGGED_DATE))


def _with(text: str, citation: Citation, new: Field) -> Citation:
    """A field that reaches into the new one keeps only its part before it."""
    kept = [
        replace(field, end=trim(text, field.start, new.start, ",;").end)
        if _overlap(field, new.start, new.end)
        else field
        for field in citation.fields
        if not new.start <= field.start < new.end
    ]
    return replace(citation, fields=tuple(sorted([*kept, new], key=lambda field: field.start)))


def _overlap(field: Field, start: int, end: int) -> bool:
    return field.start < end and start < field.end
