"""Links and lists of specimens, grouped into Darwin Core records."""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from kgbuild.core.model import Name, Record, Relation, Span, Specimen
from kgbuild.extract.mentions.indexed_text import IndexedText
from kgbuild.extract.mentions.relations import CONFIDENCE
from kgbuild.extract.records import statements
from kgbuild.extract.records.citations import NUMBERED
from kgbuild.extract.records.ranges.sections import RANGE_RULE, with_range_links
from kgbuild.extract.records.specimens import SpecimenReader
from kgbuild.extract.values.dates import date_order
from kgbuild.extract.values.places import countries_in

_LEAST_CONFIDENCE = 0.5
_YEAR = re.compile(r"\b(?:1[789]|20)\d\d\b")


def build_records(
    page: IndexedText, relations: Sequence[Relation], marked: Sequence[Specimen] = ()
) -> tuple[list[Record], list[Record]]:
    """Occurrences, and distributions.

    A link that is likelier wrong than right, or has no scientific name, gives neither."""
    order = date_order(page.text, page.language)
    countries = countries_in(
        (page.words(entity) for entity in page.entities if entity.type == "GeographicalLocation"), page.language
    )
    occurrences: list[Record] = []
    distributions: list[Record] = []
    readers: dict[Name, SpecimenReader] = {}
    taken, cited = 0, bytearray(len(page.text))
    for section in page.sections:
        marks = marked[taken : (taken := bisect_left(marked, section.end, key=lambda mark: mark.start))]
        treatment = page.treatment_at(section.start)
        unsure = (section.label or "").startswith("comparative") and treatment and treatment.name == section.taxon
        listing = section.kind == "material" and not unsure
        if section.taxon and (listing or marks):
            reader = readers.setdefault(section.taxon, SpecimenReader(page, section.taxon, order, countries))
            whole = Span(section.start, section.end) if listing else None
            found = reader.read(whole, section.label, CONFIDENCE["section"], marks)
            occurrences += map(_in_doubt, found) if unsure else found
        for mark in marks:
            cited[mark.start : mark.end] = b"\1" * (mark.end - mark.start)
    for (sentence, taxon), links in _grouped(page, with_range_links(page, relations)).items():
        stated = [link for link in links if not link.negated and not any(cited[slice(*sentence)])]
        if _cites_specimens(page, stated):
            confidence = min(link.confidence for link in stated)
            occurrences += SpecimenReader(page, taxon, order, countries).read(sentence, None, confidence)
            links = [link for link in links if link.target.type == "GeographicalLocation" or link.negated]
        elif stated and statements.is_sighting(page, stated):
            occurrences += statements.sightings(page, taxon, stated, order, countries)
            links = [link for link in links if link.negated or link.rule == RANGE_RULE]
        distributions += statements.distributions(page, taxon, links, countries)
    return sorted(occurrences, key=lambda record: record.start), distributions


def _in_doubt(record: Record) -> Record:
    """Comparative material is mostly of other taxa than the one treated."""
    return replace(record, confidence=CONFIDENCE["loose sentence"], flags=(*record.flags, "comparative material"))


def _grouped(page: IndexedText, relations: Sequence[Relation]) -> dict[tuple[Span, Name], list[Relation]]:
    """The links that may become records, by sentence and taxon. In its own treatment, a synonym means the taxon."""
    groups: dict[tuple[Span, Name], list[Relation]] = defaultdict(list)
    for relation in relations:
        name, treatment = relation.taxon.name, page.treatment_at(relation.target.start)
        if name and relation.confidence >= _LEAST_CONFIDENCE and not _is_elsewhere(page, relation):
            if treatment and any(name.canonical == each.canonical for each in (treatment.name, *treatment.synonyms)):
                name = treatment.name
            groups[relation.sentence, name].append(relation)
    return groups


def _is_elsewhere(page: IndexedText, relation: Relation) -> bool:
    """Lists of specimens are read whole. In synonymy, places are mostly in titles, and numbered names are journals."""
    section = page.section_at(relation.target.start)
    if section is None or section.taxon is None:
        return False
    cited = section.kind == "nomenclature" and _YEAR.search(page.text, *relation.sentence)
    return section.kind == "material" or bool(
        cited and "type locality" not in page.text[slice(*relation.sentence)].lower()
    )


def _cites_specimens(page: IndexedText, links: Sequence[Relation]) -> bool:
    """Whether a sentence with a place has a person's name with a collection number."""
    people = [link.target for link in links if link.target.type == "Person"]
    if not people or all(link.target.type != "GeographicalLocation" for link in links):
        return False
    numbered = NUMBERED.finditer(page.text, *links[0].sentence)
    return any(
        match.start() < person.end and person.start < match.end("name") for match in numbered for person in people
    )
