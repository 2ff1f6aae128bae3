"""Clause splitting, and a clause as the bootstrapping modules see it."""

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


def word_of(token: Token) -> str:
    return token.text if token.text in ABBREVIATIONS else _PLACEHOLDERS.get(token.kind, token.text)


def words_of(tokens: list[Token]) -> Words:
    """A clause's words without those in brackets, and with all numbers alike."""
    return tuple(map(word_of, outside_brackets(tokens)[:_LONGEST_LEAD]))
