"""Places, habitats and seasons in text that the shipped recognisers cannot read, by the gazetteer and word lists."""

import re
from collections.abc import Collection, Iterator, Sequence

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
_WORD = re.compile(r"[^\W\d_][\w'’-]*")
_LATIN = re.compile(r"[A-Za-z-]{3,}(?:a|ae|i|um|us|[sl]is|ense|oides)")
_LONGEST_INITIAL = 3
_AFTER_GENUS = ("sp", "spp", "cf", "aff", "subg", "subgen", "sect", "sensu", "auct")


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
    treated = {word for each in sections if each.taxon for word in each.taxon.canonical.lower().split()}
    placed = Placed([each for each in entities if not covered[each.start] or _is_name(text, each, treated, language)])
    for section in (each for each in foreign if each.kind in _PROSE_KINDS):
        for entity in _listed(text, section, language):
            if not any(other.type == "Taxon" for other in placed.meeting(entity)):
                placed.put_over(entity)
    return sorted(placed, key=lambda each: (each.start, each.end))


def _is_name(text: str, entity: Entity, treated: Collection[str], language: Language) -> bool:
    """To a recogniser of English, "Espèce répandue" and "Gabon et" have the shape of a species' name."""
    first, second, *_ = [*_WORD.findall(text, entity.start, entity.end), "", ""]
    if entity.type != "Taxon" or not first[:1].isupper():
        return False
    genus = first.lower() in treated or gazetteer.is_genus(first)
    if not genus and listed_places(text, entity.start, entity.end, language):
        return False
    initial = len(first) <= _LONGEST_INITIAL and text.startswith(f"{first}.", entity.start)
    if not second.islower() or second in _AFTER_GENUS:
        higher = gazetteer.is_higher_taxon(first) or first.lower().endswith("eae")
        return genus or higher or (initial and bool(second))
    if genus or initial:
        return second in treated or gazetteer.is_epithet(second) or bool(_LATIN.fullmatch(second))
    return bool(_LATIN.fullmatch(first)) and gazetteer.is_epithet(second)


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
