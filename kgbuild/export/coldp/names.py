"""The rows of NameUsage.tsv, in which a synonym's parent is its accepted taxon."""

from collections.abc import Iterator

from kgbuild.export.coldp.package import Package
from kgbuild.export.dwca.archive import Row
from kgbuild.export.dwca.classification import Usage, higher_taxa
from kgbuild.graph.nodes import Node
from kgbuild.languages import ranks
from kgbuild.store.facts import Fact, urn_of

RANKS = {rank: rank for rank in (*ranks.RANKS, *ranks.RANK_MARKERS.values(), "unranked")} | {
    "section": "section botany",
    "subsection": "subsection botany",
}
_CODES = {"Plantae": "botanical", "Fungi": "botanical", "Animalia": "zoological", "Bacteria": "bacterial"}


def rows(usage: Usage, package: Package) -> Iterator[Row]:
    """A synonym of several taxa has a row under each. The first has the name's own ID."""
    if not usage.is_synonym:
        status = "accepted" if usage.accepted else "provisionally accepted"
        parent = urn_of(usage.parent) if usage.parent else None
        yield _row(usage, usage.node, usage.treatments, package) | {"status": status, "parentID": parent}
        return
    status = "synonym" if len(usage.synonym_of) == 1 else "ambiguous synonym"
    for later, taxon in enumerate(usage.synonym_of):
        listing = [each for each in usage.treatments if each.taxon.iri == taxon.iri]
        row = _row(usage, taxon, listing, package) | {"status": status, "parentID": urn_of(taxon)}
        yield row | {"ID": f"{row['ID']}-{taxon.iri.value[-12:]}"} if later else row


def _row(usage: Usage, taxon: Node, treatments: list[Fact], package: Package) -> Row:
    """A row refers to one work, that of its own treatment if there is one. Its remarks name the others."""
    node = usage.node
    treatments = sorted(treatments, key=lambda each: each.taxon.iri != node.iri)
    others = dict.fromkeys(package.cite(each) for each in treatments if each.document.iri != treatments[0].document.iri)
    return {
        "ID": urn_of(node),
        "scientificName": _without_author(node),
        "authorship": node.get("dwc:scientificNameAuthorship"),
        "rank": RANKS.get(node.get("dwc:taxonRank") or "", "other"),
        "code": _CODES.get(taxon.get("dwc:kingdom") or ""),
        **higher_taxa(taxon),
        "referenceID": package.reference(treatments[0]) if treatments else None,
        "remarks": " | ".join(filter(None, [usage.remark, *(f"Also in {work}" for work in others)])),
    }


def _without_author(node: Node) -> str:
    """The rank marker and the sign of a hybrid stay. An autonym has its author in the middle."""
    name, author = node.get("dwc:scientificName") or "", node.get("dwc:scientificNameAuthorship")
    return "".join(name.rsplit(f" {author}", 1)) if author else name
