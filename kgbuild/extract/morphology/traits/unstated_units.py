"""The unit of sizes that are written without one."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from kgbuild.core.copies import changed
from kgbuild.core.model import Clause, Section, Trait
from kgbuild.extract.morphology.conventions import Conventions, unit_named
from kgbuild.extract.morphology.traits.quantity import NO_UNIT
from kgbuild.languages.language import Language

_FULL_STOP = re.compile(r"\.\s+[A-Z]")
_LEAD = 60
"""A label this near the start of a paragraph heads it."""


@dataclass(frozen=True)
class Label:
    """The "(in mm)" of a description. It holds to the end of its sentence, or with `lasting` of its treatment."""

    start: int
    end: int
    """That of the sentence."""
    unit: str | None
    lasting: bool


def labels_in(text: str, section: Section, language: Language) -> list[Label]:
    measures, labels = language.measures, []
    for found in measures.unit_label.finditer(text, max(0, section.start - _LEAD // 2), section.end):
        before = text[max(0, found.start() - _LEAD) : found.start()]
        if not measures.not_of_organs.search(before[-20:]):
            lasting = found.start() < section.start + _LEAD or bool(measures.label_for_all.search(before))
            stop = _FULL_STOP.search(text, found.end() + 2, section.end)
            labels.append(
                Label(found.start(), stop.end() if stop else section.end, unit_named(found["unit"], language), lasting)
            )
    return labels


def with_units(
    text: str, clauses: Iterable[Clause], labels: list[Label], conventions: Conventions, language: Language
) -> list[Clause]:
    """One paragraph's sizes take the unit of the last label, or else the paper's, or else that of the others."""
    clauses = list(clauses)
    if NO_UNIT not in [flag for clause in clauses for trait in clause.traits for flag in trait.flags]:
        return clauses
    written = [trait for clause in clauses for trait in clause.traits if trait.unit not in (None, "pair")]

    def filled(trait: Trait) -> Trait:
        if NO_UNIT not in trait.flags or _may_be_no_size(text, trait, language):
            return trait
        held = (
            each.unit
            for each in reversed(labels)
            if each.start < trait.start and (each.lasting or trait.start < each.end)
        )
        unit = next(held, None) or _of_paper(trait, conventions) or _of_others(trait, written)
        return (
            changed(trait, unit=unit, flags=tuple(flag for flag in trait.flags if flag != NO_UNIT)) if unit else trait
        )

    return [changed(clause, traits=tuple(map(filled, clause.traits))) for clause in clauses]


def _may_be_no_size(text: str, trait: Trait, language: Language) -> bool:
    """ "Width/length 0.4" is a ratio, and "with 1 long and 2 short setae" a count."""
    measures = language.measures
    relative = measures.ratio_before.search(text[max(0, trait.start - _LEAD) : trait.start])
    return bool(relative or measures.count_or_multiple.match(text, trait.start))


def _of_paper(trait: Trait, conventions: Conventions) -> str | None:
    excepted = any(word.lower().startswith(trait.organ) for word in conventions.excepted)
    return None if excepted else conventions.unit


def _of_others(trait: Trait, written: list[Trait]) -> str | None:
    """Their one unit, if the size is of an order that they allow."""
    units = {each.unit for each in written}
    if len(units) != 1:
        return None
    sizes = [each.max or each.min or 0 for each in written]
    return units.pop() if min(sizes) / 100 <= (trait.max or trait.min or 0) <= max(sizes) * 5 else None
