"""Places, habitats and seasons in text that the shipped recognisers cannot read, by the gazetteer and word lists."""

from collections.abc import Iterator, Sequence

from kgbuild.core.model import Entity, Section, Span
from kgbuild.extract.mentions.placed import Placed
from kgbuild.extract.mentions.range_lines import listed_places
from kgbuild.extract.outline.sentences import brackets, sentences
from kgbuild.extract.values.dates import find_dates
from kgbuild.extract.values.habitats import find_habitats
from kgbuild.extract.values.seasons import find_seasons
from kgbuild.knowledge import gazetteer
from kgbuild.languages.language import ENGLISH, Language, language_for

RANGE_KINDS = ("distribution", "habitat")
_PROSE_KINDS = (*RANGE_KINDS, "text", "notes")


def is_beyond_models(section: Section) -> bool:
    """The recognisers and the link scorer have learned from English alone. Lists of specimens have their own reader."""
    return section.language != ENGLISH and section.kind != "material"


def states_range(text: str, section: Section, sentence: Span) -> bool:
    """Whether a sentence of prose is worded as a range, in its own paragraph's language."""
    statement = language_for(section.language).ranges.statement
    return section.kind in _PROSE_KINDS and bool(statement.search(text, *sentence))


def with_listed_words(
    text: str, sections: Sequence[Section], entities: Sequence[Entity], language: Language
) -> list[Entity]:
    """In such text, a recogniser is believed only about scientific names."""
    foreign = list(filter(is_beyond_models, sections))
    if not foreign:
        return list(entities)
    covered = bytearray(len(text))
    for section in foreign:
        covered[section.start : section.end] = b"\1" * (section.end - section.start)
    placed = Placed([each for each in entities if not covered[each.start] or _is_name(text, each, language)])
    for section in (each for each in foreign if each.kind in _PROSE_KINDS):
        for entity in _listed(text, section, language):
            if not any(other.type == "Taxon" for other in placed.meeting(entity)):
                placed.put_over(entity)
    return sorted(placed, key=lambda each: (each.start, each.end))


def _is_name(text: str, entity: Entity, language: Language) -> bool:
    """ "Gabon et" has the shape of a species' name."""
    places = listed_places(text, entity.start, entity.end, language) if entity.type == "Taxon" else []
    return entity.type == "Taxon" and (not places or gazetteer.is_genus(text[entity.start : entity.end].split()[0]))


def _listed(text: str, section: Section, language: Language) -> Iterator[Entity]:
    for sentence in sentences(text, section.start, section.end, language):
        if section.kind in RANGE_KINDS or states_range(text, section, sentence):
            yield from (Entity("Habitat", *span) for span in find_habitats(text, *sentence, language))
        if section.kind == "habitat" or any(
            each.search(text, *sentence) for each in language.range_lines.phases.values()
        ):
            yield from _seasons(text, sentence, language)
        yield from listed_places(text, *sentence, language)


def _seasons(text: str, sentence: Span, language: Language) -> Iterator[Entity]:
    """A month in a date or in brackets is that of one specimen."""
    dated = [(date.start, date.end) for date in find_dates(text, language, *sentence)]
    taken = [*dated, *brackets(text, *sentence)]
    for season in find_seasons(text, language, *sentence):
        if not any(start < season.end and season.start < end for start, end in taken):
            yield Entity("TemporalExpression", season.start, season.end)
