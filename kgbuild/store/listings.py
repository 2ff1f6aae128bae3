"""What a checklist has said of a taxon's name usages, stated of the taxon."""

from collections.abc import Sequence

from pyoxigraph import NamedNode

from kgbuild.graph.nodes import Node

_LISTED = {"kg:listedID": "dwc:taxonID", "kg:listedAt": "rdfs:seeAlso"}


def add_listings(taxon: Node, usages: Sequence[Node]) -> Node:
    """A taxon is a synonym only if every usage that has an accepted name is listed under the same other taxon."""
    for stated, predicate in _LISTED.items():
        found = (value for usage in usages for value in usage.all(stated))
        taxon.add(predicate, *(value if isinstance(value, NamedNode) else value.value for value in found))
    under = {next(iter(usage.all("kg:listedUnder")), None) for usage in usages if usage.get("kg:acceptedName")}
    if len(under) == 1 and isinstance(accepted := under.pop(), NamedNode) and accepted != taxon.iri:
        taxon.add("kg:acceptedTaxon", accepted)
    return taxon
