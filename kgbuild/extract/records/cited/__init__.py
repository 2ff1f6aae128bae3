"""Cited specimens, read by trained models: which sections are read, and under which name their records go."""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

from kgbuild.core.model import Name, Record, Section, Span, Specimen
from kgbuild.extract.mentions.indexed_text import IndexedText
from kgbuild.extract.records.cited import checks
from kgbuild.extract.records.cited.lists import Listing, as_record, read_listings
from kgbuild.extract.records.cited.models import shipped
from kgbuild.extract.records.cited.readings import Setting
from kgbuild.extract.records.cited.signs import may_be_list, may_cite
from kgbuild.extract.values.type_status import find_type_statuses

COMPARATIVE = "comparative material"
_COMPARATIVE_CONFIDENCE = 0.3
_LONGEST_LABEL = 120
_OPENING = 40
_FIGURE = re.compile(r"\d|s\.n\.")
_NEVER_LISTS = ("key", "caption", "references", "vernacular")


def listed_specimens(page: IndexedText, marked: Sequence[Specimen], setting: Setting) -> Iterator[Record]:
    """Those of the lists of material, the types in synonymy, and whatever the file marks as a specimen."""
    for taxon, listings in _listings(page, marked).items():
        since = 0
        for listing, reading, confidence in read_listings(page, listings, setting, shipped()):
            if (
                not reading.fields.get("typifiedName")
                and (start := _synonymy(page, listing, reading.citation.start)) is not None
            ):
                entry = Span(max(since, start), reading.citation.start)
                reading.fields.set("typified", typifiedName=_typified(page, entry))
            since, record = reading.citation.end, as_record(reading, taxon, confidence)
            yield _in_doubt(record) if _is_comparative(page, page.section_at(record.end - 1)) else record


def specimens_in_prose(page: IndexedText, sentence: Span, taxon: Name, setting: Setting) -> list[Record]:
    listings = [Listing(sentence, checks.in_prose)] if _FIGURE.search(page.text, *sentence) else []
    return [as_record(each, taxon, sure) for _, each, sure in read_listings(page, listings, setting, shipped())]


def _listings(page: IndexedText, marked: Sequence[Specimen]) -> dict[Name, list[Listing]]:
    """Paragraphs of material that follow each other are one list, and are read with their labels."""
    found: dict[Name, list[Listing]] = defaultdict(list)
    taken, done = 0, 0
    for section in page.sections:
        marks = marked[taken : (taken := bisect_left(marked, section.end, key=lambda mark: mark.start))]
        start, done = max(done, section.start - _LONGEST_LABEL), max(done, section.end)
        if not section.taxon or not (keep := _check(page, section, start) or (checks.in_markup if marks else None)):
            continue
        own = found[section.taxon]
        goes_on = bool(own) and keep is own[-1].keep is checks.in_material
        if goes_on and own[-1].span.end == start:
            own[-1].marks.extend(marks)
            own[-1] = replace(own[-1], span=Span(own[-1].span.start, section.end))
        else:
            labelled = bool(page.text[start : section.start].strip())
            own.append(Listing(Span(start, section.end), keep, list(marks), section.kind, labelled or not goes_on))
    return found


def _check(page: IndexedText, section: Section, start: int) -> checks.Check | None:
    """How to pick the section's specimens, if it can have any. `start` is that of its label."""
    if section.kind in _NEVER_LISTS or _is_comparative(page, section):
        return None
    if section.kind == "material":
        return checks.in_material
    text, language = page.text, page.language
    if not _FIGURE.search(text, section.start, section.end):
        return None
    if section.kind in ("nomenclature", "heading"):
        return checks.in_synonymy if may_cite(text, Span(start, section.end), language) else checks.in_markup
    listlike = section.kind in ("text", "distribution") or text.find("•", section.start, section.end) >= 0
    if not (listlike or find_type_statuses(text, language, section.start, min(section.end, section.start + _OPENING))):
        return None
    return checks.in_unlabelled if may_be_list(text, Span(start, section.end), language) else checks.in_markup


def _is_comparative(page: IndexedText, section: Section | None) -> bool:
    """Comparative material with no name of its own above it is mostly of other taxa than the one treated."""
    if not section or not (section.label or "").startswith(page.language.labels.comparative):
        return False
    treatment = page.treatment_at(section.start)
    return bool(treatment and treatment.name == section.taxon)


def _in_doubt(record: Record) -> Record:
    confidence = min(record.confidence, _COMPARATIVE_CONFIDENCE)
    return replace(record, confidence=confidence, flags=(*record.flags, COMPARATIVE))


def _synonymy(page: IndexedText, listing: Listing, at: int) -> int | None:
    """Where the synonymy starts that a citation belongs to: it is in its paragraph, or on the "Type:" line below."""
    if listing.kind == "nomenclature":
        return listing.span.start
    above, lead = page.section_at(listing.span.start - 1), page.text[listing.span.start : at]
    if not above or above.kind != "nomenclature" or len(lead) > _OPENING:
        return None
    return (
        above.start if "\n" not in lead or page.language.specimens.type_word.fullmatch(lead.strip(" \n.:-")) else None
    )


def _typified(page: IndexedText, entry: Span) -> str | None:
    """The basionym of the last epithet before a type: of its combinations, the one with no author in brackets."""
    names = [entity.name for entity in page.within(*entry) if entity.name and " " in entity.name.canonical]
    stems = [name.canonical.split()[-1][:-2][:5] for name in names]
    alike = [name for name, stem in zip(names, stems, strict=True) if stem == stems[-1]]
    first = min(alike, key=lambda name: "(" in (name.authorship or ""), default=None)
    return first.scientific if first else None
