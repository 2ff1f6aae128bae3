"""Dates to ISO 8601. A century, or day against month, is never guessed: the date is then left out, with a flag."""

import datetime
import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from kgbuild.languages.language import Language

Order = Literal["day first", "month first"] | None

_ROMAN = {numeral: i for i, numeral in enumerate("i ii iii iv v vi vii viii ix x xi xii".split(), 1)}
_TWO_FIGURES = re.compile(r"\d\d")
"""Each form has them, as its year."""
_FIGURES = {
    "day first": {"a": "d", "b": "m", "a2": "d2", "a3": "d2", "b3": "m2"},
    "month first": {"a": "m", "b": "d", "a3": "m2", "b3": "d2"},
}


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
    end = len(text) if end is None else end
    for pattern in language.dates.forms if _TWO_FIGURES.search(text, start, end) else ():
        for match in pattern.finditer(text, start, end):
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


def _read(match: re.Match[str], order: Order, language: Language) -> Date:
    parts = {name.removeprefix("named_"): text for name, text in match.groupdict().items() if text and name != "sign"}
    if "short" in parts:
        return Date(*match.span(), None, 3, "century not stated")
    numbers = {name: _number(text, language) for name, text in parts.items()}
    if "a" in numbers:
        if not (order := _own_order(numbers) or order):
            years = dict.fromkeys(parts[name] for name in ("y", "y2") if name in parts)
            return Date(*match.span(), "/".join(years), 3, "day and month ambiguous")
        numbers = {_FIGURES[order].get(name, name): number for name, number in numbers.items()}
    begin, finish = _ends(numbers)
    if not (_exists(begin) and _exists(finish) and begin <= finish):
        return Date(*match.span(), None, len(begin), "RECORDED_DATE_INVALID")
    if finish[0] > datetime.date.today().year:
        return Date(*match.span(), None, len(begin), "RECORDED_DATE_UNLIKELY")
    return Date(*match.span(), "/".join(dict.fromkeys(_iso(begin, finish))), len(begin))


def _own_order(numbers: dict[str, int]) -> Order:
    """The order that an all-figure date shows by itself."""
    pairs = [(numbers[a], numbers[b]) for a, b in (("a", "b"), ("a3", "b3")) if a in numbers]
    if "a2" in numbers or any(a > 12 for a, _ in pairs) or all(a == b for a, b in pairs):
        return "day first"
    return "month first" if any(b > 12 for _, b in pairs) else None


def _ends(numbers: dict[str, int]) -> tuple[list[int], list[int]]:
    """The first and the last date, equally exact. Each takes from the other what it leaves out."""
    first = [numbers.get("y", numbers.get("y2")), numbers.get("m"), numbers.get("d")]
    last_day = numbers.get("d2", numbers.get("d3", None if "m2" in numbers else first[2]))
    last = [numbers.get("y2", first[0]), numbers.get("m2", first[1]), last_day]
    begin, finish = ([n for n in date if n is not None] for date in (first, last))
    if finish[0] < 100:
        finish[0] += begin[0] // 100 * 100
    if "m2" in numbers and begin[1] > finish[1]:  # "Dec.-Jan. 1990", "1989.XII.20-I.5"
        begin[0] -= "y" not in numbers
        finish[0] += "y2" not in numbers
    size = min(len(begin), len(finish))
    return begin[:size], finish[:size]


def _number(text: str, language: Language) -> int:
    """Zero, which no date has, for a letter that matches only when case is ignored, such as a dotless i."""
    if text.isdecimal():
        return int(text)
    if figures := re.match(r"\d+", text):
        return int(figures[0])
    return language.dates.months.get(text.lower()) or _ROMAN.get(text.lower(), 0)


def _exists(date: list[int]) -> bool:
    year, month, day, *_ = [*date, 1, 1]
    try:
        datetime.date(year, month, day)
    except ValueError:
        return False
    return True


def _iso(*dates: list[int]) -> Iterator[str]:
    return ("-".join(f"{part:02}" for part in date) for date in dates)
