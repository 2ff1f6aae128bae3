"""An archive with an Occurrence core: specimens and sightings, never range statements."""

import json

from pyoxigraph import Store

from kgbuild.export.dwca.archive import Archive, Row, Table
from kgbuild.export.dwca.readiness import gbif_flags
from kgbuild.graph.nodes import PREFIXES
from kgbuild.store.facts import Fact, Facts

RECOMMENDED = (
    "eventDate",
    "countryCode",
    "decimalLatitude",
    "decimalLongitude",
    "geodeticDatum",
    "coordinateUncertaintyInMeters",
    "individualCount",
    "taxonRank",
    "kingdom",
)
_ALWAYS = ("basisOfRecord", "scientificName", "occurrenceRemarks", "dcterms:bibliographicCitation")
_OF_THE_TAXON = ("scientificName", "scientificNameAuthorship", "taxonRank", "kingdom", "family", "acceptedNameUsage")


def build(database: Store, min_confidence: float, *, reviewed_only: bool) -> Archive:
    table = Table("occurrence.txt", f"{PREFIXES['dwc']}Occurrence", "occurrenceID", _ALWAYS)
    archive = Archive([table])
    for fact in archive.chosen(Facts(database).of_kind("dwc:Occurrence"), min_confidence, reviewed_only=reviewed_only):
        table.rows.append(row := _row(fact) | {"dcterms:bibliographicCitation": archive.cite(fact)})
        archive.flags.update({*gbif_flags(row), *(() if fact.node.get("kg:review") else fact.flags)})
    return archive


def _row(fact: Fact) -> Row:
    node, dwc, doi = fact.node, PREFIXES["dwc"], fact.document.get("kg:doi")
    row: Row = {term: fact.taxon.get(f"dwc:{term}") for term in _OF_THE_TAXON}
    row |= {key.value[len(dwc) :]: found[0].value for key, found in node.values.items() if key.value.startswith(dwc)}
    more = {"confidence": float(node.get("kg:confidence") or 0), "flags": fact.flags, "review": node.get("kg:review")}
    return row | {
        "occurrenceID": node.get("dcterms:identifier"),
        "occurrenceRemarks": fact.text,
        "associatedReferences": fact.citation,
        "dcterms:references": doi and f"https://doi.org/{doi}",
        "dynamicProperties": json.dumps({key: value for key, value in more.items() if value}, ensure_ascii=False),
    }
