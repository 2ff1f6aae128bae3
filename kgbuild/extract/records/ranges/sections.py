"""Links to the places of a range section, found by the gazetteer, whatever the recogniser and the link scorer saw."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from kgbuild.core.model import Entity, Relation, Section, Span
from kgbuild.extract.mentions.indexed_text import IndexedText, remembered
from kgbuild.extract.mentions.links.denial import ASIDE
from kgbuild.extract.mentions.listed_words import states_range
from kgbuild.extract.mentions.range_lines import is_place_list, listed_places
from kgbuild.extract.mentions.relations import CERTAIN
from kgbuild.extract.records.ranges.claims import Sentence, is_absent, is_no_place
from kgbuild.extract.records.ranges.subjects import is_own, places_of_others
from kgbuild.extract.records.ranges.whereabouts import coded_states
from kgbuild.extract.values.places import candidates
from kgbuild.knowledge.places import Standing

RANGE_RULE = "range section"
_PLACE = "GeographicalLocation"


def with_range_links(page: IndexedText, relations: Sequence[Relation]) -> list[Relation]:
    """The links that records are made of. In a range section, those from its taxon to places are made afresh."""
    ranges = {sentence: section for section, sentence in page.sentences if is_range(page, section.start, sentence)}
    made = [link for sentence, section in ranges.items() for link in _links(page, section, sentence)]
    taken = {link.target.start for link in made}
    kept = [
        link
        for link in relations
        if link.target.type != _PLACE
        or link.sentence not in ranges
        or not (link.target.start in taken or is_own(page, ranges[link.sentence], link.taxon))
    ]
    return sorted([*_checked(page, kept), *made], key=lambda link: link.target.start)


def read_sentence(page: IndexedText, span: Span, places: Sequence[Entity]) -> Sentence:
    return Sentence(page, span, sorted({Span(place.start, place.end) for place in places}))


def _checked(page: IndexedText, links: Sequence[Relation]) -> Iterator[Relation]:
    """In prose too, a failed search is no sighting, an author no place, and another species' place not this one's."""
    placed: dict[Span, list[Relation]] = defaultdict(list)
    for link in links:
        if link.target.type == _PLACE:
            placed[link.sentence].append(link)
        else:
            yield link
    for span, own in placed.items():
        sentence, section = read_sentence(page, span, [link.target for link in own]), page.section_at(span.start)
        others = places_of_others(page, section, sentence) if section else set()
        for link in own:
            place = Span(link.target.start, link.target.end)
            if not is_no_place(sentence, place) and not (
                section and place in others and is_own(page, section, link.taxon)
            ):
                yield replace(link, negated=True) if not link.negated and is_absent(sentence, place) else link


@remembered
def is_range(page: IndexedText, section_start: int, sentence: Span) -> bool:
    if not (section := page.section_at(section_start)) or not section.taxon:
        return False
    if section.kind == "distribution" or page.is_range_line(section) or states_range(page.text, section, sentence):
        return True
    if section.kind not in ("habitat", "text"):
        return False
    return "," in page.text[slice(*sentence)] and is_place_list(page.text, *sentence, page.language)


def _links(page: IndexedText, section: Section, span: Span) -> Iterator[Relation]:
    if page.language.ranges.title.match(page.text, *span):
        return
    places, treatment = _places(page, span), page.treatment_at(span.start)
    sentence = read_sentence(page, span, places)
    if not places or _is_table_row(sentence):
        return
    taxon = Entity("Taxon", *(treatment.heading if treatment else span), section.taxon)
    others = places_of_others(page, section, sentence)
    for place in places:
        at = Span(place.start, place.end)
        if not is_no_place(sentence, at) and at not in others:
            yield Relation(taxon, place, span, RANGE_RULE, CERTAIN, is_absent(sentence, at))


def _is_table_row(sentence: Sentence) -> bool:
    """In "Distribution China China (Hunan) Vietnam", each country is that of another column's species."""
    if sentence.text[sentence.span.end - 1] == ".":
        return False
    known = [place for place in sentence.places if sentence.standing(place) >= Standing.FAMOUS]
    return any(_are_cells(sentence, *pair) for pair in pairwise(known))


def _are_cells(sentence: Sentence, first: Span, second: Span) -> bool:
    """Only a space parts them, and neither holds the other, as in "China Yunnan"."""
    names = sentence.text[slice(*first)], sentence.text[slice(*second)]
    one, other = ({place.country_code for place in candidates(name, sentence.language)} - {""} for name in names)
    apart = bool(one and other) and (one.isdisjoint(other) or names[0] == names[1])
    return apart and ASIDE.sub("", sentence.text[first.end : second.start]).isspace()


def _places(page: IndexedText, sentence: Span) -> list[Entity]:
    """The gazetteer's, and the recogniser's where they add a word to one of those or are not in the gazetteer."""
    entities = page.within(*sentence)
    listed = listed_places(page.text, *sentence, page.language)
    listed += [Entity("GeographicalLocation", *span) for span, _ in coded_states(page.text, sentence)]
    authored = {each.start for each in entities if each.type == "Taxon" and each.name and each.name.rank == "species"}
    listed = [place for place in listed if place.start not in authored]
    kept = []
    for entity in (each for each in entities if each.type == _PLACE):
        met = [place for place in listed if place.start < entity.end and entity.start < place.end]
        inside = len(met) == 1 and entity.start <= met[0].start and met[0].end <= entity.end
        if not met or entity.parts or (inside and candidates(page.words(entity), page.language)):
            kept.append(entity)
    taken = {at for entity in kept for at in range(entity.start, entity.end)}
    listed = [_narrowed(page, place) for place in listed if place.start not in taken]
    return sorted({(each.start, each.end): each for each in [*kept, *listed]}.values(), key=lambda each: each.start)


def _narrowed(page: IndexedText, place: Entity) -> Entity:
    """The place with the "northern" that stands before it."""
    part = page.language.ranges.part_of.search(page.text, max(0, place.start - 40), place.start)
    wider = replace(place, start=part.start()) if part else place
    return wider if candidates(page.words(wider), page.language) else place
