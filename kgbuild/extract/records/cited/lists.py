"""Reading the lists of one taxon: tag the fields, split the citations, read each, and say how sure the record is."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace

from kgbuild.core.model import Name, Record, SectionKind, Span, Specimen
from kgbuild.extract.mentions.indexed_text import IndexedText
from kgbuild.extract.records.cited.checks import Check, in_markup
from kgbuild.extract.records.cited.confidence import evidence
from kgbuild.extract.records.cited.depositories import UNIQUE_TYPES, status_of
from kgbuild.extract.records.cited.marked import fill_gaps, reconciled, typed_fields
from kgbuild.extract.records.cited.mending import mended, with_misprinted_dates
from kgbuild.extract.records.cited.models import Models
from kgbuild.extract.records.cited.numbered import with_numbering
from kgbuild.extract.records.cited.plausibility import screened
from kgbuild.extract.records.cited.readings import PLACE_KINDS, Reading, Setting, read_citation
from kgbuild.extract.records.cited.splitter import Citation, split
from kgbuild.extract.records.cited.tagger import tag_fields

LEAST_CONFIDENCE = 0.7
"""A less likely record is flagged."""
_TYPED_CONFIDENCE = 0.99


@dataclass(frozen=True)
class Listing:
    """A stretch of text that may cite specimens. `keep` picks those of its citations that do."""

    span: Span
    keep: Check
    marks: list[Specimen] = field(default_factory=list)
    kind: SectionKind = "material"
    fresh: bool = True
    """Whether it starts a new list, so that nothing carries over but what is referred to."""


def read_listings(
    page: IndexedText, listings: Sequence[Listing], setting: Setting, models: Models
) -> Iterator[tuple[Listing, Reading, float]]:
    """Each citation with the probability that it has no wrong value."""
    last: Reading | None = None
    types: dict[str, Reading] = {}
    for listing in listings:
        if last and listing.fresh:
            last = None
        for citation, mark in _citations(page, listing, models):
            if not mark and _is_mention(page, citation, types):
                continue
            if mark and mark.exact:
                last = Reading(citation, typed_fields(mark, setting.order, page.language))
            else:
                last = read_citation(page, citation, last, types, setting)
            if mark:
                fill_gaps(last.fields, mark, page.language)
            types.setdefault(str(last.fields.get("typeStatus")), last)
            sure = (
                _TYPED_CONFIDENCE
                if mark and mark.exact
                else models.confidence.probability(evidence(page.text, last, page.language))
            )
            yield listing, last, sure


def _citations(page: IndexedText, listing: Listing, models: Models) -> list[tuple[Citation, Specimen | None]]:
    if listing.keep is in_markup and not listing.marks:
        return []
    text, language = page.text, page.language
    tagged = with_misprinted_dates(text, tag_fields(text, listing.span, models.fields, language), language)
    fields = with_numbering(text, listing.span, tagged, language)
    found = list(split(text, listing.span, fields, models.starts, language))
    pairs = reconciled(text, listing.keep(page, listing.span, found), fields, listing.marks)
    return [(screened(text, mended(text, citation, language), language), mark) for citation, mark in pairs]


def _is_mention(page: IndexedText, citation: Citation, types: Mapping[str, Reading]) -> bool:
    """ "Holotype (♀, MV 542)" at the head of a description is the holotype that was cited already."""
    status = (field := citation.first("type")) and status_of(page, field)
    cited = bool(status and status.status in UNIQUE_TYPES and status.status in types)
    return cited and not citation.first(*PLACE_KINDS, "date", "collector", "name", "same")


def as_record(reading: Reading, taxon: Name, confidence: float) -> Record:
    span = Span(reading.citation.start, reading.citation.end)
    record = reading.fields.record(span, span, taxon, round(min(confidence, _TYPED_CONFIDENCE), 2))
    terms = {"basisOfRecord": "MaterialCitation", "occurrenceStatus": "present", **record.terms}
    return replace(
        record, terms=terms, flags=record.flags + ("low confidence",) * (record.confidence < LEAST_CONFIDENCE)
    )
