"""A list of specimens cut into citations, in the style of a journal or of a herbarium."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from kgbuild.core.model import Span
from kgbuild.extract.outline.sentences import sentences, trim
from kgbuild.extract.values.dates import find_dates
from kgbuild.languages.language import Language, language_for

_MONTH_NAME = language_for("en").dates.month_name.pattern
TYPE = r"(?i:(?:holo|para|paralecto|lecto|isolecto|neo|syn|isosyn|allo|iso|epi|topo)types?)"
_NAME = r"(?:(?:[A-Z]\.[ -]?){0,3}(?:(?:van|von|de|der|den|da|du) ){0,2}[A-Z][^\W\d_]+(?:[-'][^\W\d_]+)?\.?)"
NAMES = rf"{_NAME}(?:(?:, | & | and ){_NAME}){{0,4}}(?: et al\.)?"
_YEAR = r"(?:1[789]|20)\d\d"
NUMBERED = re.compile(
    rf"(?<![\w.-])(?!(?i:{_MONTH_NAME})|(?:No|Nos|Fig|Figs|Station|Stn|Site|Km|Plot|Alt|Elev|Route|Road"
    r"|Highway|Hwy|Rte|Tables?|Figures?|Plates?|Vol|Sample|County|Exped|[A-Z]{2,4})\b)"
    rf"(?P<name>{_NAME}(?:(?: & | and ){_NAME})?(?: et al\.)?)(?<!County)(?<!Highway)(?<!Road)"
    rf"(?!, {_YEAR}| {_YEAR}[a-z]?[:)])(?: \[with [^\]]{{1,90}}\])?,? (?:(?i:nos?)\.? ?)?"
    r"(?P<number>(?:[A-Z]{1,4}[ -]?)?\d{1,3},\d{3}\b|(?:[A-Z]{1,4}[ -]?)?\d{1,6}(?:[-/]\d+){0,2}[A-Za-z]?\b|s\. ?n\.)"
    r"(?![\d°']| ?(?:m|ft|feet|km|miles?|(?:fe)?males?|workers?|queens?|adults?|juv|specs?|specimens?|exx?"
    rf"|[♂♀]|(?i:{_MONTH_NAME}))(?![a-z])|[.,/-]\d|[./-](?i:[ivx]+)[./-])"
)
"""A collector and a collection number."""
COUNTED = re.compile(
    r"(?:(\d{1,4}) ?)?(?:[a-z]{1,30} )?([♂♀♁Ƌ]+|(?i:(?:fe)?males?|workers?|queens?|gynes?|soldiers?"
    r"|juv(?:eniles?|s)?|larvae?|nymphs?|pupae?|adults?|specs?|specimens?|exx?|shells?|colon(?:y|ies))\b)"
)
SAME = re.compile(
    r"\b(?:same (?P<what>[a-z ,]{0,45}?) ?as (?:for |in |the |that of )*(?P<whom>[a-z]+)|same (?P<only>data"
    r"|locality|place)|data as (?:for )?(?P<as>[a-z]+)|(?P<ibid>ibid|idem|loc\. cit)\b)",
    re.I,
)
CAPITALS = r"[A-ZÀ-Þ](?:[A-ZÀ-Þ'-]+|\.[A-Z.]+)(?:,? (?:[A-ZÀ-Þ][A-ZÀ-Þ'-]+|&))*"
_HEADER_FORMS = (
    r"- \w[^;•]{2,60}",
    rf"(?:(?:{TYPE}|Types?|Other material|Additional material)\b[^;•]{{0,60}}?)?{CAPITALS}(?: - [^;•]{{2,60}})?",
    rf"{TYPE}[^;•.]{{0,30}}",
    r"[A-Z][a-z][^;•.\d()]{2,40}",
)
_NEXT_HEADER = re.compile(rf"(?<=[\w)\]!][.!])(?<!\b[A-Z]\.)\s+(?:{'|'.join(_HEADER_FORMS)})\s*$")
_LEG = re.compile(r"\b(?:leg\.|legit\b|[Cc]oll?\.|[Cc]ollected by)")
_ACRONYM = re.compile(r"\((?:[a-z]+:? )?[A-Z]{1,7}\b[^()]{0,120}\)|(?<=; )[A-Z]{3,7}\b(?![.:] )")


class Citation(NamedTuple):
    """`header` names the country, state or type status for this citation and those after it."""

    span: Span
    header: Span | None
    body: Span


def journal_citations(text: str, start: int, end: int) -> Iterator[Citation]:
    """ "Paratypes BRAZIL - Bahia • 1 ♀; ... • 2 ♂♂; ... . - Pará • 1 ♀; ..." """
    bullets = [start + match.start() for match in re.finditer("•", text[start:end])]
    header: Span | None = trim(text, max(start, text.rfind(". ", start, max(start, bullets[0] - 60)) + 1), bullets[0])
    for bullet, stop in zip(bullets, [*bullets[1:], end], strict=True):
        following = _NEXT_HEADER.search(text, max(bullet, stop - 160), stop) if stop < end else None
        body = trim(text, bullet + 1, following.start() if following else stop)
        header = header if header and header.start < header.end else None
        if body.start < body.end:
            yield Citation(Span(header.start if header else body.start, body.end), header, body)
        header = trim(text, *following.span()) if following else None


def herbarium_citations(text: str, start: int, end: int, language: Language) -> Iterator[Citation]:
    """Pieces between semicolons and full stops are joined until one repeats what the citation already has."""
    current: Span | None = None
    has: set[str] = set()
    for piece in _pieces(text, start, end, language):
        shown = evidence(text, *piece, language)
        fresh = bool(has) and (
            bool(shown & has) or re.match(rf"{TYPE}\b(?!:)|{CAPITALS}[.:] ", text[piece.start : piece.end] + " ")
        )
        closed = (
            bool(has & {"collector", "depository"})
            and not shown - {"count"}
            and text[piece.start].isupper()
            and not text[piece.start : piece.start + 2].isupper()
        )
        if current and (fresh or closed):
            yield Citation(current, None, current)
            current, has = None, set()
        current = Span(current.start if current else piece.start, piece.end)
        has |= shown
    if current and has:
        yield Citation(current, None, current)


def evidence(text: str, start: int, end: int, language: Language) -> set[str]:
    """Which signs of a specimen a span has."""
    numbered = NUMBERED.search(text, start, end)
    dates = [
        date
        for date in find_dates(text, language, start, end)
        if not (numbered and numbered.start() <= date.start < numbered.end())
    ]
    counted = COUNTED.search(text, start, end)
    signs = {
        "collector": numbered or _LEG.search(text, start, end),
        "date": dates,
        "count": counted and (counted[1] or not counted[2].isalpha()),
        "depository": _ACRONYM.search(text, start, end),
        "same": SAME.search(text, start, end),
    }
    return {name for name, found in signs.items() if found}


def _pieces(text: str, start: int, end: int, language: Language) -> Iterator[Span]:
    """Also cut between "Merrill 4521, Ramos 17", where a comma parts two collections."""
    for first, last in sentences(text, start, end, language, also=";"):
        for numbered in list(NUMBERED.finditer(text, first, last))[1:]:
            if text[numbered.start() - 2 : numbered.start()] == ", " and text[numbered.start() - 3] in "0123456789)":
                yield trim(text, first, numbered.start(), ",")
                first = numbered.start()
        yield Span(first, last)
