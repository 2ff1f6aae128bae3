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
"""A collector and the number right after bear each other out, as do the herbaria of a row."""
_PAIRS = (("collector", "number"), ("institution", "institution"))
_NEAR, _NEXT_TO = 25, 8
_ROMAN = re.compile(r"I{2,3}|I[VX]|VI{1,3}|XI{1,2}")
_SIZE = re.compile(r" ?=? ?\d{1,3}\.\d{1,2}\b(?!\.\d)")
_YEAR = re.compile(r"(?:1[89]|20[0-2])\d\d?")
_LOWER_WORD = re.compile(r"\b[a-z]{4,}\b")
_QUOTE = re.compile(r"""(?<![\d'])"|"(?! ?[NSEW]\b)""")
_NAME_IN_CAPITALS = re.compile(r"\.? [A-Z][A-Z-]+ [A-Z]{2,}\b(?![ -]?\d)")
Check = Callable[[str, Citation, Field, Language], bool]


def screened(text: str, citation: Citation, language: Language) -> Citation:
    """The citation with its implausible fields marked as `other`."""

    paired = {
        field
        for first, second in pairwise(citation.fields)
        if (first.kind, second.kind) in _PAIRS and second.start - first.end < 4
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
    outside = (each for each in citation.all("institution") if not _is_quoted(text, citation, each, language))
    return _is_quoted(text, citation, field, language) and any(outside)


def _is_quoted(text: str, citation: Citation, field: Field, language: Language) -> bool:
    return len(_QUOTE.findall(text, citation.start, field.start + 1)) % 2 == 1


def _is_earlier_owner(text: str, citation: Citation, field: Field, language: Language) -> bool:
    """ "ex HWG", or "slide no. USNM 924", which tells who made the slide."""
    return _comes_after(language.specimens.not_kept_in, text, field)


def _is_person(text: str, citation: Citation, field: Field, language: Language) -> bool:
    """Where no collector was found: a name in capitals after "coll.", or bare initials between date and count."""
    if citation.first("collector"):
        return False
    for cue in language.specimens.collecting.finditer(text, max(citation.start, field.start - _NEAR), field.start):
        if (name := _NAME_IN_CAPITALS.match(text, cue.end())) and field.end <= name.end():
            return True
    around = [each.kind for each in citation.fields if each.start - field.end < 3 and field.start - each.end < 3]
    return field.end - field.start == 2 and around == ["date", "institution", "count"]


def _is_numbered_spot(text: str, citation: Citation, field: Field, language: Language) -> bool:
    """In "Stop 16, B. Lee coll." the one word and its number are no collector's, as the collector is named."""

    def is_named(each: Field) -> bool:
        around = text[max(0, each.start - _NEXT_TO) : each.start] + " " + text[each.end : each.end + _NEAR // 2]
        return bool(language.specimens.collecting.search(around))

    return any(
        field in (word, number)
        and (word.kind, number.kind) == ("collector", "number")
        and text[word.start : word.end].isalpha()
        and not is_named(word)
        and any(map(is_named, citation.all("collector")))
        for word, number in pairwise(citation.fields)
    )


def _is_companion(text: str, citation: Citation, field: Field, language: Language) -> bool:
    """ "Florence (with Lorence) 9598"."""
    return field != citation.first("collector") and _comes_after(language.specimens.companion, text, field)


def _is_sheet_seen(text: str, citation: Citation, field: Field, language: Language) -> bool:
    """ "AK 297694!" is a herbarium's number."""
    return text[field.end : field.end + 1] == "!" and text[field.start : field.start + 2].isupper()


def _is_rearing(text: str, citation: Citation, field: Field, language: Language) -> bool:
    return _comes_after(language.specimens.reared, text, field)


def _is_distance(text: str, citation: Citation, field: Field, language: Language) -> bool:
    """ "500 m from the hut"."""
    return bool(language.specimens.distance.match(text, field.end))


def _is_of_plant(text: str, citation: Citation, field: Field, language: Language) -> bool:
    """ "male flowers"."""
    return bool(language.specimens.of_plant.search(text, field.start, field.end + _NEAR // 2))


def _comes_after(cue: re.Pattern[str], text: str, field: Field) -> bool:
    return bool(cue.search(text, max(0, field.start - _NEAR), field.start))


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
    return follows and _comes_after(language.specimens.uncertainty, text, field)


def _is_address(text: str, citation: Citation, field: Field, language: Language) -> bool:
    """A place that ends a citation, after its depository, is the museum's if the gathering has a place already."""
    before = [each for each in citation.fields if each.start < field.start]
    rest = {each.kind for each in citation.fields if each.start > field.start}
    kinds = [each.kind for each in before if each.kind not in ("state", "county")]
    placed = {"country", "same"} & set(kinds) or language.specimens.kept_in.search(
        text, max(0, citation.start - _NEAR), field.start
    )
    return bool(placed) and kinds[-1:] == ["institution"] and rest <= {"country", "state", "institution", "other"}


_CHECKS: dict[Kind, tuple[Check, ...]] = {
    "institution": (_is_no_depository, _is_measurement, _is_stray_letter, _is_on_label, _is_earlier_owner, _is_person),
    "catalog": (_has_no_figure,),
    "collector": (_is_prose, _is_determiner, _is_numbered_spot, _is_companion),
    "number": (_has_no_figure, _is_year_of_animal, _is_numbered_spot, _is_sheet_seen),
    "count": (_is_of_plant,),
    "date": (_is_determination, _is_rearing),
    "elevation": (_is_uncertainty, _is_distance),
    "depth": (_is_uncertainty, _is_distance),
    "country": (_is_address,),
    "state": (_is_address,),
}
