"""The gazetteer: countries, states, counties, islands, regions and towns, by name."""

import math
import re
import unicodedata
from enum import IntEnum
from functools import cache, lru_cache
from typing import NamedTuple

from kgbuild.core import tables

_LETTERS = str.maketrans({"đ": "d", "ð": "d", "ł": "l", "ø": "o", "ı": "i", "æ": "ae", "ß": "ss", "&": "and"})
_SHORT_FORMS = [
    (re.compile(short), full)
    for short, full in (
        (r"\bS[Tt]\b\.?", "saint"),
        (r"(?i)\bMt\b\.?(?= )", "mount"),
        (r"(?i) Mtn?s\b\.?", "mountains"),
        (r"(?i) (?:Is|Isls|Ids)\.?$", "islands"),
        (r"(?i) (?:Isl\.?|Id\.|I\.)$", "island"),
        (r"(?i)\bRep\b\.?", "republic"),
        (r"(?i)\bDem\b\.?(?= )", "democratic"),
    )
]


class Standing(IntEnum):
    """How strongly a name, with nothing around it, speaks for one of the places that bear it."""

    OBSCURE = 1
    """A town, or a district whose name is an everyday word or that of towns in many countries."""
    MINOR = 2
    PLAIN = 3
    """Most states, islands and large cities."""
    FAMOUS = 4
    COUNTRY = 5


class Place(NamedTuple):
    """`kind` is continent, region, water, country, state, county, area, city or town."""

    kind: str
    country_code: str
    name: str
    standing: int = Standing.PLAIN
    location_id: str = ""
    """As GBIF's Distribution extension writes it: "ISO:US-CA", "TDWG:BOR"."""
    holder: str = ""
    """The ISO code of a town's state, or of the country that a territory belongs to."""
    countries: tuple[str, ...] = ()
    """Those that a region spans, or that a country borders."""


@lru_cache(maxsize=65536)
def key_of(name: str) -> str:
    """A name without case, accents or spaces. A final full stop stays, as it tells "Man." from "Man"."""
    for short, full in _SHORT_FORMS if " " in name or "." in name or "-" in name else ():
        name = short.sub(full, name)
    letters = unicodedata.normalize("NFKD", name.lower().translate(_LETTERS))
    return re.sub(r"[^a-z]", "", letters) + "." * name.endswith(".")


@cache
def _places() -> dict[str, list[Place]]:
    places: dict[str, list[Place]] = {}
    for key, kind, code, name, standing, location_id, holder, others in tables.rows("places.tsv.xz"):
        place = Place(kind, code, name, int(standing), location_id, holder, tuple(others.split()))
        places.setdefault(key, []).append(place)
    return places


def lookup(name: str) -> list[Place]:
    key = key_of(name)
    return _places().get(key) or _places().get(key.rstrip("."), [])


def is_abbreviation(name: str) -> bool:
    return name.endswith(".") and key_of(name) in _places()


@cache
def countries() -> dict[str, Place]:
    """By ISO 3166-1 code."""
    return {place.country_code: place for found in _places().values() for place in found if place.kind == "country"}


@cache
def states() -> dict[str, Place]:
    """By `location_id`."""
    return {place.location_id: place for found in _places().values() for place in found if place.kind == "state"}


@cache
def country_names() -> dict[str, str]:
    return {code: place.name for code, place in countries().items()}


@cache
def _extents() -> dict[str, frozenset[str]]:
    return {code: frozenset(cells) for code, *cells in tables.rows("extents.tsv.xz")}


def is_near(country_code: str, latitude: float, longitude: float, degrees: int) -> bool:
    """Whether a point is within some one-degree cells of a country. True for a country of unknown extent."""
    if (cells := _extents().get(country_code)) is None:
        return True
    row, column, reach = math.floor(latitude), math.floor(longitude), range(-degrees, degrees + 1)
    return any(f"{row + i},{(column + j + 180) % 360 - 180}" in cells for i in reach for j in reach)
