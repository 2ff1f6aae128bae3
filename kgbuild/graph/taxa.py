"""One node for each taxon, derived from the name usages and treatments of all documents."""

from collections import Counter, defaultdict
from collections.abc import Iterator

from pyoxigraph import NamedNode, Store

from kgbuild.graph.database import select
from kgbuild.graph.nodes import Node

_USAGES = (
    "SELECT * { ?usage kg:usageOf ?taxon ; kg:bareName ?bare ; kg:fullName ?full ; kg:rank ?rank . OPTIONAL {"
    " ?usage kg:authorship ?author } OPTIONAL { ?usage kg:kingdom ?kingdom } OPTIONAL { ?usage"
    " kg:acceptedName ?accepted } }"
)
_STATED = {
    "kg:statesParent": "kg:parent",
    "kg:statesSynonym": "kg:synonym",
    "kg:statesCommonName": "dwc:vernacularName",
}


def taxon_nodes(database: Store) -> Iterator[Node]:
    """A taxon takes the spelling of a heading before others, and one with an author before one without."""
    headings: dict[NamedNode, list[str]] = defaultdict(list)
    for row in select(database, "SELECT * { ?treatment a kg:Treatment ; kg:taxon ?taxon ; prov:value ?heading }"):
        headings[row["taxon"]].append(" ".join(row["heading"].value.split()))
    usages: dict[NamedNode, Counter[tuple[str, ...]]] = defaultdict(Counter)
    for row in select(database, _USAGES):
        usage = tuple(
            row[name].value if row[name] else "" for name in ("bare", "full", "rank", "author", "kingdom", "accepted")
        )
        usages[row["taxon"]][usage] += 1
    nodes = {taxon: _taxon(taxon, counts, headings[taxon]) for taxon, counts in usages.items()}
    for stated, predicate in _STATED.items():
        for row in select(database, f"SELECT * {{ ?treatment {stated} ?value ; kg:taxon ?taxon }}"):
            nodes[row["taxon"]].add(
                predicate, row["value"] if isinstance(row["value"], NamedNode) else row["value"].value
            )
    return iter(nodes.values())


def _taxon(taxon: NamedNode, usages: Counter[tuple[str, ...]], headings: list[str]) -> Node:
    def merit(usage: tuple[str, ...]) -> tuple[object, ...]:
        author = usage[3]
        return bool(author) and any(author in heading for heading in headings), bool(author), usages[usage], usage

    bare, full, rank, author, _, _ = max(usages, key=merit)
    kingdoms, accepted = ({usage[i] for usage in usages} - {""} for i in (4, 5))
    node = (
        Node(taxon, "dwc:Taxon")
        .add("kg:canonicalName", bare)
        .add("dwc:scientificName", full)
        .add("dwc:taxonRank", rank)
    )
    node.add("dwc:kingdom", *kingdoms if len(kingdoms) == 1 else ()).add(
        "dwc:acceptedNameUsage", *accepted if len(accepted) == 1 else ()
    )
    return node.add("dwc:scientificNameAuthorship", author or None)
