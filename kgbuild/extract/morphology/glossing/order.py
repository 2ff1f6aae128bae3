"""A clause's words in English order, by the rules that its language names."""

from collections.abc import Iterator, Sequence
from functools import lru_cache

from kgbuild.extract.morphology.glossing.words import ADDED, MARK, NUMBER, ORGAN, Word, character_of
from kgbuild.languages.bilingual import ADJECTIVES, Readings
from kgbuild.languages.language import language_for
from kgbuild.languages.word_order import Rule, encoded

_PLACING = frozenset({"apical", "axillary", "basal", "extra-axillary", "subterminal", "supra-axillary", "terminal"})
"""Modifiers that more often say where an organ is than which one is meant."""


def in_english_order(words: Sequence[Word], rules: Sequence[Rule]) -> list[Word]:
    ordered, codes = list(words), list(_codes(words))
    for rule in rules:
        for first, after, order in reversed(list(rule.changes(codes))):
            at = ordered[first].start
            added = {each: Word(each, _role(each), at, at) for each in order if isinstance(each, str)}
            new = [(ordered[i], codes[i]) if isinstance(i, int) else (added[i], _added(added[i])) for i in order]
            ordered[first:after], codes[first:after] = [word for word, _ in new], [code for _, code in new]
    return ordered


def agrees(one: Readings, other: Readings) -> bool:
    """A word that shows no gender, number or case agrees with any."""
    return not one or not other or not one.isdisjoint(other)


def _role(added: str) -> str:
    if added.isdigit():
        return NUMBER
    return "preposition" if added[0].isalpha() else MARK


def _added(word: Word) -> str:
    return encoded(word.english, ("word", ADDED, word.role))


def _codes(words: Sequence[Word]) -> Iterator[str]:
    organs: list[Word] = []
    for word in words:
        organs = [word, *organs[:1]] if word.role == ORGAN else organs
        yield _code(word.english, word.role, word.readings, *(agrees(word.readings, each.readings) for each in organs))


@lru_cache(maxsize=20_000)
def _code(english: str, role: str, readings: Readings, agreeing: bool = False, earlier: bool = False) -> str:
    tags = {"word", role, *(feature for reading in readings for feature in reading)}
    if role in ADJECTIVES:
        shade = english in language_for().descriptions.shades
        optional = {"agreeing": agreeing, "earlier": earlier, "placing": english in _PLACING, "shade": shade}
        tags |= {"adjective", character_of(english), *(tag for tag, holds in optional.items() if holds)}
    return encoded(english, sorted(tags))
