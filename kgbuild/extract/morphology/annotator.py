"""The descriptions of one document: first counted, for learning, and then annotated."""

from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from functools import partial

from kgbuild.core.model import Clause, Section, Span
from kgbuild.extract.morphology import bootstrap
from kgbuild.extract.morphology.bootstrap.knowledge import Knowledge, Words
from kgbuild.extract.morphology.clauses import split_clauses, words_of
from kgbuild.extract.morphology.conventions import UNSTATED, Conventions
from kgbuild.extract.morphology.full_sentences import telegraphic
from kgbuild.extract.morphology.glossing.passage import Passage
from kgbuild.extract.morphology.glossing.seeds import lexicon_for
from kgbuild.extract.morphology.paragraph import LONGEST_CLAUSE, Paragraph
from kgbuild.extract.morphology.terms import aligned
from kgbuild.extract.morphology.tokens import Token, tokenize
from kgbuild.extract.morphology.traits import shorthand
from kgbuild.extract.morphology.traits.plausibility import checked
from kgbuild.extract.morphology.traits.ranker import Ranker, shipped
from kgbuild.extract.morphology.traits.unstated_units import Label, labels_in, with_units
from kgbuild.knowledge.lexicon import Lexicon
from kgbuild.languages.bilingual import has_glossary
from kgbuild.languages.language import Language

_IN_LANGUAGE = "\0"
"""With a language's code, the first word of a surveyed clause that was glossed."""


def survey(text: str, sections: Sequence[Section], language: Language) -> Counter[Words]:
    """The clauses to learn from: those of the descriptions."""
    found: Counter[Words] = Counter()
    for section in (section for section in sections if section.kind == "description"):
        if has_glossary(section.language):
            passage = Passage(text, section)
            mark, clauses = [_IN_LANGUAGE + section.language], _clauses(passage.text, passage.clauses, language)
        else:
            mark, clauses = [], _clauses(text, split_clauses(text, section.start, section.end, language), language)
        found.update((*mark, *words) for _, tokens in clauses if (words := words_of(tokens)))
    return found


def learn(
    surveyed: Counter[Words],
    lexicon: Lexicon,
    language: Language,
    *,
    disable: Collection[str] = (),
    enable: Collection[str] = (),
) -> Knowledge:
    """The roles of words, learned for each language apart."""
    own: Counter[Words] = Counter()
    glossed: dict[str, Counter[Words]] = defaultdict(Counter)
    for words, times in surveyed.items():
        if words[0].startswith(_IN_LANGUAGE):
            glossed[words[0].removeprefix(_IN_LANGUAGE)][words[1:]] = times
        else:
            own[words] = times
    learned = partial(bootstrap.learn, language=language, disable=disable, enable=enable)
    knowledge = learned(own, lexicon)
    knowledge.glossed = {
        code: learned(each, lexicon_for(code, lexicon, each)) for code, each in sorted(glossed.items())
    }
    return knowledge


def annotate(
    text: str,
    sections: Sequence[Section],
    knowledge: Knowledge,
    conventions: Conventions = UNSTATED,
    ranker: Ranker | None = None,
) -> list[Clause]:
    """The clauses of all descriptions."""
    found: list[Clause] = []
    labels: list[Label] = []
    language = knowledge.language
    for section in sections:
        if section.kind == "heading":
            labels = []
        elif section.kind == "description" and has_glossary(section.language):
            passage, own = Passage(text, section), knowledge.glossed.get(section.language, knowledge)
            read = _read(passage.text, passage.section, passage.clauses, own, [], conventions, ranker)
            found += map(passage.to_source, read)
        elif section.kind == "description":
            labels = [label for label in labels if label.lasting][-1:] + labels_in(text, section, language)
            spans = split_clauses(text, section.start, section.end, language)
            found += _read(text, section, spans, knowledge, labels, conventions, ranker)
    return aligned(found, language)


def _read(
    text: str,
    section: Section,
    spans: Sequence[Span],
    knowledge: Knowledge,
    labels: list[Label],
    conventions: Conventions,
    ranker: Ranker | None,
) -> list[Clause]:
    """The clauses of one paragraph of English."""
    clauses = _clauses(text, spans, knowledge.language)
    unit = next((label.unit for label in labels if label.lasting), conventions.unit)
    tokens = [token for _, each in clauses for token in each]
    whole = shorthand.Paragraph(text, tokens, knowledge, conventions, unit)
    paragraph = Paragraph(text, section, knowledge, shorthand.Shorthand(whole), ranker or shipped())
    found = with_units(text, paragraph.annotate(clauses), labels, conventions, knowledge.language)
    return [checked(text, clause, knowledge.language) for clause in found]


def _clauses(text: str, spans: Sequence[Span], language: Language) -> list[tuple[Span, list[Token]]]:
    return [(span, _tokens(text, span, language)) for span in spans]


def _tokens(text: str, span: Span, language: Language) -> list[Token]:
    """An over-long clause, such as a table run together, has none."""
    if span.end - span.start > LONGEST_CLAUSE:
        return []
    return telegraphic(shorthand.spelled_out(tokenize(text, *span, language), language), language)
