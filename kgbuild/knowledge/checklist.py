"""A checklist of names: their kingdoms, their accepted names, and the mending of misspellings."""

from collections import defaultdict
from collections.abc import Iterable
from copy import copy
from dataclasses import replace
from typing import NamedTuple, TypeVar

from rapidfuzz.distance import Levenshtein

from kgbuild.core.model import Listing, Name
from kgbuild.knowledge import gazetteer
from kgbuild.knowledge.authors import likeness

_MISREAD = (("rn", "m"), ("li", "h"), ("ii", "u"), ("cl", "d"), ("l", "i"), ("c", "e"), ("n", "u"))
_SHORTEST_TO_MEND = 8
_Value = TypeVar("_Value")


class ChecklistEntry(NamedTuple):
    canonical: str
    accepted: str | None
    kingdom: str | None
    authorship: str | None = None
    rank: str | None = None
    family: str | None = None
    identifier: str | None = None
    link: str | None = None
    synonym_of: Name | None = None


class Checklist:
    def __init__(self, names: Iterable[ChecklistEntry]) -> None:
        self._names: dict[str, set[ChecklistEntry]] = defaultdict(set)
        self._by_word: dict[tuple[int, str], set[str]] = defaultdict(set)
        self._authors: dict[str, str | None] = {}
        for listed in names:
            self._names[listed.canonical].add(listed)
            for place in enumerate(as_misread(listed.canonical).split()):
                self._by_word[place].add(listed.canonical)

    def under(self, headings: Iterable[Name]) -> "Checklist":
        """The checklist for a text with these headings, whose authors hold for the same names where they are bare."""
        authors: dict[str, set[str]] = defaultdict(set)
        for name in headings:
            authors[name.canonical].update(filter(None, [name.authorship]))
        own = copy(self)
        own._authors = {canonical: _agreed(found) for canonical, found in authors.items()}
        return own

    def resolve(self, name: Name) -> Name:
        """The name with what the checklist says of it. Homonyms not told apart give only what they agree on."""
        if not (canonical := name.canonical if name.canonical in self._names else self._mended(name.canonical)):
            return name
        if canonical != name.canonical:
            scientific = name.scientific
            for wrong, right in zip(name.canonical.split(), canonical.split(), strict=True):
                scientific = scientific.replace(wrong, right)
            name = replace(name, canonical=canonical, scientific=scientific, misspelt=name.canonical)
        authored = replace(name, authorship=name.authorship or self._authors.get(canonical))
        if not (entries := _meant(authored, self._names[canonical])):
            return name
        kingdom, synonym_of = _agreed(each.kingdom for each in entries), _agreed(each.synonym_of for each in entries)
        listing = Listing(
            _agreed(each.identifier for each in entries),
            _agreed(each.link for each in entries),
            _agreed(each.family for each in entries),
            synonym_of,
        )
        accepted = _agreed(each.accepted for each in entries)
        return replace(name, accepted=accepted, kingdom=kingdom or name.kingdom, listing=listing)

    def _mended(self, canonical: str) -> str | None:
        """The one listed name that OCR could have turned into this. In an unknown word, any letter may differ."""
        genus, *epithets = canonical.split()
        misread = as_misread(canonical)
        near = set().union(*(self._by_word.get(place, ()) for place in enumerate(misread.split())))
        near = {name for name in near if name.count(" ") == len(epithets)}
        real = gazetteer.is_genus(genus) and all(map(gazetteer.is_epithet, epithets))
        found = {name for name in near if as_misread(name) == misread and (epithets or not real)}
        if not found and not real and len(canonical) >= _SHORTEST_TO_MEND:
            found = {name for name in near if Levenshtein.distance(as_misread(name), misread, score_cutoff=1) <= 1}
        return found.pop() if len(found) == 1 else None


def _meant(name: Name, entries: set[ChecklistEntry]) -> list[ChecklistEntry]:
    """The entries that a name can stand for, by its author, its kingdom and its rank.

    A checklist may lack the homonym that is meant. So another author's synonym is not taken, nor an animal for a plant.
    """
    alike = {each: likeness(name.authorship, each.authorship) for each in entries}
    found = [each for each in entries if alike[each] != 0 or (len(entries) == 1 and not each.synonym_of)]
    if len(entries) > 1 or " " not in name.canonical or 0 in alike.values():
        found = [each for each in found if not _is_foreign(name, each) or (alike[each] or 0) >= 1]
    best = max((alike[each] or 0 for each in found), default=0)
    found = [each for each in found if (alike[each] or 0) == best]
    found = [each for each in found if name.kingdom and each.kingdom == name.kingdom] or found
    return [each for each in found if each.rank == name.rank] or found


def _is_foreign(name: Name, entry: ChecklistEntry) -> bool:
    """Sources differ on where plants, algae and fungi part, but not on what an animal is."""
    return bool(name.kingdom and entry.kingdom) and (name.kingdom == "Animalia") != (entry.kingdom == "Animalia")


def _agreed(values: Iterable[_Value]) -> _Value | None:
    distinct = set(values)
    return distinct.pop() if len(distinct) == 1 else None


def as_misread(name: str) -> str:
    """A form in which the letters that OCR confuses are the same."""
    for first, second in _MISREAD:
        name = name.replace(first, second)
    return name
