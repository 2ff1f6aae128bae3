"""Links grouped into records: sightings, and statements of range, habitat and season."""

import re
from collections import defaultdict
from collections.abc import Sequence

from kgbuild.model import Name, Record, Relation, Span, Terms
from kgbuild.normalize import places
from kgbuild.normalize.dates import find_dates, season_terms
from kgbuild.occurrences.page import Page


def build_records(page: Page, relations: Sequence[Relation]) -> tuple[list[Record], list[Record]]:
    """Occurrences and distributions. A sentence that gives a place, and a person or a date, tells of an occurrence."""
    groups: dict[tuple[Span, Name], list[Relation]] = defaultdict(list)
    for relation in relations:
        if relation.taxon.name:
            groups[relation.sentence, relation.taxon.name].append(relation)
    occurrences, distributions = [], []
    for (sentence, taxon), links in groups.items():
        terms = [_terms(page, link) for link in links]
        merged = {name: value for each in reversed(terms) for name, value in each.items()}
        if (
            "locality" in merged
            and {"recordedBy", "eventDate"} & set(merged)
            and not any(link.negated for link in links)
        ):
            merged |= {"basisOfRecord": "HumanObservation"}
            occurrences.append(Record(*sentence, sentence, taxon, merged, min(link.confidence for link in links)))
            continue
        for link, each in zip(links, terms, strict=True):
            if link.target.type != "Person":
                distributions.append(Record(link.target.start, link.target.end, sentence, taxon, each, link.confidence))
    return occurrences, distributions


def _terms(page: Page, link: Relation) -> Terms:
    words = page.words(link.target)
    terms: dict[str, str | int | float] = {"occurrenceStatus": "absent" if link.negated else "present"}
    if link.target.type == "GeographicalLocation":
        return terms | {"locality": words} | places.place_terms(places.resolve(words))
    if link.target.type == "TemporalExpression":
        if phase := re.findall(
            r"\b(fl|fr)(?:owering|uiting|\.)",
            page.text[link.sentence.start : link.target.start].rpartition(";")[2].lower(),
        ):
            terms["reproductiveCondition"] = " and ".join(
                {"fl": "flowering", "fr": "fruiting"}[each] for each in dict.fromkeys(phase)
            )
        dates = [date.iso for date in find_dates(words) if date.iso]
        return terms | {"verbatimEventDate": words} | ({"eventDate": dates[0]} if dates else season_terms(words))
    return terms | {"habitat" if link.target.type == "Habitat" else "recordedBy": words}
