"""A record's terms, gathered in groups that are inherited together and carry their own flags."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

from kgbuild.core.model import Name, Record, Span
from kgbuild.extract.mentions.indexed_text import IndexedText
from kgbuild.extract.values import places
from kgbuild.extract.values.coordinates import Coordinates, country_flags, find_coordinates
from kgbuild.extract.values.dates import Date
from kgbuild.extract.values.elevations import find_height
from kgbuild.extract.values.habitats import envo_term
from kgbuild.knowledge.places import Place
from kgbuild.languages.language import Language

Value = str | int | float
_SPECIFIC = {"state": 0, "country": 1, "area": 2}


@dataclass
class Fields:
    groups: dict[str, dict[str, Value]] = field(default_factory=dict)
    flags: dict[str, str] = field(default_factory=dict)

    def set(self, group: str, flag: str | None = None, **terms: Value | None) -> None:
        if stated := {name: value for name, value in terms.items() if value is not None and value != ""}:
            self.groups[group] = stated
        if flag:
            self.flags[group] = flag

    def get(self, term: str) -> Value | None:
        return next((terms[term] for terms in self.groups.values() if term in terms), None)

    def inherit(self, other: "Fields", groups: Sequence[str]) -> None:
        for group in groups:
            if group in other.groups and group not in self.groups:
                self.set(group, other.flags.get(group), **other.groups[group])

    def record(self, span: Span, sentence: Span, taxon: Name, confidence: float) -> Record:
        terms = {name: value for group in self.groups.values() for name, value in group.items()}
        flags = sorted(self.flags.values())
        if {"countryCode", "decimalLatitude"} <= terms.keys():
            point = float(terms["decimalLatitude"]), float(terms["decimalLongitude"])
            flags += country_flags(str(terms["countryCode"]), *point, at_sea="verbatimDepth" in terms)
        if taxon.qualifier:
            terms["identificationQualifier"] = taxon.qualifier
        if taxon.misspelt:
            terms["verbatimIdentification"] = taxon.misspelt
            flags.append("TAXON_MATCH_FUZZY")
        return Record(*span, sentence, taxon, terms, confidence, tuple(flags))

    def set_date(self, page: IndexedText, date: Date) -> None:
        self.set("date", date.flag, verbatimEventDate=page.verbatim(date.start, date.end), eventDate=date.iso)

    def set_habitat(self, words: Sequence[str], language: Language) -> None:
        self.set(
            "habitat",
            habitat="; ".join(words),
            envo=next(filter(None, (envo_term(word, language) for word in words)), None),
        )

    def read_coordinates(self, page: IndexedText, start: int, end: int) -> None:
        if found := find_coordinates(page.text, page.language, start, end):
            self.set_coordinates(page, found)

    def set_coordinates(self, page: IndexedText, found: Coordinates) -> None:
        self.set(
            "coordinates",
            found.flag,
            verbatimCoordinates=page.verbatim(found.start, found.end),
            decimalLatitude=found.latitude,
            decimalLongitude=found.longitude,
            coordinatePrecision=found.precision,
        )

    def read_elevation(self, page: IndexedText, start: int, end: int) -> Span | None:
        if not (found := find_height(page.text, page.language, start, end)):
            return None
        self.set("elevation", found.flag, **found.terms(page.verbatim(found.start, found.end)))
        return Span(found.start, found.end)


def settle_country(names: Sequence[str], context: Sequence[Counter[str]], language: Language) -> dict[str, str]:
    """The country and state of one locality, from the names in it. Names that disagree give none."""
    resolved = [
        place
        for name in names
        if (place := places.resolve(name, language, [places.countries_in(names, language), *context]))
    ]
    strong = [place for place in resolved if place.kind in _SPECIFIC] or resolved
    named = [place for place in strong if place.kind == "country"] or [place for place in strong if place.country_code]
    if len({place.country_code for place in named}) != 1:
        return (
            places.place_terms(next((place for place in resolved if not place.country_code), None)) if not named else {}
        )
    return within_country(named[0].country_code, names, language)


def within_country(code: str, names: Sequence[str], language: Language) -> dict[str, str]:
    """A country's terms, with a state if the names have just one of its states."""
    states = {
        place
        for name in names
        for place in places.candidates(name, language)
        if (place.kind, place.country_code) == ("state", code)
    }
    return places.place_terms(states.pop() if len(states) == 1 else Place("country", code, ""))
