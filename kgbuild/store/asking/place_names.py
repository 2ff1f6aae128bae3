"""The records that a typed place takes in: those of a country's states, and of a continent's countries."""

import sys
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from pyoxigraph import Store

from kgbuild.knowledge import places, regions
from kgbuild.knowledge.places import Place, Standing
from kgbuild.store.asking.spelling import Reading, fold, slip_for, suggestions, taken, unknown
from kgbuild.store.database import pairs

_NAMING = ("country", "stateProvince", "continent", "higherGeography", "waterBody", "county", "locality")
_AREAS = ("continent", "region", "water", "country", "state")
Statement = tuple[str, str]
"""A Darwin Core term, and its value."""


@dataclass(frozen=True)
class Area:
    """A record lies in it if it has one of `marks`, and none of `outside`."""

    reading: Reading
    marks: tuple[Statement, ...] = ()
    outside: tuple[Statement, ...] = ()


class PlaceNames:
    def __init__(self, database: Store) -> None:
        self._database = database
        self._records: dict[str, dict[str, set[str]]] = {}

    def records(self, term: str) -> dict[str, set[str]]:
        """By their value for a term."""
        if term not in self._records:
            found = defaultdict(set)
            for record, value in pairs(self._database, f"dwc:{term}"):
                found[value].add(sys.intern(record))
            self._records[term] = dict(found)
        return self._records[term]

    @cached_property
    def _named(self) -> dict[str, list[Statement]]:
        named = defaultdict(list)
        for term in _NAMING:
            for value in sorted(self.records(term)):
                named[fold(value)].append((term, value))
        return dict(named)

    @cached_property
    def labels(self) -> dict[str, str]:
        """Of the places that have records, by their folded names."""
        wide = {fold(name): name for name in regions.names() if self._region_marks(name)}
        return {key: named[0][1] for key, named in self._named.items()} | wide

    def counts(self) -> Counter[str]:
        """How many records name each place, or lie in it if it is a continent or a wide region."""
        counts: Counter[str] = Counter()
        for key, name in self.labels.items():
            marks = (*self._named.get(key, ()), *self._region_marks(name))
            outside = self._all(("stateProvince", state) for state in regions.outlying_states(name))
            counts[name] = len(self._all(marks) - outside)
        return counts

    def within(self, area: Area) -> set[str]:
        return self._all(area.marks) - self._all(area.outside)

    def _all(self, marks: Iterable[Statement]) -> set[str]:
        return set().union(*(self.records(term).get(value, ()) for term, value in marks))

    def read(self, typed: str) -> Area:
        if area := self._known(typed):
            return area
        key = fold(typed)
        if not _lookup(typed) and (meant := slip_for(key, self.labels)) and (area := self._known(self.labels[meant])):
            return Area(Reading(area.reading.value, taken(typed, area.reading.value)), area.marks, area.outside)
        holders = (self.labels.get(fold(places.country_names().get(each.country_code, ""))) for each in _lookup(typed))
        suggested = suggestions(key, self.labels) or tuple(filter(None, holders))[:1]
        return Area(unknown(typed, "record from", suggested))

    def _known(self, typed: str) -> Area | None:
        meant = _meant(typed)
        name = meant[0].name if meant else self.labels.get(fold(typed), typed)
        if region := regions.named(name):
            name = region
        marks = [mark for place in meant for mark in self._marks(place)] + self._region_marks(name)
        marks += self._written(typed, meant) + self._written(name, meant)
        if not (needed := self._needed(marks)):
            return None
        note = "" if fold(name) == fold(typed) else taken(typed, name)
        if len(both := [each for each in meant if self._needed(self._marks(each))]) > 1:
            codes = " and ".join(each.location_id.removeprefix("ISO:") or each.country_code for each in both)
            note = f"“{name}” names {codes}, and all were taken; give a code for one."
        outside = [("stateProvince", state) for state in regions.outlying_states(name)]
        return Area(Reading(name, note), needed, self._needed(outside))

    def _written(self, name: str, meant: list[Place]) -> list[Statement]:
        """Records that have the very name. The country Mexico has no claim on a state, nor a code on "Ca."."""
        if len(name) == 2 and meant:
            return []
        kinds = {each.kind for each in meant}
        barred = {"country": "state" in kinds, "stateProvince": "country" in kinds}
        if meant and places.key_of(name) == places.key_of(meant[0].name) and len(_meant(name)) > len(meant):
            return []  # one of two namesakes was asked for by its code
        return [mark for mark in self._named.get(fold(name), ()) if not barred.get(mark[0]) or len(kinds) > 1]

    def _marks(self, place: Place) -> list[Statement]:
        if place.kind == "country":
            as_state = [("stateProvince", place.name)] * bool(place.holder)  # as Puerto Rico is also written
            return [("countryCode", place.country_code), *as_state]
        own = [("locationID", place.location_id)] * bool(place.location_id)
        if place.kind == "state":
            named = self.records("stateProvince").get(place.name, set())
            if named <= self.records("countryCode").get(place.country_code, set()):  # several have an Amazonas
                own.append(("stateProvince", place.name))
        return own

    def _region_marks(self, name: str) -> list[Statement]:
        codes, states, parts = regions.contents(name)
        marks = [("countryCode", code) for code in codes] + [("stateProvince", state) for state in states]
        marks += [(term, part) for part in parts for term in ("continent", "higherGeography", "locality")]
        return [(term, value) for term, value in marks if value in self.records(term)]

    def _needed(self, marks: list[Statement]) -> tuple[Statement, ...]:
        """Those that add records to the ones before."""
        seen: set[str] = set()
        needed = []
        for term, value in marks:
            if not (records := self.records(term).get(value, set())) <= seen:
                seen |= records
                needed.append((term, value))
        return tuple(needed)


def _lookup(typed: str) -> list[Place]:
    """Whatever the case, and with or without the full stop of an abbreviation."""
    name = typed.strip()[:200]
    name = name[4:] if name.lower().startswith("the ") else name
    return places.lookup(name) or places.lookup(name.title()) or places.lookup(f"{name}.")


def _meant(typed: str) -> list[Place]:
    """The countries, states or regions that have the best claim to a name or an ISO code."""
    code = typed.strip().upper().removeprefix("ISO:")
    if coded := places.countries().get(code) or places.states().get(f"ISO:{code}"):
        return [coded]
    found = _lookup(typed)
    best = max((each.standing for each in found), default=0)
    return [each for each in found if each.kind in _AREAS and each.standing == best >= Standing.MINOR]
