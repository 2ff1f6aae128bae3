"""Chromosome numbers."""

from kgbuild.core.model import Trait
from kgbuild.extract.morphology.bootstrap.patterns import CHROMOSOME
from kgbuild.extract.morphology.tokens import NUMBER, Token, outside_brackets
from kgbuild.extract.values.numbers import parse_range
from kgbuild.languages.language import Language


def chromosome_numbers(tokens: list[Token], language: Language) -> list[Trait]:
    """One trait for each number in "2n = 18, 36". Its modifier is "2n", "n" or "x"."""
    tokens = outside_brackets(tokens)
    equals = next(i for i, token in enumerate(tokens) if token.text == "=")
    kind = "".join(token.text for token in tokens[:equals])
    traits: list[Trait] = []
    for before, token in zip(tokens[equals:], tokens[equals + 1 :], strict=False):
        if token.text == "=" or (
            token.text.isalpha() and token.kind != NUMBER and token.text not in ("ca", "c", "or", "and")
        ):
            break
        numbers = parse_range(token.text, language) if token.kind == NUMBER and before.text != "+" else None
        if numbers and isinstance(numbers.min, int) and numbers.min <= (numbers.max or numbers.min):
            trait = Trait(
                token.start,
                token.end,
                CHROMOSOME.organ,
                "count",
                kind,
                min=numbers.min,
                max=numbers.max,
                approximate=before.text in ("ca", "c"),
            )
            traits.append(trait)
    return traits
