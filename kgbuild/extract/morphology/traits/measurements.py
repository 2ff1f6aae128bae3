"""Measurements, counts and ratios: "ca. 3-5 × 1 cm", "to 5 m tall", "2 or 3", "twice as long as wide"."""

from functools import cache

from kgbuild.core.copies import changed
from kgbuild.extract.morphology.tokens import CODE, NUMBER, UNIT, Token, kind_at, word_at
from kgbuild.extract.morphology.traits import ratios
from kgbuild.extract.morphology.traits.quantity import Quantity as Quantity
from kgbuild.extract.morphology.traits.quantity import Read
from kgbuild.extract.morphology.traits.samples import sample_at
from kgbuild.extract.values.numbers import Range, has_ambiguous_comma, parse_range
from kgbuild.extract.values.units import MILLIMETRES, parse_unit
from kgbuild.languages.language import Language

_LONGEST_REFERENCE = 14
_MOST_HEDGES = 4


def read_quantities(text: str, tokens: list[Token], at: int, language: Language) -> Read | None:
    """The quantities that start at a token, and the token after them.

    A distance, an angle, an elevation or a figure's number gives none.
    """
    measures, word = language.measures, tokens[at].text
    if word in measures.multiples and (multiple := ratios.multiple(text, tokens, at, language)):
        return multiple
    if word in measures.quotient_leads and (found := _quotient(tokens, at, language)):
        return found
    if word in measures.range_leads and (found := _from_to(text, tokens, at + 1, language)):
        return found
    if not (product := _product(tokens, at, language)):
        return None
    quantities, after = product
    last = quantities[-1]
    if _is_no_trait(tokens, at, after, last, language):
        return [], after
    if last.unit is None and (ratio := ratios.ratio(text, tokens, after, last, language)):
        return ratio if len(quantities) == 1 else ([], ratio[1])
    following = word_at(tokens, after)
    if following == "%":
        return ratios.percentage(text, tokens, after, last, language)
    if following in ("°", ":", "/") or (last.unit and following in measures.elsewhere):
        return [], after + 1
    if len(quantities) > 1:
        return _up_to_another(tokens, _dimensioned(quantities), after, language)
    if last.character and following == "and" and word_at(tokens, after + 1) in measures.dimensions:
        return [last, changed(last, character=measures.dimensions[tokens[after + 1].text])], after + 2
    return _length_before_width(tokens, after, last, language) or _with_sample(tokens, after, last, language)


def read_size(tokens: list[Token], at: int, language: Language) -> Read | None:
    """The numbers after a label that says they are a size, so that they need no unit or dimension of their own."""
    if not (product := _product(tokens, at, language)):
        return None
    quantities, after = product
    if len(quantities) > 1:
        return _dimensioned(quantities), after
    return _with_sample(tokens, after, quantities[0], language, is_size=True)


def _from_to(text: str, tokens: list[Token], at: int, language: Language) -> Read | None:
    """The range of sizes after "from"."""
    found = read_quantities(text, tokens, at, language) if _is_number(tokens, at) else None
    ranged = found and found[0] and all(each.unit and each.range.min != each.range.max for each in found[0])
    return found if found and ranged and any(token.text == "to" for token in tokens[at : found[1]]) else None


def _quotient(tokens: list[Token], at: int, language: Language) -> Read | None:
    first = ratios.quotient(tokens, at, language)
    if first is None or not (found := _quantity(tokens, first, language)):
        return None
    quantity, after = found
    if quantity.unit or word_at(tokens, after) in ("/", ":", "%"):
        return None
    return [changed(quantity, character="length_width_ratio")], after


def _product(tokens: list[Token], at: int, language: Language) -> Read | None:
    """ "3 × 2 × 1 mm", or a single quantity."""
    if not (first := _quantity(tokens, at, language)):
        return None
    quantities, at = [first[0]], first[1]
    while len(quantities) < 3:
        sign = sample[1] if (sample := sample_at(tokens, at, language)) else at
        if word_at(tokens, sign) not in language.measures.times or not (more := _quantity(tokens, sign + 1, language)):
            break
        quantities, at = [*quantities, more[0]], more[1]
    if len(quantities) > 1 and not quantities[-1].unit:  # "12.5 ± 0.8 × 5.1 ± 0.3 µm"
        last, at = _with_sample(tokens, at, quantities[-1], language)
        quantities[-1] = last[0]
    return quantities, at


def _dimensioned(quantities: list[Quantity]) -> list[Quantity]:
    last = quantities[-1]
    named = zip(quantities, ("length", "width", "height"), strict=False)
    quantities = [changed(q, unit=q.unit or last.unit, character=q.character or name) for q, name in named]
    if last.character == "length":  # "2 by 1 mm long"
        quantities[-1] = changed(quantities[-1], character="width")
    if quantities[0].range.min is None:  # "to 25 by 10 cm"
        return [changed(q, range=changed(q.range, min=None)) if q.range.min == q.range.max else q for q in quantities]
    return quantities


def _up_to_another(tokens: list[Token], least: list[Quantity], at: int, language: Language) -> Read:
    """ "3 by 1 cm to 9 by 4 cm" is a range of lengths and one of widths."""
    if word_at(tokens, at) == "to" and (other := _product(tokens, at + 1, language)) and len(other[0]) == len(least):
        pairs = list(zip(least, _dimensioned(other[0]), strict=True))
        if all(low.unit in (None, high.unit) for low, high in pairs):
            joined = [
                changed(high, start=low.start, range=changed(high.range, min=low.range.min)) for low, high in pairs
            ]
            return joined, other[1]
    return least, at


def _with_sample(
    tokens: list[Token], at: int, quantity: Quantity, language: Language, *, is_size: bool = False
) -> Read:
    """A size with its statistics: "2.2 ± 0.1 mm", "13 mm (11-14) long". A single value gives its range too."""
    ranges: list[Quantity] = []
    unit, character, after = quantity.unit, quantity.character, at
    while sample := sample_at(tokens, after, language):
        ranges += sample[0]
        late_unit, late_character, _, after = _unit_and_dimension(tokens, sample[1], language, detached=True)
        unit, character = unit or late_unit, character or late_character
    unit = unit or next((each.unit for each in ranges if each.unit), None)
    if after == at or not (unit or character or is_size):
        return [quantity], at
    single = quantity.range.min == quantity.range.max
    found = [quantity, *ranges[:single]]
    return [changed(each, unit=each.unit or unit, character=character) for each in found], after


def _length_before_width(tokens: list[Token], at: int, quantity: Quantity, language: Language) -> Read | None:
    """The first number of "183 (169-200), 71 (65-78) wide"."""
    if quantity.unit or quantity.character or word_at(tokens, at) != "(":
        return None
    length, after = _with_sample(tokens, at, changed(quantity, character="length"), language)
    width = word_at(tokens, after) == "," and read_size(tokens, after + 1, language)
    return (length, after) if width and width[0][0].character == "width" and not width[0][0].unit else None


def _is_no_trait(tokens: list[Token], at: int, after: int, quantity: Quantity, language: Language) -> bool:
    measures = language.measures
    if quantity.unit in ("m", "ft") and not quantity.character:
        return any(
            token.text in measures.elevation for token in (*tokens[max(0, at - 3) : at], *tokens[after : after + 2])
        )
    if quantity.unit or quantity.character:
        return False
    for token in reversed(tokens[max(0, at - _LONGEST_REFERENCE) : at]):  # "Figs 3, 4 and 7", "n = 5"
        if token.kind not in (NUMBER, CODE) and token.text not in (".", ",", "and", "&", "=", "-"):
            return token.text in measures.references
    return False


def _phrase(tokens: list[Token], at: int, phrases: tuple[str, ...]) -> int:
    """The number of tokens in the longest of the phrases to start here."""
    if at >= len(tokens) or tokens[at].text not in _first_words(phrases):
        return 0
    words = [token.text for token in tokens[at : at + 3]]
    return next((size for size in (3, 2, 1) if len(words) >= size and " ".join(words[:size]) in phrases), 0)


@cache
def _first_words(phrases: tuple[str, ...]) -> frozenset[str]:
    return frozenset(phrase.split()[0] for phrase in phrases)


@cache
def leading_words(language: Language) -> frozenset[str]:
    """Those with which a quantity can start, besides numbers."""
    measures = language.measures
    hedges = _first_words(measures.about + measures.at_most + measures.at_least)
    return hedges.union(measures.multiples, measures.quotient_leads, measures.range_leads)


def _is_number(tokens: list[Token], at: int) -> bool:
    return 0 <= at < len(tokens) and tokens[at].kind == NUMBER


def _quantity(tokens: list[Token], at: int, language: Language) -> tuple[Quantity, int] | None:
    first, about, at_most, at_least, roughly = at, 0, 0, 0, 0
    if word_at(tokens, at) in leading_words(language):
        at += (about := _phrase(tokens, at, language.measures.about))
        at += (at_most := _phrase(tokens, at, language.measures.at_most))
        at += (at_least := _phrase(tokens, at, language.measures.at_least))
        at += (roughly := _phrase(tokens, at, language.measures.about))
    if at - first > _MOST_HEDGES or not _is_number(tokens, at):
        return None
    start, written = tokens[first].start, tokens[at].text
    if not (numbers := parse_range(written, language)):
        return None
    flags = ("ambiguous decimal comma",) if "," in written and has_ambiguous_comma(written) else ()
    at += 1 + (doubt := _phrase(tokens, at + 1, ("?", "( ? )")))
    if _has_two_units(tokens, at) and numbers.min == numbers.max:
        numbers, at = _in_unit(numbers, tokens[at].text, tokens[at + 3].text), at + 1
    following = word_at(tokens, at)
    if (
        (following in ("to", "or") or kind_at(tokens, at - 1) == UNIT)
        and _is_number(tokens, at + 1)
        and (high := parse_range(tokens[at + 1].text, language))
    ):
        numbers, at = changed(high, min=numbers.min, atypical_min=numbers.atypical_min), at + 2
    elif following == "to" and word_at(tokens, at + 1) in language.measures.many:
        at_least, at = 1, at + 2
    unit, character, end, at = _unit_and_dimension(tokens, at, language, detached=bool(doubt))
    if (
        word_at(tokens, at) == "or"
        and word_at(tokens, at + 1) in language.measures.or_less + language.measures.or_more
        and word_at(tokens, at + 2) != "or"
    ):
        at_most, at_least = (
            tokens[at + 1].text in language.measures.or_less,
            tokens[at + 1].text in language.measures.or_more,
        )
        late_unit, late_character, end, at = _unit_and_dimension(tokens, at + 2, language)
        unit, character = unit or late_unit, character or late_character
    if at_most and numbers.min == numbers.max:
        numbers = changed(numbers, min=None)
    elif at_least:
        numbers = changed(numbers, max=None if numbers.max == numbers.min else numbers.max, open_ended=True)
    return Quantity(start, end, numbers, unit, character, bool(about or roughly or doubt), None, flags), at


def _has_two_units(tokens: list[Token], at: int) -> bool:
    """ "0.5 mm to 0.8 mm" and "50 cm-1.2 m", with `at` on the first unit."""
    units = kind_at(tokens, at) == kind_at(tokens, at + 3) == UNIT
    return units and tokens[at + 1].text in ("to", "-") and word_at(tokens, at + 4) not in ("×", "x")


def _in_unit(numbers: Range, unit: str, other: str) -> Range:
    least = round((numbers.min or 0) * MILLIMETRES[unit] / MILLIMETRES[other], 6)
    return numbers if unit == other else Range(least, least)


def _unit_and_dimension(
    tokens: list[Token], at: int, language: Language, *, detached: bool = False
) -> tuple[str | None, str | None, int, int]:
    unit = character = None
    if at < len(tokens) and tokens[at].kind == UNIT:
        unit, at = tokens[at].text, at + 1
    elif detached and word_at(tokens, at) not in language.measures.doubtful_units:
        unit = parse_unit(word_at(tokens, at), language)
        at += bool(unit)
    end = tokens[at - 1].end
    linked = at + (word_at(tokens, at) in ("in", "-"))
    while word_at(tokens, linked) in language.measures.before_dimension:
        linked += 1
    follows = tokens[linked + 1] if linked + 1 < len(tokens) else None
    described = unit or not follows or not follows.text[0].isalpha() or follows.text in ("and", "at", "with", "in")
    if (
        word_at(tokens, linked) in language.measures.dimensions
        and described
        and not (follows and follows.kind == NUMBER)
    ):
        character, at = language.measures.dimensions[tokens[linked].text], linked + 1
    return unit, character, end, at
