"""The Darwin Core terms of each place that a sentence gives a taxon."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from kgbuild.core.model import Entity, Relation, Span
from kgbuild.extract.mentions.indexed_text import IndexedText, remembered
from kgbuild.extract.records.ranges.claims import Sentence, claim
from kgbuild.extract.records.ranges.sections import read_sentence
from kgbuild.extract.records.ranges.whereabouts import only_holds_territories, whereabouts
from kgbuild.extract.values.places import Context, countries_in, find_places, place_terms
from kgbuild.knowledge.places import Place, lookup


class Area(NamedTuple):
    terms: Mapping[str, str]
    flag: str | None


def areas(page: IndexedText, links: Sequence[Relation], countries: Counter[str]) -> dict[Span, Area]:
    """For the links of one sentence. `countries` are the document's."""
    linked = {_span(link.target): link for link in links if link.target.type == "GeographicalLocation"}
    if not linked:
        return {}
    sentence = read_sentence(page, links[0].sentence, [link.target for link in linked.values()])
    names = {span: page.words(link.target) for span, link in linked.items()}
    found = whereabouts(sentence, names, lambda: context_at(page, sentence.span.start, countries))
    marked, stated = _marked_introduced(sentence, found), {}
    for span, place in found.items():
        if not only_holds_territories(sentence, span, found):
            said, terms = claim(sentence, span), place_terms(place)
            if means := said.means or ("introduced" if span in marked else None):
                terms["establishmentMeans"] = means
            if place and place.location_id and _is_identified(place, names[span], absent=linked[span].negated):
                terms["locationID"] = place.location_id
            stated[span] = Area(terms, said.flag)
    return stated


def _is_identified(place: Place, name: str, *, absent: bool) -> bool:
    """A part stands for its state or island, but not for its continent, and not in an absence."""
    return bool(lookup(name)) or (bool(place.country_code) and not absent)


def flag_of(page: IndexedText, links: Sequence[Relation]) -> str | None:
    """The doubt, if any, that the sentence casts on the first of these links to a place, or else on the first."""
    places = [link.target for link in links if link.target.type == "GeographicalLocation"] or [links[0].target]
    return claim(read_sentence(page, links[0].sentence, places), _span(places[0])).flag


def context_at(page: IndexedText, at: int, countries: Counter[str]) -> Context:
    """The countries of the treatment, and those of the document."""
    treatment = page.treatment_at(at)
    return [_countries_between(page, treatment.start, treatment.end) if treatment else Counter(), countries]


@remembered
def _countries_between(page: IndexedText, start: int, end: int) -> Counter[str]:
    names = (page.text[slice(*span)] for span in find_places(page.text, start, end, page.language))
    return countries_in(names, page.language)


def _marked_introduced(sentence: Sentence, found: Mapping[Span, Place | None]) -> set[Span]:
    """In "introduced; Ont.; Ala., Ga.; Europe" the mark is for the flora's own states, and Europe is the source."""
    mark = sentence.words.introduced_alone.search(sentence.text, *sentence.span)
    marked: set[Span] = set()
    for span, place in found.items() if mark else ():
        if mark and span.start >= mark.end():
            first_list = ";" not in sentence.text[mark.end() : span.start]
            if not first_list and place and place.kind != "state" and not place.holder:
                break
            marked.add(span)
    return marked


def _span(entity: Entity) -> Span:
    return Span(entity.start, entity.end)
