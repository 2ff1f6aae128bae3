"""An archive with a Taxon core, and the ranges, common names, descriptions and traits of its taxa."""

from pyoxigraph import Store

from kgbuild.export.dwca import statements
from kgbuild.export.dwca.archive import Archive, Row, Table
from kgbuild.export.dwca.classification import Usage, higher_taxa, usages
from kgbuild.export.dwca.selection import Selection
from kgbuild.graph.nodes import PREFIXES
from kgbuild.store.facts import Facts, urn_of

RECOMMENDED = ("taxonRank", "kingdom")
_DWC, _GBIF = PREFIXES["dwc"], "http://rs.gbif.org/terms/1.0/"
_OF_THE_NAME = ("scientificName", "scientificNameAuthorship", "taxonRank")


def build(database: Store, selection: Selection) -> Archive:
    """An extension with no rows is not declared, as an IPT refuses an archive with one that it has not installed."""
    core = Table("taxon.txt", f"{_DWC}Taxon", "taxonID", ("scientificName", "taxonRank", "taxonomicStatus"))
    archive, facts = Archive([core]), Facts(database)
    stated = statements.of_taxa(facts, selection, archive)
    for row_type, always, found in (
        (f"{_GBIF}Distribution", ("locality", "occurrenceStatus"), stated.ranges),
        (f"{_GBIF}VernacularName", ("vernacularName",), stated.common_names),
        (f"{_GBIF}Description", ("dcterms:type", "dcterms:description"), stated.descriptions),
        (f"{_DWC}MeasurementOrFact", ("measurementType",), stated.traits),
    ):
        if rows := [each.row for each in found]:
            archive.tables.append(
                Table(f"{row_type.rpartition('/')[2].lower()}.txt", row_type, "taxonID", always, rows)
            )
    with_facts = {row["taxonID"] for table in archive.tables for row in table.rows}
    core.rows += (_taxon(usage, archive) for usage in usages(facts, with_facts))
    return archive


def _taxon(usage: Usage, archive: Archive) -> Row:
    """A synonym is classified as its taxon is. A name that treatments give to two taxa is doubtful."""
    own = usage.synonym_of[0] if usage.is_synonym and len(usage.synonym_of) == 1 else None
    return {
        "taxonID": urn_of(usage.node),
        **{term: usage.node.get(f"dwc:{term}") for term in _OF_THE_NAME},
        **higher_taxa(own or usage.node),
        "taxonomicStatus": "accepted" if usage.accepted else "synonym" if own else "doubtful",
        "parentNameUsageID": urn_of(usage.parent) if usage.parent else None,
        "acceptedNameUsageID": urn_of(own) if own else None,
        "nameAccordingTo": " | ".join(dict.fromkeys(map(archive.cite, usage.treatments))),
        "taxonRemarks": usage.remark,
    }
