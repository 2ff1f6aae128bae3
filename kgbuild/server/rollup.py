"""What is stated of a taxon and of all below it, gathered with nothing counted twice."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache
from typing import NamedTuple

from pyoxigraph import NamedNode, Store

from kgbuild.graph.nodes import Node, shorten
from kgbuild.identification.characters import Character
from kgbuild.identification.statements import Statement
from kgbuild.server import maps
from kgbuild.server.classification import Classification
from kgbuild.server.rendering import href
from kgbuild.store.database import node_at, select

_RECORDS = "SELECT ?taxon ?record { ?record kg:taxon ?taxon ; dwc:occurrenceStatus ?status }"
_MOST_CHARACTERS, _MOST_STATES = 30, 6


class Record(NamedTuple):
    """`words` is the same for the records that one place in a text gives to several taxa."""

    iri: str
    words: tuple[str | None, ...]
    is_occurrence: bool
    area: maps.Area | None = None
    dot: maps.Dot | None = None
    places: tuple[str | None, ...] = ()
    habitat: str | None = None
    months: frozenset[int] = frozenset()
    condition: str = ""


class Summary(NamedTuple):
    """A character across species: its commonest states with their counts, or the span of its usual numbers."""

    character: Character
    species: int
    states: list[tuple[str, int]]
    span: tuple[float, float] | None
    open_ended: bool


@dataclass(frozen=True)
class Gathered:
    """The counts are of species. What is said of a genus itself is on the map, and adds to no count."""

    occurrences: list[str]
    shading: dict[str, str]
    dots: list[maps.Dot]
    places: list[tuple[str, int]]
    habitats: list[tuple[str, int]]
    months: dict[str, Counter[int]]
    traits: list[Summary]


def months_of(season: Node) -> frozenset[int]:
    """None for a season given by name, as "spring" depends on the hemisphere."""
    first, last = season.get("kg:startMonth"), season.get("kg:endMonth")
    if not first or not last:
        return frozenset()
    return frozenset((int(first) + i - 1) % 12 + 1 for i in range((int(last) - int(first)) % 12 + 1))


class Rollup:
    def __init__(self, database: Store, tree: Classification, statements: Callable[[], Iterable[Statement]]) -> None:
        """`statements` reads the traits of the whole store, so it is called only for a taxon of several species."""
        self._database, self._tree, self._read_statements = database, tree, statements
        self._records = cache(self._read)
        self.of = lru_cache(maxsize=2048)(self._gather)

    @cached_property
    def _statements(self) -> dict[str, list[Statement]]:
        found = defaultdict(list)
        for each in self._read_statements():
            if not each.from_key and not each.negated:
                found[each.taxon].append(each)
        return found

    def _read(self, taxon: str) -> list[Record]:
        rows = select(self._database, _RECORDS, {"taxon": NamedNode(taxon)})
        nodes = (node_at(self._database, each) for each in {row["record"] for row in rows})
        return sorted(map(_record, nodes), key=lambda each: (each.words[0] or "", each.iri))

    def _gather(self, taxon: str) -> Gathered:
        members = [(each, self._tree.species_of(each) or "") for each in self._tree.members(taxon)]
        by_species: dict[str, list[Record]] = defaultdict(list)
        for member, species in members:
            by_species[species] += self._records(member)
        once: dict[object, Record] = {}
        for records in by_species.values():
            for record in records:
                once.setdefault(record.words, record)
        counted = [records for species, records in by_species.items() if species]
        months: dict[str, Counter[int]] = defaultdict(Counter)
        for records in counted:
            for condition, month in {(each.condition, month) for each in records for month in each.months}:
                months[condition][month] += 1
        return Gathered(
            [each.iri for each in once.values() if each.is_occurrence],
            maps.shading({each.area for each in records if each.area} for records in by_species.values()),
            list({each.dot[:2]: each.dot for each in once.values() if each.dot}.values()),
            _commonest(name for records in counted for name in {name for each in records for name in each.places}),
            _commonest(name for records in counted for name in {each.habitat for each in records}),
            dict(sorted(months.items())),
            self._summaries([each for each in members if each[1]]) if len(counted) > 1 else [],
        )

    def _summaries(self, members: Sequence[tuple[str, str]]) -> list[Summary]:
        """Of the characters that most species have."""
        stated: dict[Character, dict[str, list[Statement]]] = defaultdict(lambda: defaultdict(list))
        for member, species in members:
            for each in self._statements.get(member, ()):
                if bool(each.state) != each.character.is_number:
                    stated[each.character][species].append(each)
        chosen = sorted(stated, key=lambda character: (-len(stated[character]), character))[:_MOST_CHARACTERS]
        return [_summary(character, list(stated[character].values())) for character in sorted(chosen)]


def _summary(character: Character, species: Sequence[list[Statement]]) -> Summary:
    states = _commonest(state for own in species for state in {each.state for each in own})
    numbers = [each for own in species for each in own if each.written]
    if not numbers:
        return Summary(character, len(species), states[:_MOST_STATES], None, False)
    figures = [figure for each in numbers for figure in each.written]
    beyond = any(each.open_ended and max(each.written) == max(figures) for each in numbers)
    return Summary(character, len(species), [], (min(figures), max(figures)), beyond)


def _commonest(names: Iterable[str | None]) -> list[tuple[str, int]]:
    return sorted(Counter(filter(None, names)).items(), key=lambda each: (-each[1], each[0]))


def _record(node: Node) -> Record:
    """An absence, and a flagged record that nobody has accepted, say nothing of where the taxon is."""
    get = node.get
    words = tuple(map(get, ("prov:wasDerivedFrom", "rdf:type", "kg:start", "kg:end", "dwc:locality")))
    record = Record(node.iri.value, words, shorten(get("rdf:type") or "") == "dwc:Occurrence")
    if get("dwc:occurrenceStatus") != "present" or (get("kg:flag") and not get("kg:review")):
        return record
    area = maps.Area(get("dwc:countryCode") or "", get("dwc:stateProvince") or "", get("dwc:locationID") or "")
    north, east = get("dwc:decimalLatitude"), get("dwc:decimalLongitude")
    return record._replace(
        area=area if area.country or area.location_id else None,
        dot=maps.dot(float(north), float(east), href(node), get("dwc:locality") or "") if north and east else None,
        places=(get("dwc:stateProvince"), get("dwc:country")),
        habitat=(get("dwc:habitat") or "").lower(),
        months=months_of(node),
        condition=get("dwc:reproductiveCondition") or "season",
    )
