"""Coordinates to decimal degrees, with their precision. Flags have the names of GBIF's issues."""

import re
from dataclasses import dataclass

from kgbuild.knowledge.places import is_near
from kgbuild.languages.language import Language

_NUMBER = r"\d{1,3}(?:(?:[.,]|\. (?=\d{2,4} ?'))\d{1,10})?"
_LAND, _SEA = 1, 4
"""How many degrees from its country a record may lie. A country's waters reach 200 nautical miles."""


@dataclass(frozen=True, slots=True)
class Coordinates:
    """`latitude` and `longitude` are None when `flag` says why they cannot be trusted."""

    start: int
    end: int
    latitude: float | None = None
    longitude: float | None = None
    precision: float | None = None
    flag: str | None = None


def find_coordinates(text: str, language: Language, start: int = 0, end: int | None = None) -> Coordinates | None:
    """The first pair in a span of clean text. A range gives its middle, and a precision as coarse as itself."""
    matches = filter(
        None, (pattern.search(text, start, len(text) if end is None else end) for pattern in language.coordinates.pairs)
    )
    if not (match := min(matches, key=lambda match: match.start(), default=None)):
        return None
    parts = match.groupdict()
    y, x = _axis(parts["y"], parts.get("ns") or ""), _axis(parts["x"], parts.get("ew") or "")
    if y is None or x is None or re.search(r"\d ?° ?$|\d\.\d+°$", text[max(0, match.start() - 6) : match.start()]):
        return Coordinates(*match.span(), flag="COORDINATE_INVALID")
    if abs(y[0]) > 90 or abs(x[0]) > 180:
        return Coordinates(*match.span(), flag="COORDINATE_OUT_OF_RANGE")
    if y[0] == x[0] == 0:
        return Coordinates(*match.span(), flag="ZERO_COORDINATE")
    return Coordinates(*match.span(), round(y[0], 6), round(x[0], 6), float(f"{min(1, max(y[1], x[1])):.3g}"))


def country_flags(country_code: str, latitude: float, longitude: float, *, at_sea: bool = False) -> tuple[str, ...]:
    """Flags for a point far from its country, with the slip that would explain it. The point is never changed."""
    if is_near(country_code, latitude, longitude, _SEA if at_sea else _LAND):
        return ()
    slips = {
        "PRESUMED_NEGATED_LATITUDE": (-latitude, longitude),
        "PRESUMED_NEGATED_LONGITUDE": (latitude, -longitude),
        "PRESUMED_SWAPPED_COORDINATE": (longitude, latitude),
    }
    return "COUNTRY_COORDINATE_MISMATCH", *[flag for flag, point in slips.items() if is_near(country_code, *point, 0)][
        :1
    ]


def _axis(text: str, hemisphere: str) -> tuple[float, float] | None:
    ends = [_angle(part) for part in text.lstrip("+-").split("-")]
    if None in ends:
        return None
    values = [value for value, _ in filter(None, ends)]
    sign = -1 if text.startswith("-") or hemisphere.upper().startswith(("S", "W")) else 1
    return sign * sum(values) / len(values), max(max(values) - min(values), *(step for _, step in filter(None, ends)))


def _angle(text: str) -> tuple[float, float] | None:
    """Degrees, and the step of the last figure written. None if minutes reach 60 or follow decimal degrees."""
    numbers = [number.replace(",", ".").replace(" ", "") for number in re.findall(_NUMBER, text)]
    if len(numbers) == 2 and "." in numbers[1] and text.endswith(('"', "''")):  # 12°27.24" has lost its minute mark
        numbers[1:] = numbers[1].split(".")
    if any("." in number for number in numbers[:-1]) or any(
        float(number) > 60 or (i == 1 and float(number) == 60) for i, number in enumerate(numbers) if i
    ):
        return None
    decimals = len(numbers[-1].partition(".")[2])
    return sum(float(number) / 60**i for i, number in enumerate(numbers)), 10**-decimals / 60 ** (len(numbers) - 1)
