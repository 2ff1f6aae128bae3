"""Mends to a recogniser's entities, where the gazetteers or the grammar know better."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from kgbuild.core.model import Entity, Span
from kgbuild.extract.mentions.name_spans import hybrids, stressed, tidied
from kgbuild.extract.mentions.placed import Placed
from kgbuild.extract.values.places import candidates
from kgbuild.knowledge import gazetteer, places
from kgbuild.knowledge.lexicon import glossary
from kgbuild.languages.language import Language
from kgbuild.languages.latin_anatomy import is_body_part
from kgbuild.languages.scientific_names import match_name

_ABBREVIATED = re.compile(r"[A-Z](?<![\w.].)\. ([A-Za-z][a-z]{4,})\b")
_CITED = re.compile(r",? (?:\(?[A-Z][\w. &]{2,40},? \d{4}|\(?L\.|sp\. ?n|n\. ?sp)")
_GENUS_FIRST = re.compile(r"[A-Z](?<!\w.)[A-Za-z]{3,}+(?= [A-Za-z])")


def corrected(text: str, entities: Sequence[Entity], spans: Sequence[Span], language: Language) -> list[Entity]:
    found = [mended for entity in tidied(text, entities) if (mended := _mended(text, entity, language))]
    covered = bytearray(len(text))
    for entity in found:
        covered[entity.start : entity.end] = b"\1" * (entity.end - entity.start)
    found += [
        entity
        for span in spans
        for entity in _binomials(text, span, covered, language)
        if not any(covered[entity.start : entity.end]) and _mended(text, entity, language)
    ]
    placed = Placed(found)
    for entity in [
        *(each for span in spans for each in stressed(text, span, language)),
        *hybrids(text, found, language),
    ]:
        placed.put_over(entity)
    for match in language.places.coordinated.finditer(text):
        if any(covered[slice(*match.span(3))]) and candidates(match[3], language):
            parts = Span(*match.span(1)), Span(*match.span(3))
            placed.put_over(Entity("GeographicalLocation", *match.span(), parts=parts))
            placed.add(Entity("GeographicalLocation", match.start(2), match.end()))
    return list(placed)


def _mended(text: str, entity: Entity, language: Language) -> Entity | None:
    """A region is no taxon, and neither is the Latin name of an organ, such as "Spiculum ventrale"."""
    if entity.type == "GeographicalLocation":
        return _common_name(text, entity, language) or entity
    if entity.type != "Taxon":
        return entity
    first, *rest = text[entity.start : entity.end].split()
    if not rest and any(place.kind == "region" for place in places.lookup(first)):
        return replace(entity, type="GeographicalLocation")
    latin = (
        len(rest) == 1
        and rest[0].islower()
        and (gazetteer.is_epithet(rest[0]) or not language.dictionary.is_word(rest[0]))
    )
    return None if latin and is_body_part(first, rest[0]) and not _CITED.match(text, entity.end) else entity


def _common_name(text: str, place: Entity, language: Language) -> Entity | None:
    """ "Canada thistle" is a taxon, whether the recogniser took one word for a place or both."""
    for at in (place.end, text.rfind(" ", place.start, place.end)):
        if at > 0 and (noun := language.places.in_common_name.match(text, at)):
            return Entity("Taxon", place.start, noun.end())
    return None


def _binomials(text: str, span: Span, covered: bytearray, language: Language) -> Iterator[Entity]:
    """Names whose genus and epithet are both in the gazetteer, and neither of them English, unless found already."""
    for short in _ABBREVIATED.finditer(text, *span):
        epithet = short[1].lower()
        if (
            not covered[short.start()]
            and (short[1].islower() or epithet.endswith("i"))
            and gazetteer.is_epithet(epithet)
            and not language.dictionary.is_word(epithet)
        ):
            yield Entity("Taxon", *short.span())
    for genus in _GENUS_FIRST.finditer(text, *span):
        word = genus[0].lower()
        listed = (
            not covered[genus.start()]
            and not language.dictionary.is_common(word)
            and gazetteer.is_genus(word)
            and word not in glossary()
            and not places.lookup(word)
        )
        if listed and (match := match_name(text, language, genus.start(), span.end)) and " " in match.name.canonical:
            epithet = match.name.canonical.split()[1]
            if gazetteer.is_epithet(epithet) and not language.dictionary.is_word(epithet):
                yield Entity("Taxon", genus.start(), match.bare_end)
