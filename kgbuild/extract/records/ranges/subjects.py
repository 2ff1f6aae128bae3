"""Whose place is it: the treatment's taxon's, or that of another which the sentence brings in?"""

from collections.abc import Iterator, Sequence

from kgbuild.core.model import Entity, Name, Section, Span
from kgbuild.extract.mentions.indexed_text import IndexedText
from kgbuild.extract.records.ranges.claims import Sentence

_LOOK_BACK = 300


def places_of_others(page: IndexedText, section: Section, sentence: Sentence) -> set[Span]:
    if not (others := list(_others(page, section, sentence))):
        return set()
    subjects = sorted([*((other, False) for other in others), *((own, True) for own in _own(page, section, sentence))])
    return {place for place in sentence.places if _is_anothers(sentence, place, subjects)}


def speaks_of_own(page: IndexedText, section: Section, sentence: Span) -> bool:
    """Whether the sentence names the section's taxon, or refers to it."""
    words = page.language.ranges
    named = any(each.type == "Taxon" and is_own(page, section, each) for each in page.within(*sentence))
    return named or page.has(words.itself.pattern, sentence) or page.has(words.pronoun, sentence)


def _own(page: IndexedText, section: Section, sentence: Sentence) -> Iterator[Span]:
    """The words from which on the section's taxon is spoken of."""
    yield from (Span(*found.span()) for found in sentence.words.itself.find_all(page.text, *sentence.span))
    for taxon in page.within(*sentence.span):
        if taxon.type == "Taxon" and is_own(page, section, taxon):
            yield Span(taxon.start, taxon.end)


def _others(page: IndexedText, section: Section, sentence: Sentence) -> Iterator[Span]:
    """The words from which on another taxon is spoken of. A genus has none: it occurs wherever its species do."""
    if not section.taxon or " " not in section.taxon.canonical:
        return
    text, words, span = page.text, sentence.words, sentence.span
    worded = words.other_taxon.find_all(text, *span) if words.other_taxon.may_be_in(page.stems(span)) else []
    others = [Span(*found.span()) for found in worded]
    they = words.they.match(text, *span)
    if they and words.other_taxon.search(text, max(section.start, span.start - _LOOK_BACK), span.start):
        others.append(Span(*they.span()))
    for taxon in page.within(*span):
        named = taxon.type == "Taxon" and taxon.name and not is_own(page, section, taxon)
        if named and _is_another(page, section, taxon) and not sentence.first_place(taxon.start, taxon.start + 1):
            others.append(Span(taxon.start, taxon.end))
    for other in others:
        accompanies = words.company.search(text, max(span.start, other.start - 40), other.start)
        if words.predicate.match(text, other.end) or not accompanies:
            yield other


def _is_another(page: IndexedText, section: Section, taxon: Entity) -> bool:
    """A lone word that was taken for a genus is often a village, unless something is said of it."""
    name = taxon.name.canonical if taxon.name else ""
    if " " in name:
        return True
    is_genus = taxon.name and taxon.name.rank == "genus" and section.taxon and name not in section.taxon.canonical
    return bool(is_genus and page.language.ranges.predicate.match(page.text, taxon.end))


def is_own(page: IndexedText, section: Section, taxon: Entity) -> bool:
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
        return True
    closed = [aside for aside in sentence.asides if aside.end <= place.start]
    for subject, own in reversed(subjects):
        if subject.end <= place.start and not any(aside.start < subject.start < aside.end for aside in closed):
            return not own
    return False
