"""A multi-access key over the stored traits. A taxon is ruled out only by what its descriptions say."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

from pyoxigraph import Store

from kgbuild.knowledge.standard_traits import definitions
from kgbuild.store.database import select

_TELLING = {"coloration", "shape", "duration", "orientation", "pubescence", "growth_form", "texture", "presence"}
"""Characters whose states mostly exclude each other. Under "architecture", a leaf is both simple and stalked."""
_OUTLINES = {
    word: narrowness
    for narrowness, words in enumerate(
        (
            "reniform orbiculate orbicular suborbiculate round cordate",
            "ovate obovate deltate triangular rhombic oval",
            "elliptic oblong spatulate",
            "lanceolate oblanceolate",
            "linear subulate",
            "filiform",
        )
    )
    for word in words.split()
}
"""Shapes by their narrowness. "Ovate to linear" takes in those between, and "lobed" rules out none of them."""
_CANDIDATES = 40
_LEEWAY = 0.15
"""Around a lone or approximate figure, which is no range."""
_DETAILS = ("state", "min", "max", "atypicalMin", "atypicalMax", "openEnded", "approximate", "negated")
_UNUSABLE = ("flag", "relativeTo")


class Character(NamedTuple):
    structure: str
    name: str


class Choice(NamedTuple):
    character: Character
    value: str
    """A state, or a number: millimetres for a size."""


@dataclass
class Said:
    """What one taxon's descriptions say on one character."""

    states: set[str] = field(default_factory=set)
    broader: set[str] = field(default_factory=set)
    denied: set[str] = field(default_factory=set)
    ranges: list[tuple[float, float]] = field(default_factory=list)
    kinds: list["Said"] = field(default_factory=list)
    """For "corolla", what is said of outer corollas or those of florets. It can confirm a value, but rules out none."""

    def take(self, other: "Said") -> None:
        self.states |= other.states
        self.broader |= other.broader
        self.denied |= other.denied
        self.ranges += other.ranges


def structure_of(written: str) -> str:
    """What is said of a leaf's blade is said of the leaf."""
    return re.sub(r"\b(?:blade|lamina) of (?=(?:\w+ )*leaf$)", "", written)


@lru_cache(maxsize=4096)
def _organs_meant(structure: str, character: str) -> list[str]:
    """The organs of plants that a structure is a kind of, or stands for: a capsule is a fruit."""
    organs = (each for each in definitions().organs.values() if "plant" in each.senses and each.name != "plant")
    return [each.name for each in organs if each.name != structure and each.is_meant_by(structure, character)]


def _question(character: Character) -> Character:
    """The colour of petals and that of flowers are one question. Ray and disc corollas are two."""
    meant = [] if " " in character.structure else _organs_meant(*character)
    return Character(meant[0], character.name) if meant else character


def number_in(value: str) -> float | None:
    return float(value) if re.fullmatch(r"\d{1,9}(?:\.\d{1,9})?", value) else None


class Key:
    def __init__(self, database: Store) -> None:
        def column(predicate: str) -> dict[str, str]:
            return {s.value: o.value for s, o in select(database, f"SELECT ?s ?o {{ ?s {predicate} ?o }}")}

        self._broader: dict[str, set[str]] = defaultdict(set)
        for word, other in select(database, "SELECT ?word ?other { ?s kg:countsAs ?other ; skos:prefLabel ?word }"):
            self._broader[word.value].add(other.value)
        self.said: dict[Character, dict[str, Said]] = defaultdict(lambda: defaultdict(Said))
        details = {name: column(f"kg:{name}") for name in _DETAILS}
        unusable = {trait for name in _UNUSABLE for trait in column(f"kg:{name}")}
        labels, taxa, names, places = map(column, ("skos:prefLabel", "kg:taxon", "dwc:measurementType", "kg:position"))
        for trait, structure in column("kg:structure").items():
            own = {name: values[trait] for name, values in details.items() if trait in values}
            if (
                trait not in unusable
                and own.keys() & {"state", "min", "max"}
                and not ("negated" in own and trait in places)
            ):
                said = self.said[Character(structure_of(structure), names[trait])][taxa[trait]]
                self._add(said, own, labels.get(own.get("state", "")))
        animals = select(database, 'SELECT DISTINCT ?taxon { ?o kg:sense "animal" . ?t kg:organ ?o ; kg:taxon ?taxon }')
        self._add_kinds({row["taxon"].value for row in animals})
        self.said = {character: dict(found) for character, found in self.said.items()}
        self.taxa = {taxon for found in self.said.values() for taxon in found}
        self._by_coverage = sorted(self.said, key=lambda character: (-len(self.said[character]), character))

    def _add_kinds(self, animals: Collection[str]) -> None:
        """What is said of "capsule" is said of "fruit". With a modifier or a holder, it is said of some only."""
        for (structure, name), found in list(self.said.items()):
            organ = structure.partition(" of ")[0].split()[-1]
            for taxon, said in list(found.items()):
                if organ != structure and Character(organ, name) in self.said:
                    self.said[Character(organ, name)][taxon].kinds.append(said)
                for meant in () if taxon in animals else _organs_meant(structure, name):
                    if organ == structure:
                        self.said[Character(meant, name)][taxon].take(said)
                    elif organ != meant:
                        self.said[Character(meant, name)][taxon].kinds.append(said)

    def _add(self, said: Said, trait: dict[str, str], state: str | None) -> None:
        if state and "negated" in trait:
            said.denied.add(state)
        elif state:
            said.states.add(state)
            said.broader |= {state, *self._broader[state]}
        elif "negated" not in trait:
            low = float(trait.get("atypicalMin") or trait.get("min") or 0)
            high = math.inf if "openEnded" in trait else float(trait.get("atypicalMax") or trait.get("max") or math.inf)
            leeway = _LEEWAY if low == high or "approximate" in trait else 0
            said.ranges.append((low * (1 - leeway), high * (1 + leeway)))

    def fits(self, said: Said, value: str) -> bool | None:
        """None if what is said has no bearing on the value."""
        return any(self._fits(kind, value) for kind in said.kinds) or self._fits(said, value)

    def _fits(self, said: Said, value: str) -> bool | None:
        if (number := number_in(value)) is not None:
            return any(low <= number <= high for low, high in said.ranges) if said.ranges else None
        if value in said.broader or not said.states.isdisjoint(self._broader.get(value, ())):
            return True
        if value in said.denied:
            return False
        outlines = [_OUTLINES[state] for state in said.states if state in _OUTLINES]
        if value in _OUTLINES:
            return False if outlines and not min(outlines) < _OUTLINES[value] < max(outlines) else None
        return False if len(said.states) > len(outlines) else None

    def differ(self, character: Character, first: str, second: str) -> bool:
        """Whether both taxa have a statement, and no two of them agree or overlap."""
        a, b = (self.said.get(character, {}).get(taxon, Said()) for taxon in (first, second))
        verdicts = [self.fits(one, state) for one, other in ((a, b), (b, a)) for state in other.states]
        verdicts += [low <= top and bottom <= high for low, high in a.ranges for bottom, top in b.ranges]
        return False in verdicts and True not in verdicts

    def remaining(self, choices: Sequence[Choice], among: Iterable[str]) -> dict[str, int]:
        """The taxa that no choice rules out, each with the number of choices that its descriptions confirm."""
        left = dict.fromkeys(among, 0)
        for character, value in choices:
            for taxon, said in self.said.get(character, {}).items():
                if taxon in left and (verdict := self.fits(said, value)) is not None:
                    left[taxon] += 1
                    if not verdict:
                        del left[taxon]
        return left

    def stated(self, character: Character, taxa: Collection[str]) -> list[Said]:
        return [said for taxon, said in self.said.get(character, {}).items() if taxon in taxa]

    def structures(self, taxa: Collection[str]) -> list[str]:
        """The most described first."""
        counts: Counter[str] = Counter()
        for character in self._by_coverage:
            counts[character.structure] += sum(taxon in taxa for taxon in self.said[character])
        return [structure for structure, count in counts.most_common() if count]

    def characters(self, structure: str, taxa: Collection[str]) -> list[Character]:
        return [each for each in self._by_coverage if each.structure == structure and self.stated(each, taxa)]

    def most_telling(self, taxa: Collection[str], used: Collection[Character], count: int) -> list[Character]:
        """Those on which an answer can be expected to rule out the most taxa."""
        stated = {each: self.stated(each, taxa) for each in self._by_coverage if each not in used}
        usable = [each for each, said in stated.items() if len(said) > 1 and (each.name in _TELLING or _numeric(said))]
        usable = [each for each in usable if "chromosome" not in each.structure]  # no hand lens shows them
        gains = {
            each: self._gain(stated[each]) for each in sorted(usable, key=lambda each: -len(stated[each]))[:_CANDIDATES]
        }
        best, asked = [], set(map(_question, used))
        for each in sorted(gains, key=lambda each: -gains[each]):
            if gains[each] and _question(each) not in asked:
                best.append(each)
                asked.add(_question(each))
        return best[:count]

    def _gain(self, stated: list[Said]) -> float:
        """The taxa ruled out, summed over the answer that each taxon would give. A sample stands for all."""
        sample = stated[:: 1 + len(stated) // 25]
        answers = [min(said.states) if said.states else _middle(said) for said in sample]
        ruled_out = sum(self.fits(said, answer) is False for answer in answers if answer for said in sample)
        return ruled_out * (len(stated) / len(sample)) ** 2


def _numeric(stated: list[Said]) -> bool:
    return any(said.ranges for said in stated)


def _middle(said: Said) -> str | None:
    return next((f"{(low + min(high, 2 * low or high)) / 2:.3f}" for low, high in said.ranges), None)
