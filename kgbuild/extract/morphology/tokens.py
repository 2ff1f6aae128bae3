"""The words, numbers and marks of a clause."""

import re
from typing import NamedTuple

from kgbuild.extract.values.numbers import RANGE, WORDS
from kgbuild.extract.values.units import parse_unit

WORD, NUMBER, UNIT, CODE, MARK = "word", "number", "unit", "code", "mark"

_LETTERS = r"[^\W\d_¼½¾⅓⅔⅕⅖⅗⅘⅙⅚⅛⅜⅝⅞]+"
_OPTIONAL = rf"\(-?{_LETTERS}-?\)"
_BROKEN = r"- (?!(?:and|or|to)\b)(?=[a-z])"
_TOKEN = re.compile(
    r"(?=\S)(?:(?P<plain>[a-z]{2,}+(?=[ ,;.:)]))|(?P<stop>[,;:])"  # the commonest tokens, matched first for speed
    rf"|(?P<counted>{RANGE}(?:-,? (?:(?:or|to) )?\d{{1,3}}){{0,3}}(?:- ?\((?:or|to) \d{{1,2}}-\) ?|-)(?!many"
    rf"|several|numerous|few)[a-z]{{3,}}(?:-[a-z]+)*)"
    r"|(?P<code>(?:[a-z]{1,2}\d(?:-\d){2,}|\d{1,2}[A-Z]|[A-Z][A-Za-z]{0,3}\d|[A-Z]{2,5}(?![A-Za-z])"
    r"|[IVX](?![\w'])|\d{1,2} ?(?:st|nd"
    r"|rd|th)\b|\d(?!mm|cm|dm|um|ft|in|x)[a-z]{1,2}-[a-z])"
    r"(?:\w|[-+&/](?=[A-Z\d])|(?<=\d[a-z])-(?=[a-z]))*)"
    rf"|(?P<number>{RANGE})"
    rf"|(?P<word>and/or|(?:{_OPTIONAL})?{_LETTERS}(?:(?:-|{_BROKEN}){_LETTERS})*(?:{_OPTIONAL})?)"
    r"|(?P<mark>\+/-|\S))"
)
_SHOUTED = re.compile(
    r"HEAD|BODY|LEGS?|EYES?|WINGS?|PALPS?|TAIL|MALE|FORE|HIND|AND|OF|SHELL|COLOU?R|SIZE|TRUNK|FACE|BULB|VULVA|TUBE"
)
_DOTTED = ("ca", "c", "approx", "diam", "max", "min")
_DIMENSIONS = ("long", "wide", "broad", "high", "tall", "thick", "deep", "across", "by", "x", "×")


class Token(NamedTuple):
    """`text` is in lower case, unless the token is a code such as "HL" or "III"."""

    text: str
    start: int
    end: int
    kind: str


def tokenize(text: str, start: int, end: int) -> list[Token]:
    tokens: list[Token] = []
    for match in _TOKEN.finditer(text, start, end):
        word, kind = match[0], match.lastgroup or MARK
        if word == "." and tokens and (tokens[-1].kind == UNIT or tokens[-1].text in _DOTTED):
            continue
        if kind == "stop":
            kind = MARK
        elif kind == "counted" or (kind == CODE and _SHOUTED.fullmatch(word)):
            word, kind = word.lower(), WORD
        elif kind in ("plain", WORD):
            word, kind = word if kind == "plain" else _bare(word), WORD
            if word in WORDS:
                kind = NUMBER
            elif tokens and tokens[-1].kind == NUMBER and _is_unit(word, text[match.end() : min(end, match.end() + 9)]):
                word, kind = parse_unit(word) or word, UNIT
        tokens.append(Token("±" if word == "+/-" else word, *match.span(), kind))
    return tokens


def _bare(word: str) -> str:
    return "or" if word == "and/or" else re.sub(_OPTIONAL, "", word).replace("- ", "-").lower()


def outside_brackets(tokens: list[Token]) -> list[Token]:
    kept, i = [], 0
    while i < len(tokens):
        if (close := closing_bracket(tokens, i)) is None:
            kept.append(tokens[i])
        i = (close or i) + 1
    return kept


def closing_bracket(tokens: list[Token], at: int) -> int | None:
    """Where the bracket that opens at `at` closes, if one opens there and is closed."""
    if tokens[at].text not in ("(", "["):
        return None
    depth = 0
    for i in range(at, min(len(tokens), at + 200)):
        depth += (tokens[i].text in ("(", "[")) - (tokens[i].text in (")", "]"))
        if not depth:
            return i
    return None


def _is_unit(word: str, following: str) -> bool:
    """Tells "4 in. long" from "4 in a row", and "2 lines long" from "2 lines of hairs"."""
    if word in ("in", "line", "lines"):
        return following.lstrip().startswith(_DIMENSIONS) or (word == "in" and following[:1] in (".", ",", ";"))
    return parse_unit(word) is not None
