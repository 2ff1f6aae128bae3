"""The rows of TypeMaterial.tsv: the specimens that are cited as types."""

import re
from collections.abc import Iterator, Mapping

from pyoxigraph import NamedNode

from kgbuild.core.tables import words
from kgbuild.export.coldp.package import Package
from kgbuild.export.dwca import repeats
from kgbuild.export.dwca.archive import Row
from kgbuild.export.dwca.selection import Selection
from kgbuild.export.dwca.withholding import HiddenPlaces
from kgbuild.graph.nodes import Node
from kgbuild.languages.scientific_names import parse_name
from kgbuild.store.database import node_at
from kgbuild.store.facts import Fact, Facts, urn_of

STATUSES = words(
    """allolectotype alloneotype allotype epitype ergatotype hapantotype holotype homoeotype iconotype isoepitype
    isolectotype isoneotype isoparatype isosyntype isotype lectotype neotype paralectotype paraneotype paratype
    pathotype plastoholotype plastoisotype plastolectotype plastoneotype plastoparatype plastosyntype plastotype
    plesiotype syntype topotype"""
)
_SEXES = ("female", "male", "hermaphrodite")
_COLUMNS = {
    "country": "countryCode",
    "date": "eventDate",
    "collector": "recordedBy",
    "institutionCode": "institutionCode",
    "catalogNumber": "catalogNumber",
    "associatedSequences": "associatedSequences",
}
_PLACES = ("stateProvince", "county", "municipality", "locality")
_WGS84 = re.compile(r"(?i)wgs\W*(?:19)?84|epsg:4326")


def rows(facts: Facts, selection: Selection, package: Package) -> Iterator[Row]:
    hidden = HiddenPlaces(facts.corrected())
    for group in repeats.by_specimen(facts.of_kind("dwc:Occurrence")):
        if not selection.best(group).node.get("dwc:typeStatus") or not (fact := package.chosen(group, selection)):
            continue
        if not (name := _typified(fact, facts)):
            package.left_out["types of a name that is neither the taxon's nor a synonym"] += 1
        elif "typeStatus" in (values := package.values(fact, selection)):
            yield _specimen(values) | {
                "ID": fact.identifier,
                "nameID": urn_of(name),
                "citation": package.quote(fact, hidden),
                "referenceID": package.reference(fact),
                "page": fact.passage.get("kg:page"),
            }


def _typified(fact: Fact, facts: Facts) -> Node | None:
    """A treatment also cites the types of its synonyms, often with the genus abbreviated."""
    if not (written := fact.node.get("dwc:typifiedName")):
        return fact.taxon
    synonyms = (node_at(facts.database, each) for each in fact.taxon.all("kg:synonym") if isinstance(each, NamedNode))
    named = [node for node in (fact.taxon, *synonyms) if _means(written, node.get("kg:canonicalName") or "")]
    return named[0] if len(named) == 1 else None


def _means(written: str, canonical: str) -> bool:
    genus = canonical.partition(" ")[0]
    short, dot, rest = written.partition(".")
    name = parse_name(f"{genus} {rest.strip()}" if dot and genus.startswith(short) else written)
    return name is not None and name.canonical == canonical


def _specimen(values: Mapping[str, str]) -> Row:
    """A status that ColDP's vocabulary lacks, such as a bare "type", is "other", and stands in the remarks."""
    status = values["typeStatus"]
    on_wgs84 = _WGS84.search(values.get("geodeticDatum", "WGS84"))
    remarks = [None if status in STATUSES else f"Cited as {status}", values.get("informationWithheld")]
    return {
        **{column: values.get(term) for column, term in _COLUMNS.items()},
        "status": status if status in STATUSES else "other",
        "locality": ", ".join(dict.fromkeys(filter(None, map(values.get, _PLACES)))),
        "latitude": values.get("decimalLatitude") if on_wgs84 else None,
        "longitude": values.get("decimalLongitude") if on_wgs84 else None,
        "altitude": _altitude(values),
        "sex": values["sex"] if values.get("sex") in _SEXES else None,
        "remarks": " | ".join(filter(None, remarks)),
    }


def _altitude(values: Mapping[str, str]) -> str | None:
    """In metres. A depth is negative."""
    for kind, sign in (("Elevation", ""), ("Depth", "-")):
        if ends := list(filter(None, (values.get(f"{end}imum{kind}InMeters") for end in ("min", "max")))):
            return " to ".join(dict.fromkeys(f"{sign}{end}" if float(end) else "0" for end in ends))
    return None
