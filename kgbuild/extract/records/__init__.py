"""Links and lists of specimens, grouped into Darwin Core records."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace

from kgbuild.core.model import Name, Record, Relation, Span, Specimen
from kgbuild.core.years import YEAR
from kgbuild.extract.mentions.indexed_text import IndexedText
from kgbuild.extract.mentions.relations import flagged_if_unsure
from kgbuild.extract.records import statements
from kgbuild.extract.records.cited import listed_specimens, specimens_in_prose
from kgbuild.extract.records.cited.readings import Setting
from kgbuild.extract.records.ranges.agreement import range_checker
from kgbuild.extract.records.ranges.compared import comparison_checker
from kgbuild.extract.records.ranges.material import other_countries
from kgbuild.extract.records.ranges.sections import RANGE_RULE, with_range_links
from kgbuild.extract.records.ranges.support import Witnesses

_LEAST_CONFIDENCE = 0.5
_YEAR = re.compile(rf"\b{YEAR}\b")


def build_records(
    page: IndexedText, relations: Sequence[Relation], marked: Sequence[Specimen] = ()
) -> tuple[list[Record], list[Record]]:
    """Occurrences, and distributions.

    A link that is likelier wrong than right, or has no scientific name, gives neither."""
    setting = Setting(page)
    countries = setting.countries
    occurrences = list(listed_specimens(page, marked, setting))
    distributions: list[Record] = []
    cited = bytearray(len(page.text))
    for start, end in [(each.start, each.end) for each in occurrences] + [(each.start, each.end) for each in marked]:
        cited[start:end] = b"\1" * (end - start)
    for (sentence, taxon), links in _grouped(page, with_range_links(page, relations)).items():
        stated = [link for link in links if not link.negated] if cited.find(1, *sentence) < 0 else []
        if found := _cited_in_prose(page, taxon, stated, setting):
            occurrences += (flagged_if_unsure(record, stated) for record in found)
            links = [link for link in links if link.target.type == "GeographicalLocation" or link.negated]
        elif stated and statements.is_sighting(page, stated):
            seen = statements.sightings(page, taxon, stated, setting.order, countries)
            occurrences += (flagged_if_unsure(record, stated) for record in seen)
            links = [link for link in links if link.negated or link.rule == RANGE_RULE]
        distributions += map(flagged_if_unsure, statements.distributions(page, taxon, links, countries))
    return _cross_checked(page, sorted(occurrences, key=lambda record: record.start), distributions, countries)


def _cross_checked(
    page: IndexedText, occurrences: list[Record], distributions: list[Record], countries: Counter[str]
) -> tuple[list[Record], list[Record]]:
    """Each country of a taxon, in the light of all its other records."""
    distributions = [*distributions, *other_countries(page, [*occurrences, *distributions], countries)]
    for checked in (comparison_checker(page), range_checker(page, [*occurrences, *distributions])):
        occurrences, distributions = list(map(checked, occurrences)), list(map(checked, distributions))
    witnesses = Witnesses(page, [*occurrences, *distributions])
    return list(map(witnesses.checked, occurrences)), list(map(witnesses.weighed, distributions))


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


def _cited_in_prose(page: IndexedText, taxon: Name, links: Sequence[Relation], setting: Setting) -> list[Record]:
    """The collections in a sentence with a person and a place. Each is no surer than the links to its taxon."""
    if not {"Person", "GeographicalLocation"} <= {link.target.type for link in links}:
        return []
    linked = min(link.confidence for link in links)
    found = specimens_in_prose(page, links[0].sentence, taxon, setting)
    return [replace(record, confidence=round(record.confidence * linked, 2)) for record in found]
