"""Cited specimens. Each is one occurrence, and takes from those before it only what the list's conventions give it."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import partial

from kgbuild.core.model import Name, Record, Span, Specimen
from kgbuild.extract.mentions.indexed_text import IndexedText
from kgbuild.extract.records.citations import (
    CAPITALS,
    SAME,
    TYPE,
    Citation,
    evidence,
    herbarium_citations,
    journal_citations,
)
from kgbuild.extract.records.fields import EVENT, PLACE, Fields, settle_country, within_country
from kgbuild.extract.records.marked import fill_gaps, reconciled, typed_fields
from kgbuild.extract.records.specimen_labels import read_label
from kgbuild.extract.values import places
from kgbuild.extract.values.dates import Order
from kgbuild.languages.language import Language

JOURNAL_CONFIDENCE = 0.95
_LONGEST_UNDATED = 300
_TYPE = re.compile(rf"\b({TYPE})\b(?! of\b)")
_UNIQUE_TYPES = ("holotype", "lectotype", "neotype", "allotype", "epitype")
_COUNTY = re.compile(r"(?:[A-Z][\w.]+ ){1,2}?Co(?:\.|unty)")
_LEADING_PLACE = re.compile(r"[^:.;,()]{3,40}(?=:)")


class SpecimenReader:
    """Reads the lists of one taxon, in order."""

    def __init__(self, page: IndexedText, taxon: Name, order: Order, countries: Counter[str]) -> None:
        self.language = page.language
        self.page, self.taxon, self.order, self.countries = page, taxon, order, countries
        self.previous = Fields()
        self.types: dict[str, Fields] = {}
        self.region: dict[str, str] = {}
        self.status: str | None = None
        self.district: str | None = None
        """A header's place that is no state of its country. It goes before the locality."""

    def read(
        self, span: Span | None, label: str | None, confidence: float, marks: Sequence[Specimen] = ()
    ) -> Iterator[Record]:
        """One record for each marked specimen, and for each other citation in the span."""
        text = self.page.text
        journal = "•" in "".join(text[each.start : each.end] for each in ([span] if span else marks))
        labelled = _status(label or "")
        self.status = None if labelled in _UNIQUE_TYPES and labelled in self.types else labelled
        cut = journal_citations if journal else partial(herbarium_citations, language=self.language)
        found = list(cut(text, *span)) if span else []
        for citation, mark in reconciled(text, found, marks, journal=journal):
            if mark and mark.exact:
                fields = typed_fields(mark, self.order, self.language)
            else:
                fields = read_label(self.page, citation.body, self.order, journal=journal)
                if not (mark or journal or self._is_specimen(citation, fields)):
                    continue
                self._complete(citation, fields, journal=journal)
            if mark:
                fill_gaps(fields, mark, self.language)
            sure = JOURNAL_CONFIDENCE if journal or (mark and mark.exact) else confidence
            yield fields.record(citation.span, citation.span, self.taxon, sure)

    def _is_specimen(self, citation: Citation, fields: Fields) -> bool:
        """Remarks on the material stand in these lists too."""
        words = self.page.text[slice(*citation.span)]
        signs = evidence(self.page.text, *citation.span, self.language) - (
            {"date"} if "date" not in fields.groups else set()
        )
        prose = len(re.findall(r"\b(?:is|are|was|were|has|have|been|the)\b", words)) > 2
        signs |= fields.groups.keys() & {"coordinates", "depository"}
        weight = len(signs) + bool(_TYPE.match(words)) + ("number" in fields.groups)
        if signs == {"collector"} and not any("locality" in each.groups for each in (fields, self.previous)):
            return False
        return (
            weight > (2 if prose else 1) and signs != {"count"} and (len(words) < _LONGEST_UNDATED or "date" in signs)
        )

    def _complete(self, citation: Citation, fields: Fields, *, journal: bool) -> None:
        text = self.page.text
        same = SAME.search(text, *citation.body)
        if journal:
            self._read_header(citation, fields)
        else:
            self._read_region(citation, fields)
        self._read_status(citation, fields, same)
        if same:
            whom = (same["whom"] or same["as"] or "").lower().removesuffix("s")
            source = self.types.get(whom, Fields() if whom.endswith("type") else self.previous)
            what = (same["what"] or same["only"] or ("place" if same["ibid"] else "data")).lower()
            named = [group for group in ("date", "collector", "habitat") if re.search(rf"\b{group}\b", what)]
            groups = EVENT if "data" in what else (*PLACE * bool(re.search("local|place|site|stat", what)), *named)
            moved = "locality" in fields.groups and source.get("locality") not in (None, fields.get("locality"))
            fields.inherit(source, [group for group in groups if not (moved and group in ("coordinates", "elevation"))])
            if source.get("countryCode") == fields.get("countryCode") and not fields.get("stateProvince") and not moved:
                fields.groups.pop("country", None)
                fields.inherit(source, ["country"])
        elif not journal and "locality" not in fields.groups:  # "Benguet, Merrill 4521, Ramos 17"
            fields.inherit(self.previous, ["locality"])
        fields.set("basis", basisOfRecord="MaterialCitation", occurrenceStatus="present")
        self.previous = fields
        self.types.setdefault(str(fields.get("typeStatus")), fields)

    def _names(self, span: Span) -> list[str]:
        return [self.page.text[start:end] for start, end in places.find_places(self.page.text, *span, self.language)]

    def _read_header(self, citation: Citation, fields: Fields) -> None:
        if citation.header:
            header = self.page.text[slice(*citation.header)]
            capitals = [name for name in re.findall(CAPITALS, header.partition(" - ")[0]) if not _status(name)]
            names = [
                part
                for name in capitals[-1:]
                for part in ([name] if places.candidates(name, self.language) else self._names(citation.header))
            ]
            self.region = (
                settle_country(names or self._names(citation.header), [], self.language)
                if capitals or not self.region
                else self.region
            )
            state = header.rpartition("- ")[2] if "- " in header else "" if capitals or _status(header) else header
            self.region = {
                name: value
                for name, value in self.region.items()
                if name != "stateProvince" or (capitals and not state)
            }
            if state and "countryCode" in self.region:
                self.region |= within_country(self.region["countryCode"], [state], self.language)
            if state or capitals:
                self.district = state if state and "stateProvince" not in self.region else None
        if self.district and (locality := fields.get("locality")):
            fields.groups["locality"]["locality"] = f"{self.district}, {locality}"
        terms = self.region
        if "countryCode" not in terms:  # under "NORTH SEA", the locality may name a country
            terms = terms | settle_country(
                [name for name in self._names(citation.body) if _is_country(name, self.language)], [], self.language
            )
        if "countryCode" in terms and "stateProvince" not in terms:
            terms = within_country(
                terms["countryCode"],
                [part.strip() for part in str(fields.get("locality") or "").split(",")[:3]],
                self.language,
            )
        fields.set("country", None, **terms)

    def _read_region(self, citation: Citation, fields: Fields) -> None:
        """A country holds until another is named, and so does a state that stands before a colon."""
        text = self.page.text
        locality = str(fields.get("locality") or "")
        names = [locality[start:end] for start, end in places.find_places(locality, 0, len(locality), self.language)]
        counties = [place for name in _COUNTY.findall(locality) for place in places.candidates(name, self.language)]
        carried = self.region.get("countryCode")
        own = settle_country(
            names,
            [Counter([carried] if carried else [place.country_code for place in counties]), self.countries],
            self.language,
        )
        named = any(_is_country(name, self.language) for name in names)
        heads = _LEADING_PLACE.match(text, *citation.span)
        if carried and not named and not (heads and "countryCode" in own):
            own = within_country(carried, names, self.language)
            own = own if "stateProvince" in own or heads else self.region
        if "countryCode" in own:
            self.region = (
                own if ":" in locality or own is self.region else within_country(own["countryCode"], [], self.language)
            )
        fields.set("country", None, **own)

    def _read_status(self, citation: Citation, fields: Fields, same: re.Match[str] | None) -> None:
        """ "Paratypes" holds for the list after it, and "Holotype" for one specimen."""
        text = self.page.text
        lead = (
            text[slice(*citation.header)] if citation.header else text[citation.span.start : citation.span.start + 14]
        )
        if (stated := _status(lead)) or re.search(r"(?i)other|additional|non-type", lead):
            self.status = stated
        inside = next(
            (m for m in _TYPE.finditer(text, *citation.body) if not (same and same.start() <= m.start() < same.end())),
            None,
        )
        quoted = inside and re.search(r'(?<!\d)"', text[citation.body.start : inside.start()])
        fields.set("type", typeStatus=self.status or (_status(inside[1]) if inside and not quoted else None))
        if self.status in _UNIQUE_TYPES:
            self.status = None


def _is_country(name: str, language: Language) -> bool:
    return any(place.kind == "country" for place in places.candidates(name, language))


def _status(words: str) -> str | None:
    return match[1].lower().removesuffix("s") if (match := _TYPE.search(words)) else None
