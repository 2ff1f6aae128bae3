"""One step of an identification: the species in order of likelihood, and the questions that would tell the most."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from kgbuild.identification.answers import SKIP, WHOLE_ORGAN, Answer
from kgbuild.identification.characters import Character, wider
from kgbuild.identification.fitting import Floats
from kgbuild.identification.key import Key, Mask

_WEIGHED = 60
"""The questions whose information is worked out, of those stated for the likeliest species."""
_LEAST_BITS = 0.01
_OPTIONS = 16


@dataclass(frozen=True)
class Specimen:
    """What the user has said of it."""

    answers: tuple[Answer, ...] = ()
    within: str = ""
    place: str = ""
    month: int = 0

    def answering(self, answer: Answer) -> "Specimen":
        """It takes the place of an earlier number, skip or doubt. States add up, as a leaf is both ovate and lobed."""

        def stays(earlier: Answer) -> bool:
            both_states = earlier.is_given and answer.is_given and isinstance(answer.value, str)
            return earlier.character != answer.character or (both_states and earlier != answer)

        return replace(self, answers=(*filter(stays, self.answers), answer))


@dataclass(frozen=True)
class Question:
    character: Character
    options: list[str]
    """Empty if the answer is a number."""


class Ranking:
    def __init__(self, key: Key, specimen: Specimen) -> None:
        """Raises `UsageError` for a group or a place that is not known."""
        self.key, self.specimen = key, specimen
        self.among: Mask = key.group(specimen.within)
        clues = [key.clue(each) for each in specimen.answers if each.is_given]
        clues += [key.place_clue(specimen.place)] if specimen.place else []
        clues += [key.month_clue(specimen.month)] if specimen.month else []
        self.is_begun = bool(clues)
        nothing = np.zeros(len(key.species))
        self.against: Floats = sum((np.where(each.fit < 0, 1.0, 0) for each in clues), nothing)
        scores = sum((np.log(each.likelihood) for each in clues), nothing)
        weights = np.exp(np.where(self.among, scores - scores[self.among].max(initial=-np.inf), -np.inf))
        self.chances: Floats = weights / max(weights.sum(), 1)
        self.total, self.fitting = int(self.among.sum()), int((self.among & (self.against == 0)).sum())

    @cached_property
    def order(self) -> list[int]:
        """The rows of the group's species, the likeliest first."""
        return [int(row) for row in np.argsort(-self.chances, kind="stable") if self.among[row]]

    @cached_property
    def _remaining(self) -> Floats:
        """1 for the species with the fewest answers against them, and for the likeliest."""
        fewest = self.among & (self.against == self.against[self.among].min(initial=np.inf))
        return np.where(fewest | (self.chances >= self.chances.max(initial=0) / 2), 1.0, 0)

    @cached_property
    def _applying(self) -> dict[Character, int]:
        """The characters stated for a remaining species, each with their number."""
        counts = self.key.coverage(self._remaining)
        return {self.key.characters[at]: int(counts[at]) for at in np.flatnonzero(counts)}

    def structures(self) -> list[str]:
        """Those that apply, the most described first."""
        return list(dict.fromkeys(each.structure for each in sorted(self._applying, key=lambda c: -self._applying[c])))

    def questions_on(self, structure: str) -> list[Question]:
        found = [each for each in self._applying if each.structure == structure and not each.name.endswith("ratio")]
        return [self.question(each) for each in sorted(found, key=lambda each: -self._applying[each])]

    def question(self, character: Character) -> Question:
        options = [] if character.is_number else self.key.evidence(character).options(self.chances, _OPTIONS)
        return Question(character, sorted(options))

    def questions(self, count: int, among: Collection[Character] | None = None) -> list[Question]:
        """The most telling first. One that was skipped comes back only when no other is left."""
        return [self.question(each) for each in self._most_telling(self.chances, self._remaining, count, among)]

    def telling_apart(self, rows: Sequence[int], count: int) -> list[Character]:
        """The characters in which some species differ most, however likely each is."""
        even = np.zeros(len(self.chances))
        even[list(rows)] = 1 / max(len(rows), 1)
        return self._most_telling(even, even, count, None)

    def _most_telling(
        self, chances: Floats, remaining: Floats, count: int, among: Collection[Character] | None
    ) -> list[Character]:
        answers, key = self.specimen.answers, self.key
        unseen = {each.character.structure for each in answers if each.character.name == WHOLE_ORGAN}
        closed = [each.character for each in answers if each.value != SKIP]
        skipped = [each.character for each in answers if each.value == SKIP]
        coverage, applies = key.coverage(chances), key.coverage(remaining) > 0
        is_open = _Unasked(closed)
        gains: dict[Character, float] = {}
        for at in np.argsort(-coverage, kind="stable")[: np.count_nonzero(coverage)].tolist():
            each = key.characters[at]
            wanted = each.is_asked if among is None else each in among
            if wanted and applies[at] and is_open(each) and not _is_of(each, unseen):
                gains[each] = coverage[at] * key.evidence(each).information(chances)
                if len(gains) == _WEIGHED:
                    break
        useful = [each for each in gains if gains[each] > _LEAST_BITS]
        is_fresh, turn = _Unasked(skipped), {each: number for number, each in enumerate(skipped, 1)}
        best: list[Character] = []
        for each in sorted(useful, key=lambda each: (not is_fresh(each), turn.get(each, 0), -gains[each])):
            if len(best) < count and _Unasked(best)(each):
                best.append(each)
        return best


class _Unasked:
    """Leaves and basal leaves are one question, while ray and disc corollas are two."""

    def __init__(self, asked: Collection[Character]) -> None:
        self._asked, self._wider = set(asked), {whole for each in asked for whole in (each, *wider(each))}

    def __call__(self, character: Character) -> bool:
        return character not in self._wider and self._asked.isdisjoint(wider(character))


def _is_of(character: Character, organs: Collection[str]) -> bool:
    return any(f" {link}".endswith(f" {organ}") for organ in organs for link in character.structure.split(" of "))
