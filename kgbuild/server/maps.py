"""A map of records: TDWG's outlines on a plate carrée, in twentieths of a degree east and south."""

import math
from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from functools import cache, lru_cache
from typing import NamedTuple

from kgbuild.core import tables
from kgbuild.knowledge.places import key_of

PER_DEGREE = 20
_AROUND = 360 * PER_DEGREE
_HEIGHT = 0.6
"""Of a view, as a share of its width."""
_CLOSEST, _CLOSEST_FIT = 4.0, 30.0
_FARTHEST_PIECE = 50 * PER_DEGREE
"""How far the islands of a unit may lie from its mainland, unless the date line cuts it."""


class Outline(NamedTuple):
    code: str
    country: str
    name: str
    keys: frozenset[str]
    box: tuple[int, ...]
    path: str


class Area(NamedTuple):
    """Where a record is, in Darwin Core's terms."""

    country: str
    state: str = ""
    location_id: str = ""


class Dot(NamedTuple):
    x: float
    y: float
    link: str
    title: str


class View(NamedTuple):
    """Its middle and its width, in degrees."""

    east: float
    north: float
    width: float

    def __str__(self) -> str:
        return ",".join(f"{round(each, 2):g}" for each in self)

    @property
    def box(self) -> tuple[float, ...]:
        """As SVG's viewBox."""
        height = min(self.width * _HEIGHT, 180)
        sides = (self.east - self.width / 2, -self.north - height / 2, self.width, height)
        return tuple(round(PER_DEGREE * each, 1) for each in sides)

    def moved(self, east: float = 0, north: float = 0, scale: float = 1) -> "View":
        """By shares of its width, and no further than the edge of the world."""
        width = min(max(self.width * scale, _CLOSEST), 360)
        x, y = 180 - width / 2, max(90 - width * _HEIGHT / 2, 0)
        return View(min(max(self.east + east * width, -x), x), min(max(self.north + north * width, -y), y), width)


_WORLD = View(0, 0, 360)


class Shape(NamedTuple):
    """`kind` is "in" for a named place, "around" for a country with a record somewhere in it, or else "land"."""

    kind: str
    outline: Outline

    @property
    def closer(self) -> View:
        return _fit([self.outline.box], _CLOSEST)


class Map(NamedTuple):
    view: View
    shapes: list[Shape]
    dots: Sequence[Dot]

    @property
    def moves(self) -> list[tuple[str, str, View | None]]:
        """The sign and the name of each control, and where it leads, if anywhere."""
        move = self.view.moved
        found = [("+", "Zoom in", move(scale=0.5)), ("−", "Zoom out", move(scale=2))]
        found += [("←", "West", move(-0.3)), ("↑", "North", move(0, 0.2)), ("↓", "South", move(0, -0.2))]
        found += [("→", "East", move(0.3)), ("World", "Whole world", _WORLD)]
        return [(sign, name, None if view == self.view else view) for sign, name, view in found]


@cache
def outlines() -> list[Outline]:
    return [
        Outline(code, country, name, tables.words(keys), tuple(map(int, box.split())), path)
        for code, country, name, keys, box, path in tables.rows("outlines.tsv.xz")
    ]


def dot(north: float, east: float, link: str, title: str) -> Dot:
    return Dot(round(PER_DEGREE * east, 2), round(-PER_DEGREE * north, 2), link, title)


def shading(groups: Iterable[Collection[Area]]) -> dict[str, str]:
    """The kind of each unit, by its code. A group is one species' areas: its states stand for their country."""
    named: set[Outline] = set()
    whole: set[str] = set()
    vague: set[str] = set()
    for areas in groups:
        own = {unit for area in areas for unit in _units(area)}
        divided, narrowed = {unit.country for unit in own}, {area.country for area in areas if area.state}
        named |= own
        whole |= {area.country for area in areas} - divided - narrowed
        vague |= narrowed - divided
    vague |= whole & {unit.country for unit in named}
    kinds = {unit.code: "in" for unit in outlines() if unit.country and unit.country in whole}
    kinds |= {
        unit.code: "around"
        for unit in outlines()
        if unit.country and unit.country in vague and (unit.code not in kinds or _is_divided(unit.country))
    }
    return kinds | {unit.code: "in" for unit in named}


def draw(kinds: dict[str, str], dots: Sequence[Dot] = (), asked: str = "", *, whole_world: bool = False) -> Map:
    """`asked` is a view as it prints. If it is none, the map fits what it shows."""
    shapes = [Shape(kinds.get(unit.code, "land"), unit) for unit in outlines()]
    boxes: list[Sequence[float]] = [shape.outline.box for shape in shapes if shape.kind != "land"]
    boxes += [(each.x, each.y, each.x, each.y) for each in dots]
    view = _read_view(asked) or (_WORLD if whole_world or not boxes else _fit(boxes, _CLOSEST_FIT))
    seen = [shape for shape in shapes if _may_show(shape.outline.box, view.box)]
    return Map(view, sorted(seen, key=lambda shape: shape.kind != "land"), dots)


@cache
def _by_country() -> dict[str, list[Outline]]:
    found = defaultdict(list)
    for unit in outlines():
        found[unit.country].append(unit)
    return dict(found)


def _is_divided(country: str) -> bool:
    return len(_by_country().get(country, ())) > 1


@lru_cache(maxsize=16384)
def _units(area: Area) -> list[Outline]:
    """Those that an area names, if it is less than a country or is an island that countries share."""
    own = _by_country().get(area.country, []) if area.country else outlines()
    if area.country and area.state:
        return [unit for unit in own if key_of(area.state) in unit.keys]
    code = area.location_id.removeprefix("TDWG:")
    return [unit for unit in own if code in (unit.code, unit.code[:3])]


def _read_view(asked: str) -> View | None:
    try:
        east, north, width = map(float, asked.split(","))
    except ValueError:
        return None
    return View(east, north, width).moved() if math.isfinite(east + north + width) else None


def _fit(boxes: Sequence[Sequence[float]], narrowest: float) -> View:
    """With enough around the boxes to tell where in the world they are."""
    lefts, tops, rights, bottoms = zip(*boxes, strict=True)
    left, top, right, bottom = (each / PER_DEGREE for each in (min(lefts), min(tops), max(rights), max(bottoms)))
    width = max(narrowest, 1.2 * (right - left), 1.2 * (bottom - top) / _HEIGHT)
    return View((left + right) / 2, -(top + bottom) / 2, width).moved()


def _may_show(box: Sequence[int], view: Sequence[float]) -> bool:
    (left, top, right, bottom), (x, y, width, height) = box, view
    across = abs((left + right - 2 * x - width) / 2) % _AROUND
    near = min(across, _AROUND - across) < (right - left + width) / 2 + _FARTHEST_PIECE
    return near and top - _FARTHEST_PIECE < y + height and bottom + _FARTHEST_PIECE > y
