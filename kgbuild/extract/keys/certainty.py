"""Which of a lead's traits hold for every taxon under it."""

import re
from collections import Counter
from collections.abc import Sequence
from enum import IntEnum
from itertools import accumulate

from kgbuild.core.copies import changed
from kgbuild.core.model import Clause, Span, Trait
from kgbuild.languages.groups.descriptions import LeadWords

_COMMA = re.compile(r",\s")
_BREAK = re.compile(r"[,;:()]")


class Reach(IntEnum):
    """What an "or" leaves open."""

    VALUES = 1
    """Petals yellow or white."""
    CLAUSE = 2
    """Leaves lobed or hairy."""
    SENTENCE = 3
    """Leaves lobed; petals white, or stems winged."""
    LEAD = 4
    """Leaves lobed. Petals white; or stems winged."""


def certain(text: str, statement: Span, clauses: Sequence[Clause], words: LeadWords) -> tuple[Clause, ...]:
    """The clauses that have a trait beyond doubt, with those traits alone."""
    if words.condition.search(text, *statement):
        return ()
    reaches = [_reach(text, clause, words) for clause in clauses]
    if Reach.LEAD in reaches:
        return ()
    sentences = list(accumulate((text[clause.end - 1] == "." for clause in clauses), initial=0))
    left_open = {number for number, reach in zip(sentences, reaches, strict=False) if reach is Reach.SENTENCE}
    kept = (
        _sure(text, clause, words)
        for clause, reach, number in zip(clauses, reaches, sentences, strict=False)
        if reach is Reach.VALUES
        and number not in left_open
        and not words.exception.search(text, clause.start, clause.end)
    )
    return tuple(clause for clause in kept if clause.traits)


def _reach(text: str, clause: Clause, words: LeadWords) -> Reach:
    found = words.alternative.finditer(text, clause.start, clause.end)
    return max((_reach_of(Span(*each.span()), text, clause, words) for each in found), default=Reach.VALUES)


def _reach_of(word: Span, text: str, clause: Clause, words: LeadWords) -> Reach:
    if any(trait.start < word.start and word.end < trait.end for trait in clause.traits):  # "2 or 3"
        return Reach.VALUES
    before = max((each for each in clause.traits if each.end <= word.start), key=lambda each: each.end, default=None)
    after = min((each for each in clause.traits if each.start >= word.end), key=lambda each: each.start, default=None)
    if not before or not after or not _owners(clause, before) & _owners(clause, after):
        return Reach.SENTENCE if text[clause.start : word.start].strip(" (") else Reach.LEAD
    stop = _BREAK.search(text, after.end, clause.end)
    whole_phrase = text[before.end : stop.start() if stop else clause.end]
    apart = _BREAK.search(text, word.end, after.start) or words.addition.search(whole_phrase)
    # In "ovate, hairy, or glabrous, stalked" a comma may part two whole descriptions.
    mixed = any(each.character != before.character for each in clause.traits)
    listed = sum(each.character == before.character and each.end <= word.start for each in clause.traits) > 1
    comma = "," in text[before.end : word.start]
    if apart or before.character != after.character or (comma and mixed and not listed):
        return Reach.SENTENCE if comma else Reach.CLAUSE
    return Reach.VALUES


def _owners(clause: Clause, trait: Trait) -> set[str]:
    """One value may be said of several organs."""
    return {each.structure for each in clause.traits if each.start == trait.start}


def _sure(text: str, clause: Clause, words: LeadWords) -> Clause:
    """A character with a doubted value has none, as the rest might be mere alternatives to it."""
    doubted = {
        _character(trait)
        for trait in clause.traits
        if trait.flags or _is_relative(trait, words) or _is_limit(text, clause, trait, words)
    }
    values = Counter(map(_character, clause.traits))
    traits = (
        changed(trait, alternative=values[_character(trait)] > 1 or _is_hedged(trait))
        for trait in clause.traits
        if _character(trait) not in doubted
    )
    return changed(clause, traits=tuple(traits))


def _character(trait: Trait) -> tuple[str | None, ...]:
    return trait.structure, trait.character, trait.sex, trait.life_stage


def _is_relative(trait: Trait, words: LeadWords) -> bool:
    """ "Leaves smaller" means something only beside the other lead."""
    return trait.value in words.comparatives and not trait.relative_to


def _is_limit(text: str, clause: Clause, trait: Trait, words: LeadWords) -> bool:
    """Whether a figure was read as closed, though its phrase is like "exceeding a height of 15 cm"."""
    if trait.min is None or trait.max is None or trait.open_ended:
        return False
    start = max((each.end() for each in _COMMA.finditer(text, clause.start, trait.start)), default=clause.start)
    stop = _COMMA.search(text, trait.end, clause.end)
    end = trait.end if trait.relative_to else stop.start() if stop else clause.end  # not the "than" of a ratio
    return bool(words.bound.search(text, start, end))


def _is_hedged(trait: Trait) -> bool:
    return bool(trait.frequency or trait.range_to or trait.bracket or trait.coordinated_with)
