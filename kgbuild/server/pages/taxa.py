"""The page of a taxon."""

from collections import defaultdict
from collections.abc import Iterable

from kgbuild.graph.nodes import Node, iri, shorten
from kgbuild.server import maps
from kgbuild.server.pages import printed_keys
from kgbuild.server.pages.compare import without_blade
from kgbuild.server.rendering import PageContent, href
from kgbuild.server.site import Site, Taxon
from kgbuild.store.database import subjects
from kgbuild.store.facts import Fact

_KEYED = "from a key"


def _by_kind(site: Site, taxon: Node) -> dict[str, list[Fact]]:
    found: dict[str, list[Fact]] = defaultdict(list)
    for fact in site.facts.of_taxon(taxon.iri):
        found[_KEYED if fact.node.get("kg:fromKey") else shorten(fact.node.get("rdf:type") or "")].append(fact)
    return found


def _by_character(traits: Iterable[Fact]) -> dict[tuple[str, str], list[Fact]]:
    found: dict[tuple[str, str], list[Fact]] = defaultdict(list)
    for fact in traits:
        get = fact.node.get
        found[without_blade(get("kg:structure") or ""), get("dwc:measurementType") or ""].append(fact)
    return found


def taxon(site: Site, node: Node) -> PageContent:
    facts = _by_kind(site, node)
    organs: dict[str, dict[str, list[tuple[str, list[Fact]]]]] = defaultdict(lambda: defaultdict(list))
    for (structure, character), traits in _by_character(facts["dwc:MeasurementOrFact"]).items():
        organs[structure.rpartition(" of ")[2]][structure].append((character, traits))
    records = facts["dwc:Occurrence"] + facts["kg:Distribution"]
    present = [fact for fact in records if fact.node.get("dwc:occurrenceStatus") == "present"]

    def related(names: Iterable[object]) -> list[Taxon]:
        return sorted((site.taxa[getattr(name, "value", "")] for name in names), key=lambda each: each.canonical)

    values = {
        "node": node,
        "taxon": site.taxa[node.iri.value],
        "parents": related(node.all("kg:parent")),
        "children": related(subjects(site.database, iri("kg:parent"), node.iri)),
        "synonyms": related(node.all("kg:synonym")),
        "accepted": related(subjects(site.database, iri("kg:synonym"), node.iri)),
        "organs": organs,
        "keyed": _by_character(facts[_KEYED]),
        "keys": printed_keys.keys_to(site, node.iri),
        "leads": printed_keys.leads_to(site, node.iri),
        "occurrences": facts["dwc:Occurrence"],
        "ranges": _distinct(facts["kg:Distribution"], "dwc:locality"),
        "habitats": _distinct(records, "dwc:habitat"),
        "seasons": [
            (fact, _months(fact.node))
            for fact in present
            if fact.node.get("kg:startMonth") or fact.node.get("kg:season")
        ],
        "treatments": facts["kg:Treatment"],
        "assigned": {each.treatment: (name, each) for name, each in site.manifest.assignments.items()},
        "map": _map([fact for fact in present if not fact.flags or fact.node.get("kg:review")]),
    }
    return PageContent("taxon.html", values)


def _distinct(records: list[Fact], term: str) -> list[Fact]:
    """Those that have the term, without the repeats."""
    found: dict[tuple[str | None, ...], Fact] = {}
    for fact in records:
        if words := fact.node.get(term):
            more = map(fact.node.get, ("dwc:occurrenceStatus", "dwc:countryCode", "dwc:verbatimElevation"))
            found.setdefault((words.casefold(), *more), fact)
    return list(found.values())


def _months(season: Node) -> set[int]:
    """None for a season given by name, as "spring" depends on the hemisphere."""
    first, last = season.get("kg:startMonth"), season.get("kg:endMonth")
    return (
        {(int(first) + i - 1) % 12 + 1 for i in range((int(last) - int(first)) % 12 + 1)} if first and last else set()
    )


def _map(records: list[Fact]) -> maps.Map | None:
    places, dots = set(), []
    for fact in records:
        get = fact.node.get
        if code := get("dwc:countryCode"):
            places.add((code, get("dwc:stateProvince") or ""))
        if (north := get("dwc:decimalLatitude")) and (east := get("dwc:decimalLongitude")):
            dots.append(maps.Dot(10 * float(east), -10 * float(north), href(fact.node), get("dwc:locality") or ""))
    return maps.draw(places, dots) if places or dots else None
