"""Signs that a PDF draws rightly and records as other characters. One is mended only if its font or place proves it."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

UNKNOWN = "\ufffd"


class Font(NamedTuple):
    name: str
    bold: bool
    italic: bool


class Glyph(NamedTuple):
    text: str
    left: float
    right: float
    baseline: float
    size: float
    font: Font


_SYMBOL_CODES = dict(zip(b"\xb4\xb1\xb0\xa2\xb2\xa3\xb3\xbb\xb8m-~<>=+", "×±°′″≤≥≈÷µ–~<>=+", strict=True))
"""Adobe's Symbol encoding. A PDF may give a code as Latin-1, as Mac Roman ("¥"), or in the private use area."""
_IN_SYMBOL = {chr(code): sign for code, sign in _SYMBOL_CODES.items() if code != ord("-")} | {"¥": "×"}
_PRIVATE = {chr(0xF000 + code): sign for code, sign in _SYMBOL_CODES.items()}
_SEXES = {"wasy": {"\x19": "♀", "\x1a": "♂"}, "marvosym": {"~": "♀", "|": "♂", "Ã": "♀", "Ä": "♂"}}
"""By the start of a font's name, its codes for the signs. These are TeX's fonts, whose encodings are published."""
_INVISIBLE = frozenset("\u200b\u200c\u200d\u2060\ufeff")
_NEVER_IN_MEASURES = frozenset("¥∞¢£¡")
_LONGEST_SIGN = 2
_RANGE = r"\d \)? [ ]? [-–−\ufffd] [ ]? \(? \d [\d.,]* \)?"
_PLACES = (
    (re.compile(r"\d\)? (?:[ ]?[mcµ]m)? [ ]? (?P<times>[¥]) [ ]? \(?\d", re.X), {"times": "×"}),
    (re.compile(r"\d\)? [ ] (?P<times>´) [ ] \(?\d", re.X), {"times": "×"}),
    (
        re.compile(rf"{_RANGE} [ ] (?P<times>\ufffd) [ ] \(?\d [\d.,()–−\ufffd-]{{0,16}} [ ]? [mcµμ]m\b", re.X),
        {"times": "×"},
    ),
    (
        re.compile(
            r"""(?<![\d.]) \d{1,3} [ ]? (?P<degree>[°º\ufffd]) [ ]?
                [0-5]?\d (?:\.\d+)? [ ]? (?P<minute>['′’\ufffd]) [ ]?
                (?: [0-5]?\d (?:\.\d+)? [ ]? (?P<second>["″”\ufffd]) (?P<again>\ufffd)? [ ]? )? [NSEW]\b""",
            re.X,
        ),
        {"degree": "°", "minute": "′", "second": "″", "again": ""},
    ),
    (re.compile(r"(?<![\d.°º′'’\ufffd]) \d{1,3}\.\d{3,} (?P<degree>\ufffd) [ ]? [NSEW]\b", re.X), {"degree": "°"}),
)
"""Where only one sign can stand. They are sought in a text that has `UNKNOWN` for each glyph in doubt."""


def mended(glyphs: Sequence[Glyph | None]) -> list[Glyph | None]:
    """None stands for white space."""
    found = [glyph and _by_font(glyph) for glyph in glyphs if not glyph or glyph.text not in _INVISIBLE]
    signs = _fonts_of_signs(found)
    text = "".join(glyph.text if glyph else " " for glyph in found)
    masked = "".join(" " if not glyph else UNKNOWN if _in_doubt(glyph, signs) else glyph.text for glyph in found)
    for at, sign in _by_place(text, masked):
        if (glyph := found[at]) and (masked[at] == UNKNOWN or glyph.text == "´"):
            found[at] = glyph._replace(text=sign)
    return found


def _by_font(glyph: Glyph) -> Glyph:
    letter, symbol = glyph.text, "symbol" in glyph.font.name.lower()
    if letter == "\ufffe":  # PDFium's sign for a hyphen that ends a line
        return glyph._replace(text="-")
    if sex := _sexes_of(glyph.font.name).get(letter):
        return glyph._replace(text=sex)
    if symbol and letter in _IN_SYMBOL:
        return glyph._replace(text=_IN_SYMBOL[letter])
    if letter.isprintable() or letter == "\xad":
        return glyph
    return glyph._replace(text=(symbol and _PRIVATE.get(letter)) or UNKNOWN)


@lru_cache(maxsize=256)
def _sexes_of(font: str) -> dict[str, str]:
    return next((codes for family, codes in _SEXES.items() if font.lower().startswith(family)), {})


def _fonts_of_signs(glyphs: Sequence[Glyph | None]) -> set[Font]:
    """Those that set no word or number on the page, but only a glyph here and there."""
    runs = [(font, len(list(run))) for font, run in groupby(filter(None, glyphs), key=lambda glyph: glyph.font)]
    return {font for font, _ in runs} - {font for font, length in runs if length > _LONGEST_SIGN}


def _in_doubt(glyph: Glyph, signs: set[Font]) -> bool:
    plain = not (glyph.font.bold or glyph.font.italic)
    alien = plain and glyph.font in signs and unicodedata.category(glyph.text)[0] in "LN"
    return alien or glyph.text in _NEVER_IN_MEASURES


def _by_place(text: str, masked: str) -> Iterator[tuple[int, str]]:
    if UNKNOWN not in masked and "´" not in text:
        return
    for dash in re.finditer(r"(?<=[\d)])e(?=[\d(])|(?<=\()e(?=\d)|(?<=\d)e(?=\))", text):
        yield dash.start(), "–"
    for pattern, signs in _PLACES:
        for match in (*pattern.finditer(masked), *pattern.finditer(text)):
            yield from ((match.start(group), sign) for group, sign in signs.items() if match[group])
