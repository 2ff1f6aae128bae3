"""The individuals of a sample, in figures, signs and words: "2 ♂♂, 1 juv.", "two males and three females"."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from kgbuild.languages.language import Language

_BRACKETS = re.compile(r"\([^()]*\)|\[[^\[\]]*\]")


@dataclass(frozen=True, slots=True)
class Individuals:
    """One group, such as "3 adult females". `count` is None in "several males", and 1 in "male"."""

    start: int
    end: int
    count: int | None
    sexes: tuple[str, ...]
    stage: str | None
    numbered: bool
    """Whether a count is written, be it only "several"."""
    generic: bool
    """Whether it may include the groups after it, as "specimens" may."""


def find_individuals(text: str, language: Language, start: int = 0, end: int | None = None) -> list[Individuals]:
    """The groups in a span. Those in brackets only break a total down, unless none stands outside."""
    end = len(text) if end is None else end
    groups = [_read(match, language) for match in language.individuals.group.finditer(text, start, end)]
    groups = [group for group in groups if group.numbered or not group.generic]
    bracketed = {at for match in _BRACKETS.finditer(text, start, end) for at in range(*match.span())}
    outside = [group for group in groups if group.start not in bracketed]
    inside = [group for group in groups if group.start in bracketed]
    adds_up = _total(inside) is not None and _total(inside) == _total(outside)
    if adds_up and all(group.generic for group in outside):  # "5 specimens (2 ♂, 3 ♀)"
        return inside
    return outside or inside


def individual_terms(groups: Sequence[Individuals]) -> dict[str, str | int]:
    """`individualCount`, `sex` and `lifeStage` of a sample. A stage is given only if all its groups have one."""
    stages = {group.stage for group in groups}
    terms: dict[str, str | int | None] = {
        "individualCount": _total(groups),
        "sex": " | ".join(sorted({sex for group in groups for sex in group.sexes})),
        "lifeStage": None if None in stages else " | ".join(sorted(filter(None, stages))),
    }
    return {term: value for term, value in terms.items() if value}


def _total(groups: Sequence[Individuals]) -> int | None:
    """In "5 specimens: 2 males, 3 females", the first is the total."""
    counts = [group.count for group in groups if group.count is not None]
    if not counts or len(counts) < len(groups):
        return None
    is_total = groups[0].generic and not any(group.generic for group in groups[1:]) and counts[0] == sum(counts[1:])
    if is_total and len(counts) == 2 and groups[1].stage:  # "3 specimens, 3 juveniles" may be three or six
        return None
    return counts[0] if is_total else sum(counts)


def _read(match: re.Match[str], language: Language) -> Individuals:
    forms = language.individuals
    words = [word.lower() for word in forms.word.findall(match["kind"])]
    sexes, stages = _meanings(words, forms.sexes), _meanings(words, forms.stages)
    if match["vague"]:
        count = None
    elif match["count"]:
        count = _number(match["count"], language)
    else:
        count = None if forms.plural.search(match["kind"]) else 1
    numbered, generic = bool(match["count"] or match["vague"]), bool(forms.generic.fullmatch(match["kind"]))
    return Individuals(*match.span(), count, sexes, stages[0] if stages else None, numbered, generic)


def _meanings(words: list[str], table: Mapping[str, str]) -> tuple[str, ...]:
    found = (table.get(word) or table.get(word[:-1]) for word in words)
    return tuple(dict.fromkeys(filter(None, found)))


def _number(text: str, language: Language) -> int:
    if text[0].isdigit():
        return int(text.replace(",", ""))
    numbers = {**language.measures.numbers, **language.individuals.tens}
    values = [numbers.get(word, 0) for word in re.split("[- ]", text.lower())]
    return sum(values) if values[0] >= 20 else values[-1]
