"""The numbers in cells. Whether "1,250" is more than a thousand is settled by its column, or not at all."""

import re
from collections.abc import Iterable
from functools import cache

from kgbuild.extract.values.numbers import range_pattern
from kgbuild.languages.language import Language

_SEPARATED = re.compile(r"\d+(?:[.,]\d+)+")
_AMBIGUOUS = re.compile(r"(?<![\d.,]) [1-9]\d{0,2} [.,] \d{3} (?![.,]?\d)", re.VERBOSE)
_SPACED = re.compile(r"(?<![\d.,]) [1-9]\d? (?:\s\d{3})+ (?!\s?\d)", re.VERBOSE)
_OTHER = {".": ",", ",": "."}


def decimal_sign(cells: Iterable[str]) -> str | None:
    """The one that the cells agree on, if any shows it."""
    signs = set()
    for number in (number for cell in cells for number in _SEPARATED.findall(cell)):
        marks = re.findall("[.,]", number)
        if not _AMBIGUOUS.fullmatch(number):
            signs.add(_OTHER[marks[-1]] if marks.count(marks[-1]) > 1 else marks[-1])
    return signs.pop() if len(signs) == 1 else None


def is_ambiguous(words: str) -> bool:
    return bool(_AMBIGUOUS.search(words))


def plain_numbers(words: str, decimal: str | None) -> str:
    """With a decimal point, and nothing between thousands. Unchanged if the sign is not known."""
    if not decimal:
        return words

    def plain(number: re.Match[str]) -> str:
        grouped = re.fullmatch(rf"[1-9]\d{{0,2}}(?:[{_OTHER[decimal]}]\d{{3}})+(?:[{decimal}]\d+)?", number[0])
        return (number[0].replace(_OTHER[decimal], "") if grouped else number[0]).replace(",", ".")

    return _SEPARATED.sub(plain, words)


def measurement_in(words: str, language: Language) -> str | None:
    """What a clean cell gives as its size or count, if it holds nothing else. Of a mean and a range, the range."""
    summary, size = _patterns(language)
    words = _SPACED.sub(lambda number: "".join(number[0].split()), words)
    if (match := summary.fullmatch(words)) and (match["range"] or match["spread"] or match["mean"]):
        return f"{match['range'] or match['first']} {match['unit'] or match['late_unit'] or ''}".strip()
    return words if size.fullmatch(words) else None


@cache
def _patterns(language: Language) -> tuple[re.Pattern[str], re.Pattern[str]]:
    measures, number = language.measures, r"\d+(?:[.,]\d+)?"
    unit, hedge, dimension = (
        "|".join(map(re.escape, sorted(each, key=len, reverse=True)))
        for each in (measures.units, (*measures.about, *measures.at_most, *measures.at_least), measures.dimensions)
    )
    span = rf"{number} [ ]?-[ ]? {number}"
    summary = rf"""
        (?P<first> {span} | {number} ) (?P<spread> [ ]?±[ ]? {number} )? (?: [ ]? (?P<unit>{unit}) )?
        (?: [ ]? [(\[] (?P<range>{span}) [)\]]
          | [ ] [(\[] (?P<mean> (?:n[ ]?=[ ]?)? {number} (?:[ ]?±[ ]?{number})? ) [)\]] )?
        (?: [ ]? (?P<late_unit>{unit}) )?
    """
    one = rf"(?:(?:{hedge})\.?[ ]?)? {range_pattern(language)} (?:[ ](?:to|or)[ ]{number})? (?:[ ]?(?:{unit})\.?)?"
    size = rf"{one} (?: [ ]?[×x][ ]? {one} ){{0,2}} (?: [ ] (?:in[ ])? (?:{dimension})\.? )?"
    return re.compile(summary, re.VERBOSE), re.compile(size, re.VERBOSE)
