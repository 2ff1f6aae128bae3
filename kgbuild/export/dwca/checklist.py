"""An archive with a Taxon core, and the ranges, descriptions and traits of its taxa."""

from collections.abc import Iterator
from itertools import groupby

from pyoxigraph import Store

from kgbuild.export.dwca.archive import Archive, Row, Table
from kgbuild.export.dwca.classification import taxon_rows
from kgbuild.graph.nodes import PREFIXES
from kgbuild.store.facts import Fact, Facts, urn_of

RECOMMENDED = ("taxonRank", "kingdom")
_GBIF = "http://rs.gbif.org/terms/1.0/"


def build(database: Store, min_confidence: float, *, reviewed_only: bool) -> Archive:
    """Traits and descriptions cannot be reviewed, so `reviewed_only` leaves them out."""
    core = Table("taxon.txt", f"{PREFIXES['dwc']}Taxon", "taxonID", ("scientificName", "taxonRank", "taxonomicStatus"))
    ranges = Table("distribution.txt", f"{_GBIF}Distribution", "taxonID", ("locality", "occurrenceStatus"))
    texts = Table("description.txt", f"{_GBIF}Description", "taxonID", ("dcterms:type", "dcterms:description"))
    traits = Table("measurementorfact.txt", f"{PREFIXES['dwc']}MeasurementOrFact", "taxonID", ("measurementType",))
    archive, facts = Archive([core, ranges, texts, traits]), Facts(database)
    described: dict[tuple[str, str, str], Row] = {}
    for fact in archive.chosen(facts.of_kind("kg:Distribution"), min_confidence, reviewed_only=reviewed_only):
        if fact.node.get("dwc:locality"):
            ranges.rows.append(_range(fact, archive))
        else:
            kind = "habitat" if fact.node.get("dwc:habitat") else "cyclicity" if _is_seasonal(fact) else "distribution"
            described[urn_of(fact.taxon), kind, fact.text] = _description(fact, kind, fact.text, archive)
    texts.rows += described.values()
    if not reviewed_only:
        texts.rows += _morphology(facts, archive)
        for fact in facts.of_kind("dwc:MeasurementOrFact"):
            archive.left_out["flagged traits"] += bool(fact.flags)
            traits.rows += [] if fact.flags else [_trait(fact, archive)]
    core.rows += taxon_rows(facts, {row["taxonID"] for table in archive.tables for row in table.rows}, archive)
    return archive


def _is_seasonal(fact: Fact) -> bool:
    return bool(fact.node.get("kg:startMonth") or fact.node.get("kg:season"))


def _range(fact: Fact, archive: Archive) -> Row:
    node = fact.node
    doubted = "stated with doubt" in fact.flags and not node.get("kg:review")
    return {
        "taxonID": urn_of(fact.taxon),
        **{term: node.get(f"dwc:{term}") for term in ("countryCode", "establishmentMeans")},
        "locality": node.get("dwc:stateProvince") if _is_abbreviated(fact) else node.get("dwc:locality"),
        "occurrenceStatus": "doubtful" if doubted else node.get("dwc:occurrenceStatus"),
        "degreeOfEstablishment": "cultivated" if "in cultivation" in fact.flags else None,
        "dcterms:source": archive.cite(fact),
        "occurrenceRemarks": fact.text,
    }


def _is_abbreviated(fact: Fact) -> bool:
    """ "Ariz." is published as "Arizona"."""
    return bool(fact.node.get("dwc:stateProvince")) and "." in (fact.node.get("dwc:locality") or "")


def _description(fact: Fact, kind: str, text: str, archive: Archive) -> Row:
    about = {"dcterms:source": archive.cite(fact), "dcterms:license": fact.document.get("dcterms:rights")}
    return {"taxonID": urn_of(fact.taxon), "dcterms:type": kind, "dcterms:description": text, **about}


def _morphology(facts: Facts, archive: Archive) -> Iterator[Row]:
    """A taxon's clauses in one document, joined again. A mark stands for what lay between them, such as "Female."."""
    clauses = [fact for fact in facts.of_kind("kg:Clause") if fact.taxon.values]
    for _, group in groupby(clauses, lambda fact: fact.place[:2]):
        first, *rest = own = list(group)
        text = first.text
        for before, fact in zip(own, rest, strict=False):
            gap = fact.place[2] - int(before.node.get("kg:end") or 0)
            text += f"{' […]' * (gap > 4)} {fact.text}"
        yield _description(first, "morphology", text, archive)


def _trait(fact: Fact, archive: Archive) -> Row:
    """The type says whose it is, and the value keeps its qualifiers: "leaf pubescence", "usually hairy abaxially"."""
    get = fact.node.get
    whose = ", ".join(filter(None, map(get, ("dwc:sex", "dwc:lifeStage"))))
    value, unit = get("dwc:measurementValue"), None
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
        "measurementRemarks": fact.text,
    }
