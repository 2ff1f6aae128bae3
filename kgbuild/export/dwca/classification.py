"""The Taxon core: one tree with its synonyms, out of treatments that may disagree."""

from collections import defaultdict
from collections.abc import Container, Iterator

from kgbuild.export.dwca.archive import Archive, Row
from kgbuild.graph.nodes import Node
from kgbuild.languages.ranks import RANKS
from kgbuild.store.facts import Facts, urn_of

_TERMS = ("scientificName", "scientificNameAuthorship", "taxonRank", "kingdom", "family")


def taxon_rows(facts: Facts, with_facts: Container[str | None], archive: Archive) -> Iterator[Row]:
    """A treated name, or a parent, is accepted. A name that treatments give to two taxa is doubtful."""
    taxa = {node.iri.value: node for node in facts.nodes("dwc:Taxon")}
    sources: dict[str, list[str]] = defaultdict(list)
    for treatment in facts.of_kind("kg:Treatment"):
        for taxon in (treatment.taxon.iri, *treatment.node.all("kg:statesSynonym")):
            sources[taxon.value].append(archive.cite(treatment))
    accepted = {
        each.value
        for node in facts.nodes("kg:Treatment")
        for each in (*node.all("kg:taxon"), *node.all("kg:statesParent"))
    }
    claims: dict[str, list[Node]] = defaultdict(list)
    for node in taxa.values():
        for synonym in node.all("kg:synonym"):
            claims[synonym.value].append(node)
    for name, node in sorted(taxa.items(), key=lambda item: item[1].get("kg:canonicalName") or ""):
        row: Row = {"taxonID": urn_of(node), **{term: node.get(f"dwc:{term}") for term in _TERMS}}
        row |= {"nameAccordingTo": " | ".join(dict.fromkeys(sources[name])), "vernacularName": _common_names(node)}
        others = " and of ".join(sorted(each.get("dwc:scientificName") or "" for each in claims[name]))
        if name in accepted:
            parent = _parent(node, taxa, accepted)
            remark = others and f"Also listed as a synonym of {others}"
            yield row | {
                "taxonomicStatus": "accepted",
                "parentNameUsageID": urn_of(parent) if parent else None,
                "taxonRemarks": remark,
            }
        elif len(claims[name]) == 1:
            own = claims[name][0]
            yield row | {
                "taxonomicStatus": "synonym",
                "acceptedNameUsageID": urn_of(own),
                "kingdom": own.get("dwc:kingdom"),
            }
        elif others or urn_of(node) in with_facts:
            remark = f"Listed as a synonym of {others}" if others else "Mentioned, but not treated, in the works cited"
            yield row | {"taxonomicStatus": "doubtful", "taxonRemarks": remark}


def _common_names(node: Node) -> str:
    return " | ".join(sorted(name.value for name in node.all("dwc:vernacularName")))


def _parent(node: Node, taxa: dict[str, Node], accepted: Container[str]) -> Node | None:
    """The lowest that is above the taxon, so that there is no cycle. Two of one rank give none."""
    parents = [taxa[each.value] for each in node.all("kg:parent")]
    above = sorted((each for each in parents if _depth(each) < _depth(node) and each.iri.value in accepted), key=_depth)
    return above[-1] if above and (len(above) == 1 or _depth(above[-2]) < _depth(above[-1])) else None


def _depth(node: Node) -> int:
    rank, words = node.get("dwc:taxonRank"), len((node.get("kg:canonicalName") or "").split())
    return RANKS.index(rank) if rank in RANKS else -1 if words == 1 else len(RANKS) + words
