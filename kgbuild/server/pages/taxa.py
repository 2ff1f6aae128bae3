"""The page of a taxon."""

from collections import defaultdict
from collections.abc import Iterable

from pyoxigraph import NamedNode
from starlette.datastructures import QueryParams

from kgbuild.graph.nodes import Node, iri, shorten
from kgbuild.server import maps
from kgbuild.server.classification import level
from kgbuild.server.pages import lineage, printed_keys
from kgbuild.server.pages.compare import without_blade
from kgbuild.server.paging import paged
from kgbuild.server.rendering import PageContent
from kgbuild.server.rollup import months_of
from kgbuild.server.site import Site, Taxon
from kgbuild.store.database import subjects
from kgbuild.store.facts import Fact

_KEYED = "from a key"
_SAME = ("rdf:type", "kg:start", "kg:end", "kg:structure", "dwc:measurementType", "dwc:locality")
_OCCURRENCES_A_PAGE, _MOST_DOTS = 100, 1500


def _by_kind(facts: Iterable[Fact]) -> dict[str, list[Fact]]:
    found: dict[str, list[Fact]] = defaultdict(list)
    for fact in facts:
        found[_KEYED if fact.node.get("kg:fromKey") else shorten(fact.node.get("rdf:type") or "")].append(fact)
    return found


def _once(facts: Iterable[Fact]) -> list[Fact]:
    """One place in a text may give the same fact to a species and to its typical variety."""
    found: dict[tuple[object, ...], Fact] = {}
    for fact in facts:
        found.setdefault((fact.passage.iri, *map(fact.node.get, _SAME)), fact)
    return list(found.values())


def _by_character(traits: Iterable[Fact]) -> dict[tuple[str, str], list[Fact]]:
    found: dict[tuple[str, str], list[Fact]] = defaultdict(list)
    for fact in traits:
        get = fact.node.get
        found[without_blade(get("kg:structure") or ""), get("dwc:measurementType") or ""].append(fact)
    return found


def _by_organ(traits: Iterable[Fact]) -> dict[str, dict[str, list[tuple[str, list[Fact]]]]]:
    organs: dict[str, dict[str, list[tuple[str, list[Fact]]]]] = defaultdict(lambda: defaultdict(list))
    for (structure, character), own in _by_character(traits).items():
        organs[structure.rpartition(" of ")[2]][structure].append((character, own))
    return organs


def taxon(site: Site, node: Node, fields: QueryParams) -> PageContent:
    """A species lists each fact of its varieties. A higher taxon lists its own, and sums up those of its species."""
    tree, name = site.classification, node.iri.value
    is_group = level(site.taxa[name].rank) < level("species")
    listed = [name, *tree.synonyms(name)] if is_group else tree.members(name)
    every = [fact for each in listed for fact in site.facts_of(NamedNode(each))]
    facts, gathered = _by_kind(_once(every)), site.rollup.of(name)
    records = facts["dwc:Occurrence"] + facts["kg:Distribution"]
    present = [fact for fact in records if fact.node.get("dwc:occurrenceStatus") == "present"]
    traits: dict[str, list[Fact]] = {each: [] for each in listed}
    for fact in facts["dwc:MeasurementOrFact"]:
        traits[fact.taxon.iri.value].append(fact)
    members = paged(tree.children(name), fields, field="members")
    occurrences = paged(gathered.occurrences, fields, _OCCURRENCES_A_PAGE)
    dots = gathered.dots[:: len(gathered.dots) // _MOST_DOTS + 1]

    def related(term: str, *, inverse: bool = False) -> set[Taxon]:
        names = subjects(site.database, iri(term), node.iri) if inverse else node.all(term)
        return {site.taxa[each.value] for each in names if each.value in site.taxa}

    values = {
        "node": node,
        "taxon": site.taxa[name],
        "is_group": is_group,
        "lineage": lineage.links(site, tree.accepted.get(name, name)),
        "other_parents": lineage.other_parents(site, name),
        "listings": lineage.listings(node),
        "members": members,
        "children": [(site.taxa[each], tree.species_count(each)) for each in members["items"]],
        "species": tree.species_count(name),
        "synonyms": _in_order(related("kg:synonym") | related("kg:acceptedTaxon", inverse=True)),
        "accepted": _in_order(related("kg:synonym", inverse=True) | related("kg:acceptedTaxon")),
        "organs": _by_organ(traits.pop(name)),
        "lower": [(site.taxa[each], _by_organ(own)) for each, own in traits.items() if own],
        "keyed": _by_character(fact for fact in facts[_KEYED] if fact.taxon.iri == node.iri),
        "keys": printed_keys.keys_to(site, node.iri),
        "leads": printed_keys.leads_to(site, node.iri),
        "gathered": gathered,
        "paging": occurrences,
        "occurrences": [site.facts.around(site.node(each)) for each in occurrences["items"]],
        "ranges": _distinct(facts["kg:Distribution"], "dwc:locality"),
        "habitats": _distinct(records, "dwc:habitat"),
        "seasons": [
            (fact, months_of(fact.node))
            for fact in present
            if fact.node.get("kg:startMonth") or fact.node.get("kg:season")
        ],
        "treatments": [fact for fact in facts["kg:Treatment"] if fact.taxon.iri == node.iri],
        "assigned": {each.treatment: (name, each) for name, each in site.manifest.assignments.items()},
        "map": maps.draw(gathered.shading, dots, fields.get("map", "")) if gathered.shading or dots else None,
        "dots_left_out": len(gathered.dots) - len(dots),
    }
    return PageContent("taxon.html", values)


def _in_order(taxa: Iterable[Taxon]) -> list[Taxon]:
    return sorted(taxa, key=lambda each: each.canonical)


def _distinct(records: list[Fact], term: str) -> list[Fact]:
    """Those that have the term, without the repeats."""
    found: dict[tuple[str | None, ...], Fact] = {}
    for fact in records:
        if words := fact.node.get(term):
            more = map(fact.node.get, ("dwc:occurrenceStatus", "dwc:countryCode", "dwc:verbatimElevation"))
            found.setdefault((words.casefold(), *more), fact)
    return list(found.values())
