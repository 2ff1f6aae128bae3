"""Numbers as describers write them: "3-5", "(1-)2-4(-6)", "20+", "1,5", "1 1/2", "¾"."""

import re
import unicodedata
from dataclasses import dataclass
from functools import lru_cache

from kgbuild.languages.language import Language

_VULGAR = "¼½¾⅓⅔⅕⅖⅗⅘⅙⅚⅛⅜⅝⅞"
_OCR_ONE = r"(?<![a-z]) l"
"""A lone "l" beside a figure is OCR for 1."""
_VALUE = rf"""(?:
    (?:\d{{1,3}}[ ]?)? [{_VULGAR}]                                       # 1½
  | (?:\d{{1,2}}[ ])? (?:\d{{1,2}}|{_OCR_ONE}) / [1-9]\d? (?![\d./])     # 1 1/2
  | \d{{1,9}} (?:[.,·]\d{{1,6}})? (?!\d)                                 # 1.5
  | (?<![\w.]) \.\d{{1,4}}                                               # .5
  | {_OCR_ONE} (?: \.\d{{1,2}} | (?=[ ]?\(?-\d) | (?<=\(-l)(?=\)) )      # l.5, l-2, (-l)
)"""
_DASH = r"[ ]? -{1,2} [ ]?"
_OPEN, _CLOSE = r"[(\[]", r"[)\]]"
_BELOW = rf"(?: {_OPEN} {_VALUE} {_DASH} {_CLOSE} [ ]? ){{0,2}}"
_ABOVE = rf"""(?:
    [ ]? {_OPEN} {_DASH} {_VALUE} \+? {_CLOSE}                           # (-6)
  | [ ]? {_OPEN} {_DASH} {_VALUE} [ ] [a-z][a-z ,.]{{1,50}} {_CLOSE}     # (-9 on young shoots)
  | {_OPEN} {_VALUE} \+? {_CLOSE} (?= [ ]? (?:[µmcd]?m\b|[×,;]) )        # (6) mm
){{0,2}}"""
_MEAN = rf"(?: {_DASH} {_VALUE} (?= {_DASH} {_VALUE} [ ]? (?: {_OPEN}- | [×x][ ]?[(\d] | [µmc]m\b ) ) )?"
"""The middle of "5.3-5.8-6.1 µm", as mycologists give it."""
_PARTS = re.compile(
    rf"""({_BELOW}) ({_VALUE}) (?: (?:{_DASH} {_VALUE})?? {_DASH} ({_VALUE}|[a-z]+) )?
    (\+?) ((?: [ ]? {_OPEN} .* )?)""",
    re.VERBOSE,
)
_VALUES = re.compile(_VALUE, re.VERBOSE)


@dataclass(frozen=True, slots=True)
class Range:
    """`max` is None for "20+", and `min` for "up to 5". `open_ended` says that values above `max` occur too."""

    min: float | None
    max: float | None
    atypical_min: float | None = None
    atypical_max: float | None = None
    open_ended: bool = False


def range_pattern(language: Language) -> str:
    """A verbose pattern for one number or range, with its bracketed extremes."""
    return rf"{_BELOW} {_VALUE} {_MEAN} (?: {_DASH} (?:{_VALUE}|{language.measures.indefinite}) )? \+? {_ABOVE}"


@lru_cache(maxsize=8192)
def parse_range(text: str, language: Language) -> Range | None:
    if text in language.measures.numbers:
        return Range(language.measures.numbers[text], language.measures.numbers[text])
    if not (match := _PARTS.fullmatch(text)):
        return None
    below, low, high, plus, above = match.groups()
    unbounded = (high is None and bool(plus)) or bool(high and high.isalpha() and high != "l")
    return Range(
        _value(low),
        None if unbounded else _value(high or low),
        min(map(_value, _VALUES.findall(below)), default=None),
        max(map(_value, _VALUES.findall(above)), default=None),
        unbounded or bool(plus) or "+" in above,
    )


def has_ambiguous_comma(text: str) -> bool:
    """Whether a comma could be a decimal point or a separator of thousands, as in "1,250"."""
    return bool(re.search(r"(?<![\d.])[1-9]\d{0,2},\d{3}(?!\d)", text))


def _value(text: str) -> float:
    if text[-1] in _VULGAR:
        return round(int(text[:-1].strip() or 0) + unicodedata.numeric(text[-1]), 4)
    if "/" in text:
        *whole, numerator, denominator = map(int, re.split("[ /]", text.replace("l", "1")))
        return round(sum(whole) + numerator / denominator, 4)
    number = float(re.sub("[,·]", ".", text).replace("l", "1"))
    return int(number) if number.is_integer() else number
