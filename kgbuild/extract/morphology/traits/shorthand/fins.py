"""Fin formulas: "dorsal fin VI, 12", "A iii, 8". Capital numerals count spines, and small ones unbranched rays."""

import re
from collections.abc import Iterator

from kgbuild.core.model import Structure
from kgbuild.extract.morphology.tokens import NUMBER, kind_at, word_at
from kgbuild.extract.morphology.traits.quantity import Quantity
from kgbuild.extract.morphology.traits.shorthand.paragraph import Found, Paragraph
from kgbuild.extract.values.numbers import Range, parse_range

_NUMERAL = r"(?=[IVX]) X{0,3} (?: IX | IV | V?I{0,3} )"
_NUMERALS = re.compile(rf"(?P<low>{_NUMERAL}) (?: - (?P<high>{_NUMERAL}) )?", re.VERBOSE)
_UNITS = ("", "I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX")


def fin_formulas(paragraph: Paragraph) -> Iterator[Found]:
    tokens, measures = paragraph.tokens, paragraph.language.measures
    if not any(word.rpartition("-")[2] in ("fin", "fins") for word in paragraph.words if "fin" in word):
        return
    for at, token in enumerate(tokens):
        name = measures.fin_codes.get(paragraph.written(at)) or token.text.removesuffix("-fin")
        if name in measures.fins:
            first = at + 1
            while word_at(tokens, first) in measures.fin_words and first < at + 5:
                first += 1
            yield from _formula(paragraph, Structure("fin", name), first)


def _formula(paragraph: Paragraph, fin: Structure, at: int) -> Iterator[Found]:
    tokens, written = paragraph.tokens, paragraph.written(at)
    numerals = _NUMERALS.fullmatch(written.upper())
    if not numerals or word_at(tokens, at + 1) not in (",", "+", "/") or kind_at(tokens, at + 2) != NUMBER:
        return
    hard = Range(_value(numerals["low"]), _value(numerals["high"] or numerals["low"]))
    parts = (Structure("spine"), Structure("ray"))
    if written.islower():
        parts = (Structure("ray", "unbranched"), Structure("ray", "branched"))
    if soft := parse_range(tokens[at + 2].text, paragraph.language):
        for token, numbers, part in zip((tokens[at], tokens[at + 2]), (hard, soft), parts, strict=True):
            yield Found(Quantity(token.start, token.end, numbers, character="count"), (part, fin))


def _value(numeral: str) -> int:
    units = numeral.lstrip("X")
    return 10 * (len(numeral) - len(units)) + _UNITS.index(units)
