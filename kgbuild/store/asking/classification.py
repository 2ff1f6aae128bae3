"""Which taxon each taxon's facts count for: its accepted name, and then those above that."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cached_property

from pyoxigraph import Store

from kgbuild.languages.ranks import RANKS
from kgbuild.store.database import pairs

ANY_RANK = "any"
_NO_NODE = "?"
"""Starts the key of a species or genus that only the names below it imply."""


class Classification:
    """Taxa are keyed by their IRIs."""

    def __init__(self, database: Store) -> None:
        self._database = database
        self.names = dict(pairs(database, "kg:canonicalName"))
        self.ranks = dict(pairs(database, "dwc:taxonRank"))
        self.accepted = {own: other for own, other in pairs(database, "kg:acceptedTaxon") if other in self.names}
        self._parents: dict[str, list[str]] = defaultdict(list)
        for own, parent in pairs(database, "kg:parent"):
            self._parents[own].append(parent)
        self._imply_parents()
        self._rolled: dict[tuple[str, bool], dict[str, list[str]]] = {}

    def _imply_parents(self) -> None:
        """A name tells its species and genus, even where no treatment has placed it."""
        named: dict[str, list[str]] = defaultdict(list)
        for taxon, name in self.names.items():
            named[name].append(taxon)
        waiting = [taxon for taxon in self.names if self.ranks.get(taxon) not in RANKS[:-1]]
        for taxon in waiting:
            words = self.names[taxon].split()
            is_species = self.ranks.get(taxon) == "species"
            name = " ".join(words[: 1 if is_species else 2])
            if len(words) < (2 if is_species else 3) or "×" in words:
                continue
            if any(self.names.get(each, "").startswith(name) for each in self._parents[taxon]):
                continue
            if not named[name]:
                named[name].append(implied := _NO_NODE + name)
                self.names[implied], self.ranks[implied] = name, "genus" if is_species else "species"
                waiting.append(implied)
            if len(named[name]) == 1:
                self._parents[taxon].append(named[name][0])

    def accepted_for(self, taxon: str) -> str:
        seen = {taxon}
        while (other := self.accepted.get(taxon)) and other not in seen:
            seen.add(taxon := other)
        return taxon

    def _above(self, taxon: str) -> list[str]:
        """A synonym belongs where its accepted name does, and not in the genus that it was once put in."""
        return [self.accepted[taxon]] if self.accepted.get(taxon, taxon) != taxon else self._parents.get(taxon, [])

    @cached_property
    def _below(self) -> dict[str, list[str]]:
        below: dict[str, list[str]] = defaultdict(list)
        for taxon in self.names:
            for other in self._above(taxon):
                below[other].append(taxon)
        return below

    def within(self, taxa: Iterable[str], *, species: bool = True) -> list[str]:
        """The nodes of these taxa, their synonyms and their members. Without `species`, a genus has no members."""
        found = list(dict.fromkeys(taxa))
        seen = set(found)
        for taxon in found:
            whole = species or self.ranks.get(taxon) not in RANKS[:-1]
            more = [each for each in self._below.get(taxon, ()) if whole or each in self.accepted]
            found += (each for each in more if each not in seen)
            seen.update(more)
        return [taxon for taxon in found if is_node(taxon)]

    def at_rank(self, taxon: str, rank: str) -> Iterator[str]:
        line = [taxon]
        for each in line:
            if self.ranks.get(each) == rank and self.accepted_for(each) == each:
                yield each
            else:
                line += (other for other in self._above(each) if other not in line)

    def listed(self, rank: str, *, once: bool = False) -> dict[str, list[str]]:
        """For each node, the names that it is listed under.

        At any rank, a variety is listed under its own name and its species', or `once` under its species'.
        """
        if (key := (rank, once and rank == ANY_RANK)) not in self._rolled:
            self._rolled[key] = {taxon: self._listed(taxon, rank, once) for taxon in self.names if is_node(taxon)}
        return self._rolled[key]

    def rolled_up(self, rank: str, *, once: bool = False) -> list[tuple[str, str]]:
        """`listed` as pairs, without the nodes that stand for themselves alone."""
        return [
            (taxon, name)
            for taxon, names in self.listed(rank, once=once).items()
            if rank != ANY_RANK or names != [self.names[taxon]]
            for name in names
        ]

    def _listed(self, taxon: str, rank: str, once: bool) -> list[str]:
        if rank != ANY_RANK:
            return sorted({self.names[each] for each in self.at_rank(taxon, rank)})
        own = self.accepted_for(taxon)
        species = [] if self.ranks.get(own) in RANKS else list(self.at_rank(own, "species"))
        return sorted({self.names[each] for each in (species[:1] if once and species else [own, *species])})


def is_node(taxon: str) -> bool:
    return not taxon.startswith(_NO_NODE)
