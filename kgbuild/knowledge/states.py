"""How English state words bear on each other, by the scales of ontologies/state-scales.toml."""

import math
import re
import tomllib
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import Any, NamedTuple

from kgbuild.core.resources import ONTOLOGIES

Steps = frozenset[int]
_COUNTED = re.compile(r"([(\d][^a-z]*(?:(?:or|to) [^a-z]+)*)-([a-z]+)")
_SAME_STEP, _OVERLAPPING, _TOUCHING, _OTHER_KIND = 0.9, 0.8, 0.5, 0.3


@dataclass(frozen=True, eq=False)
class Scale:
    name: str
    words: Mapping[str, Steps]
    ordered: bool
    excludes: bool
    touching: frozenset[tuple[int, int]]
    passing: tuple[tuple[int, ...], ...]

    def around(self, steps: Steps) -> Steps:
        """The steps and those that touch them."""
        return steps | {other for step, other in self.touching if step in steps}

    def spanned(self, first: Steps, second: Steps) -> Steps:
        both = first | second
        if self.ordered:
            return frozenset(range(min(both), max(both) + 1))
        return both | {middle for start, middle, end in self.passing if {start, end} <= both}


class _Count(NamedTuple):
    low: float
    high: float
    word: str


@cache
def scales() -> tuple[Scale, ...]:
    table = tomllib.loads((ONTOLOGIES / "state-scales.toml").read_text("utf-8"))
    return tuple(_scale(name, entry) for name, entry in table.items())


def _scale(name: str, entry: dict[str, Any]) -> Scale:
    steps = [step.split() for step in entry["steps"]]
    words = {word: frozenset(n for n, step in enumerate(steps) if word in step) for each in steps for word in each}
    number = {step[0]: n for n, step in enumerate(steps)}
    pairs, passing = (
        [tuple(number[word] for word in each.split()) for each in entry.get(key, ())] for key in ("touching", "passing")
    )
    ordered = entry.get("ordered", False)
    pairs += [(n, n + 1) for n in range(len(steps) - 1) if ordered]
    touching = frozenset(pair for a, b in pairs for pair in ((a, b), (b, a)))
    return Scale(name, words, ordered, entry.get("excludes", True), touching, tuple(passing))


def _parts(state: str) -> list[str]:
    return re.findall(r"[a-z]+", state)


@lru_cache(maxsize=16384)
def steps_of(state: str) -> Mapping[Scale, Steps]:
    """Where a state stands. Its last word picks the scales: "gray-tomentose" is no colour, nor is "red-spotted"."""
    parts = [] if state.startswith(("0", "non-")) else _parts(state)
    if "with" in parts[1:]:  # "yellow tinged with red"
        parts.append(parts[0])
    found = {}
    for scale in scales():
        steps = [scale.words.get(part) or scale.words.get(part.removeprefix("sub"), frozenset()) for part in parts]
        if steps and steps[-1]:
            found[scale] = steps[-1].union(*steps)
    return found


@lru_cache(maxsize=16384)
def _count(state: str) -> _Count | None:
    """Of "(8–)10–12-ribbed", from 8 to 12."""
    match = _COUNTED.fullmatch(state)
    if not match or not (numbers := [int(each) for each in re.findall(r"\d{1,9}", match[1])]):
        return None
    return _Count(min(numbers), math.inf if "+" in match[1] else max(numbers), match[2])


def _counts(a: str, b: str) -> tuple[_Count, _Count] | None:
    """If both count the same thing."""
    first, second = _count(a), _count(b)
    return (first, second) if first and second and first.word == second.word else None


def _on_scales(a: str, b: str) -> list[float]:
    """The nearness on each scale that has both."""
    others = steps_of(b)
    return [_on_scale(scale, steps, others[scale]) for scale, steps in steps_of(a).items() if scale in others]


def _on_scale(scale: Scale, first: Steps, second: Steps) -> float:
    if first & second:
        return _SAME_STEP if first == second else _OVERLAPPING
    if scale.around(first) & second:
        return _TOUCHING
    return 0.0 if scale.excludes else _OTHER_KIND


@lru_cache(maxsize=65536)
def exclude(a: str, b: str) -> bool:
    """Whether one organ cannot be both. False for unrelated or unknown states, as "columnar" and "4-angled"."""
    if counts := _counts(a, b):
        return counts[0].high < counts[1].low or counts[1].high < counts[0].low
    return 0.0 in _on_scales(a, b)


@lru_cache(maxsize=65536)
def nearness(a: str, b: str) -> float:
    """1 for the same state, 0.8 or more for those that overlap, 0.5 for neighbours, and 0 if unrelated or exclusive."""
    if a == b:
        return 1.0
    if exclude(a, b):
        return 0.0
    if _counts(a, b):
        return _SAME_STEP
    if found := _on_scales(a, b):
        return min(found)
    first, second = _parts(a), _parts(b)
    if first and second and first[-1].removeprefix("sub") == second[-1].removeprefix("sub"):
        return _OVERLAPPING
    return _TOUCHING if first and second and (first[-1] in second or second[-1] in first) else 0.0


@lru_cache(maxsize=16384)
def between(a: str, b: str) -> frozenset[str]:
    """The states in the range "a to b", with its ends."""
    others = steps_of(b)
    spans = {scale: scale.spanned(steps, others[scale]) for scale, steps in steps_of(a).items() if scale in others}
    inside = [
        {word for word, steps in scale.words.items() if steps <= span}
        for scale, span in spans.items()
        if scale.excludes and (scale.ordered or scale.passing)
    ]
    return frozenset({a, b}.union(set.intersection(*inside) if inside else ()))
