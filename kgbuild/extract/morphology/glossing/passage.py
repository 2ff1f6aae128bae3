"""A paragraph as English text, and the way back from what is read in it to the words as written."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from functools import cache

from kgbuild.core.copies import changed
from kgbuild.core.model import Clause, Section, Span, Trait
from kgbuild.extract.morphology.clauses import split_clauses
from kgbuild.extract.morphology.glossing.agreement import with_owners_named
from kgbuild.extract.morphology.glossing.order import in_english_order
from kgbuild.extract.morphology.glossing.words import NAME, ORGAN, UNKNOWN, Word, words_in
from kgbuild.extract.morphology.paragraph import LONGEST_CLAUSE
from kgbuild.extract.outline.sentences import brackets
from kgbuild.knowledge.lexicon import glossary
from kgbuild.languages.bilingual import ADJECTIVES, bilingual
from kgbuild.languages.inflection import singular
from kgbuild.languages.language import language_for

UNTRANSLATED = "untranslated"
ENGLISH = "english"
_STOP = re.compile(r"\b(\w+)\.\s+(?=(\w+))")
_CLOSING = frozenset(",;:.)]")
_OPENING = frozenset("([")
_LOOKED_BACK, _LOOKED_AHEAD = 200, 8
"""How many words from a value its organ is looked for."""


class Passage:
    """`clauses` and `section` are spans of `text`, which is the English."""

    def __init__(self, source: str, section: Section) -> None:
        self._source, self._code = source, section.language
        self._words: list[Word] = []
        self._spans: list[Span] = []
        self._origins: dict[Span, Span] = {}
        pieces = [""]
        for span in _clauses(source, section):
            if words := self._glossed(span):
                pieces += [self._append(word) for word in words]
                self._origins[Span(self._spans[-len(words)].start, self._spans[-1].end)] = span
        self.text = "".join(pieces)
        self.clauses = list(self._origins)
        self.section = changed(section, start=0, end=len(self.text))
        unknown = (word.english.lower() for word in self._words if word.role in (UNKNOWN, NAME))
        self._unknown = {form for word in unknown for form in (word, singular(word, language_for()))}
        self._unknown -= {word.english for word in self._words if word.role not in (UNKNOWN, NAME)}

    def _glossed(self, span: Span) -> list[Word]:
        if span.end - span.start > LONGEST_CLAUSE:
            return [Word(self._source[span.start : span.end], UNKNOWN, *span)]
        known = bilingual(self._code)
        words = words_in(self._source, span, known)
        if _is_english(words):
            return [Word(self._source[word.start : word.end], ENGLISH, word.start, word.end) for word in words]
        return with_owners_named(in_english_order(words, known.rules))

    def _append(self, word: Word) -> str:
        """Notes where a word stands, and returns it with the space before it."""
        plural = word.role == ORGAN and word.readings and all("pl" in reading for reading in word.readings)
        english = _plural(word.english) if plural else word.english
        joined = not self._words or english in _CLOSING or self._words[-1].english in _OPENING
        start = (self._spans[-1].end if self._spans else 0) + (not joined)
        self._words.append(word)
        self._spans.append(Span(start, start + len(english)))
        return english if joined else f" {english}"

    def to_source(self, clause: Clause) -> Clause:
        start, end = self._origins[Span(clause.start, clause.end)]
        traits = sorted(map(self._trait, clause.traits), key=lambda trait: trait.start)
        unread = tuple(self._span(*each) for each in clause.unread)
        return changed(clause, start=start, end=end, traits=tuple(traits), unread=unread)

    def _within(self, start: int, end: int) -> slice:
        first = bisect_right(self._spans, start, key=lambda span: span.end)
        return slice(first, bisect_left(self._spans, end, key=lambda span: span.start))

    def _span(self, start: int, end: int) -> Span:
        words = self._words[self._within(start, end)]
        words = [word for word in words if word.start < word.end] or words
        return Span(min(word.start for word in words), max(word.end for word in words))

    def _trait(self, trait: Trait) -> Trait:
        start, end = self._span(trait.start, trait.end)
        named = [trait.organ, trait.modifier or "", trait.value if trait.is_state and trait.value else ""]
        foreign = not self._unknown.isdisjoint(" ".join(named).lower().split())
        return changed(
            trait,
            start=start,
            end=end,
            language=self._code,
            verbatim_organ=self._written_organ(trait),
            verbatim_value=self._source[start:end] or None,
            flags=(*trait.flags, UNTRANSLATED) if foreign else trait.flags,
        )

    def _written_organ(self, trait: Trait) -> str | None:
        """The nearest word for it."""
        at = self._within(trait.start, trait.end).start
        near = (word for word in self._words[max(0, at - _LOOKED_BACK) : at + _LOOKED_AHEAD] if word.start < word.end)
        own = [word for word in near if word.english.lower().rpartition(" ")[2] in (trait.organ, f"{trait.organ}s")]
        nearest = min(own, key=lambda word: abs(word.start - self._words[at].start), default=None)
        return self._source[nearest.start : nearest.end] if nearest else None


def _clauses(text: str, section: Section) -> Iterator[Span]:
    """An adjective's full stop ends one before a capital or an organ: "4 m alt. Ramos", "glabra. stylus"."""
    known = bilingual(section.language)
    for start, end in split_clauses(text, section.start, section.end, language_for(section.language)):
        asides = list(brackets(text, start, end))
        for stop in _STOP.finditer(text, start, end):
            last, following = ({sense.role for sense in known.senses(word)} for word in stop.groups())
            ends = last & {"dimension", "state"} and (stop[2][0].isupper() or ORGAN in following)
            if ends and not any(first < stop.start() < last for first, last in asides):
                yield Span(start, stop.end(1) + 1)
                start = stop.start(2)
        yield Span(start, end)


def _is_english(words: Sequence[Word]) -> bool:
    """A Latin description may run on into its translation."""
    english = language_for()
    unknown = [word.english.lower() for word in words if word.role == UNKNOWN]
    plain = sum(english.dictionary.is_word(word) or singular(word, english) in glossary() for word in unknown)
    return plain > sum(word.role in (ORGAN, *ADJECTIVES) for word in words)


@cache
def _plural(organ: str) -> str:
    """A plural that the reader takes back to the same singular."""
    english = language_for()
    lead, space, noun = organ.rpartition(" ")
    irregular = (form for form, name in english.inflection.irregular.items() if name == noun)
    forms = (*irregular, f"{noun[:-1]}ies", f"{noun}e", f"{noun}es" if noun.endswith(("h", "s", "x")) else f"{noun}s")
    fitting = (form for form in forms if singular(form, english, glossary().organs.__contains__) == noun)
    return lead + space + next(fitting, noun)
