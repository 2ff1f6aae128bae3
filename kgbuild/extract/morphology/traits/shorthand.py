"""Traits in shorthand: chromosome numbers, and zoologists' abbreviations such as "HL 0.82"."""

from kgbuild.core.model import Trait
from kgbuild.extract.morphology.bootstrap.patterns import ABBREVIATIONS, ANTS_ONLY, CHROMOSOME
from kgbuild.extract.morphology.tokens import CODE, NUMBER, Token, outside_brackets
from kgbuild.extract.morphology.traits import values
from kgbuild.extract.morphology.traits.items import Item
from kgbuild.extract.morphology.traits.measurements import read_quantities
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


def abbreviated(text: str, tokens: list[Token], unit: str | None, language: Language, *, ants: bool) -> list[Trait]:
    traits = []
    for i, token in enumerate(tokens[:-1]):
        if token.kind != CODE or token.text not in ABBREVIATIONS or (token.text in ANTS_ONLY and not ants):
            continue
        if (
            i
            and tokens[i - 1].text not in (",", ":", ";", ")", ".", "and")
            and tokens[i - 1].kind != NUMBER
            and text[tokens[i - 1].start].islower()
        ):
            continue
        if text[max(0, token.start - 3) : token.start].rstrip().endswith(("-", "/")):  # "PME-PME", "HL/HW"
            continue
        at = i + 1 + (tokens[i + 1].text in ("=", ":"))
        found = read_quantities(text, tokens, at, language) if at < len(tokens) else None
        if found and len(found[0]) == 1 and not found[0][0].character:
            structure, character = ABBREVIATIONS[token.text]
            item = Item("Q", "#", token.start, token.end, quantities=found[0])
            traits += values.quantities(item, (structure,), character, unit, text, language)
    return traits
