"""UTM and MGRS references to latitude and longitude, on the ellipsoid of WGS 84."""

import re
import warnings

from mgrs import MGRS
from mgrs.core import MGRSError

Point = tuple[float, float]
_BANDS = "CDEFGHJKLMNPQRSTUVWX"
"""Of eight degrees each, from 80° S. The last has twelve."""
_SLACK = 0.5
"""The degrees by which a point may lie outside its band, as a square that straddles the edge does."""


def utm_points(zone: int, letter: str, easting: int, northing: int) -> list[Point]:
    """Each point that the reference may mean: none if it is impossible, two if its hemisphere is open.

    `letter` is a band, a hemisphere or empty. "S" is both the south and the band from 32° to 40° N.
    """
    points = []
    for hemisphere in "NS":
        try:
            point = _corner(MGRS().UTMToMGRS(zone, hemisphere, easting, northing))
        except MGRSError:
            continue
        if letter.upper()[:1] in ("", hemisphere) or (len(letter) == 1 and _in_band(point, letter)):
            points.append(point)
    return points


def mgrs_points(zone: int, band: str, square: str, figures: str) -> list[Point]:
    """The middle of the square, or nothing if there is no such square in that band."""
    digits = re.sub(r"\D", "", figures)
    half = len(digits) // 2
    if len(digits) % 2 or (not figures.isdigit() and figures[half].isdigit()):
        return []
    easting, northing = ((part + "50000")[:5] for part in (digits[:half], digits[half:]))
    try:
        point = _corner(f"{zone:02}{band}{square}{easting}{northing}")
    except MGRSError:
        return []
    return [point] if _in_band(point, band) else []


def _corner(reference: str) -> Point:
    with warnings.catch_warnings(action="ignore"):  # of a point outside its band, which the callers check
        latitude, longitude = MGRS().toLatLon(reference)
    return latitude, longitude


def _in_band(point: Point, band: str) -> bool:
    south = _BANDS.index(band) * 8 - 80
    return south - _SLACK <= point[0] <= south + (12 if band == "X" else 8) + _SLACK
