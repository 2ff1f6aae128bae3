"""An archive with an Occurrence core: specimens and sightings, never range statements."""

import json
from collections.abc import Mapping

from pyoxigraph import Store

from kgbuild.export.dwca import repeats
from kgbuild.export.dwca.archive import Archive, Row, Table
from kgbuild.export.dwca.classification import higher_taxa
from kgbuild.export.dwca.readiness import gbif_flags
from kgbuild.export.dwca.selection import Selection
from kgbuild.export.dwca.withholding import HiddenPlaces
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
_OF_THE_TAXON = ("scientificName", "scientificNameAuthorship", "taxonRank", "acceptedNameUsage")
_NO_SENTENCE = "The source's own words, as they give a place that a curator has changed or withheld"


def build(database: Store, selection: Selection, exported: Mapping[str, str]) -> Archive:
    """`exported` has the occurrenceID under which each record was in an earlier archive."""
    table = Table("occurrence.txt", f"{PREFIXES['dwc']}Occurrence", "occurrenceID", _ALWAYS)
    archive, facts = Archive([table]), Facts(database)
    groups = repeats.by_specimen(facts.of_kind("dwc:Occurrence"))
    hidden = HiddenPlaces(facts.corrected())
    for group, occurrence_id in zip(groups, repeats.occurrence_ids(groups, exported), strict=True):
        if fact := archive.chosen(group, selection):
            row = _row(fact, archive.values(fact, selection), archive.quote(fact, hidden), archive, group)
            table.rows.append(row | {"occurrenceID": occurrence_id})
            archive.identifiers |= {each.identifier: occurrence_id for each in group}
            kept = fact.flags if selection.keep_flagged and not fact.node.get("kg:review") else ()
            archive.flags.update({*gbif_flags(row), *kept})
    return archive


def _row(fact: Fact, values: dict[str, str], sentence: str | None, archive: Archive, group: list[Fact]) -> Row:
    node, doi = fact.node, fact.document.get("kg:doi")
    more = {"confidence": float(node.get("kg:confidence") or 0), "flags": fact.flags, "review": node.get("kg:review")}
    sources = [archive.cite(fact), *sorted(map(archive.cite, group))]
    return {
        **{term: fact.taxon.get(f"dwc:{term}") for term in _OF_THE_TAXON},
        **higher_taxa(fact.taxon),
        **values,
        "occurrenceRemarks": sentence and _joined([values.get("occurrenceRemarks"), sentence]),
        "informationWithheld": _joined([values.get("informationWithheld"), None if sentence else _NO_SENTENCE]),
        "associatedReferences": _joined([*sources, values.get("associatedReferences")]),
        "dcterms:bibliographicCitation": sources[0],
        "dcterms:references": doi and f"https://doi.org/{doi}",
        "dynamicProperties": json.dumps({key: value for key, value in more.items() if value}, ensure_ascii=False),
    }


def _joined(parts: list[str | None]) -> str:
    return " | ".join(dict.fromkeys(filter(None, parts)))
