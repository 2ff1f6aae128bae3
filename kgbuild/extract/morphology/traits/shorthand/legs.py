"""The lengths of legs and their segments: "I 8.4 (2.3, 0.9, 2.0, 1.9, 1.3)", "femur 1.2/1.1/0.9/1.3"."""

import re
from collections.abc import Iterator

from kgbuild.core.model import Structure
from kgbuild.extract.morphology.tokens import NUMBER, UNIT, Token, kind_at, word_at
from kgbuild.extract.morphology.traits.quantity import Quantity
from kgbuild.extract.morphology.traits.shorthand.paragraph import Found, Paragraph, Path
from kgbuild.extract.values.numbers import parse_range

LEGS = ("I", "II", "III", "IV")
_BETWEEN = (",", "+", "/", ";")
_ABSENT = ("-", "?")
_ROUNDING = 0.06
"""By how much of itself a total may differ from the sum of its segments."""


def leg_series(paragraph: Paragraph) -> Iterator[Found]:
    tokens, measures = paragraph.tokens, paragraph.language.measures
    if paragraph.words.isdisjoint(measures.limbs):
        return
    for at, token in enumerate(tokens):
        first = at + 1 + (word_at(tokens, at + 1) in (":", "=", "-", ","))
        if kind_at(tokens, first) != NUMBER:
            continue
        if token.text in LEGS and word_at(tokens, at - 1) not in measures.spider_leg:
            yield from _limb(paragraph, Structure("leg", token.text), first)
        elif token.text in measures.limbs:
            yield from _limb(paragraph, Structure(paragraph.knowledge.singular(token.text)), first)
        elif token.text in measures.spider_leg:
            yield from _across_legs(paragraph, token.text, first)


def _series(tokens: list[Token], at: int) -> tuple[list[Token], int]:
    """Numbers with one and the same mark between them. A dash holds the place of a segment that is absent."""
    series, mark = [], word_at(tokens, at + 1)
    while kind_at(tokens, at) == NUMBER or word_at(tokens, at) in _ABSENT:
        series.append(tokens[at])
        if mark not in _BETWEEN or word_at(tokens, at + 1) != mark:
            return series, at + 1
        at += 2
    return series, at


def _limb(paragraph: Paragraph, limb: Structure, at: int) -> Iterator[Found]:
    """The total stands before the segments or after them, and must be their sum."""
    tokens = paragraph.tokens
    opening = at + 1 + (kind_at(tokens, at + 1) == UNIT)
    if word_at(tokens, opening) in ("(", "["):
        total, (parts, _) = at, _series(tokens, opening + 1)
    else:
        parts, after = _series(tokens, at)
        if len(parts) == len(paragraph.language.measures.spider_leg) and _has_no_total(paragraph, parts, after):
            yield from _segments(paragraph, limb, parts, None)
            return
        total = after + 1 if word_at(tokens, after) in ("=", "(") else after - 1
        parts = parts[: len(parts) - (total < after)]
    if len(parts) < 3 or kind_at(tokens, total) != NUMBER:
        return
    whole, lengths = _value(paragraph, tokens[total]), [_value(paragraph, part) for part in parts]
    if not whole or abs(sum(lengths) - whole) > _ROUNDING * whole:
        return
    unit = tokens[total + 1].text if kind_at(tokens, total + 1) == UNIT else None
    yield from _length(paragraph, tokens[total], (limb,), unit)
    yield from _segments(paragraph, limb, parts, unit)


def _has_no_total(paragraph: Paragraph, parts: list[Token], after: int) -> bool:
    *lengths, last = (_value(paragraph, part) for part in parts)
    closed = word_at(paragraph.tokens, after) in ("", ";", ".")
    return closed and last < max(lengths) and all("." in part.text for part in parts)


def _segments(paragraph: Paragraph, limb: Structure, parts: list[Token], unit: str | None) -> Iterator[Found]:
    order = _order(paragraph, limb, [_value(paragraph, part) for part in parts])
    for part, segment in zip(parts, order, strict=False):
        yield from _length(paragraph, part, (Structure(segment), limb), unit)


def _order(paragraph: Paragraph, limb: Structure, lengths: list[float]) -> list[str]:
    """The paper's order. Failing that a spider's, if the second segment is short as a patella is."""
    usual = paragraph.language.measures.spider_leg
    stated = [" and ".join(re.split(r" ?\+ ?", each)) for each in paragraph.conventions.segments]
    orders = [stated, list(usual)] if lengths[1] < min(lengths[0], lengths[2]) else [stated]
    if limb.organ != "leg":
        orders += [[each for each in order if each != usual[3]] for order in orders]
    return next((order for order in orders if len(order) == len(lengths)), [])


def _across_legs(paragraph: Paragraph, segment: str, at: int) -> Iterator[Found]:
    parts, after = _series(paragraph.tokens, at)
    if len(parts) == len(LEGS) and word_at(paragraph.tokens, at + 1) == "/" and all("." in each.text for each in parts):
        unit = paragraph.tokens[after].text if kind_at(paragraph.tokens, after) == UNIT else None
        for part, leg in zip(parts, LEGS, strict=True):
            yield from _length(paragraph, part, (Structure(segment), Structure("leg", leg)), unit)


def _value(paragraph: Paragraph, token: Token) -> float:
    numbers = parse_range(token.text, paragraph.language)
    return (numbers and numbers.max) or 0


def _length(paragraph: Paragraph, token: Token, path: Path, unit: str | None) -> Iterator[Found]:
    if numbers := parse_range(token.text, paragraph.language):
        yield Found(Quantity(token.start, token.end, numbers, unit, "length"), path)
