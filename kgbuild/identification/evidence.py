"""All that bears on one character, as a likelihood of each answer for each species."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from kgbuild.identification.characters import COUNT, Character
from kgbuild.identification.fitting import AGAINST, Floats, Value, fits
from kgbuild.identification.species import Species
from kgbuild.identification.statements import Statement

Indexes = NDArray[np.intp]
WRONG = 0.1
"""The share of answers that are taken to be mistaken."""
SILENT = 0.5
"""An organ that catches the eye tends to be described, so silence counts for a little less than chance."""
_UNSAID = 0.1
"""The chance of a value that a description neither gives nor excludes."""
_OVERRULED = 0.2
"""The weight of a genus's words where the species has its own."""
_RAREST = 0.02
_MOST_STATES, _MOST_NUMBERS, _STEP = 64, 80, 1.12


class Clue(NamedTuple):
    """What one answer says of each species."""

    fit: Floats
    likelihood: Floats


class Lineages:
    """Finds the species on which a statement of some taxon bears."""

    def __init__(self, species: Sequence[Species]) -> None:
        self.species = species
        self.reached: dict[str, list[int]] = defaultdict(list)
        for number, each in enumerate(species):
            for taxon in (each.iri, *each.below, *each.above):
                self.reached[taxon].append(number)

    def rows(self, statements: Sequence[Statement]) -> Indexes:
        taxa = {each.taxon for each in statements}
        return np.array(sorted({row for taxon in taxa for row in self.reached.get(taxon, ())}), dtype=np.intp)


class Evidence:
    """`rows` numbers the species on which something bears. The tables have a row for each of them."""

    def __init__(self, character: Character, statements: Sequence[Statement], lineages: Lineages) -> None:
        self.character, self.statements, self._count = character, statements, len(lineages.species)
        self.rows = lineages.rows(statements)
        self._taxa = {taxon: number for number, taxon in enumerate(dict.fromkeys(each.taxon for each in statements))}
        self._owners = np.array([self._taxa[each.taxon] for each in statements], dtype=np.intp)
        species = [lineages.species[row] for row in self.rows]
        self._own = self._padded([[each.iri] for each in species])[:, 0]
        self._below = self._padded([each.below for each in species])
        self._varieties = np.array([len(each.below) for each in species])[:, None]
        self._above = self._padded([each.above for each in species])

    def _padded(self, lists: Sequence[Sequence[str]]) -> Indexes:
        """The numbers of the taxa that state something. -1, the padding, is a row of silence."""
        found = [[self._taxa[taxon] for taxon in each if taxon in self._taxa] for each in lists]
        width = max([1, *map(len, found)])
        return np.array([each + [-1] * (width - len(each)) for each in found], dtype=np.intp).reshape(-1, width)

    def fit(self, values: Sequence[Value]) -> Floats:
        """Any agreement outweighs a contradiction. The genus decides where a species and its varieties do not."""
        found = fits(self.statements, values)
        agreed, denied = np.zeros((2, len(self._taxa) + 1, len(values)))
        np.maximum.at(agreed, self._owners, found)
        np.minimum.at(denied, self._owners, found)
        by_taxon = np.where(agreed > 0, agreed, denied)
        own, below = by_taxon[self._own], by_taxon[self._below]
        best = np.maximum(own, below.max(axis=1))
        by_all = (self._varieties > 0) & ((below < 0).sum(axis=1) == self._varieties)
        fit: Floats = np.where(best > 0, best, np.where((own < 0) | by_all, AGAINST, 0))
        spoken = (self._own >= 0) | (self._below[:, 0] >= 0)
        for taxa in self._above.T:
            theirs = by_taxon[taxa]
            fit = np.where(fit == 0, np.where(spoken[:, None] & (theirs > 0), theirs * _OVERRULED, theirs), fit)
            spoken = spoken | (taxa >= 0)
        return fit

    @cached_property
    def values(self) -> list[Value]:
        """The answers to reckon with: the commonest states, or numbers in even ratios."""
        if not self.character.is_number:
            return [state for state, _ in self._states.most_common(_MOST_STATES)] or [""]
        ends = [end for each in self.statements if not each.state for end in each.usual] or [0]
        least, most = min((end for end in ends if end > 0), default=1), max(*ends, 1e-6)
        steps = min(_MOST_NUMBERS, 2 + int(np.log(max(most / least, 1)) / np.log(_STEP)))
        numbers = np.append(np.geomspace(least, most, steps), min(ends))
        return list(np.unique(numbers.round() if self.character.name == COUNT else numbers).tolist())

    @cached_property
    def _states(self) -> Counter[str]:
        return Counter(each.state for each in self.statements if each.state and not each.negated)

    @cached_property
    def table(self) -> Floats:
        return self.fit(self.values)

    @cached_property
    def _commonness(self) -> Floats:
        """How often each value is the answer, over all species."""
        if self.character.is_number:
            agreed = np.maximum(self.table, 0)
            shares = (agreed / np.maximum(agreed.sum(axis=1, keepdims=True), 1)).sum(axis=0)
        else:
            shares = np.array([self._states[str(value)] for value in self.values], dtype=float)
        result: Floats = (shares + 1e-9) / (shares + 1e-9).sum()
        return result

    @cached_property
    def _breadth(self) -> Floats:
        """The share of all answers that fit each species. The narrower a description, the more a match says."""
        return np.maximum(np.maximum(self.table, 0) @ self._commonness, _RAREST)[:, None]

    def _likelihood(self, fit: Floats) -> Floats:
        """Against that of the same answer for any species."""
        if_right = (1 - _UNSAID) * np.maximum(fit, 0) / self._breadth + _UNSAID * (fit >= 0)
        mute = (self.table <= 0).all(axis=1, keepdims=True) & (fit == 0)  # as one that only denies a state
        return np.where(mute, SILENT, (1 - WRONG) * if_right + WRONG)

    def clue(self, value: Value) -> Clue:
        fit, likelihood = np.zeros(self._count), np.full(self._count, SILENT)
        if self.statements:
            found = self.fit([value])
            fit[self.rows], likelihood[self.rows] = found[:, 0], self._likelihood(found)[:, 0]
        return Clue(fit, likelihood)

    @cached_property
    def _answers(self) -> tuple[Floats, Floats]:
        """The chance of each answer for each species, and the entropy of each species' answer."""
        chances = self._likelihood(self.table) * self._commonness
        chances /= chances.sum(axis=1, keepdims=True)
        return chances, -(chances * np.log2(chances)).sum(axis=1)

    def information(self, chances: Floats) -> float:
        """The bits that an answer can be expected to give, if the specimen is of a species of `rows`."""
        if (mass := (weights := chances[self.rows]).sum()) <= 0:
            return 0
        answers, entropies = self._answers
        overall = np.maximum(weights @ answers / mass, 1e-300)
        return float(-(overall @ np.log2(overall)) - weights @ entropies / mass)

    def options(self, chances: Floats, count: int) -> list[str]:
        """The states to offer: those that the likeliest species have."""
        weights = chances[self.rows] @ (self.table * (self.table > 0.1)) ** 4 * self._commonness**0.25
        best = np.argsort(-weights, kind="stable")[:count]
        return [str(self.values[at]) for at in best if weights[at] > 0]
