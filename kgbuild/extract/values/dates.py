"""Dates to ISO 8601. A century, or day against month, is never guessed: the date is then left out, with a flag."""

import datetime
import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from kgbuild.languages.language import Language

Order = Literal["day first", "month first"] | None

_ROMAN = "i ii iii iv v vi vii viii ix x xi xii".split()


@dataclass(frozen=True, slots=True)
class Date:
    """A date in a text. `iso` is None when `flag` says why it cannot be known. `precision` counts its known parts."""

    start: int
    end: int
    iso: str | None
    precision: int
    flag: str | None = None


def find_dates(
    text: str, language: Language, start: int = 0, end: int | None = None, order: Order = None
) -> list[Date]:
    """The dates in a span. `order` settles "03/04/1990", if the document has shown how it writes dates."""
    found: list[Date] = []
    taken: set[int] = set()
    for pattern in language.dates.forms:
        for match in pattern.finditer(text, start, len(text) if end is None else end):
            if taken.isdisjoint(range(*match.span())):
                found.append(date := _read(match, order, language))
                taken.update(range(date.start, date.end))
    return sorted(found, key=lambda date: date.start)


def date_order(text: str, language: Language) -> Order:
    """How a text orders its all-figure dates, if those with a number over 12 agree."""
    orders: set[Order] = set()
    for match in language.dates.all_figures.finditer(text):
        a, b = int(match["a"]), int(match["b"])
        if min(a, b) <= 12 < max(a, b) <= 31:
            orders.add("day first" if a > b else "month first")
    return orders.pop() if len(orders) == 1 else None


def season_terms(text: str, language: Language) -> dict[str, str | int]:
    """A time of year: the first and last month, or the names of the seasons. Months in brackets are exceptions."""
    if language.dates.all_year.search(text):
        return {"startMonth": 1, "endMonth": 12}
    usual = re.sub(r"\([^()]*\)", "", text)
    months = [match for match in language.dates.month_range.finditer(usual) if match[0][0].isupper()]
    if len(months) == 1:
        first, last = months[0][1], months[0][2] or months[0][1]
        return {"startMonth": language.dates.months[first.lower()], "endMonth": language.dates.months[last.lower()]}
    seasons = [season.lower().replace("fall", "autumn") for season in language.dates.season.findall(usual)]
    return (
        {
            "season": " to ".join(seasons)
            if len(seasons) == 2 and language.dates.season_range.search(usual)
            else " | ".join(seasons)
        }
        if seasons
        else {}
    )


def _read(match: re.Match[str], order: Order, language: Language) -> Date:
    parts = {name: text for name, text in match.groupdict().items() if text}
    if "short" in parts:
        return Date(*match.span(), None, 3, "century not stated")
    if "a" in parts:
        a, b = int(parts["a"]), int(parts["b"])
        order = "day first" if a > 12 or a == b or "a2" in parts else "month first" if b > 12 else order
        if order is None:
            return Date(*match.span(), parts["y"], 3, "day and month ambiguous")
        parts |= {"d": parts["a"], "m": parts["b"]} if order == "day first" else {"d": parts["b"], "m": parts["a"]}
    numbers = {name: _number(text, language) for name, text in parts.items() if name[0] in "ymda"}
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


def _number(text: str, language: Language) -> int:
    text = text.lower()
    if text[0].isdigit():
        return int(text.rstrip(language.dates.ordinal_letters))
    return language.dates.months.get(text) or _ROMAN.index(text) + 1


def _exists(date: list[int]) -> bool:
    year, month, day, *_ = [*date, 1, 1]
    try:
        datetime.date(year, month, day)
    except ValueError:
        return False
    return True


def _iso(*dates: list[int]) -> Iterator[str]:
    return ("-".join(f"{part:02}" for part in date) for date in dates)
