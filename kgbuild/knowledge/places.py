"""The gazetteer: countries, states, counties, islands, regions and towns, by name."""

import math
import re
import unicodedata
from functools import cache, lru_cache
from typing import NamedTuple

from kgbuild.core import tables


class Place(NamedTuple):
    """`kind` is continent, region, water, country, state, county, area, city or town."""

    kind: str
    country_code: str
    name: str


@lru_cache(maxsize=65536)
def key_of(name: str) -> str:
    """A name without case, accents or spaces. A final full stop stays, as it tells "Man." from "Man"."""
    letters = unicodedata.normalize("NFKD", re.sub(r"\b(?:St\b\.?|ST\b\.?)", "saint", name).replace("&", "and").lower())
    return re.sub(r"[^a-z]", "", letters) + "." * name.endswith(".")


@cache
def _places() -> dict[str, list[Place]]:
    places: dict[str, list[Place]] = {}
    for key, kind, code, name in tables.rows("places.tsv.xz"):
        places.setdefault(key, []).append(Place(kind, code, name))
    return places


def lookup(name: str) -> list[Place]:
    key = key_of(name)
    return _places().get(key) or _places().get(key.rstrip("."), [])


def is_abbreviation(name: str) -> bool:
    return name.endswith(".") and key_of(name) in _places()


@cache
def country_names() -> dict[str, str]:
    return {
        place.country_code: place.name for found in _places().values() for place in found if place.kind == "country"
    }


@cache
def _extents() -> dict[str, frozenset[str]]:
    return {code: frozenset(cells) for code, *cells in tables.rows("extents.tsv.xz")}


def is_near(country_code: str, latitude: float, longitude: float, degrees: int) -> bool:
    """Whether a point is within some one-degree cells of a country. True for a country of unknown extent."""
    if (cells := _extents().get(country_code)) is None:
        return True
    row, column, reach = math.floor(latitude), math.floor(longitude), range(-degrees, degrees + 1)
    return any(f"{row + i},{(column + j + 180) % 360 - 180}" in cells for i in reach for j in reach)
