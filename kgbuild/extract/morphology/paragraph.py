"""The clauses of one paragraph, annotated in order, as each may lean on those before it."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from operator import attrgetter

from kgbuild.core.copies import changed, draft, finished
from kgbuild.core.model import WHOLE_ORGANISM, Clause, Section, Span, Trait
from kgbuild.core.years import YEAR
from kgbuild.extract.morphology import bootstrap
from kgbuild.extract.morphology.bootstrap import ditto, patterns, phrases
from kgbuild.extract.morphology.bootstrap.knowledge import Knowledge, Tagged, Words
from kgbuild.extract.morphology.bootstrap.module import WHOLE, Context, Subject
from kgbuild.extract.morphology.clauses import words_of
from kgbuild.extract.morphology.tokens import Token, extent, outside_brackets
from kgbuild.extract.morphology.traits import shorthand
from kgbuild.extract.morphology.traits.anatomy import Path
from kgbuild.extract.morphology.traits.mentions import Setting
from kgbuild.extract.morphology.traits.ranker import SHORTHAND, Ranker
from kgbuild.extract.morphology.traits.reading import Reading, read
from kgbuild.extract.morphology.traits.words import NAMING, Tag
from kgbuild.languages.language import Language
from kgbuild.languages.section_labels import Scope, match_scope

LONGEST_CLAUSE = 5000
_OTHER_TAXON = re.compile(
    rf"\b[A-Z]\. [a-z]{{4}}|(?<=[a-z,] )(?!Figs?\b|Table)[A-Z][a-z]{{3,}}+(?!-)|\b{YEAR}\b(?! ?[-µm])"
)
_CAPITAL_OR_YEAR = re.compile(r"[A-Z\d](?:(?<=[A-Z])|\d{3})")
_LONGEST_HEADING = 3
_REMEMBERED = 100
"""How many of a sentence's last subjects are kept beside its first."""


class Paragraph:
    def __init__(
        self, text: str, section: Section, knowledge: Knowledge, short: shorthand.Shorthand, ranker: Ranker
    ) -> None:
        self.text, self.section, self.knowledge, self.shorthand, self.ranker = text, section, knowledge, short, ranker
        self.context = Context()
        self.scope = Scope(section.sex, section.life_stage)
        self.owners: Sequence[Path] = [WHOLE]
        self.recent: Sequence[Path] = []
        """The sentence's subject, and those later ones that are known to be its parts."""
        self.character: str | None = None
        """The dimension that the clause before announced."""
        self.passing_sex: str | None = None
        """From "in male:", until the next stated subject."""

    def annotate(self, clauses: list[tuple[Span, list[Token]]]) -> Iterator[Clause]:
        for span, tokens in clauses:
            if (
                scoped := match_scope(
                    self.text, span.start, span.end - (self.text[span.end - 1] in ".:"), self.knowledge.language
                )
            ) and scoped[1] >= span.end - 1:
                self.scope, self.context, self.owners = scoped[0], Context(), [WHOLE]
            elif words := tuple(self.knowledge.respelled(words_of(tokens))):
                yield from self._clause(span, tokens, words)
            elif span.end - span.start > LONGEST_CLAUSE:
                yield Clause(*span, WHOLE_ORGANISM, None, ditto.MODULE.name, self.section.taxon, unread=(span,))

    def _clause(self, span: Span, tokens: list[Token], words: Words) -> Iterator[Clause]:
        context = self.context
        in_sex = words[0] == "in" and words[1:2] in (("male",), ("males",), ("female",), ("females",))
        if in_sex:
            self.passing_sex = words[1].removesuffix("s")
        elif (sex := _sex_shown(words[:3], self.knowledge.language)) and self.text.startswith(
            sex.upper(), span.start
        ):  # "MALE GENITALIA."
            self.scope = replace(self.scope, sex=sex)
        elif sex and self.scope.sex not in (None, sex):  # a change of sex that no label announced
            self.scope = replace(self.scope, sex=None)
        if not (found := bootstrap.find_subject(Tagged(words, self.knowledge.tags(words), 1), self.knowledge, context)):
            return
        subject, module = found
        if subject.stated and not in_sex:
            self.passing_sex = None
        reading = self._read(tokens, words, subject, module)
        self.owners = reading.subjects
        traits = self._completed(self.shorthand.merged(span, reading.traits, subject.structures[:1]))
        unread = tuple(each for each in reading.unread if not any(_overlap(each, trait) for trait in traits))
        organ = " and ".join(dict.fromkeys(each.organ for each in subject.structures))
        clause = draft(Clause)(*span, organ, subject.structures[0].modifier, module, self.section.taxon, traits)
        clause.unread = unread
        yield finished(clause, Clause)
        self._move_on(subject, words, ends_sentence=self.text[span.end - 1] not in ";:")

    def _completed(self, traits: Sequence[Trait]) -> tuple[Trait, ...]:
        """With the sex and life stage that govern the clause, and a confidence for those that were in shorthand."""
        sex, stage = self.passing_sex or self.scope.sex, self.scope.life_stage
        if sex or stage:
            traits = [changed(trait, sex=trait.sex or sex, life_stage=stage) for trait in traits]
        usual = self.ranker.weights[SHORTHAND]
        return tuple([trait if trait.confidence else changed(trait, confidence=usual) for trait in traits])

    def _move_on(self, subject: Subject, words: Words, *, ends_sentence: bool) -> None:
        context, announces = self.context, words[-1] == ":"
        context.last = subject.structures
        context.sentence += subject.structures[:1]
        del context.sentence[1:-_REMEMBERED]
        recent = [*self.recent, *(path for path in self.owners if not self.recent or path[1:] or announces)]
        self.recent = recent[:1] + recent[1:][-_REMEMBERED:]
        self.character = _announced(words, self.knowledge.language) if announces else None
        if announces and subject.stated:
            context.topic = subject.structures[0]
        if ends_sentence:
            tags = self.knowledge.tags(words) if len(words) <= _LONGEST_HEADING else ""
            if tags.startswith(Tag.CHARACTER) and Tag.NUMBER not in tags:  # "Colour."
                context.last, self.owners = WHOLE, [WHOLE]
                self.character = _announced(words, self.knowledge.language)
            context.sentence, context.topic, self.passing_sex = [], None, None
            self.recent = self.owners if tags and set(tags) <= NAMING | {Tag.MARK} else []

    def _read(self, tokens: list[Token], words: Words, subject: Subject, module: str) -> Reading:
        if module == patterns.MODULE.name and subject.structures[0].organ.endswith(" time"):
            return Reading([], self.owners, [])
        if module == patterns.MODULE.name and patterns.is_chromosome_count(words):
            return Reading(shorthand.chromosome_numbers(tokens, self.knowledge.language), self.owners, [])
        subjects = self.owners
        sex_only = words[0] in self.knowledge.language.phrasing.sexes and words[1:2] == (Tag.NUMBER,)  # "male 3 mm"
        if (subject.structures != self.context.last or subject.stated) and not (sex_only and self.character):
            earlier = {path[0].organ: path[1:] for path in self.recent}
            whole = self.knowledge.language.phrasing.whole
            subjects = [
                WHOLE if each.organ in whole else (each, *earlier.get(each.organ, ())) for each in subject.structures
            ]
        setting = Setting(self.text, self.knowledge, subjects, subject.stated, self.owners, self.recent, self.character)
        own = _own_words(self.text, tokens, self.knowledge.language)
        traits, subjects, unread = read(own, setting, self.ranker, listed=module == phrases.MODULE.name)
        if rest := tokens[len(own) :]:
            unread.append(Span(*extent(rest)))
        return Reading(_in_order(traits), subjects, unread)


def _in_order(traits: list[Trait]) -> list[Trait]:
    """Each once. Traits are slow to hash, and only those with one start can be the same."""
    repeats = len({trait.start for trait in traits}) < len(traits)
    return sorted(dict.fromkeys(traits) if repeats else traits, key=attrgetter("start"))


def _own_words(text: str, tokens: list[Token], language: Language) -> list[Token]:
    """A clause up to the comma before it turns to another taxon. The "similar" of "female similar," names none."""
    first, last = extent(tokens)
    clause = text[first:last]
    turns = [
        turn for turn in language.descriptions.comparison.finditer(clause) if not clause.startswith(",", turn.end())
    ]
    if _OTHER_TAXON.match(clause) or _CAPITAL_OR_YEAR.search(clause, 1):
        turns += _OTHER_TAXON.finditer(clause)
    if not turns:
        return tokens
    plain = outside_brackets(tokens)
    starts, commas = {token.start for token in plain}, [0, *(token.start for token in plain if token.text == ",")]
    cuts = [
        at if turn[0] in language.descriptions.contrasts else max(comma for comma in commas if comma <= at)
        for turn in turns
        if (at := first + turn.start()) in starts
    ]
    cut = min(cuts, default=len(text))
    return [token for token in tokens if token.start < cut]


@lru_cache(maxsize=4096)
def _sex_shown(words: Words, language: Language) -> str | None:
    """The sex that a clause's first words name, or to which its subject belongs."""
    return next(
        (sex for word in words for sex, signs in language.descriptions.signs_of_sex.items() if word.startswith(signs)),
        None,
    )


def _announced(words: Words, language: Language) -> str | None:
    """The one dimension of "Body length:" or "Lengths of the legs:"."""
    named = [word for word in words if word in language.measures.dimension_nouns]
    relative = any(word in language.phrasing.ratio or word in language.measures.relative for word in words)
    return named[0] if len(named) == 1 and not relative and Tag.NUMBER not in words else None


def _overlap(span: Span, trait: Trait) -> bool:
    return trait.start < span.end and span.start < trait.end
