"""The descriptions of one document: first counted, for learning, and then annotated."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

from kgbuild.core.model import Clause, Section, Span, Trait
from kgbuild.core.years import YEAR
from kgbuild.extract.morphology import bootstrap
from kgbuild.extract.morphology.bootstrap import patterns, phrases
from kgbuild.extract.morphology.bootstrap.knowledge import Knowledge, Tagged, Words
from kgbuild.extract.morphology.bootstrap.module import WHOLE, Context, Subject
from kgbuild.extract.morphology.clauses import split_clauses, words_of
from kgbuild.extract.morphology.conventions import UNSTATED, Conventions
from kgbuild.extract.morphology.full_sentences import telegraphic
from kgbuild.extract.morphology.terms import aligned
from kgbuild.extract.morphology.tokens import Token, outside_brackets, tokenize
from kgbuild.extract.morphology.traits import shorthand
from kgbuild.extract.morphology.traits.anatomy import Path
from kgbuild.extract.morphology.traits.items import group
from kgbuild.extract.morphology.traits.plausibility import checked
from kgbuild.extract.morphology.traits.reader import Reader, Setting
from kgbuild.extract.morphology.traits.unstated_units import Label, labels_in, with_units
from kgbuild.languages.language import Language
from kgbuild.languages.section_labels import Scope, match_scope

_OTHER_TAXON = re.compile(rf"\b[A-Z]\. [a-z]{{4}}|(?<=[a-z,] )(?!Figs?\b|Table)[A-Z][a-z]{{3,}}|\b{YEAR}\b(?! ?[-µm])")
_LONGEST_CLAUSE = 5000


def survey(text: str, sections: Sequence[Section], language: Language) -> Counter[Words]:
    """The clauses to learn from: those of the descriptions."""
    described = (section for section in sections if section.kind == "description")
    clauses = (words_of(tokens) for section in described for _, tokens in _clauses(text, section, language))
    return Counter(filter(None, clauses))


def annotate(
    text: str, sections: Sequence[Section], knowledge: Knowledge, conventions: Conventions = UNSTATED
) -> list[Clause]:
    """The clauses of all descriptions."""
    found: list[Clause] = []
    labels: list[Label] = []
    for section in sections:
        if section.kind == "heading":
            labels = []
        elif section.kind == "description":
            labels = [label for label in labels if label.lasting][-1:] + labels_in(text, section, knowledge.language)
            clauses = _clauses(text, section, knowledge.language)
            unit = next((label.unit for label in labels if label.lasting), conventions.unit)
            whole = shorthand.Paragraph(
                text, [token for _, each in clauses for token in each], knowledge, conventions, unit
            )
            paragraph = _Paragraph(text, section, knowledge, shorthand.Shorthand(whole))
            found += with_units(text, paragraph.annotate(clauses), labels, conventions, knowledge.language)
    return aligned([checked(text, clause, knowledge.language) for clause in found], knowledge.language)


def _sex_shown(words: Words, language: Language) -> str | None:
    """The sex that a clause names, or to which its subject belongs."""
    return next(
        (
            sex
            for word in words[:3]
            for sex, signs in language.descriptions.signs_of_sex.items()
            if word.startswith(signs)
        ),
        None,
    )


def _clauses(text: str, section: Section, language: Language) -> list[tuple[Span, list[Token]]]:
    spans = split_clauses(text, section.start, section.end, language)
    short = (span for span in spans if span.end - span.start <= _LONGEST_CLAUSE)
    return [
        (span, telegraphic(shorthand.spelled_out(tokenize(text, *span, language), language), language))
        for span in short
    ]


class _Paragraph:
    """Annotates the clauses of one paragraph in order, as each may lean on those before it."""

    def __init__(self, text: str, section: Section, knowledge: Knowledge, short: shorthand.Shorthand) -> None:
        self.text, self.section, self.knowledge = text, section, knowledge
        self.context = Context()
        self.setting = Setting(text, knowledge)
        self.shorthand = short
        self.scope = Scope(section.sex, section.life_stage)
        self.owners: list[Path] = [WHOLE]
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
            elif words := tuple(self.knowledge.spellings.get(word, word) for word in words_of(tokens)):
                yield from self._clause(span, tokens, words)

    def _clause(self, span: Span, tokens: list[Token], words: Words) -> Iterator[Clause]:
        context = self.context
        in_sex = words[0] == "in" and words[1:2] in (("male",), ("males",), ("female",), ("females",))
        if in_sex:
            self.passing_sex = words[1].removesuffix("s")
        elif (sex := _sex_shown(words, self.knowledge.language)) and self.text.startswith(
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
        traits = self._traits(tokens, words, subject, module)
        traits = self.shorthand.merged(span, traits, subject.structures[:1])
        sex, stage = self.passing_sex or self.scope.sex, self.scope.life_stage
        if sex or stage:
            traits = [replace(trait, sex=trait.sex or sex, life_stage=stage) for trait in traits]
        organ = " and ".join(dict.fromkeys(each.organ for each in subject.structures))
        yield Clause(*span, organ, subject.structures[0].modifier, module, self.section.taxon, tuple(traits))
        self._move_on(subject, words, ends_sentence=self.text[span.end - 1] not in ";:")

    def _move_on(self, subject: Subject, words: Words, *, ends_sentence: bool) -> None:
        context = self.context
        context.last = subject.structures
        context.sentence += subject.structures[:1]
        recent = self.setting.recent  # the sentence's subject, and those later ones that are known to be its parts
        recent += [path for path in self.owners if not recent or len(path) > 1 or words[-1] == ":"]
        self.setting.character = (
            words[-2]
            if words[-1] == ":" and len(words) > 1 and words[-2] in self.knowledge.language.measures.dimensions
            else None
        )
        if words[-1] == ":" and subject.stated:
            context.topic = subject.structures[0]
        if len(words) <= 3 and self.knowledge.tag(words[0]) == "c" and ends_sentence and "#" not in words:  # "Colour."
            context.last, self.owners = WHOLE, [WHOLE]
        if ends_sentence:
            heads_paragraph = len(words) <= 3 and set(self.knowledge.tags(words)) <= set("smp.")
            context.sentence, context.topic, self.passing_sex = [], None, None
            self.setting.recent = list(self.owners) if heads_paragraph else []

    def _traits(self, tokens: list[Token], words: Words, subject: Subject, module: str) -> list[Trait]:
        if module == patterns.MODULE.name and subject.structures[0].organ.endswith(" time"):
            return []
        if module == patterns.MODULE.name and patterns.is_chromosome_count(words):
            return shorthand.chromosome_numbers(tokens, self.knowledge.language)
        if subject.structures != self.context.last or subject.stated:
            earlier = {path[0].organ: path[1:] for path in self.setting.recent}
            self.owners = [(each, *earlier.get(each.organ, ())) for each in subject.structures]
        reader = Reader(group(self.text, self._own_words(tokens), self.knowledge), self.owners, self.setting)
        traits = reader.read(phrase=module == phrases.MODULE.name)
        self.owners = reader.subjects
        return sorted(dict.fromkeys(traits), key=lambda trait: trait.start)

    def _own_words(self, tokens: list[Token]) -> list[Token]:
        """A clause up to the comma before it turns to another taxon."""
        plain, first = outside_brackets(tokens), tokens[0].start
        for found in (
            pattern.finditer(self.text[first : tokens[-1].end])
            for pattern in (self.knowledge.language.descriptions.comparison, _OTHER_TAXON)
        ):
            starts = {token.start - first for token in plain}
            if turn := next((match for match in found if match.start() in starts), None):
                contrast = turn[0] in self.knowledge.language.descriptions.contrasts
                at = first + turn.start()
                cut = at if contrast else max((t.start for t in plain if t.text == "," and t.start < at), default=0)
                tokens = [token for token in tokens if token.start < cut]
                if not tokens:
                    break
        return tokens
