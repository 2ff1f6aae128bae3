"""A taxon's new name in the printed keys of one document."""

from pyoxigraph import NamedNode

from kgbuild.graph.nodes import Node
from kgbuild.store.naming.patches import Patch

_PLACE = ("kg:start", "kg:end", "kg:structure", "dwc:measurementType")


def rename_in_keys(patch: Patch, old: NamedNode, new: NamedNode) -> None:
    """Where a key has both names, the taxon now keys out twice, and keeps only the traits of the shared leads."""
    merged = {lead.get("kg:inKey") for lead in patch.having("kg:leadsTo", old)}
    merged &= {lead.get("kg:inKey") for lead in patch.having("kg:leadsTo", new)}
    moving, staying = (_traits(patch, taxon) for taxon in (old, new))
    shared = set(map(_place, moving))
    for trait in staying:
        if trait.get("kg:fromKey") in merged and _place(trait) not in shared:
            patch.remove(trait)
    for trait in moving:
        if trait.get("kg:fromKey") in merged:
            patch.remove(trait)
        else:
            patch.state(trait.iri, "kg:taxon", new)
    for predicate in ("kg:leadsTo", "kg:keyTo"):
        for node in patch.having(predicate, old):
            patch.state(node.iri, predicate, new)


def _traits(patch: Patch, taxon: NamedNode) -> list[Node]:
    return [node for node in patch.having("kg:taxon", taxon) if node.all("kg:fromKey")]


def _place(trait: Node) -> tuple[str | None, ...]:
    return tuple(map(trait.get, _PLACE))
