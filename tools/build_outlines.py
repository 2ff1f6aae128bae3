"""Write the outlines of the units of TDWG's World Geographical Scheme (WGSRPD, level 4), simplified.

    python tools/build_outlines.py ../shared/data/places

A row is a unit's code, its country, its name, the keys of the states that it stands for, the box of its largest
ring, and an SVG path in twentieths of a degree east and south. Run build_places.py first.
"""

import json
import lzma
import sys
import tomllib
from itertools import pairwise
from pathlib import Path

import shapely

from kgbuild.core.resources import TABLES
from kgbuild.knowledge.places import key_of, lookup, states
from kgbuild.server.maps import PER_DEGREE

OWN = tomllib.loads(Path(__file__).with_name("own_places.toml").read_text("utf-8"))
TOLERANCE, SMALLEST = 0.06, 0.04
"""In degrees, and square degrees."""


def ring(polygon: shapely.Polygon) -> list[tuple[int, int]]:
    """An islet too small to see becomes a square."""
    simple = polygon.exterior.simplify(TOLERANCE).coords
    points = list(dict.fromkeys((round(PER_DEGREE * x), -round(PER_DEGREE * y)) for x, y in simple))
    x, y = points[0]
    return points if len(points) > 3 else [(x, y), (x + 2, y), (x + 2, y + 2), (x, y + 2)]


def path(points: list[tuple[int, int]]) -> str:
    steps = " ".join(f"{c - a} {d - b}" for (a, b), (c, d) in pairwise(points))
    return f"M{points[0][0]} {points[0][1]}l{steps}z".replace(" -", "-")


def row(code: str, country: str, name: str, polygons: list[shapely.Polygon]) -> str:
    largest, *others = sorted(polygons, key=lambda each: -each.area)
    kept = [largest, *(each for each in others if each.area > min(SMALLEST, largest.area / 10))]
    holes = [shapely.Polygon(hole) for each in kept for hole in each.interiors]
    rings = [ring(each) for each in kept + [hole for hole in holes if hole.area > SMALLEST]]
    xs, ys = zip(*rings[0], strict=True)
    named = [place.name for place in lookup(name) if place.kind == "state" and place.country_code == country]
    named += [states()[f"ISO:{state}"].name for state in OWN["unit_states"].get(code, "").split()]
    keys = " ".join(sorted(set(map(key_of, [name, *named]))))
    return "\t".join([code, country, name, keys, f"{min(xs)} {min(ys)} {max(xs)} {max(ys)}", "".join(map(path, rings))])


def main(folder: Path) -> None:
    units: dict[str, tuple[str, str, list[shapely.Polygon]]] = {}
    table = (line.split("*") for line in (folder / "wgsrpd-tblLevel4.txt").read_text("utf-8").splitlines())
    countries = {cells[0]: cells[3] for cells in table if len(cells) > 3} | OWN["mended_units"]
    for feature in json.loads((folder / "level4.geojson").read_text("utf-8"))["features"]:
        stated = feature["properties"]
        code = stated["Level4_cod"]
        unit = units.setdefault(code, (countries.get(code, stated["ISO_Code"] or ""), stated["Level_4_Na"], []))
        unit[2].extend(shapely.get_parts(shapely.geometry.shape(feature["geometry"])))
    rows = [row(code, *unit) for code, unit in sorted(units.items())]
    (TABLES / "outlines.tsv.xz").write_bytes(lzma.compress("\n".join(rows).encode()))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
