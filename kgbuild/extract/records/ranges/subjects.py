"""Whose place is it: the treatment's taxon's, or that of another which the sentence brings in?"""

from collections.abc import Iterator, Sequence

from kgbuild.core.model import Entity, Name, Section, Span
from kgbuild.extract.mentions.indexed_text import IndexedText
from kgbuild.extract.records.ranges.claims import Sentence

_LOOK_BACK = 300


def places_of_others(page: IndexedText, section: Section, sentence: Sentence) -> set[Span]:
    subjects = sorted(_subjects(page, section, sentence))
    return {place for place in sentence.places if _is_anothers(sentence, place, subjects)}


def speaks_of_own(page: IndexedText, section: Section, sentence: Span) -> bool:
    """Whether the sentence names the section's taxon, or refers to it."""
    words = page.language.ranges
    named = any(each.type == "Taxon" and is_own(page, section, each) for each in page.within(*sentence))
    return named or page.has(words.itself, sentence) or page.has(words.pronoun, sentence)


def _subjects(page: IndexedText, section: Section, sentence: Sentence) -> Iterator[tuple[Span, bool]]:
    """The words that say who is spoken of from there on, each with whether it is the section's taxon."""
    text, words, span = page.text, sentence.words, sentence.span
    yield from ((Span(*found.span()), True) for found in words.itself.finditer(text, *span))
    others = [Span(*found.span()) for found in words.other_taxon.finditer(text, *span)]
    they = words.they.match(text, *span)
    if they and words.other_taxon.search(text, max(section.start, span.start - _LOOK_BACK), span.start):
        others.append(Span(*they.span()))
    for taxon in (each for each in page.within(*span) if each.type == "Taxon" and each.name):
        if is_own(page, section, taxon):
            yield Span(taxon.start, taxon.end), True
        elif _is_another(page, section, taxon) and not any(taxon.start == place.start for place in sentence.places):
            others.append(Span(taxon.start, taxon.end))
    if section.taxon and " " in section.taxon.canonical:  # a genus occurs wherever its species do
        for other in others:
            accompanies = words.company.search(text, max(span.start, other.start - 40), other.start)
            if words.predicate.match(text, other.end) or not accompanies:
                yield other, False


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
        return any(not own for _, own in subjects)
    closed = [aside for aside in sentence.asides if aside.end <= place.start]
    before = [
        own
        for subject, own in subjects
        if subject.end <= place.start and not any(aside.start < subject.start < aside.end for aside in closed)
    ]
    return bool(before) and not before[-1]
