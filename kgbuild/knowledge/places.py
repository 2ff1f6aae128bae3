"""The gazetteer: countries, states, counties, islands, regions and towns, by name."""

import math
import re
import unicodedata
from enum import IntEnum
from functools import cache, lru_cache
from typing import NamedTuple

from kgbuild.core import tables

_TABLE = "places.tsv.xz"
_LETTERS = str.maketrans({"đ": "d", "ð": "d", "ł": "l", "ø": "o", "ı": "i", "æ": "ae", "ß": "ss", "&": "and"})
_NO_LETTERS = bytes(code for code in range(128) if not chr(code).islower())
_SHORT_FORMS = [
    (re.compile(short), full)
    for short, full in (
        (r"\bS[Tt]\b\.?", "saint"),
        (r"(?i:\bMt\b\.?(?= ))", "mount"),
        (r"(?i: Mtn?s\b\.?)", "mountains"),
        (r"(?i: (?:Is|Isls|Ids)\.?$)", "islands"),
        (r"(?i: (?:Isl\.?|Id\.|I\.)$)", "island"),
        (r"(?i:\bRep\b\.?)", "republic"),
        (r"(?i:\bDem\b\.?(?= ))", "democratic"),
    )
]
_ANY_SHORT_FORM = re.compile(r"\b(?:st|mtn?s?|i|isl?s?|ids?|rep|dem)\b")
"""In lower case. It is a quick test for `_SHORT_FORMS`."""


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


def key_of(name: str) -> str:
    """A name without case, accents or spaces. A final full stop stays, as it tells "Man." from "Man"."""
    letters = name.lower()
    if (" " in name or "." in name or "-" in name) and _ANY_SHORT_FORM.search(letters):
        for short, full in _SHORT_FORMS:
            name = short.sub(full, name)
        letters = name.lower()
    if not letters.isascii() or "&" in letters:
        letters = unicodedata.normalize("NFKD", letters.translate(_LETTERS))
    return letters.encode("ascii", "ignore").translate(None, _NO_LETTERS).decode() + "." * name.endswith(".")


def _place(kind: str, code: str, name: str, standing: str, location_id: str, holder: str, others: str) -> Place:
    return Place(kind, code, name, int(standing), location_id, holder, tuple(others.split()))


def _with_key(key: str) -> list[Place]:
    return [_place(*row) for row in tables.sorted_table(_TABLE).rows(key)]


def _of_kind(kind: str) -> list[Place]:
    return [_place(*row[1:]) for row in tables.sorted_table(_TABLE).rows_with(kind) if row[1] == kind]


@lru_cache(maxsize=65536)
def lookup(name: str) -> list[Place]:
    key = key_of(name)
    return _with_key(key) or (_with_key(key[:-1]) if key.endswith(".") else [])


@lru_cache(maxsize=4096)
def is_abbreviation(name: str) -> bool:
    return name.endswith(".") and bool(_with_key(key_of(name)))


@cache
def countries() -> dict[str, Place]:
    """By ISO 3166-1 code."""
    return {place.country_code: place for place in _of_kind("country")}


@cache
def states() -> dict[str, Place]:
    """By `location_id`."""
    return {place.location_id: place for place in _of_kind("state")}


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
