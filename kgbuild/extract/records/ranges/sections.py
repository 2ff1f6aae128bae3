"""Links to the places of a range section, found by the gazetteer, whatever the recogniser and the link scorer saw."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from kgbuild.core.model import Entity, Name, Relation, Section, Span
from kgbuild.extract.mentions.indexed_text import IndexedText
from kgbuild.extract.mentions.range_lines import is_place_list, is_range_line, listed_places
from kgbuild.extract.records.ranges.claims import Sentence, claim, is_no_place
from kgbuild.extract.records.ranges.whereabouts import coded_states
from kgbuild.extract.values.places import candidates

RANGE_RULE = "range section"
_CONFIDENCE = 0.95
_PLACE = "GeographicalLocation"


def with_range_links(page: IndexedText, relations: Sequence[Relation]) -> list[Relation]:
    """The links that records are made of. In a range section, those from its taxon to places are made afresh."""
    ranges = {sentence: section for section, sentence in page.sentences if _is_range(page, section, sentence)}
    made = [link for sentence, section in ranges.items() for link in _links(page, section, sentence)]
    taken = {link.target.start for link in made}
    kept = [
        link
        for link in relations
        if link.target.type != _PLACE
        or link.sentence not in ranges
        or not (link.target.start in taken or _is_own(page, ranges[link.sentence], link.taxon))
    ]
    return sorted([*_with_denials(page, kept), *made], key=lambda link: link.target.start)


def read_sentence(page: IndexedText, span: Span, places: Sequence[Entity]) -> Sentence:
    section = page.section_at(span.start)
    spans = sorted({Span(place.start, place.end) for place in places})
    return Sentence(page.text, span, section.end if section else span.end, spans, page.language)


def _with_denials(page: IndexedText, links: Sequence[Relation]) -> Iterator[Relation]:
    """In prose too, a failed search is no sighting, and an author is no place."""
    places: dict[Span, list[Entity]] = {}
    for link in links:
        places.setdefault(link.sentence, []).extend([link.target] * (link.target.type == _PLACE))
    sentences = {span: read_sentence(page, span, found) for span, found in places.items()}
    for link in links:
        sentence, place = sentences[link.sentence], Span(link.target.start, link.target.end)
        if link.target.type != _PLACE:
            yield link
        elif not is_no_place(sentence, place):
            yield replace(link, negated=link.negated or claim(sentence, place).absent)


def _is_range(page: IndexedText, section: Section, sentence: Span) -> bool:
    if not section.taxon or section.kind not in ("distribution", "habitat", "text"):
        return False
    if section.kind == "distribution" or is_range_line(page.text, section, page.language):
        return True
    return is_place_list(page.text, *sentence, page.language) and "," in page.text[slice(*sentence)]


def _links(page: IndexedText, section: Section, span: Span) -> Iterator[Relation]:
    if page.language.ranges.title.match(page.text, *span):
        return
    places, treatment = _places(page, span), page.treatment_at(span.start)
    sentence = read_sentence(page, span, places)
    taxon = Entity("Taxon", *(treatment.heading if treatment else span), section.taxon)
    subjects = sorted(_subjects(page, section, sentence))
    for place in places:
        at = Span(place.start, place.end)
        if not is_no_place(sentence, at) and not _is_anothers(sentence, at, subjects):
            yield Relation(taxon, place, span, RANGE_RULE, _CONFIDENCE, claim(sentence, at).absent)


def _places(page: IndexedText, sentence: Span) -> list[Entity]:
    """The gazetteer's, and the recogniser's where they add a word to one of those or are not in the gazetteer."""
    entities = page.within(*sentence)
    listed = listed_places(page.text, *sentence, page.language)
    listed += [Entity("GeographicalLocation", *span) for span, _ in coded_states(page.text, sentence)]
    authored = [each for each in entities if each.type == "Taxon" and each.name and each.name.rank == "species"]
    listed = [place for place in listed if not any(each.start == place.start for each in authored)]
    kept = []
    for entity in (each for each in entities if each.type == _PLACE):
        met = [place for place in listed if place.start < entity.end and entity.start < place.end]
        inside = len(met) == 1 and entity.start <= met[0].start and met[0].end <= entity.end
        if not met or entity.parts or (inside and candidates(page.words(entity), page.language)):
            kept.append(entity)
    listed = [_narrowed(page, place) for place in listed if not any(e.start <= place.start < e.end for e in kept)]
    return sorted({(each.start, each.end): each for each in [*kept, *listed]}.values(), key=lambda each: each.start)


def _narrowed(page: IndexedText, place: Entity) -> Entity:
    """The place with the "northern" that stands before it."""
    part = page.language.ranges.part_of.search(page.text, max(0, place.start - 40), place.start)
    wider = replace(place, start=part.start()) if part else place
    return wider if candidates(page.words(wider), page.language) else place


def _subjects(page: IndexedText, section: Section, sentence: Sentence) -> Iterator[tuple[Span, bool]]:
    """The words that say who is spoken of from there on, each with whether it is the section's taxon."""
    text, words, span = page.text, sentence.words, sentence.span
    yield from ((Span(*found.span()), True) for found in words.itself.finditer(text, *span))
    others = [Span(*found.span()) for found in words.other_taxon.finditer(text, *span)]
    for taxon in (each for each in page.within(*span) if each.type == "Taxon" and each.name):
        if _is_own(page, section, taxon):
            yield Span(taxon.start, taxon.end), True
        elif taxon.name and " " in taxon.name.canonical and not any(taxon.start == p.start for p in sentence.places):
            others.append(Span(taxon.start, taxon.end))
    if section.taxon and " " in section.taxon.canonical:  # a genus occurs wherever its species do
        for other in others:
            accompanies = words.company.search(text, max(span.start, other.start - 40), other.start)
            if words.predicate.match(text, other.end) or not accompanies:
                yield other, False


def _is_own(page: IndexedText, section: Section, taxon: Entity) -> bool:
    treatment = page.treatment_at(section.start)
    names: list[Name | None] = [section.taxon, *(treatment.synonyms if treatment else ())]
    return bool(taxon.name) and any(name and taxon.name and _covers(name, taxon.name) for name in names)


def _covers(name: Name, other: Name) -> bool:
    """A species covers its subspecies, and itself under another genus or an initial."""
    own, words = name.canonical.split(), other.canonical.split()
    return own == words if len(own) == 1 else own[1:] == words[1 : len(own)]


def _is_anothers(sentence: Sentence, place: Span, subjects: Sequence[tuple[Span, bool]]) -> bool:
    """Whether the last subject before the place is another taxon. One in a closed bracket has no say."""
    clause = sentence.clause(place)
    if sentence.words.replaced.search(sentence.text, *clause) and not sentence.words.another_verb.search(
        sentence.text, clause.start, place.start
    ):
        return any(not own for _, own in subjects)
    closed = [aside for aside in sentence.asides if aside.end <= place.start]
    before = [
        own
        for subject, own in subjects
        if subject.end <= place.start and not any(aside.start < subject.start < aside.end for aside in closed)
    ]
    return bool(before) and not before[-1]
