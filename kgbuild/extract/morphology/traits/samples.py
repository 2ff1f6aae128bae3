"""The statistics that follow a size: "± 0.1", "(11.5-13.8)", "(449-521 µm, mean = 471 µm, n = 6)"."""

from kgbuild.extract.morphology.tokens import NUMBER, OPENING, UNIT, Token, closing_bracket, kind_at, word_at
from kgbuild.extract.morphology.traits.quantity import Quantity, Read
from kgbuild.extract.values.numbers import has_ambiguous_comma, parse_range
from kgbuild.languages.language import Language


def sample_at(tokens: list[Token], at: int, language: Language) -> Read | None:
    """The ranges among the statistics that start at a token, if any start there."""
    if (word := word_at(tokens, at)) == "±" and kind_at(tokens, at + 1) == NUMBER:
        return [], at + 2
    if word not in OPENING or (close := closing_bracket(tokens, at)) is None:
        return None
    inside = tokens[at + 1 : close]
    if not all(token.kind in (NUMBER, UNIT) or token.text.lower() in language.measures.statistics for token in inside):
        return None
    if [token.kind for token in inside] == [NUMBER, UNIT] and kind_at(tokens, at - 1) != UNIT:
        return None  # "segment 2 (0.3 mm)"
    return [found for i in range(at + 1, close) if (found := _range(tokens, i, language))], close + 1


def _range(tokens: list[Token], at: int, language: Language) -> Quantity | None:
    token = tokens[at]
    numbers = parse_range(token.text, language) if token.kind == NUMBER else None
    if not numbers or numbers.min == numbers.max or word_at(tokens, at - 2) == "n" or has_ambiguous_comma(token.text):
        return None
    return Quantity(token.start, token.end, numbers, tokens[at + 1].text if tokens[at + 1].kind == UNIT else None)
