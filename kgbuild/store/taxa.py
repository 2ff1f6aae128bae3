"""One node for each taxon, derived from the name usages and treatments of all documents."""

from collections import Counter
from collections.abc import Callable

from pyoxigraph import NamedNode, Store

from kgbuild.graph.nodes import Node, iri
from kgbuild.store.database import node_at, subjects
from kgbuild.store.listings import add_listings

_SPELLING = ("kg:bareName", "kg:fullName", "kg:rank", "kg:authorship")
_AGREED = {"kg:acceptedName": "dwc:acceptedNameUsage"}
_STATED = {
    "kg:statesParent": "kg:parent",
    "kg:statesSynonym": "kg:synonym",
    "kg:statesCommonName": "dwc:vernacularName",
}


def taxon_node(database: Store, taxon: NamedNode, read: Callable[[NamedNode], Node]) -> Node:
    """A taxon takes the spelling of a heading before others, and one with an author before one without.

    The node is empty if no document names the taxon any more.
    """
    usages = [read(usage) for usage in subjects(database, iri("kg:usageOf"), taxon)]
    if not usages:
        return Node(taxon)
    treatments = [node_at(database, treatment) for treatment in subjects(database, iri("kg:treats"), taxon)]
    headings = [" ".join((treatment.get("prov:value") or "").split()) for treatment in treatments]
    spellings = Counter(tuple(usage.get(predicate) or "" for predicate in _SPELLING) for usage in usages)

    def merit(spelling: tuple[str, ...]) -> tuple[object, ...]:
        author = spelling[3]
        return bool(author) and any(author in each for each in headings), bool(author), spellings[spelling], spelling

    bare, full, rank, author = max(spellings, key=merit)
    node = Node(taxon, "dwc:Taxon").add("kg:canonicalName", bare).add("dwc:scientificName", full)
    node.add("dwc:taxonRank", rank).add("dwc:scientificNameAuthorship", author or None)
    for stated, predicate in _AGREED.items():
        values = {usage.get(stated) for usage in usages} - {None}
        node.add(predicate, *values if len(values) == 1 else ())
    for stated, predicate in _STATED.items():
        found = (value for treatment in treatments for value in treatment.all(stated))
        node.add(predicate, *(value if isinstance(value, NamedNode) else value.value for value in found))
    return add_listings(node, usages)


def is_implied(taxon: Node) -> bool:
    """Whether it is in the store only to hold others."""
    return bool(taxon.get("kg:implied"))
