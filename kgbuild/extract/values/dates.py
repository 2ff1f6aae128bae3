"""Dates to ISO 8601. A century, or day against month, is never guessed: the date is then left out, with a flag."""

import datetime
import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

Order = Literal["day first", "month first"] | None

_MONTHS = (
    "jan january janvier enero januar",
    "feb febr february fevrier février febrero",
    "mar march mars marzo märz",
    "apr apl april avril abril abr",
    "may mai mayo",
    "jun june juin junio juni",
    "jul july juillet julio juli",
    "aug august août agosto",
    "sep sept september septembre septiembre",
    "oct octb october octobre octubre okt",
    "nov novb november novembre noviembre",
    "dec decb december décembre diciembre dez",
)
_ROMAN = "i ii iii iv v vi vii viii ix x xi xii".split()
MONTH_NUMBERS = {name: number for number, names in enumerate(_MONTHS, 1) for name in names.split()}
MONTH_NAME = rf"(?:{'|'.join(sorted(MONTH_NUMBERS, key=len, reverse=True))})(?![a-z])"
_MONTH = rf"(?:{MONTH_NAME}|(?:xii|xi|x|ix|viii|vii|vi|v|iv|iii|ii|i)(?![a-z]))"
_DAY = r"\d{1,2}(?:st|nd|rd|th|d)?(?!\d)"
_YEAR = r"(?:1[6-9]|20)\d\d(?!\d)"
_GAP = r"(?:[ ./-]{0,2}|, | of | de )"
_TO = r"\.? ?(?:-|to|/|and|&|until) ?"
_FORMS = [
    rf"(?P<y>{_YEAR})[-./](?P<m>\d\d?"
    rf"|{_MONTH})[-./](?P<d>\d\d?)(?:{_TO}(?P<y2>{_YEAR})[-./](?P<m2>\d\d?)[-./](?P<d2>\d\d?)|-(?P<d3>\d\d?))?(?!\d)",
    rf"(?:(?P<d>{_DAY}){_GAP})?(?P<m>{_MONTH}){_GAP},? ?(?P<y>{_YEAR}){_TO}(?:(?P<d2>{_DAY}){_GAP})?"
    rf"(?P<m2>{_MONTH}){_GAP},? ?(?P<y2>{_YEAR})",
    rf"(?:(?P<d>{_DAY}){_GAP})?(?P<m>{_MONTH}){_TO}(?:(?P<d2>{_DAY}){_GAP})?(?P<m2>{_MONTH}){_GAP},? ?(?P<y2>{_YEAR})",
    rf"(?P<d>{_DAY})(?:{_TO}(?P<d2>{_DAY}))?{_GAP}(?P<m>{_MONTH}){_GAP},? ?(?P<y>{_YEAR})",
    rf"(?P<m>{MONTH_NAME})\.? ?(?P<d>{_DAY})(?:{_TO}(?:(?P<m2>{MONTH_NAME})\.? )?(?P<d2>{_DAY}))?[,.]? ?"
    rf"(?P<y2>{_YEAR})",
    rf"(?P<a>\d\d?)(?:\.?-(?P<a2>\d\d?)(?=[./]))?(?P<sign>[./-]) ?(?P<b>\d\d?)(?P=sign) ?(?P<y>{_YEAR})",
    rf"(?P<m>{MONTH_NAME})(?:{_GAP}|\., )(?P<y>{_YEAR})",
    rf"(?P<m>{_MONTH}|\d\d?(?=[./]))[./-] ?(?P<y>{_YEAR})",
    rf"(?:{_DAY}(?:{_GAP}{MONTH_NAME}\.? ?|[./-]{_MONTH}[./-])|{MONTH_NAME}\.? (?:{_DAY}, |(?='))"
    r"|\d\d?/\d\d?/)'?(?P<short>\d\d)(?![\d°.,]?\d)",
    rf"(?P<y>{_YEAR})(?:-(?P<y2>{_YEAR}|\d\d(?!\d)))?(?![\w°]| ?(?:m|ft|feet|km|met\w+)\b|[.,-]\d)",
]
_DATES = [re.compile(rf"(?<![\w°])(?<!\d[.,]){form}", re.I) for form in _FORMS]
_SEASON = re.compile(
    r"\b(?:(?:early|late|mid)[- ])?(?:spring|summer|autumn|fall|winter|(?:dry|wet|rainy) season|monsoon)\b", re.I
)
_MONTH_RANGE = re.compile(
    rf"\b({MONTH_NAME})\.?(?:\)?\s?(?:-|to|through|until|till)\s?(?:(?:early|late|mid)[- ])?({MONTH_NAME}))?", re.I
)
_ALL_YEAR = re.compile(r"year[- ]round|throughout the year|all year", re.I)


@dataclass(frozen=True, slots=True)
class Date:
    """A date in a text. `iso` is None when `flag` says why it cannot be known. `precision` counts its known parts."""

    start: int
    end: int
    iso: str | None
    precision: int
    flag: str | None = None


def find_dates(text: str, start: int = 0, end: int | None = None, order: Order = None) -> list[Date]:
    """The dates in a span. `order` settles "03/04/1990", if the document has shown how it writes dates."""
    found: list[Date] = []
    taken: set[int] = set()
    for pattern in _DATES:
        for match in pattern.finditer(text, start, len(text) if end is None else end):
            if taken.isdisjoint(range(*match.span())):
                found.append(date := _read(match, order))
                taken.update(range(date.start, date.end))
    return sorted(found, key=lambda date: date.start)


def date_order(text: str) -> Order:
    """How a text orders its all-figure dates, if those with a number over 12 agree."""
    orders: set[Order] = set()
    for match in _DATES[5].finditer(text):
        a, b = int(match["a"]), int(match["b"])
        if min(a, b) <= 12 < max(a, b) <= 31:
            orders.add("day first" if a > b else "month first")
    return orders.pop() if len(orders) == 1 else None


def season_terms(text: str) -> dict[str, str | int]:
    """A time of year: the first and last month, or the names of the seasons. Months in brackets are exceptions."""
    if _ALL_YEAR.search(text):
        return {"startMonth": 1, "endMonth": 12}
    usual = re.sub(r"\([^()]*\)", "", text)
    months = [match for match in _MONTH_RANGE.finditer(usual) if match[0][0].isupper()]
    if len(months) == 1:
        first, last = months[0][1], months[0][2] or months[0][1]
        return {"startMonth": MONTH_NUMBERS[first.lower()], "endMonth": MONTH_NUMBERS[last.lower()]}
    seasons = [season.lower().replace("fall", "autumn") for season in _SEASON.findall(usual)]
    return (
        {"season": " to ".join(seasons) if len(seasons) == 2 and re.search("-| to ", usual) else " | ".join(seasons)}
        if seasons
        else {}
    )


def _read(match: re.Match[str], order: Order) -> Date:
    parts = {name: text for name, text in match.groupdict().items() if text}
    if "short" in parts:
        return Date(*match.span(), None, 3, "century not stated")
    if "a" in parts:
        a, b = int(parts["a"]), int(parts["b"])
        order = "day first" if a > 12 or a == b or "a2" in parts else "month first" if b > 12 else order
        if order is None:
            return Date(*match.span(), parts["y"], 3, "day and month ambiguous")
        parts |= {"d": parts["a"], "m": parts["b"]} if order == "day first" else {"d": parts["b"], "m": parts["a"]}
    numbers = {name: _number(text) for name, text in parts.items() if name[0] in "ymda"}
    last_day = numbers.get("d2", numbers.get("d3", numbers.get("a2")))
    first = [numbers.get("y", numbers.get("y2")), numbers.get("m"), numbers.get("d")]
    last = [numbers.get("y2", first[0]), numbers.get("m2", first[1]), first[2] if last_day is None else last_day]
    begin, finish = ([n for n in date if n is not None] for date in (first, last))
    if finish[0] < 100:
        finish[0] += begin[0] // 100 * 100
    if "y" not in numbers and begin[1] > finish[1]:  # "Dec.-Jan. 1990"
        begin[0] -= 1
    size = min(len(begin), len(finish))
    begin, finish = begin[:size], finish[:size]
    if not (_exists(begin) and _exists(finish) and begin <= finish):
        return Date(*match.span(), None, size, "RECORDED_DATE_INVALID")
    if begin[0] > datetime.date.today().year:
        return Date(*match.span(), None, size, "RECORDED_DATE_UNLIKELY")
    return Date(*match.span(), "/".join(dict.fromkeys(_iso(begin, finish))), size)


def _number(text: str) -> int:
    text = text.lower()
    if text[0].isdigit():
        return int(text.rstrip("stndrh"))
    return MONTH_NUMBERS.get(text) or _ROMAN.index(text) + 1


def _exists(date: list[int]) -> bool:
    year, month, day, *_ = [*date, 1, 1]
    try:
        datetime.date(year, month, day)
    except ValueError:
        return False
    return True


def _iso(*dates: list[int]) -> Iterator[str]:
    return ("-".join(f"{part:02}" for part in date) for date in dates)
