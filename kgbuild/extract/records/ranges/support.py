"""What supports each country of a taxon in one document. That sets a range statement's confidence, or flags it."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from enum import Enum

from kgbuild.core.model import Record, Span
from kgbuild.extract.mentions.indexed_text import IndexedText
from kgbuild.extract.records.ranges.agreement import in_list, in_range, is_whole, presence
from kgbuild.extract.records.ranges.sections import read_sentence
from kgbuild.extract.records.ranges.subjects import speaks_of_own
from kgbuild.extract.values.coordinates import country_flags, find_coordinates
from kgbuild.extract.values.places import candidates, find_places
from kgbuild.knowledge.places import Standing

UNCERTAIN = "uncertain country"
_REACH = 150
_JOINED_BEFORE = re.compile(r"(?<=[\w,] )[A-Z]\w+\.?[ -]$")
_JOINED_AFTER = re.compile(r"[ -][A-Z][a-z]")


class Support(Enum):
    REPEATED = "another sentence gives the taxon the country too"
    LISTED = "a list of places names it"
    TOLD = "the prose of a range section gives it"
    IMPLIED = "a state, an island or the like in a list implies it"
    CITED = "it heads specimens that gave no sound record"
    STRAY = "the text speaks against it, or only mentions it"


RATES = {
    Support.REPEATED: 0.99,
    Support.LISTED: 0.96,
    Support.TOLD: 0.75,
    Support.IMPLIED: 0.89,
    Support.CITED: 0.87,
    Support.STRAY: 0.3,
}
"""(right + 1) / (all + 2), as part `ranges` of the benchmarks counts the judged articles. That of STRAY is a guess."""


class Witnesses:
    """The unflagged records that put each taxon in each country."""

    def __init__(self, page: IndexedText, records: Sequence[Record]) -> None:
        self._page = page
        self._sentences: dict[tuple[str, str], set[Span]] = defaultdict(set)
        self._names: dict[tuple[str, str], set[str]] = defaultdict(set)
        self._countries: dict[str, set[str]] = defaultdict(set)
        self._named: dict[tuple[str, str], bool] = {}
        for record in records:
            if (key := presence(record)) and not record.flags:
                self._sentences[key].add(record.sentence)
                self._names[key].add(page.text[record.start : record.end])
                self._countries[key[0]].add(key[1])

    def checked(self, specimen: Record) -> Record:
        """Flags a country that only a museum's address gives."""
        key = presence(specimen)
        alone = key and len(self._sentences[key]) == 1 and "decimalLatitude" not in specimen.terms
        stray = key and alone and _is_address(self._page, specimen, key[1])
        return replace(specimen, flags=(*specimen.flags, UNCERTAIN)) if stray else specimen

    def weighed(self, statement: Record) -> Record:
        """A statement from prose keeps the probability of its link."""
        if (support := self.support(statement)) is None:
            return statement
        flags = (UNCERTAIN,) if support is Support.STRAY else ()
        return replace(statement, confidence=RATES[support], flags=flags)

    def support(self, statement: Record) -> Support | None:
        page, key = self._page, presence(statement)
        if not key or statement.flags:
            return None
        if not (in_range(page, statement) or in_list(page, statement)):
            return Support.STRAY if len(self._sentences[key]) == 1 and _lacks_subject(page, statement) else None
        if len(self._sentences[key]) > 1:
            return Support.REPEATED
        if (named := self._named.get(key)) is None:
            named = self._named[key] = any(_is_name_of(key[1], name, page) for name in self._names[key])
        lone = not named and len(self._names[key]) == 1 and len(self._countries[key[0]]) > 1
        one_site = in_list(page, statement) or not is_whole(page, statement)
        weak = one_site or _is_joined(page, statement) or _is_obscure_in_prose(page, statement)
        if (lone and weak) or (one_site and _lies_elsewhere(page, statement)):
            return Support.STRAY
        if in_list(page, statement):
            return Support.CITED
        clause = read_sentence(page, statement.sentence, ()).clause(Span(statement.start, statement.end))
        if page.has(page.language.links.finite_verb, clause):
            told = page.has(page.language.ranges.presence, statement.sentence)
            return Support.TOLD if told else Support.STRAY
        return Support.LISTED if named else Support.IMPLIED


def _is_address(page: IndexedText, specimen: Record, code: str) -> bool:
    """Whether the country is first named as in "Paratypes are deposited in the Biwa Museum, Japan"."""
    if not (kept := page.language.ranges.deposited.search(page.text, specimen.start, specimen.end)):
        return False
    found = find_places(page.text, specimen.start, specimen.end, page.language)
    first = next((span for span in found if _lies_in(code, page.text[slice(*span)], page)), None)
    return first is not None and kept.start() < first.start


def _lies_in(code: str, name: str, page: IndexedText) -> bool:
    return any(place.country_code == code for place in candidates(name, page.language))


def _is_name_of(code: str, name: str, page: IndexedText) -> bool:
    return any((place.kind, place.country_code) == ("country", code) for place in candidates(name, page.language))


def _lacks_subject(page: IndexedText, statement: Record) -> bool:
    """Whether a species' remarks say "Records come from India", which may be said of its genus or of any other."""
    section = page.section_at(statement.start)
    if not section or not section.taxon or section.taxon.canonical != statement.taxon.canonical:
        return False
    told = " " in section.taxon.canonical and page.has(page.language.links.finite_verb, statement.sentence)
    plain = section.kind in ("habitat", "nomenclature") or page.has(page.language.ranges.one_site, statement.sentence)
    return (told or section.kind == "notes") and not plain and not speaks_of_own(page, section, statement.sentence)


def _is_obscure_in_prose(page: IndexedText, statement: Record) -> bool:
    found = candidates(page.text[statement.start : statement.end], page.language)
    famous = any(place.standing >= Standing.FAMOUS for place in found)
    return not famous and page.has(page.language.links.finite_verb, statement.sentence)


def _is_joined(page: IndexedText, statement: Record) -> bool:
    """Whether the name is a piece of a longer one: "New England Tableland"."""
    text, start = page.text, max(statement.sentence.start, statement.start - 30)
    return bool(_JOINED_BEFORE.search(text, start, statement.start) or _JOINED_AFTER.match(text, statement.end))


def _lies_elsewhere(page: IndexedText, statement: Record) -> bool:
    """Whether the coordinates after the name are far from its country, and no slip explains that."""
    end = min(statement.sentence.end, statement.end + _REACH)
    point = find_coordinates(page.text, page.language, statement.end, end)
    if not point or point.flag or point.latitude is None or point.longitude is None:
        return False
    return len(country_flags(str(statement.terms["countryCode"]), point.latitude, point.longitude, at_sea=True)) == 1
