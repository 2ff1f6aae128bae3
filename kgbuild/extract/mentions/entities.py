"""A document's entities: the recogniser's in prose, and those that the outline and the gazetteer give for certain."""

import re
from bisect import bisect_left
from collections.abc import Sequence

from kgbuild.core.model import Entity, Section, Span
from kgbuild.extract.mentions import recognizers
from kgbuild.extract.mentions.corrections import corrected
from kgbuild.extract.mentions.placed import Placed
from kgbuild.extract.mentions.range_lines import is_range_line, list_entities, listed_places
from kgbuild.extract.outline.sentences import sentences
from kgbuild.extract.outline.wording import is_telegraphic
from kgbuild.extract.values.ages import find_ages
from kgbuild.languages.language import Language
from kgbuild.languages.scientific_names import match_name, without_citation

LONGEST_PAGE = 10_000
"""References give no facts, and are not read. But on a loose page the outline has too little to tell them by."""
_NUMBER = re.compile(r"\d+[a-z]?\. ")
_NAME_OR_YEAR = re.compile(r"[a-z,(] ?\b[A-Z][a-z]{2}(?<!Fig)|\b[A-Z]\. [a-z]{3}|\b1[789]\d\d\b")


def find_entities(text: str, sections: Sequence[Section], model: str | bytes, language: Language) -> list[Entity]:
    lists = [section for section in sections if is_range_line(text, section, language)]
    plain = [span for section in sections if section.kind == "description" for span in _plain(text, section, language)]
    names = {each: name for each in sections if each.kind == "heading" and (name := _sole_name(text, each, language))}
    known = [*map(_span, [*lists, *names]), *plain]
    unread = _references(sections) if model == "transformer" and len(text) > LONGEST_PAGE else []
    read = _between([*known, *unread], len(text))
    found = recognizers.load(model).recognize(text, read) if read else []
    entities = corrected(text, found, _between(known, len(text)), language)
    entities += [entity for name in names.values() for entity in name]
    entities += [entity for section in lists for entity in list_entities(text, section, language)]
    entities.sort(key=_span)
    for section in sections:
        if section.kind in ("distribution", "text") and section.taxon:
            first, last = (
                bisect_left(entities, at, key=lambda entity: entity.start) for at in (section.start, section.end)
            )
            entities[first:last] = sorted(_with_listed_places(text, section, entities[first:last], language), key=_span)
    return entities


def with_marked_names(
    text: str, entities: Sequence[Entity], marked: Sequence[Entity], language: Language
) -> list[Entity]:
    """The file's own names take the place of what the recogniser found there, unless it found the same name."""
    if not marked:
        return list(entities)
    found = {entity.start for entity in entities if entity.type == "Taxon"}
    covered = bytearray(len(text))
    added = []
    for name in marked:
        match = match_name(text, language, name.start, name.end, trusting=True)
        bare = match.bare_end if match else name.end
        if name.start not in found:
            covered[name.start : bare] = b"\1" * (bare - name.start)
            added += [Entity("Taxon", name.start, end) for end in {bare, match.end if match else bare}]
    return sorted([each for each in entities if not any(covered[each.start : each.end])] + added, key=_span)


def _span(each: Entity | Section) -> Span:
    return Span(each.start, each.end)


def _references(sections: Sequence[Section]) -> list[Span]:
    return [_span(section) for section in sections if section.kind == "references"]


def _with_listed_places(text: str, section: Section, entities: list[Entity], language: Language) -> list[Entity]:
    """In a list of places, the gazetteer fills the recogniser's gaps and mends the names that it cut short."""
    listed = listed_places(text, section.start, section.end, language)
    if section.kind == "distribution":
        listed += [
            Entity("TemporalExpression", start, end)
            for start, end, _ in find_ages(text, language, section.start, section.end)
        ]
    if section.kind == "text" and 2 * sum(place.end - place.start for place in listed) < section.end - section.start:
        return entities
    placed = Placed(entities)
    for place in listed:
        if all(place.start <= entity.start and entity.end <= place.end for entity in placed.meeting(place)):
            placed.put_over(place)
    return list(placed)


def _sole_name(text: str, heading: Section, language: Language) -> list[Entity]:
    """The name, without and with its authors, in a heading that has nothing else but a number."""
    number = _NUMBER.match(text, heading.start, heading.end)
    match = number and match_name(text, language, number.end(), heading.end)
    if not number or not match or text[match.end : heading.end].strip(". "):
        return []
    if without_citation(match.name) != match.name or text[heading.end : heading.end + 2].strip(" .")[:1] not in "\n":
        return []
    return [Entity("Taxon", number.end(), end) for end in sorted({match.bare_end, match.end})]


def _plain(text: str, description: Section, language: Language) -> list[Span]:
    """The sentences that hold no name and no year, and are not worth the recogniser's time.

    Prose under no taxon has none, as the outline had little to go on.
    """
    whole = Span(description.start, description.end)
    if not description.taxon and not is_telegraphic(text[whole.start : whole.end], language):
        return []
    spans = sentences(text, *whole, language) if _NAME_OR_YEAR.search(text, *whole) else [whole]
    return [span for span in spans if not _NAME_OR_YEAR.search(text, *span)]


def _between(spans: Sequence[Span], end: int) -> list[Span]:
    spans = sorted(spans)
    starts, ends = [0, *(span.end for span in spans)], [*(span.start for span in spans), end]
    return [Span(start, end) for start, end in zip(starts, ends, strict=True) if end - start > 2]
