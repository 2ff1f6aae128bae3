"""Measurements, counts and ratios: "ca. 3-5 × 1 cm", "to 5 m tall", "2 or 3", "twice as long as wide"."""

import re
from dataclasses import dataclass, replace

from kgbuild.extract.morphology.tokens import NUMBER, UNIT, Token
from kgbuild.extract.values.numbers import Range, has_ambiguous_comma, parse_range
from kgbuild.languages.language import Language


@dataclass(frozen=True, slots=True)
class Quantity:
    start: int
    end: int
    range: Range
    unit: str | None = None
    character: str | None = None
    approximate: bool = False
    relative_to: str | None = None
    flags: tuple[str, ...] = ()


def read_quantities(text: str, tokens: list[Token], at: int, language: Language) -> tuple[list[Quantity], int] | None:
    """The quantities that start at a token, and the token after them. A distance or an angle gives none."""
    if tokens[at].text in language.measures.multiples and (multiple := _multiple(text, tokens, at, language)):
        return multiple
    if not (first := _quantity(text, tokens, at, language)):
        return None
    quantities, at = [first[0]], first[1]
    while (
        _word(tokens, at) in language.measures.times
        and len(quantities) < 3
        and (more := _quantity(text, tokens, at + 1, language))
    ):
        quantities, at = [*quantities, more[0]], more[1]
    last = quantities[-1]
    if last.unit is None and (ratio := _ratio(text, tokens, at, last, language)):
        return ratio if len(quantities) == 1 else ([], ratio[1])
    if _word(tokens, at) in ("°", "%", ":", "/") or (last.unit and _word(tokens, at) in language.measures.elsewhere):
        return [], at + 1
    if len(quantities) > 1:
        named = zip(quantities, ("length", "width", "height"), strict=False)
        quantities = [replace(q, unit=q.unit or last.unit, character=q.character or name) for q, name in named]
        if last.character == "length":  # "2 by 1 mm long"
            quantities[-1] = replace(quantities[-1], character="width")
    elif last.character and _word(tokens, at) == "and" and _word(tokens, at + 1) in language.measures.dimensions:
        quantities, at = [last, replace(last, character=language.measures.dimensions[tokens[at + 1].text])], at + 2
    return quantities, at


def _word(tokens: list[Token], at: int) -> str:
    return tokens[at].text if at < len(tokens) else ""


def _phrase(tokens: list[Token], at: int, phrases: tuple[str, ...]) -> int:
    """The number of tokens in the longest of the phrases to start here."""
    words = [token.text for token in tokens[at : at + 3]]
    return next((size for size in (3, 2, 1) if len(words) >= size and " ".join(words[:size]) in phrases), 0)


def _is_number(tokens: list[Token], at: int) -> bool:
    return at < len(tokens) and tokens[at].kind == NUMBER


def _quantity(text: str, tokens: list[Token], at: int, language: Language) -> tuple[Quantity, int] | None:
    if not any(token.kind == NUMBER for token in tokens[at : at + 5]):
        return None
    start = tokens[at].start
    at += (about := _phrase(tokens, at, language.measures.about))
    at += (at_most := _phrase(tokens, at, language.measures.at_most))
    at += (at_least := _phrase(tokens, at, language.measures.at_least))
    at += (roughly := _phrase(tokens, at, language.measures.about))
    if not _is_number(tokens, at) or not (numbers := parse_range(tokens[at].text, language)):
        return None
    flags = ("ambiguous decimal comma",) if has_ambiguous_comma(tokens[at].text) else ()
    at += 1
    if (
        _word(tokens, at) in ("to", "or")
        and _is_number(tokens, at + 1)
        and (high := parse_range(tokens[at + 1].text, language))
    ):
        numbers, at = replace(high, min=numbers.min, atypical_min=numbers.atypical_min), at + 2
    elif _word(tokens, at) == "to" and _word(tokens, at + 1) in language.measures.many:
        at_least, at = 1, at + 2
    unit, character, end, at = _unit_and_dimension(tokens, at, language)
    if (
        _word(tokens, at) == "or"
        and _word(tokens, at + 1) in language.measures.or_less + language.measures.or_more
        and _word(tokens, at + 2) != "or"
    ):
        at_most, at_least = (
            tokens[at + 1].text in language.measures.or_less,
            tokens[at + 1].text in language.measures.or_more,
        )
        late_unit, late_character, end, at = _unit_and_dimension(tokens, at + 2, language)
        unit, character = unit or late_unit, character or late_character
    if at_most:
        numbers = replace(numbers, min=None)
    elif at_least:
        numbers = replace(numbers, max=None if numbers.max == numbers.min else numbers.max, open_ended=True)
    return Quantity(start, end, numbers, unit, character, bool(about or roughly), flags=flags), at


def _unit_and_dimension(tokens: list[Token], at: int, language: Language) -> tuple[str | None, str | None, int, int]:
    unit = character = None
    if at < len(tokens) and tokens[at].kind == UNIT:
        unit, at = tokens[at].text, at + 1
    end = tokens[at - 1].end
    linked = at + (_word(tokens, at) == "in")
    linked += _word(tokens, linked) in language.measures.before_dimension
    follows = tokens[linked + 1] if linked + 1 < len(tokens) else None
    described = unit or not follows or not follows.text[0].isalpha() or follows.text in ("and", "at", "with", "in")
    if _word(tokens, linked) in language.measures.dimensions and described and not (follows and follows.kind == NUMBER):
        character, at = language.measures.dimensions[tokens[linked].text], linked + 1
    return unit, character, end, at


def _multiple(text: str, tokens: list[Token], at: int, language: Language) -> tuple[list[Quantity], int] | None:
    """ "Twice as long as wide", "half as long as the tube", "as long as wide"."""
    word = tokens[at].text
    after = at + (word != "as")
    if not (
        _word(tokens, after) == _word(tokens, after + 2) == "as"
        and _word(tokens, after + 1) in language.measures.dimensions
    ):
        return None
    number = language.measures.multiples[word]
    before = tokens[at - 1].text if at else ""
    if before in ("than", "to", "not", "least", "or", "-") or (at and tokens[at - 1].kind == NUMBER):
        return [], _comparison_end(tokens, after, language)
    quantity = Quantity(
        tokens[at].start, tokens[at].end, Range(number, number), approximate=before in language.measures.about
    )
    return _ratio(text, tokens, after, quantity, language)


def _ratio(
    text: str, tokens: list[Token], at: int, quantity: Quantity, language: Language
) -> tuple[list[Quantity], int] | None:
    fraction = "/" in text[quantity.start : quantity.end] or not str(quantity.range.max or 0).isdigit()
    if _word(tokens, at) in ("times", "×", "x"):
        at += 1
    elif quantity.character or not (
        _word(tokens, at) == "as" or (fraction and _word(tokens, at) in ("of", "the", *language.measures.dimensions))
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
    return [replace(quantity, end=tokens[end - 1].end, character=character, relative_to=against or None)], end


def _comparison_end(tokens: list[Token], at: int, language: Language) -> int:
    while at < len(tokens) and tokens[at].text not in (",", ";", ".", ":", "(", "[", "with", "but", "or"):
        if tokens[at].text == "and" and (
            tokens[at - 1].text in language.measures.dimensions
            or any(token.kind == NUMBER for token in tokens[at + 1 : at + 3])
        ):
            break
        at += 1
    return at
