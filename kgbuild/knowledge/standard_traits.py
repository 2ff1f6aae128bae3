"""Kinds of organ and standard traits, as ontologies/standard-traits.toml and users' files of its form define them."""

import re
import tomllib
from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from functools import cache
from typing import Any

from kgbuild.core.resources import ONTOLOGIES

Words = frozenset[str]
Table = dict[str, Any]
_NAME = re.compile(r"[^\W\d]\w*")


@dataclass(frozen=True)
class Organ:
    """An organ, the organs that are `kinds` of it, and the `parts` of which what is said is said of it."""

    name: str
    term: str = ""
    kinds: Words = frozenset()
    parts: Words = frozenset()
    parts_alone: Words = frozenset()
    """The parts that are this organ's even where no holder is named."""
    parts_opening: Words = frozenset()
    """Those that are so only at the start of a sentence. Later in one, a lamina may be a corolla's."""
    parts_for: Words = frozenset()
    """The characters in which parts stand for the organ. Empty for all."""
    senses: Words = frozenset()
    except_: Words = frozenset()
    not_beside: Words = frozenset()
    """Organs that show a taxon to be of a group without this one. The capsule of a moss is no fruit."""

    @property
    def names(self) -> Words:
        return self.kinds | {self.name}

    def is_meant_by(self, structure: str, character: str | None = None) -> bool:
        """Whether what is said of "capsule", or of "blade of basal leaf", is said of this organ."""
        first, _, holders = structure.partition(" of ")
        if is_one_of(first, self.names) or structure in self.kinds:
            return True
        if not is_one_of(first, self.parts) or (character and self.parts_for and character not in self.parts_for):
            return False
        return self.is_meant_by(holders) if holders else is_one_of(first, self.parts_alone)


@dataclass(frozen=True)
class StandardTrait:
    """A number if it has a `unit`, which is empty for a count. Otherwise a state."""

    name: str
    organ: str
    term: str = ""
    otherwise: str = ""
    or_its: Words = frozenset()
    characters: Words = frozenset()
    unit: str | None = None
    states: Words = frozenset()
    synonyms: Mapping[str, Words] = field(default_factory=dict, hash=False)
    named_by_organ: bool = False
    senses: Words = frozenset()
    except_: Words = frozenset()
    outermost: bool = False
    from_genus: bool = True

    def state_for(self, word: str) -> str | None:
        """The state as the table writes it, if it is one of this trait's. A compound goes by its last word."""
        if standard := next((state for state, others in self.synonyms.items() if word in others), None):
            return standard
        if word.removesuffix("s") in self.states:
            return word.removesuffix("s")
        *before, last = re.split("[- ]", word)
        listed = word in self.states or not self.states.isdisjoint((last, last.removeprefix("sub")))
        return word if not self.states or (listed and "non" not in before) else None


@dataclass(frozen=True)
class Definitions:
    organs: Mapping[str, Organ]
    traits: Mapping[str, StandardTrait]

    def organ(self, name: str) -> Organ:
        """Any organ may be asked for. One that is not defined has no kinds."""
        return self.organs.get(name) or Organ(name)


def is_one_of(named: str, organs: Words) -> bool:
    """ "Basal leaf" is a leaf."""
    return any(f" {named}".endswith(f" {organ}") for organ in organs)


@cache
def definitions(added: str = "") -> Definitions:
    """The shipped definitions, with the keys that `added` TOML sets. Raises `ValueError` with the cause."""
    shipped, own = tomllib.loads((ONTOLOGIES / "standard-traits.toml").read_text("utf-8")), tomllib.loads(added)
    for section, content in own.items():
        if section not in shipped or not isinstance(content, dict):
            raise ValueError(f"'{section}' is none of the tables {', '.join(shipped)}")
    lists: dict[str, Words] = {}
    for name, words in [*shipped["words"].items(), *own.get("words", {}).items()]:
        lists[name] = lists.get(name, frozenset()) | _words(words, lists, f"words.{name}")
    organs, traits = (_merged(section, shipped, own) for section in ("organs", "traits"))
    return Definitions(
        {name: Organ(name, **_values(Organ, keys, lists, f"organs.{name}")) for name, keys in organs.items()},
        {name: _trait(name, keys, lists) for name, keys in traits.items()},
    )


def _merged(section: str, shipped: Table, own: Table) -> dict[str, Table]:
    merged = dict(shipped[section])
    for name, keys in own.get(section, {}).items():
        if not isinstance(keys, dict):
            raise ValueError(f"{section}.{name} must be a table, headed [{section}.{name}]")
        merged[name] = merged.get(name, {}) | keys
    return merged


def _trait(name: str, keys: Table, lists: Mapping[str, Words]) -> StandardTrait:
    values = _values(StandardTrait, keys, lists, f"traits.{name}")
    if not _NAME.fullmatch(name):
        raise ValueError(f"the name '{name}' may have only letters, digits and underscores")
    if not values.get("organ") or not (values.get("characters") or values.get("states")):
        raise ValueError(f"traits.{name} needs an organ, and characters or states")
    if values.get("unit") not in (None, "mm", "%", ""):
        raise ValueError(f'traits.{name}.unit must be "mm" for any length, "%", or "" for a count or a ratio')
    return StandardTrait(name, **values)


def _values(kind: type[Organ | StandardTrait], keys: Table, lists: Mapping[str, Words], where: str) -> Table:
    """The keys of a table as the fields of its class."""
    known = {each.name.rstrip("_"): each for each in fields(kind)[1:]}
    values: Table = {}
    for key, value in keys.items():
        if key not in known:
            raise ValueError(f"{where} has the unknown key '{key}'; the keys are {', '.join(known)}")
        wanted, place = known[key].type, f"{where}.{key}"
        if wanted == Words:
            value = _words(value, lists, place)
        elif key == "synonyms":
            _require(value, dict, "a table", place)
            value = {state: _words(others, lists, place) for state, others in value.items()}
        elif wanted is bool:
            _require(value, bool, "true or false", place)
        else:
            _require(value, str, "text in quotes", place)
        values[known[key].name] = value
    return values


def _require(value: object, kind: type, described: str, place: str) -> None:
    if not isinstance(value, kind):
        raise ValueError(f"{place} must be {described}")


def _words(value: object, lists: Mapping[str, Words], place: str) -> Words:
    """From an array, or from a string in which spaces part the words. "$name" stands for a list of [words]."""
    items = value.split() if isinstance(value, str) else value
    if not isinstance(items, list) or not all(isinstance(item, str) for item in items):
        raise ValueError(f"{place} must be words in quotes")
    if unknown := [item for item in items if item.startswith("$") and item[1:] not in lists]:
        raise ValueError(f"{place} names {unknown[0]}, which is not in [words]")
    return frozenset(word for item in items for word in (lists[item[1:]] if item.startswith("$") else [item]))
