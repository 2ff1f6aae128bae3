"""The words, numbers and marks of a clause."""

import re
from dataclasses import dataclass
from functools import cache, lru_cache

from kgbuild.extract.values.numbers import range_pattern
from kgbuild.extract.values.units import parse_unit
from kgbuild.languages.language import Language

WORD, NUMBER, UNIT, CODE, MARK = "word", "number", "unit", "code", "mark"
OPENING = frozenset("([")
_WORDS, _NUMBERS = ("plain", "titled", WORD), ("simple", NUMBER)
"""Groups of the pattern."""
_DEPTHS = {"(": 1, "[": 1, ")": -1, "]": -1}

_LETTERS = r"[^\W\d_¼½¾⅓⅔⅕⅖⅗⅘⅙⅚⅛⅜⅝⅞]+"
_SIMPLE = r"[0-9]{1,3}+ (?:\.[0-9]{1,2}+)?+"
_OPTIONAL = rf"\(-?{_LETTERS}-?\)"


@dataclass(slots=True)
class Token:
    """`text` is in lower case, unless the token is a code such as "HL" or "III"."""

    text: str
    start: int
    end: int
    kind: str


_NO_TOKEN = Token("", 0, 0, "")


@cache
def _token_pattern(language: Language) -> re.Pattern[str]:
    numbers, between = range_pattern(language), language.measures.between_counts
    broken = rf"-[ ] (?!(?:{language.printing.suspending})\b) (?=[a-z])"
    counted = rf"""
        {numbers} (?: -,?[ ] (?:(?:{between})[ ])? \d{{1,3}} (?:-\d{{1,3}})? ){{0,3}}  # 3-, 4- or 5-lobed
        (?: -[ ]? \( (?:{between})[ ] \d{{1,2}}- \) [ ]? | - )              # 3-(or 4-)lobed
        (?!{language.measures.indefinite}) [a-z]{{3,}} (?:-[a-z]+)*
    """
    code = rf"""
        (?: [a-z]{{1,2}}\d (?:-\d){{2,}}                                    # d1-1-0
          | \d{{1,2}}[A-Z] | [A-Z][A-Za-z]{{0,3}}\d                         # 2A, T1
          | [A-Z]{{2,5}}(?![A-Za-z]) | [IVX](?![\w'])                       # HL, V
          | \d{{1,2}} [ ]? (?:{language.measures.ordinal_endings}) \b       # 2nd
          | \d (?!mm|cm|dm|um|ft|in|x) [a-z]{{1,2}}-[a-z]                   # 2r-m
        )
        (?: \w | [-+&/](?=[A-Z\d]) | (?<=\d[a-z])-(?=[a-z]) )*
    """
    word = rf"and/or | (?:{_OPTIONAL})? {_LETTERS} (?: (?:-|{broken}) {_LETTERS} )* (?:{_OPTIONAL})?"
    return re.compile(
        rf"""(?=\S) (?:
            (?P<plain> (?: [a-z]{{2}} | [a-z]{{3,}}+ (?:-[a-z]++)*+ ) (?=[ ,;.:)]) )  # the commonest first, for speed
          | (?P<stop> [,;:)\]] | \.(?!\d) )
          | (?P<titled> [A-Z][a-z]{{3,}}+ (?=[ ,;.:)]) )
          | (?P<simple> {_SIMPLE} (?:-{_SIMPLE})?+ (?= [,;][ ] | [ ][mc]m | [ ]× ) )
          | (?P<joined> (?:(?<=\d)|(?<=\d[ ])) [µmc]m (?=-[a-z]|[A-Z]) )    # 43 µm-long, 13 mmSL
          | (?P<dotted> d\.b\.h | a\.s\.l )
          | (?P<counted>{counted}) | (?P<code>{code}) | (?P<number>{numbers}) | (?P<word>{word})
          | (?P<mark> \+/- | \S )
        )""",
        re.VERBOSE,
    )


def tokenize(text: str, start: int, end: int, language: Language) -> list[Token]:
    tokens: list[Token] = []
    numbers, last = language.measures.numbers, _NO_TOKEN
    for match in _token_pattern(language).finditer(text, start, end):
        word, kind = match[0], match.lastgroup or MARK
        if word == "." and (last.kind == UNIT or last.text in language.abbreviations.in_measurements):
            continue
        if kind == "stop":
            kind = MARK
        elif kind in _WORDS:
            word, kind = word if kind == "plain" else _bare(word), WORD
            if word in numbers:
                kind = NUMBER
            elif last.kind == NUMBER and _is_unit(word, text[match.end() : min(end, match.end() + 9)], language):
                word, kind = parse_unit(word, language) or word, UNIT
        elif kind in _NUMBERS:
            kind = NUMBER
        else:
            word, kind = _rarer(word, kind, language)
        tokens.append(last := Token(word, match.start(), match.end(), kind))
    return tokens


def _rarer(word: str, group: str, language: Language) -> tuple[str, str]:
    """The text and the kind of what another group of the pattern has matched."""
    if group == "joined":
        return word, UNIT
    if group == "dotted":
        return word.replace(".", ""), WORD
    if group == "counted" or (group == CODE and language.descriptions.shouted.fullmatch(word)):
        return word.lower(), WORD
    return "±" if word == "+/-" else word, group


@lru_cache(maxsize=8192)
def _bare(word: str) -> str:
    return "or" if word == "and/or" else re.sub(_OPTIONAL, "", word).replace("- ", "-").lower()


def outside_brackets(tokens: list[Token]) -> list[Token]:
    kept, done = [], 0
    for at in [at for at, token in enumerate(tokens) if token.text in OPENING]:
        if at >= done and (close := closing_bracket(tokens, at)):
            kept += tokens[done:at]
            done = close + 1
    return kept + tokens[done:]


def word_at(tokens: list[Token], at: int) -> str:
    return tokens[at].text if 0 <= at < len(tokens) else ""


def kind_at(tokens: list[Token], at: int) -> str:
    return tokens[at].kind if 0 <= at < len(tokens) else ""


def extent(tokens: list[Token]) -> tuple[int, int]:
    return tokens[0].start, tokens[-1].end


def closing_bracket(tokens: list[Token], at: int) -> int | None:
    """Where the bracket that opens at `at` closes, if one opens there and is closed."""
    if not 0 <= at < len(tokens) or tokens[at].text not in OPENING:
        return None
    depth = 0
    for i in range(at, min(len(tokens), at + 200)):
        depth += _DEPTHS.get(tokens[i].text, 0)
        if not depth:
            return i
    return None


def _is_unit(word: str, following: str, language: Language) -> bool:
    """Tells "4 in. long" from "4 in a row", and "2 lines long" from "2 lines of hairs"."""
    if word in language.measures.doubtful_units:
        return following.lstrip().startswith(language.measures.after_unit) or (
            word == "in" and following[:1] in (".", ",", ";")
        )
    return parse_unit(word, language) is not None
