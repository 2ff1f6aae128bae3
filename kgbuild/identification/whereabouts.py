"""Where and when each species is recorded."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np
from pyoxigraph import Store

from kgbuild.core.errors import UsageError
from kgbuild.extract.values.place_names import candidates
from kgbuild.identification.evidence import SILENT, Clue
from kgbuild.identification.fitting import AGAINST
from kgbuild.identification.species import Species
from kgbuild.identification.statements import column
from kgbuild.knowledge.places import key_of
from kgbuild.languages.language import language_for

_PLACES = ("dwc:country", "dwc:countryCode", "dwc:stateProvince", "dwc:continent", "dwc:locality", "dwc:locationID")
_ELSEWHERE, _OUT_OF_SEASON, _NEXT_MONTH = 0.03, 0.15, 0.5


class Record(NamedTuple):
    iri: str
    places: frozenset[str]
    whole_country: str
    """The code of the country, if the record names nothing within it."""
    country: str
    months: frozenset[int]


Test = Callable[[Record], float | None]
"""The fit of a record, or None if it is silent."""


class Whereabouts:
    def __init__(self, database: Store, species: Sequence[Species]) -> None:
        status, taxa = column(database, "dwc:occurrenceStatus"), column(database, "kg:taxon")
        places = {term: column(database, term) for term in _PLACES}
        first, last = column(database, "kg:startMonth"), column(database, "kg:endMonth")
        doubted = column(database, "kg:flag").keys() - column(database, "kg:review").keys()
        by_taxon: dict[str, list[Record]] = defaultdict(list)
        for record in sorted(status.keys() - doubted):
            if status[record] != "absent" and record in taxa:
                names = frozenset(_key(each[record]) for each in places.values() if record in each)
                country = places["dwc:countryCode"].get(record, "")
                whole = "" if record in places["dwc:stateProvince"] else country
                months = _months(int(first[record]), int(last[record])) if record in first and record in last else ()
                by_taxon[taxa[record]].append(Record(record, names, whole, country, frozenset(months)))
        self._records = [[each for taxon in (one.iri, *one.below) for each in by_taxon[taxon]] for one in species]
        self._names = {name for records in self._records for each in records for name in each.places}

    def in_place(self, typed: str) -> Test:
        """A record of a whole country, or of a region with it, neither agrees with one of its states nor denies it."""
        meant = candidates(typed, language_for()) or candidates(typed.title(), language_for())
        found = sorted(meant, key=lambda each: -each.standing)
        if not found and _key(typed) not in self._names:
            raise UsageError(f"“{typed}” is no place that the gazetteer or the store knows; try its state or country")
        names, countries = {_key(typed)}, set()
        if place := next((each for each in found if _key(each.name) in self._names), found[0] if found else None):
            names |= {_key(each) for each in (place.name, place.location_id) if each}
            names |= {_key(f"ISO:{place.holder}")} if place.holder and place.kind != "country" else set()
            names |= set(map(_key, place.countries)) if place.kind in ("region", "continent") else set()
            countries = {place.country_code} - {""}

        def test(record: Record) -> float | None:
            if not names.isdisjoint(record.places):
                return 1
            return 0 if record.whole_country in countries else AGAINST if record.country else None

        return test

    def in_month(self, month: int) -> Test:
        def test(record: Record) -> float | None:
            if not record.months:
                return None
            near = not record.months.isdisjoint({month % 12 + 1, (month - 2) % 12 + 1})
            return 1 if month in record.months else _NEXT_MONTH if near else AGAINST

        return test

    def deciding(self, row: int, test: Test) -> tuple[float, str]:
        """The best fit of a species' records, and the record."""
        found = ((fit, each.iri) for each in self._records[row] if (fit := test(each)) is not None)
        return max(found, default=(0, ""))

    def clue(self, test: Test, *, of_place: bool) -> Clue:
        fit = np.array([self.deciding(row, test)[0] for row in range(len(self._records))], dtype=float)
        against = _ELSEWHERE if of_place else _OUT_OF_SEASON
        return Clue(fit, np.where(fit > 0, fit, np.where(fit < 0, against, SILENT)))


def _key(name: str) -> str:
    """Codes keep their digits."""
    return name if name.startswith(("ISO:", "TDWG:")) else key_of(name).rstrip(".")


def _months(first: int, last: int) -> list[int]:
    return [(first + step - 1) % 12 + 1 for step in range((last - first) % 12 + 1)]
