"""The tables of what is stated of taxa: Distribution, VernacularName and TaxonProperty."""

from collections.abc import Callable, Iterable, Iterator, Mapping

from kgbuild.export.coldp.package import Package
from kgbuild.export.dwca.archive import Row
from kgbuild.export.dwca.classification import Usage
from kgbuild.export.dwca.statements import Statement, Statements, trait_value
from kgbuild.knowledge.places import lookup
from kgbuild.store.facts import urn_of

_GAZETTEERS = {"ISO": "iso", "TDWG": "tdwg"}
_STATUS_BY_MEANS = {
    **dict.fromkeys(("native", "nativeEndemic", "nativeReintroduced"), "native"),
    **dict.fromkeys(("introduced", "introducedAssistedColonisation"), "alien"),
    "uncertain": "uncertain",
}


def add(stated: Statements, usages: Mapping[str, Usage], package: Package) -> None:
    """ColDP has no word for an absence, and the row would state a presence."""

    def rows(statements: Iterable[Statement], convert: Callable[[Statement], Row]) -> list[Row]:
        return list(_rows(statements, convert, usages, package))

    present = [each for each in stated.ranges if each.fact.node.get("dwc:occurrenceStatus") != "absent"]
    package.left_out["absences, which ColDP cannot state"] += len(stated.ranges) - len(present)
    properties = rows(stated.descriptions, _description) + rows(stated.traits, _trait)
    package.add("Distribution", ("taxonID", "area", "areaID", "gazetteer", "status"), rows(present, _range))
    package.add("VernacularName", ("taxonID", "name"), rows(stated.common_names, _common_name))
    package.add("TaxonProperty", ("taxonID", "property", "value"), properties)


def _rows(
    statements: Iterable[Statement], convert: Callable[[Statement], Row], usages: Mapping[str, Usage], package: Package
) -> Iterator[Row]:
    """A synonym can have no facts, so they go to its taxon."""
    for statement in statements:
        usage, row = usages[urn_of(statement.fact.taxon)], convert(statement)
        taxon, *others = usage.synonym_of if usage.is_synonym else [usage.node]
        if others:
            package.left_out["stated of a synonym of several taxa"] += 1
            continue
        if usage.is_synonym:
            under = f"Stated of {usage.node.get('dwc:scientificName')}"
            row["remarks"] = " | ".join(filter(None, [under, row.get("remarks")]))
        yield row | {"taxonID": urn_of(taxon), "referenceID": package.reference(statement.fact)}


def _range(statement: Statement) -> Row:
    """A place with no code of its own is text, with its country: the country's code would claim all of it."""
    row, fact = statement.row, statement.fact
    area, code = row.get("locality"), row.get("countryCode")
    country = fact.node.get("dwc:country") if code else None
    scheme, _, area_id = (row.get("locationID") or "").partition(":")
    if scheme not in _GAZETTEERS and code and (not area or _is_country(area, code)):
        scheme, area_id = "ISO", code
    if scheme in _GAZETTEERS:
        place: Row = {"gazetteer": _GAZETTEERS[scheme], "areaID": area_id, "area": area or country}
    else:
        parts = [area, country if country and country not in (area or "") else None]
        place = {"gazetteer": "text", "area": ", ".join(filter(None, parts))}
    return place | {"status": _status(row), "remarks": row.get("occurrenceRemarks")}


def _is_country(name: str, code: str) -> bool:
    return any(place.kind == "country" and place.country_code == code for place in lookup(name))


def _status(row: Row) -> str | None:
    if row.get("occurrenceStatus") == "doubtful":
        return "uncertain"
    if row.get("degreeOfEstablishment") in ("cultivated", "captive"):
        return "domesticated"
    return _STATUS_BY_MEANS.get(row.get("establishmentMeans") or "")


def _common_name(statement: Statement) -> Row:
    return {"name": statement.row["vernacularName"]}


def _description(statement: Statement) -> Row:
    row, page = statement.row, statement.fact.passage.get("kg:page")
    return {"property": row["dcterms:type"], "value": row["dcterms:description"], "page": page}


def _trait(statement: Statement) -> Row:
    """There is no column for a unit, so a size is given in the graph's words, where the unit is beside the numbers."""
    row = statement.row
    return {
        "property": row["measurementType"],
        "value": trait_value(statement.fact, statement.fact.node.get("dwc:measurementValue")),
        "page": statement.fact.passage.get("kg:page"),
        "remarks": row["measurementRemarks"],
    }
