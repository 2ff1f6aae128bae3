"""The taxa of a store as a tree, in which a synonym stands with its accepted taxon."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from functools import cache

from kgbuild.languages.ranks import RANKS


def level(rank: str) -> int:
    """The ranks below the species share the last level."""
    return RANKS.index(rank) if rank in RANKS else len(RANKS)


class Classification:
    """Taxa are given by their IRIs, and come in the order of `ranks`."""

    def __init__(self, ranks: Mapping[str, str], parents: Iterable[list[str]], accepted: Iterable[list[str]]) -> None:
        self._ranks = ranks
        self.accepted = {name: to for name, to in accepted if name in ranks and to in ranks}
        self.accepted = {name: to for name, to in self.accepted.items() if to not in self.accepted}
        self.stated: dict[str, list[str]] = defaultdict(list)
        """Each taxon's parents. Documents may disagree."""
        for name, parent in sorted(parents):
            if name in ranks and parent in ranks:
                self.stated[name].append(parent)
        self.parent: dict[str, str] = {}
        self._children: dict[str | None, list[str]] = defaultdict(list)
        self._synonyms: dict[str, list[str]] = defaultdict(list)
        for name in ranks:
            self._place(name)
        self.species_count = cache(lambda name: sum(ranks[each] == "species" for each in self._below(name)))

    def _place(self, name: str) -> None:
        """Under the lowest of its parents, unless that would close a circle."""
        if name in self.accepted:
            self._synonyms[self.accepted[name]].append(name)
            return
        stated = (self.accepted.get(each, each) for each in self.stated.get(name, ()))
        sound = (each for each in stated if name not in self.lineage(each))
        if parent := max(sound, key=lambda each: level(self._ranks[each]), default=None):
            self.parent[name] = parent
        self._children[parent].append(name)

    def children(self, name: str | None) -> list[str]:
        """Those of None are the roots."""
        return self._children.get(name, [])

    def synonyms(self, name: str) -> list[str]:
        return self._synonyms.get(name, [])

    def lineage(self, name: str) -> list[str]:
        """From the root down to the taxon."""
        found = [name]
        while found[-1] in self.parent:
            found.append(self.parent[found[-1]])
        return found[::-1]

    def members(self, name: str) -> list[str]:
        """The taxon, all below it, and their synonyms, each once."""
        return [each for member in (name, *self._below(name)) for each in (member, *self.synonyms(member))]

    def species_of(self, name: str) -> str | None:
        """None above the species."""
        lineage = self.lineage(self.accepted.get(name, name))
        return next((each for each in lineage if level(self._ranks[each]) >= level("species")), None)

    def _below(self, name: str) -> list[str]:
        found = list(self.children(name))
        for each in found:
            found += self.children(each)
        return found
