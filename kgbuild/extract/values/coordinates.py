"""Coordinates to decimal degrees, with their precision. Flags have the names of GBIF's issues."""

import re
from dataclasses import dataclass, replace

from kgbuild.extract.values.grids import Point, mgrs_points, utm_points
from kgbuild.knowledge.places import is_near
from kgbuild.languages.language import Language

_NUMBER = r"\d{1,3}(?:(?:[.,]|\. (?=\d{2,4} ?'))\d{1,10})?"
_LAND, _SEA = 1, 4
"""How many degrees from its country a record may lie. A country's waters reach 200 nautical miles."""
_METRES_IN_A_DEGREE = 111_000
_LIKE_WGS84 = ("WGS84", "NAD83", "ETRS89", "GDA", "SIRGAS", "NZGD2000")
_DATUM_SHIFT = 0.01
"""The degrees by which a grid reference on an old or unstated datum may miss."""
_DATUM_NEAR = 24
_EAST_OR_WEST = "east or west ambiguous"
_DASH_AFTER_WORD = re.compile(r"[\w.)] - $")


@dataclass(frozen=True, slots=True)
class Coordinates:
    """`latitude` and `longitude` are None when `flag` says why they cannot be trusted."""

    start: int
    end: int
    latitude: float | None = None
    longitude: float | None = None
    precision: float | None = None
    flag: str | None = None
    datum: str | None = None
    """The `geodeticDatum` of the point, where the text gives it."""
    readings: tuple[Point, ...] = ()
    """The points that the text may mean, where only the country can decide."""


def find_coordinates(
    text: str, language: Language, start: int = 0, end: int | None = None, country_code: str | None = None
) -> Coordinates | None:
    """The first pair or grid reference in a span of clean text. A range gives its middle, and a precision as coarse.

    Without `country_code`, what needs one is flagged as ambiguous; `settle` can decide it later.
    """
    forms, end = language.coordinates, len(text) if end is None else end
    patterns = [*(forms.grids if forms.grid_sign.search(text, start, end) else ())]
    patterns += forms.pairs if forms.pair_sign.search(text, start, end) else ()
    matches = filter(None, (pattern.search(text, start, end) for pattern in patterns))
    if not (match := min(matches, key=lambda match: match.start(), default=None)):
        return None
    named = forms.datum.search(text, max(0, match.start() - _DATUM_NEAR), match.end() + _DATUM_NEAR)
    datum = re.sub(r"[ -]|19(?=\d\d)", "", named[0]) if named else None
    found = _grid(match, datum) if "y" not in match.re.groupindex else _pair(match, datum, language)
    return settle(found, country_code, language)


def settle(found: Coordinates, country_code: str | None, language: Language) -> Coordinates:
    """The one reading that lies in the country. "O" is west in French or Spanish and east in German."""
    if not (found.readings and country_code):
        return found
    near = [point for point in found.readings if is_near(country_code, *point, _LAND)]
    if len(near) == len(found.readings) == 2 and found.flag == _EAST_OR_WEST:
        near = near[1:] if country_code in language.coordinates.west_countries else near
    if len(near) != 1:
        return found
    return replace(found, latitude=near[0][0], longitude=near[0][1], flag=None, readings=())


def _grid(match: re.Match[str], datum: str | None) -> Coordinates:
    parts = match.groupdict()
    if not parts.get("zone"):
        return Coordinates(*match.span(), flag="grid zone not stated")
    if figures := parts.get("figures"):
        points = mgrs_points(int(parts["zone"]), parts["band"], parts["square"], figures)
        metres = 10 ** (5 - sum(map(str.isdigit, figures)) // 2)
    else:
        points = utm_points(int(parts["zone"]), parts.get("band") or "", int(parts["easting"]), int(parts["northing"]))
        metres = 1
    exact = datum is not None and datum.startswith(_LIKE_WGS84)
    precision = max(metres / _METRES_IN_A_DEGREE, 0.00001 if exact else _DATUM_SHIFT)
    return _located(match, points, precision, datum if exact else None)


def _pair(match: re.Match[str], datum: str | None, language: Language) -> Coordinates:
    parts, before = match.groupdict(), match.string[max(0, match.start() - 6) : match.start()]
    y, x = _axis(parts["y"]), _axis(parts["x"])
    if y is None or x is None or re.search(r"\d ?° ?$|\d\.\d+°$", before):
        return Coordinates(*match.span(), flag="COORDINATE_INVALID")
    if y[0] > 90 or x[0] > 180:
        return Coordinates(*match.span(), flag="COORDINATE_OUT_OF_RANGE")
    if y[0] == x[0] == 0:
        return Coordinates(*match.span(), flag="ZERO_COORDINATE")
    north, east = _signs(parts["y"], parts.get("ns"), language), _signs(parts["x"], parts.get("ew"), language)
    if "bare" in parts and not {parts["y"][0], parts["x"][0]} & {"+", "-"}:
        north = east = (1, -1)
    elif _DASH_AFTER_WORD.search(before + parts["y"][:2]):  # "Caacupé - 25.3861, ..." may have no minus
        north = (1, -1)
    points = [(up * y[0], right * x[0]) for up in north for right in east]
    found = _located(match, points, max(y[1], x[1]), datum)
    return replace(found, flag=_EAST_OR_WEST) if found.readings and "ew" in parts else found


def _signs(angle: str, hemisphere: str | None, language: Language) -> tuple[int, ...]:
    if angle.startswith("-"):
        return (-1,)
    if hemisphere in language.coordinates.east_or_west:
        return 1, -1
    return (language.coordinates.hemispheres.get((hemisphere or "").lower(), 1),)


def _located(match: re.Match[str], points: list[Point], precision: float, datum: str | None) -> Coordinates:
    readings = tuple(dict.fromkeys((round(y, 6) + 0.0, round(x, 6) + 0.0) for y, x in points))
    precision = float(f"{min(1, precision):.3g}")
    if not readings:
        return Coordinates(*match.span(), flag="COORDINATE_INVALID")
    if len(readings) > 1:
        return Coordinates(*match.span(), None, None, precision, "hemisphere ambiguous", datum, readings)
    return Coordinates(*match.span(), *readings[0], precision, None, datum)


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


def _axis(text: str) -> tuple[float, float] | None:
    """The unsigned middle of an angle or a range, and its precision."""
    ends = [_angle(part) for part in text.lstrip("+-").split("-")]
    if None in ends:
        return None
    values = [value for value, _ in filter(None, ends)]
    return sum(values) / len(values), max(max(values) - min(values), *(step for _, step in filter(None, ends)))


def _angle(text: str) -> tuple[float, float] | None:
    """Degrees, and the step of the last figure written. None if minutes reach 60 or follow decimal degrees."""
    numbers = [number.replace(",", ".").replace(" ", "") for number in re.findall(_NUMBER, text.replace("'.", "."))]
    if len(numbers) == 2 and "." in numbers[1] and text.endswith(('"', "''")):  # 12°27.24" has lost its minute mark
        numbers[1:] = numbers[1].split(".")
    if any("." in number for number in numbers[:-1]) or any(
        float(number) > 60 or (i == 1 and float(number) == 60) for i, number in enumerate(numbers) if i
    ):
        return None
    decimals = len(numbers[-1].partition(".")[2])
    return sum(float(number) / 60**i for i, number in enumerate(numbers)), 10**-decimals / 60 ** (len(numbers) - 1)
