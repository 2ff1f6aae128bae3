"""One tree with its synonyms, out of treatments that may disagree."""

from collections import defaultdict
from collections.abc import Container, Iterable, Iterator
from dataclasses import dataclass

from kgbuild.graph.nodes import Node
from kgbuild.languages.ranks import RANKS
from kgbuild.store.facts import Fact, Facts, urn_of

HIGHER_RANKS = ("kingdom", "phylum", "class", "order", "family")


@dataclass(frozen=True)
class Usage:
    """A name as a checklist has it. With neither `accepted` nor `synonym_of`, it is only mentioned."""

    node: Node
    accepted: bool
    parent: Node | None
    synonym_of: list[Node]
    """The taxa that list it. An accepted name may have some too."""
    treatments: list[Fact]
    """Those that treat it, or list it as a synonym."""

    @property
    def is_synonym(self) -> bool:
        return bool(self.synonym_of) and not self.accepted

    @property
    def remark(self) -> str | None:
        others = " and of ".join(each.get("dwc:scientificName") or "" for each in self.synonym_of)
        if self.accepted:
            return f"Also listed as a synonym of {others}" if others else None
        if len(self.synonym_of) > 1:
            return f"Listed as a synonym of {others}"
        return None if others else "Mentioned, but not treated, in the works cited"


def higher_taxa(taxon: Node) -> dict[str, str | None]:
    return {rank: taxon.get(f"dwc:{rank}") for rank in HIGHER_RANKS}


def usages(facts: Facts, with_facts: Container[str | None]) -> Iterator[Usage]:
    """A treated name is accepted, and so is all above it. Others are given if they are synonyms, or `with_facts`."""
    tree = _Tree(facts.nodes("dwc:Taxon"))
    treatments: dict[str, list[Fact]] = defaultdict(list)
    stated = set()
    for treatment in facts.of_kind("kg:Treatment"):
        stated.update(_links(treatment.node, "kg:taxon", "kg:statesParent"))
        for name in _links(treatment.node, "kg:taxon", "kg:statesSynonym"):
            treatments[name].append(treatment)
    accepted = stated | tree.above(stated)
    mentioned = {name for name, node in tree.taxa.items() if urn_of(node) in with_facts} - tree.claims.keys()
    listed = {name: taxon for name in mentioned - accepted for taxon in _links(tree.taxa[name], "kg:acceptedTaxon")}
    for name, taxon in listed.items():  # where the treatments are silent, a checklist's word stands
        if taxon in accepted or not (taxon in tree.claims or taxon in listed):
            tree.claims[name] = [tree.taxa[taxon]]
            accepted |= {taxon} | tree.above([taxon])
            mentioned.remove(name)
    accepted |= tree.above(mentioned) - tree.claims.keys()
    for name, node in tree.taxa.items():
        if name in accepted or name in mentioned or name in tree.claims:
            parent = tree.parent(name, accepted) if name in accepted or name in mentioned else None
            yield Usage(node, name in accepted, parent, tree.claims.get(name, []), treatments[name])


class _Tree:
    """Taxa are given by their IRIs."""

    def __init__(self, nodes: Iterable[Node]) -> None:
        in_order = sorted(nodes, key=lambda node: (node.get("kg:canonicalName") or "", node.iri.value))
        self.taxa = {node.iri.value: node for node in in_order}
        self._depth = {name: _depth(node) for name, node in self.taxa.items()}
        self.claims: dict[str, list[Node]] = {}
        """For each name, the taxa that list it as a synonym."""
        for node in in_order:
            for synonym in _links(node, "kg:synonym"):
                self.claims.setdefault(synonym, []).append(node)

    def above(self, names: Iterable[str]) -> set[str]:
        return {each for name in names for each in self._ancestors(name)}

    def _ancestors(self, name: str) -> set[str]:
        """Only those of a higher rank, so that there is no cycle. A hybrid reaches its genus through its parents."""
        seen, due = set[str](), {name}
        while due:
            seen |= due
            due = {parent for each in due for parent in _links(self.taxa[each], "kg:parent")} - seen
        return {each for each in seen if self._depth[each] < self._depth[name]}

    def parent(self, name: str, accepted: Container[str]) -> Node | None:
        """The lowest accepted taxon above it. Two of one rank give way to what is above them."""
        by_depth = defaultdict(list)
        for each in self.above([name]):
            by_depth[self._depth[each]].append(each)
        alone = (found[0] for _, found in sorted(by_depth.items(), reverse=True) if len(found) == 1)
        return next((self.taxa[each] for each in alone if each in accepted), None)


def _links(node: Node, *predicates: str) -> list[str]:
    return [each.value for predicate in predicates for each in node.all(predicate)]


def _depth(node: Node) -> int:
    rank, words = node.get("dwc:taxonRank"), len((node.get("kg:canonicalName") or "").split())
    return RANKS.index(rank) if rank in RANKS else -1 if words == 1 else len(RANKS) + words
