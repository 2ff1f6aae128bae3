"""The descriptions of one document: first counted, for learning, and then annotated."""

from collections import Counter
from collections.abc import Sequence

from kgbuild.core.model import Clause, Section, Span
from kgbuild.extract.morphology.bootstrap.knowledge import Knowledge, Words
from kgbuild.extract.morphology.clauses import split_clauses, words_of
from kgbuild.extract.morphology.conventions import UNSTATED, Conventions
from kgbuild.extract.morphology.full_sentences import telegraphic
from kgbuild.extract.morphology.paragraph import LONGEST_CLAUSE, Paragraph
from kgbuild.extract.morphology.terms import aligned
from kgbuild.extract.morphology.tokens import Token, tokenize
from kgbuild.extract.morphology.traits import shorthand
from kgbuild.extract.morphology.traits.plausibility import checked
from kgbuild.extract.morphology.traits.ranker import Ranker, shipped
from kgbuild.extract.morphology.traits.unstated_units import Label, labels_in, with_units
from kgbuild.languages.language import Language


def survey(text: str, sections: Sequence[Section], language: Language) -> Counter[Words]:
    """The clauses to learn from: those of the descriptions."""
    described = (section for section in sections if section.kind == "description")
    clauses = (words_of(tokens) for section in described for _, tokens in _clauses(text, section, language))
    return Counter(filter(None, clauses))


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
    for section in sections:
        if section.kind == "heading":
            labels = []
        elif section.kind == "description":
            labels = [label for label in labels if label.lasting][-1:] + labels_in(text, section, knowledge.language)
            clauses = _clauses(text, section, knowledge.language)
            unit = next((label.unit for label in labels if label.lasting), conventions.unit)
            tokens = [token for _, each in clauses for token in each]
            whole = shorthand.Paragraph(text, tokens, knowledge, conventions, unit)
            paragraph = Paragraph(text, section, knowledge, shorthand.Shorthand(whole), ranker or shipped())
            found += with_units(text, paragraph.annotate(clauses), labels, conventions, knowledge.language)
    return aligned([checked(text, clause, knowledge.language) for clause in found], knowledge.language)


def _clauses(text: str, section: Section, language: Language) -> list[tuple[Span, list[Token]]]:
    spans = split_clauses(text, section.start, section.end, language)
    return [(span, _tokens(text, span, language)) for span in spans]


def _tokens(text: str, span: Span, language: Language) -> list[Token]:
    """An over-long clause, such as a table run together, has none."""
    if span.end - span.start > LONGEST_CLAUSE:
        return []
    return telegraphic(shorthand.spelled_out(tokenize(text, *span, language), language), language)
