"""Links from taxa to places, habitats, times and people: by the sentence, or else by the document's structure."""

import re
from collections.abc import Iterator

from kgbuild.core.model import Entity, Relation, Section, Span
from kgbuild.extract.mentions import patterns
from kgbuild.extract.mentions.exclusions import is_compared, is_incidental
from kgbuild.extract.mentions.indexed_text import IndexedText
from kgbuild.extract.mentions.topics import Topic, Topics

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
_NO_LINKS = ("key", "caption", "heading")
_REFERS_BACK = re.compile(
    r"\b(?:[Ii]t|[Tt]hey|[Tt]h(?:is|e|ese) (?:species|plant|tree|bird|animal|form|genus|fish|specimens?)"
    r"|[Ss]pecimens?|[Ii]ndividuals?)\b"
)
_FINITE_VERB = re.compile(r"\b(?:is|are|was|were|has|have|had|be|been)\b")
_NEW_FROM = re.compile(r"\b(?:new|described|descriptions?|diagnoses)\b.{0,90}\b(?:from|of|in|to)\b", re.I)
_ANNOUNCED = re.compile(r"descriptions? of $", re.I)
_NEW = re.compile(r",? (?:new species|sp\. ?n|n\. ?sp)")
_GOES_WITH = re.compile(r"(?:[^,;]{0,40}|,? (?:which|a|an|described)\b[^;]*)$")
_ACCESSION = re.compile(r"\b[A-Z]{2}\d{6}\b")
_REACH = 400


def find_relations(page: IndexedText) -> Iterator[Relation]:
    topics = Topics(page)
    main = None if topics.at(len(page.text) - 1) or page.treatments else page.main_taxon
    earlier: list[Entity] = []
    for section, sentence in page.sentences:
        entities = page.within(*sentence)
        taxa = _subjects(page.text, [entity for entity in entities if entity.type == "Taxon"], section, sentence)
        if section.kind not in _NO_LINKS:
            for target in (
                entity for entity in entities if entity.type != "Taxon" and not is_incidental(page.text, entity)
            ):
                rule, linked = _link(page, target, section, sentence, taxa, topics.at(target.start), earlier, main)
                negated = patterns.is_negated(page.text, target, *sentence)
                yield from (Relation(taxon, target, sentence, rule, CONFIDENCE[rule], negated) for taxon in linked)
        earlier = [taxon for taxon in taxa if _is_species(taxon)][:1] or earlier


def _subjects(text: str, taxa: list[Entity], section: Section, sentence: Span) -> list[Entity]:
    """The taxa that a sentence may be about. In a list of specimens they are hosts, or names on labels."""
    if section.kind in ("material", "nomenclature", "vernacular") and section.taxon:
        return []
    subjects: list[Entity] = []
    compared = None
    for taxon in taxa:
        if is_compared(text, taxon, sentence.start) or (compared and patterns.are_listed(text, compared, taxon)):
            compared = taxon
        else:
            subjects.append(taxon)
    return subjects


def _link(
    page: IndexedText,
    target: Entity,
    section: Section,
    sentence: Span,
    taxa: list[Entity],
    topic: Topic | None,
    earlier: list[Entity],
    main: Entity | None,
) -> tuple[str, list[Entity]]:
    text = page.text
    named = [entity for entity in page.within(sentence.start, target.start) if entity.type == "Taxon"]
    if not any(map(_is_species, named)) and (described := _newly_described(page, target, sentence)):
        return "title", described
    listing = section.kind in ("material", "nomenclature", "vernacular")
    if section.kind == "references" or (
        named
        and not listing
        and is_compared(text, named[-1], sentence.start)
        and _GOES_WITH.match(text, named[-1].end, target.start)
    ):
        return "", []
    finite = page.has(_FINITE_VERB, sentence)
    prose = finite or page.has(patterns.VERB, sentence)
    if topic and section.kind in _ABOUT_OCCURRENCE and not (taxa and prose):
        return "section", [topic.taxon]
    if (prose or not topic) and (joined := patterns.joined(text, taxa, target, *sentence)):
        same = topic and all(_same_taxon(taxon, topic.taxon) for taxon in joined)
        return "heading" if same else "sentence" if all(map(_is_species, joined)) else "loose sentence", joined
    if topic and not finite and section.kind != "notes" and not page.has(_ACCESSION, sentence):
        return "list", [topic.taxon]
    if target.type == "Person" and not page.has(patterns.WITNESS, sentence):
        return "", []
    if topic and finite and not named and not (section.label or "").startswith(("etym", "ackn", "deriv")):
        return "heading", [topic.taxon]
    if main and not any(map(_is_species, taxa)):
        return "main taxon", [main]
    near = not taxa and earlier and sentence.start - earlier[0].end < _REACH
    return "earlier mention", earlier if near and page.has(_REFERS_BACK, sentence) else []


def _newly_described(page: IndexedText, target: Entity, sentence: Span) -> list[Entity]:
    """ "New mammals from Luzon" places the species that the rest of its paragraph goes on to name as new."""
    text = page.text
    if target.type != "GeographicalLocation" or not _NEW_FROM.search(text, sentence.start, target.start):
        return []
    end = re.compile(r"\n(?!Orig)|$").search(text, sentence.end, sentence.end + 2 * _REACH)
    found: list[Entity] = []
    for entity in page.within(sentence.end, end.start() if end else sentence.end):
        announced = _ANNOUNCED.search(text, max(0, entity.start - 20), entity.start) or _NEW.match(text, entity.end)
        if entity.type == "Taxon" and (announced or (found and entity.start - found[-1].end < 8)):
            found.append(entity)
    return found


def _is_species(taxon: Entity) -> bool:
    return bool(taxon.name and " " in taxon.name.canonical)


def _same_taxon(first: Entity, second: Entity) -> bool:
    return bool(first.name and second.name and first.name.canonical == second.name.canonical)
