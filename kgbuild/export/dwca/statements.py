"""What a checklist states of its taxa, as rows in Darwin Core's terms, each with the fact that it comes from."""

from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from kgbuild.export.dwca.archive import Archive, Row
from kgbuild.export.dwca.repeats import by_identifier
from kgbuild.export.dwca.selection import Selection
from kgbuild.export.dwca.withholding import HiddenPlaces
from kgbuild.store.facts import Fact, Facts, urn_of

_OF_A_RANGE = ("locationID", "countryCode", "establishmentMeans", "pathway", "lifeStage", "eventDate")


class Statement(NamedTuple):
    fact: Fact
    row: Row


class Statements(NamedTuple):
    ranges: list[Statement]
    common_names: list[Statement]
    descriptions: list[Statement]
    traits: list[Statement]


def of_taxa(facts: Facts, selection: Selection, archive: Archive) -> Statements:
    """`archive` notes what is cited and left out. Descriptions cannot be reviewed, so `reviewed_only` has none."""
    hidden = HiddenPlaces(facts.corrected())
    ranges, descriptions = _distributions(facts, selection, archive, hidden)
    if not selection.reviewed_only:
        descriptions += _morphology(facts, archive, hidden)
    traits = list(_traits(facts, selection, archive, hidden))
    return Statements(ranges, _common_names(facts, archive), descriptions, traits)


def _distributions(
    facts: Facts, selection: Selection, archive: Archive, hidden: HiddenPlaces
) -> tuple[list[Statement], list[Statement]]:
    """The ranges, and as descriptions those that name no place."""
    ranges = []
    described: dict[tuple[str, str, str], Statement] = {}
    for group in by_identifier(facts.of_kind("kg:Distribution")):
        if not (fact := archive.chosen(group, selection)):
            continue
        if not fact.node.get("kg:review") and hidden.given_away_by(fact, fact.node.get("dwc:locality") or ""):
            archive.left_out["at a place that a curator changed"] += 1
            continue
        values, sentence = archive.values(fact, selection), archive.quote(fact, hidden)
        if "locality" in values or "countryCode" in values:
            ranges.append(Statement(fact, _range(fact, values, group, archive) | {"occurrenceRemarks": sentence}))
        elif sentence and not fact.node.get("dwc:locality"):
            kind = "habitat" if fact.node.get("dwc:habitat") else "cyclicity" if _is_seasonal(fact) else "distribution"
            described[urn_of(fact.taxon), kind, sentence] = _description(fact, kind, sentence, archive)
    return ranges, list(described.values())


def _traits(facts: Facts, selection: Selection, archive: Archive, hidden: HiddenPlaces) -> Iterator[Statement]:
    for fact in facts.of_kind("dwc:MeasurementOrFact"):
        if fact.node.get("kg:fromKey") or (selection.reviewed_only and not fact.node.get("kg:review")):
            continue
        if fact.flags and not selection.keep_flagged:
            archive.left_out["flagged traits"] += 1
        else:
            yield Statement(fact, _trait(fact, archive) | {"measurementRemarks": archive.quote(fact, hidden)})


def _common_names(facts: Facts, archive: Archive) -> list[Statement]:
    """Each once for a taxon. The language is not known, as a flora may give names in several."""
    found: dict[tuple[str, str], Statement] = {}
    for fact in facts.of_kind("kg:Treatment"):
        for name in sorted(each.value for each in fact.node.all("kg:statesCommonName")):
            row: Row = {"taxonID": urn_of(fact.taxon), "vernacularName": name, "dcterms:source": archive.cite(fact)}
            found.setdefault((urn_of(fact.taxon), name.casefold()), Statement(fact, row))
    return list(found.values())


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


def _description(fact: Fact, kind: str, text: str, archive: Archive) -> Statement:
    about = {"dcterms:source": archive.cite(fact), "dcterms:license": fact.document.get("dcterms:rights")}
    return Statement(fact, {"taxonID": urn_of(fact.taxon), "dcterms:type": kind, "dcterms:description": text, **about})


def _morphology(facts: Facts, archive: Archive, hidden: HiddenPlaces) -> Iterator[Statement]:
    """A taxon's clauses in one document, joined again. A mark stands for what lay between them, such as "Female."."""
    clauses = [fact for fact in facts.of_kind("kg:Clause") if fact.taxon.values]
    for _, group in groupby(clauses, lambda fact: (fact.taxon.iri, fact.document.iri)):
        first, *rest = own = list(group)
        text = first.text
        for before, fact in zip(own, rest, strict=False):
            gap = fact.place[2] - int(before.node.get("kg:end") or 0)
            text += f"{' […]' * (gap > 4)} {fact.text}"
        if archive.quote(first, hidden, text):
            yield _description(first, "morphology", text, archive)


def _trait(fact: Fact, archive: Archive) -> Row:
    """The type says whose it is: "leaf pubescence"."""
    get = fact.node.get
    whose = ", ".join(filter(None, map(get, ("dwc:sex", "dwc:lifeStage"))))
    value, unit = get("kg:verbatimValue") or get("dwc:measurementValue"), None
    exact = not any(map(get, ("kg:approximate", "kg:openEnded", "kg:negated", "kg:relativeTo")))
    if get("dwciri:measurementUnit") and get("kg:min") and get("kg:max") and exact:
        value, unit = "-".join(dict.fromkeys(filter(None, map(get, ("kg:min", "kg:max"))))), "mm"
    return {
        "taxonID": urn_of(fact.taxon),
        "measurementID": urn_of(fact.node),
        "measurementType": f"{get('kg:structure')} {get('dwc:measurementType')}{f' ({whose})' if whose else ''}",
        "measurementValue": trait_value(fact, value),
        "measurementUnit": unit,
        "measurementMethod": f"Read by kgbuild from {archive.cite(fact)}",
    }


def trait_value(fact: Fact, value: str | None) -> str:
    """With its qualifiers: "usually hairy abaxially"."""
    get = fact.node.get
    words = [get("kg:frequency"), get("kg:degree"), value, get("kg:position"), get("kg:time")]
    words += [f"(relative to {get('kg:relativeTo')})" if get("kg:relativeTo") else None]
    stated = " ".join(filter(None, words))
    return f"[{stated}]" if get("kg:bracket") == "square" else stated
