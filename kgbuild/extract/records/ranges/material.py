"""The countries of a list of specimens that gave no sound record, as "Also seen from Kenya and Zambia" does not."""

from collections import Counter
from collections.abc import Iterator, Sequence

from kgbuild.core.model import Record, Section, Span
from kgbuild.extract.mentions.indexed_text import IndexedText
from kgbuild.extract.records.ranges.areas import context_at
from kgbuild.extract.records.ranges.claims import Claim, Sentence, claim, is_no_place
from kgbuild.extract.records.ranges.subjects import places_of_others
from kgbuild.extract.records.ranges.support import RATES, Support
from kgbuild.extract.values.places import find_places, place_terms, resolve, undoubted

_SHORTEST_NAME = 4
"""US is a herbarium, and PNG a kind of file."""


def other_countries(page: IndexedText, records: Sequence[Record], countries: Counter[str]) -> list[Record]:
    """A range statement for each country that none of the unflagged `records` gives the taxon."""
    known = {(record.taxon.canonical, record.terms.get("countryCode")) for record in records if not record.flags}
    found = []
    for section, span in page.sentences:
        if section.kind != "material" or not section.taxon:
            continue
        if (section.label or "").startswith(page.language.labels.comparative):
            continue
        for name in _heads(page, section, span):
            locality = page.text[slice(*name)]
            place = undoubted(locality, page.language)
            place = place or resolve(locality, page.language, context_at(page, span.start, countries))
            if place and place.kind == "country" and (section.taxon.canonical, place.country_code) not in known:
                known.add((section.taxon.canonical, place.country_code))
                terms = {"locality": locality, **place_terms(place), "occurrenceStatus": "present"}
                found.append(Record(*name, span, section.taxon, terms, RATES[Support.CITED]))
    return found


def _heads(page: IndexedText, section: Section, span: Span) -> Iterator[Span]:
    """The names that open an item of the list, or stand in a row of names that does."""
    text, words = page.text, page.language.ranges
    sentence = Sentence(page, span, list(find_places(text, *span, page.language)))
    if not sentence.places:
        return
    others = places_of_others(page, section, sentence)
    kept = words.institution.search(text, *span)
    for i, name in enumerate(sentence.places):
        opens = words.opens_item.search(text[max(span.start, name.start - 10) : name.start])
        in_row = 0 < i < len(sentence.places) - 1 and all(
            words.list_gap.fullmatch(text, sentence.places[j].end, sentence.places[j + 1].start)
            and sentence.standing(sentence.places[j]) == sentence.standing(sentence.places[j + 1])
            for j in (i - 1, i)
        )
        if (not opens and not in_row) or len(text[slice(*name)].rstrip(".")) < _SHORTEST_NAME or name in others:
            continue
        if (
            not (kept and kept.start() < name.start)
            and not is_no_place(sentence, name)
            and claim(sentence, name) == Claim()
        ):
            yield name
