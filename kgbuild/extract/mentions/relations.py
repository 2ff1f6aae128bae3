"""Links from taxa to places, habitats, times and people: by the sentence, or else by the document's structure."""

import re
from collections.abc import Iterator

from kgbuild.core.model import Entity, Relation, Section, Span
from kgbuild.extract.mentions import patterns
from kgbuild.extract.mentions.exclusions import is_compared, is_incidental
from kgbuild.extract.mentions.indexed_text import IndexedText
from kgbuild.extract.mentions.topics import Topic, Topics
from kgbuild.languages.language import Language

CONFIDENCE = {
    "section": 0.9,
    "list": 0.8,
    "heading": 0.7,
    "sentence": 0.7,
    "loose sentence": 0.3,
    "earlier mention": 0.5,
    "title": 0.5,
    "main taxon": 0.5,
}
"""The share of each rule's links that are right, measured by benchmarks/run.py, to a tenth. Those of "title" come from
one book, too few to trust."""
_ABOUT_OCCURRENCE = ("distribution", "habitat", "material")
_NO_LINKS = ("key", "caption", "heading", "front")
_ACCESSION = re.compile(r"\b[A-Z]{2}\d{6}\b")
_REACH = 400


def find_relations(indexed: IndexedText) -> Iterator[Relation]:
    topics = Topics(indexed)
    main = None if topics.at(len(indexed.text) - 1) or indexed.treatments else indexed.main_taxon
    earlier: list[Entity] = []
    for section, sentence in indexed.sentences:
        entities = indexed.within(*sentence)
        taxa = _subjects(
            indexed.text, [entity for entity in entities if entity.type == "Taxon"], section, sentence, indexed.language
        )
        if section.kind not in _NO_LINKS:
            for target in (
                entity
                for entity in entities
                if entity.type != "Taxon" and not is_incidental(indexed.text, entity, indexed.language)
            ):
                rule, linked = _link(indexed, target, section, sentence, taxa, topics.at(target.start), earlier, main)
                negated = patterns.is_negated(indexed.text, target, *sentence, indexed.language)
                yield from (Relation(taxon, target, sentence, rule, CONFIDENCE[rule], negated) for taxon in linked)
        earlier = [taxon for taxon in taxa if _is_species(taxon)][:1] or earlier


def _subjects(text: str, taxa: list[Entity], section: Section, sentence: Span, language: Language) -> list[Entity]:
    """The taxa that a sentence may be about. In a list of specimens they are hosts, or names on labels."""
    if section.kind in ("material", "nomenclature", "vernacular") and section.taxon:
        return []
    subjects: list[Entity] = []
    compared = None
    for taxon in taxa:
        if is_compared(text, taxon, sentence.start, language) or (
            compared and patterns.are_listed(text, compared, taxon, language)
        ):
            compared = taxon
        else:
            subjects.append(taxon)
    return subjects


def _link(
    indexed: IndexedText,
    target: Entity,
    section: Section,
    sentence: Span,
    taxa: list[Entity],
    topic: Topic | None,
    earlier: list[Entity],
    main: Entity | None,
) -> tuple[str, list[Entity]]:
    text = indexed.text
    named = [entity for entity in indexed.within(sentence.start, target.start) if entity.type == "Taxon"]
    if not any(map(_is_species, named)) and (described := _newly_described(indexed, target, sentence)):
        return "title", described
    listing = section.kind in ("material", "nomenclature", "vernacular")
    if section.kind == "references" or (
        named
        and not listing
        and is_compared(text, named[-1], sentence.start, indexed.language)
        and indexed.language.links.goes_with.match(text, named[-1].end, target.start)
    ):
        return "", []
    finite = indexed.has(indexed.language.links.finite_verb, sentence)
    prose = finite or indexed.has(indexed.language.links.verb, sentence)
    if topic and section.kind in _ABOUT_OCCURRENCE and not (taxa and prose):
        return "section", [topic.taxon]
    if (prose or not topic) and (joined := patterns.joined(text, taxa, target, *sentence, indexed.language)):
        same = topic and all(_same_taxon(taxon, topic.taxon) for taxon in joined)
        return "heading" if same else "sentence" if all(map(_is_species, joined)) else "loose sentence", joined
    if topic and not finite and section.kind != "notes" and not indexed.has(_ACCESSION, sentence):
        return "list", [topic.taxon]
    if target.type == "Person" and not indexed.has(indexed.language.links.witness, sentence):
        return "", []
    if topic and finite and not named and not (section.label or "").startswith(indexed.language.links.unlinked_labels):
        return "heading", [topic.taxon]
    if main and not any(map(_is_species, taxa)):
        return "main taxon", [main]
    near = not taxa and earlier and sentence.start - earlier[0].end < _REACH
    return "earlier mention", earlier if near and indexed.has(indexed.language.links.refers_back, sentence) else []


def _newly_described(indexed: IndexedText, target: Entity, sentence: Span) -> list[Entity]:
    """ "New mammals from Luzon" places the species that the rest of its paragraph goes on to name as new."""
    text = indexed.text
    if target.type != "GeographicalLocation" or not indexed.language.links.new_from.search(
        text, sentence.start, target.start
    ):
        return []
    end = re.compile(r"\n(?!Orig)|$").search(text, sentence.end, sentence.end + 2 * _REACH)
    found: list[Entity] = []
    for entity in indexed.within(sentence.end, end.start() if end else sentence.end):
        announced = indexed.language.links.announced.search(
            text, max(0, entity.start - 20), entity.start
        ) or indexed.language.links.new.match(text, entity.end)
        if entity.type == "Taxon" and (announced or (found and entity.start - found[-1].end < 8)):
            found.append(entity)
    return found


def _is_species(taxon: Entity) -> bool:
    return bool(taxon.name and " " in taxon.name.canonical)


def _same_taxon(first: Entity, second: Entity) -> bool:
    return bool(first.name and second.name and first.name.canonical == second.name.canonical)
