"""The countries, states and regions that lie in each continent and wide region."""

import tomllib
from functools import cache
from typing import Any, NamedTuple

from kgbuild.core.resources import TABLES
from kgbuild.knowledge import places


class Contents(NamedTuple):
    countries: tuple[str, ...] = ()
    """ISO codes."""
    states: tuple[str, ...] = ()
    """The names of those whose countries lie elsewhere."""
    regions: tuple[str, ...] = ()
    """All names of the region itself and of those in it."""


@cache
def _regions() -> dict[str, dict[str, Any]]:
    return tomllib.loads((TABLES / "regions.toml").read_text("utf-8"))


def names() -> list[str]:
    return list(_regions())


@cache
def _by_key() -> dict[str, str]:
    return {places.key_of(each): name for name, own in _regions().items() for each in (name, *own.get("aliases", ()))}


def named(name: str) -> str | None:
    return _by_key().get(places.key_of(name))


def contents(name: str) -> Contents:
    """Empty for a name that is not listed."""
    if (own := _regions().get(name)) is None:
        return Contents()
    parts = [contents(part) for part in own.get("parts", ())]
    states = (places.states()[f"ISO:{code}"].name for code in own.get("states", "").split())
    return Contents(
        (*own.get("countries", "").split(), *(code for part in parts for code in part.countries)),
        (*states, *(state for part in parts for state in part.states)),
        (name, *own.get("aliases", ()), *own.get("parts", ()), *(each for part in parts for each in part.regions)),
    )


def outlying_states(name: str) -> list[str]:
    """The states of a region's countries that lie outside it, as Hawaii does for North America."""
    if not (held := contents(name)).countries:
        return []
    moved = (places.states()[f"ISO:{code}"] for each in _regions().values() for code in each.get("states", "").split())
    own = {each.name for each in moved if each.country_code in held.countries}
    return sorted(own - set(held.states))
