"""One question for each organ and character, however a description names them."""

import re
import tomllib
from functools import cache, lru_cache
from typing import Any, NamedTuple

from kgbuild.core.resources import ONTOLOGIES
from kgbuild.knowledge.standard_traits import definitions

COUNT, PRESENCE = "count", "presence"


@cache
def _table() -> dict[str, Any]:
    return tomllib.loads((ONTOLOGIES / "identification.toml").read_text("utf-8"))


@cache
def words(name: str) -> frozenset[str]:
    return frozenset(_table()[name].split())


class Character(NamedTuple):
    structure: str
    name: str

    def __str__(self) -> str:
        return f"{self.structure} {self.name.replace('_', ' ')}"

    @property
    def holder(self) -> str:
        """The outermost organ: the leaf, of a leaf's margin."""
        return self.structure.rpartition(" of ")[2]

    @property
    def is_size(self) -> bool:
        return self.name in words("sizes")

    @property
    def is_number(self) -> bool:
        return self.is_size or self.name == COUNT

    @property
    def is_asked(self) -> bool:
        unasked = self.name in words("unasked_characters") or self.name.endswith("ratio")
        return not unasked and words("unasked_organs").isdisjoint(self.structure.split())


@lru_cache(maxsize=65536)
def character_of(structure: str, name: str, *, plant: bool = True) -> Character:
    """A leaf's blade is the leaf, a capsule is a fruit, and the colour of petals is that of the flower."""
    name = _table()["same_character"].get(name, name)
    links = re.sub(r"\b(?:blade|lamina) of (?=(?:\w+ )*leaf(?:let)?\b)", "", structure).split(" of ")
    if len(links) > 1 and links[0] in words("surfaces") and name in words("of_surfaces"):
        del links[0]
    if not plant:
        return Character(" of ".join(links), name)
    for at, link in enumerate(links):
        if link.rpartition(" ")[2] in words("standing_alone") and not any(" " in each for each in links[at + 1 :]):
            del links[at + 1 :]
            break
    organs = definitions().organs
    if links == ["plant"]:
        return Character("whole organism", name)
    if len(links) == 1 and name in organs["flower"].parts_for and links[0] in organs["flower"].parts_alone | {"floret"}:
        return Character("flower", name)
    named = (re.sub(r"\S+$", lambda word: "fruit" if word[0] in organs["fruit"].kinds else word[0], x) for x in links)
    return Character(" of ".join(named), name)


@lru_cache(maxsize=65536)
def wider(character: Character) -> tuple[Character, ...]:
    """Those on which it says something of a part or a kind: "abaxial face of basal leaf" does on "leaf"."""
    links, found = character.structure.split(" of "), []
    bare = [link if link == "whole organism" else link.rpartition(" ")[2] for link in links]
    for start in range(len(links) + 1):
        found.append(character_of(" of ".join(bare[:start] + links[start:]), character.name))
        found.append(character_of(" of ".join(links[:start] + bare[start:]), character.name))
    flower = definitions().organs["flower"]
    if character.name in flower.parts_for and flower.is_meant_by(*character):
        found.append(Character("flower", character.name))
    is_fruit = "fruit" in character.structure  # an insect's head capsule is none
    return tuple(each for each in dict.fromkeys(found) if each != character and ("fruit" in each.structure) <= is_fruit)
