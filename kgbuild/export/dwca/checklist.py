"""An archive with a Taxon core, and the ranges, descriptions and traits of its taxa."""

from collections.abc import Iterator
from itertools import groupby

from pyoxigraph import Store

from kgbuild.export.dwca.archive import Archive, Row, Table
from kgbuild.export.dwca.classification import taxon_rows
from kgbuild.export.dwca.repeats import by_identifier
from kgbuild.export.dwca.selection import Selection
from kgbuild.export.dwca.withholding import HiddenPlaces
from kgbuild.graph.nodes import PREFIXES
from kgbuild.store.facts import Fact, Facts, urn_of

RECOMMENDED = ("taxonRank", "kingdom")
_GBIF = "http://rs.gbif.org/terms/1.0/"
_OF_A_RANGE = ("locationID", "countryCode", "establishmentMeans", "pathway", "lifeStage", "eventDate")


def build(database: Store, selection: Selection) -> Archive:
    """Descriptions cannot be reviewed, so `reviewed_only` leaves them out."""
    core = Table("taxon.txt", f"{PREFIXES['dwc']}Taxon", "taxonID", ("scientificName", "taxonRank", "taxonomicStatus"))
    ranges = Table("distribution.txt", f"{_GBIF}Distribution", "taxonID", ("locality", "occurrenceStatus"))
    texts = Table("description.txt", f"{_GBIF}Description", "taxonID", ("dcterms:type", "dcterms:description"))
    traits = Table("measurementorfact.txt", f"{PREFIXES['dwc']}MeasurementOrFact", "taxonID", ("measurementType",))
    archive, facts = Archive([core, ranges, texts, traits]), Facts(database)
    hidden = HiddenPlaces(facts.corrected())
    described: dict[tuple[str, str, str], Row] = {}
    for group in by_identifier(facts.of_kind("kg:Distribution")):
        if not (fact := archive.chosen(group, selection)):
            continue
        if not fact.node.get("kg:review") and hidden.given_away_by(fact, fact.node.get("dwc:locality") or ""):
            archive.left_out["at a place that a curator changed"] += 1
            continue
        values, sentence = archive.values(fact, selection), archive.quote(fact, hidden)
        if "locality" in values or "countryCode" in values:
            ranges.rows.append(_range(fact, values, group, archive) | {"occurrenceRemarks": sentence})
        elif sentence and not fact.node.get("dwc:locality"):
            kind = "habitat" if fact.node.get("dwc:habitat") else "cyclicity" if _is_seasonal(fact) else "distribution"
            described[urn_of(fact.taxon), kind, sentence] = _description(fact, kind, sentence, archive)
    texts.rows += described.values()
    if not selection.reviewed_only:
        texts.rows += _morphology(facts, archive, hidden)
    for fact in facts.of_kind("dwc:MeasurementOrFact"):
        if fact.node.get("kg:fromKey") or (selection.reviewed_only and not fact.node.get("kg:review")):
            continue
        if fact.flags and not selection.keep_flagged:
            archive.left_out["flagged traits"] += 1
        else:
            traits.rows.append(_trait(fact, archive) | {"measurementRemarks": archive.quote(fact, hidden)})
    core.rows += taxon_rows(facts, {row["taxonID"] for table in archive.tables for row in table.rows}, archive)
    return archive


def _is_seasonal(fact: Fact) -> bool:
    return bool(fact.node.get("kg:startMonth") or fact.node.get("kg:season"))


def _range(fact: Fact, values: dict[str, str], repeats: list[Fact], archive: Archive) -> Row:
    node = fact.node
    doubted = "stated with doubt" in fact.flags and not node.get("kg:review")
    return {
        "taxonID": urn_of(fact.taxon),
        **{term: values.get(term) for term in _OF_A_RANGE},
        "locality": values.get("stateProvince" if _is_abbreviated(values) else "locality"),
        "occurrenceStatus": "doubtful" if doubted else node.get("dwc:occurrenceStatus"),
        "degreeOfEstablishment": "cultivated"
        if "in cultivation" in fact.flags
        else values.get("degreeOfEstablishment"),
        "dcterms:source": " | ".join(sorted(set(map(archive.cite, repeats)))),
    }


def _is_abbreviated(values: dict[str, str]) -> bool:
    """ "Ariz." is published as "Arizona"."""
    return "stateProvince" in values and "." in values.get("locality", "")


def _description(fact: Fact, kind: str, text: str, archive: Archive) -> Row:
    about = {"dcterms:source": archive.cite(fact), "dcterms:license": fact.document.get("dcterms:rights")}
    return {"taxonID": urn_of(fact.taxon), "dcterms:type": kind, "dcterms:description": text, **about}


def _morphology(facts: Facts, archive: Archive, hidden: HiddenPlaces) -> Iterator[Row]:
    """A taxon's clauses in one document, joined again. A mark stands for what lay between them, such as "Female."."""
    clauses = [fact for fact in facts.of_kind("kg:Clause") if fact.taxon.values]
    for _, group in groupby(clauses, lambda fact: fact.place[:2]):
        first, *rest = own = list(group)
        text = first.text
        for before, fact in zip(own, rest, strict=False):
            gap = fact.place[2] - int(before.node.get("kg:end") or 0)
            text += f"{' […]' * (gap > 4)} {fact.text}"
        if archive.quote(first, hidden, text):
            yield _description(first, "morphology", text, archive)


def _trait(fact: Fact, archive: Archive) -> Row:
    """The type says whose it is, and the value keeps its qualifiers: "leaf pubescence", "usually hairy abaxially"."""
    get = fact.node.get
    whose = ", ".join(filter(None, map(get, ("dwc:sex", "dwc:lifeStage"))))
    value, unit = get("kg:verbatimValue") or get("dwc:measurementValue"), None
    exact = not any(map(get, ("kg:approximate", "kg:openEnded", "kg:negated", "kg:relativeTo")))
    if get("dwciri:measurementUnit") and get("kg:min") and get("kg:max") and exact:
        value, unit = "-".join(dict.fromkeys(filter(None, map(get, ("kg:min", "kg:max"))))), "mm"
    words = [get("kg:frequency"), get("kg:degree"), value, get("kg:position"), get("kg:time")]
    words += [f"(relative to {get('kg:relativeTo')})" if get("kg:relativeTo") else None]
    stated = " ".join(filter(None, words))
    return {
        "taxonID": urn_of(fact.taxon),
        "measurementID": urn_of(fact.node),
        "measurementType": f"{get('kg:structure')} {get('dwc:measurementType')}{f' ({whose})' if whose else ''}",
        "measurementValue": f"[{stated}]" if get("kg:bracket") == "square" else stated,
        "measurementUnit": unit,
        "measurementMethod": f"Read by kgbuild from {archive.cite(fact)}",
    }
