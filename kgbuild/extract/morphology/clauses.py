"""Clause splitting, and a clause as the bootstrapping modules see it."""

from collections.abc import Sequence

from kgbuild.core.model import Span
from kgbuild.extract.morphology.bootstrap.knowledge import Words
from kgbuild.extract.morphology.bootstrap.patterns import ABBREVIATIONS
from kgbuild.extract.morphology.tokens import CODE, NUMBER, UNIT, Token, outside_brackets
from kgbuild.extract.outline.sentences import sentences
from kgbuild.languages.language import Language

_PLACEHOLDERS = {NUMBER: "#", UNIT: "#u", CODE: "#x"}
_LONGEST_LEAD = 120


def split_clauses(text: str, start: int, end: int, language: Language) -> list[Span]:
    """Clauses end at a full stop, a semicolon or a colon, outside brackets."""
    return sentences(text, start, end, language, also=";:")


def as_words(tokens: Sequence[Token]) -> list[str]:
    """One for each token, with all numbers alike."""
    return [
        _PLACEHOLDERS[token.kind] if token.kind in _PLACEHOLDERS and token.text not in ABBREVIATIONS else token.text
        for token in tokens
    ]


def words_of(tokens: list[Token]) -> Words:
    """A clause's words without those in brackets."""
    return tuple(as_words(outside_brackets(tokens)[:_LONGEST_LEAD]))
