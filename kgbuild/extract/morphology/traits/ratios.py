"""Relative sizes: "twice as long as wide", "36% of body length", "l/w = 2.5"."""

import re

from kgbuild.core.copies import changed
from kgbuild.extract.morphology.tokens import CODE, NUMBER, Token, extent, kind_at, word_at
from kgbuild.extract.morphology.traits.quantity import Quantity, Read
from kgbuild.extract.values.numbers import Range, parse_range
from kgbuild.languages.language import Language


def quotient(tokens: list[Token], at: int, language: Language) -> int | None:
    """The token after "l/w =", "length/width ratio" or the "Q =" of spores."""
    words = language.measures.quotient.match(" ".join(token.text.lower() for token in tokens[at : at + 6]) + " ")
    return at + words[0].count(" ") if words else None


def percentage(text: str, tokens: list[Token], at: int, quantity: Quantity, language: Language) -> Read:
    """ "36.5% of snout-vent length" and "25-28% SL", with `at` on the sign. Other percentages give nothing."""
    numbers, at = quantity.range, at + 1
    if word_at(tokens, at) in ("-", "to") and word_at(tokens, at + 2) == "%":
        high = parse_range(tokens[at + 1].text, language)
        numbers, at = changed(numbers, max=high.max if high else None), at + 3
    first = at + (word_at(tokens, at) in ("of", "in"))
    end = first + 1 if kind_at(tokens, first) == CODE else _comparison_end(tokens, first, language)
    other = tokens[first:end]
    if not any(token.kind == CODE or token.text in language.measures.dimension_nouns for token in other):
        return [], at
    start, last = extent(other)
    least, most = (None if each is None else round(each / 100, 6) for each in (numbers.min, numbers.max))
    against = " ".join(text[start:last].split()).removeprefix("the ")
    return [changed(quantity, end=last, range=Range(least, most), character="ratio", relative_to=against)], end


def multiple(text: str, tokens: list[Token], at: int, language: Language) -> Read | None:
    """ "Twice as long as wide", "half as long as the tube", "as long as wide"."""
    word = tokens[at].text
    after = at + (word != "as")
    if not (
        word_at(tokens, after) == word_at(tokens, after + 2) == "as"
        and word_at(tokens, after + 1) in language.measures.dimensions
    ):
        return None
    number = language.measures.multiples[word]
    before = tokens[at - 1].text if at else ""
    if before in ("than", "to", "not", "least", "or", "-") or (at and tokens[at - 1].kind == NUMBER):
        return [], _comparison_end(tokens, after, language)
    quantity = Quantity(
        tokens[at].start, tokens[at].end, Range(number, number), approximate=before in language.measures.about
    )
    return ratio(text, tokens, after, quantity, language)


def ratio(text: str, tokens: list[Token], at: int, quantity: Quantity, language: Language) -> Read | None:
    fraction = "/" in text[quantity.start : quantity.end] or not str(quantity.range.max or 0).isdigit()
    if word_at(tokens, at) in ("times", "×", "x"):
        at += 1
    elif quantity.character or not (
        word_at(tokens, at) == "as"
        or (fraction and word_at(tokens, at) in ("of", "the", *language.measures.dimensions))
    ):
        return None
    end = _comparison_end(tokens, at, language)
    words = [token.text for token in tokens[at:end]]
    if len(words) == 1 and words[0] not in language.measures.dimensions:  # "2-3 times pinnate"
        return [], at
    own, other = None, at
    if words[:1] == ["as"] and len(words) > 3 and words[1] in language.measures.dimensions and "as" in words[2:]:
        own, other = language.measures.dimensions[words[1]], at + words.index("as", 2) + 1
    elif words and words[0] in language.measures.comparatives and "than" in words:
        own, other = language.measures.comparatives[words[0]], at + words.index("than") + 1
    elif (
        not words
        or words[0] in language.measures.no_ratio
        or not (tokens[at - 1].text in ("times", "×", "x") or set(words) & set(language.measures.dimensions))
    ):
        return [], end
    if other >= end:
        return [], end
    against = re.sub(r"^(?:the|its|of) ", "", " ".join(text[tokens[other].start : tokens[end - 1].end].split()))
    if own and against in language.measures.dimensions:
        character, against = f"{own}_{language.measures.dimensions[against]}_ratio", ""
    else:
        character = f"{own}_ratio" if own else "ratio"
    return [changed(quantity, end=tokens[end - 1].end, character=character, relative_to=against or None)], end


def _comparison_end(tokens: list[Token], at: int, language: Language) -> int:
    while at < len(tokens) and tokens[at].text not in (",", ";", ".", ":", "(", "[", "with", "but", "or"):
        if tokens[at].text == "and" and (
            tokens[at - 1].text in language.measures.dimensions
            or any(token.kind == NUMBER for token in tokens[at + 1 : at + 3])
        ):
            break
        at += 1
    return at
