"""A record's terms, gathered in groups that are inherited together and carry their own flags."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from kgbuild.core.model import Name, Record, Span
from kgbuild.extract.mentions.indexed_text import IndexedText
from kgbuild.extract.values.coordinates import Coordinates, country_flags, find_coordinates
from kgbuild.extract.values.dates import Date
from kgbuild.extract.values.elevations import find_height
from kgbuild.extract.values.habitats import envo_term
from kgbuild.languages.language import Language

Value = str | int | float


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
        if found := page.parsed(find_coordinates, start, end):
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
        if not (found := page.parsed(find_height, start, end)):
            return None
        self.set("elevation", found.flag, **found.terms(page.verbatim(found.start, found.end)))
        return Span(found.start, found.end)
