"""A map of records: Natural Earth's outlines on a plate carrée, in tenths of a degree east and south."""

from collections.abc import Collection, Sequence
from functools import cache
from typing import NamedTuple

from kgbuild.core import tables
from kgbuild.knowledge.places import key_of

_WORLD = (-1800, -850, 3600, 1450)
_NARROWEST = 900


class Outline(NamedTuple):
    country: str
    state: str
    box: tuple[int, ...]
    path: str


class Dot(NamedTuple):
    x: float
    y: float
    link: str
    title: str


class Map(NamedTuple):
    view: tuple[float, ...]
    shapes: list[tuple[str, str]]
    """The class and the path of each, in the order of drawing."""
    dots: Sequence[Dot]


@cache
def outlines() -> list[Outline]:
    rows = tables.rows("outlines.tsv.xz")
    return [Outline(code, key_of(state), tuple(map(int, box.split())), path) for code, state, box, path in rows]


def draw(places: Collection[tuple[str, str]], dots: Sequence[Dot] = (), *, whole_world: bool = False) -> Map:
    """`places` has country codes, each with a state's name or none. States are shown where we have them."""
    wanted = {(country, key_of(state)) for country, state in places}
    states = [each for each in outlines() if each.state and (each.country, each.state) in wanted]
    divided, countries = {each.country for each in states}, {country for country, _ in wanted}
    whole = [each for each in outlines() if not each.state and each.country in countries - divided]
    shapes = [("in" if each in whole else "land", each.path) for each in outlines() if not each.state]
    shapes += [
        ("in" if each in states else "land", each.path) for each in outlines() if each.state and each.country in divided
    ]
    boxes = [each.box for each in (*states, *whole)] + [(dot.x, dot.y, dot.x, dot.y) for dot in dots]
    return Map(_WORLD if whole_world or not boxes else _view(boxes), shapes, dots)


def _view(boxes: Sequence[Sequence[float]]) -> tuple[float, ...]:
    """Twice as wide as high, with enough around the records to tell where in the world they are."""
    lefts, tops, rights, bottoms = zip(*boxes, strict=True)
    width = max(_NARROWEST, 1.3 * (max(rights) - min(lefts)), 2.6 * (max(bottoms) - min(tops)))
    if width > 2800:
        return _WORLD
    left = min(max((min(lefts) + max(rights) - width) / 2, -1800), 1800 - width)
    return left, min(max((min(tops) + max(bottoms) - width / 2) / 2, -900), 900 - width / 2), width, width / 2
