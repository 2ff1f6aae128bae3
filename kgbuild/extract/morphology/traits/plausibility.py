"""Sizes that cannot be those of their organ."""

from kgbuild.core.copies import changed
from kgbuild.core.model import Clause, Trait
from kgbuild.extract.values.units import MILLIMETRES, to_millimetres
from kgbuild.languages.language import Language

_CAPTION = 120


def checked(text: str, clause: Clause, language: Language) -> Clause:
    """The length of a scale bar is left out. An impossible size stays as text, with a flag."""
    traits = []
    for trait in clause.traits:
        if trait.unit is None or trait.unit not in MILLIMETRES:
            traits.append(trait)
        elif not language.measures.scale_bar.search(text, max(0, trait.start - _CAPTION), trait.start):
            traits.append(_flagged(text, trait) if _is_impossible(trait, trait.unit, language) else trait)
    return clause if tuple(traits) == clause.traits else changed(clause, traits=tuple(traits))


def _is_impossible(trait: Trait, unit: str, language: Language) -> bool:
    if not (limits := language.measures.limits.get(trait.organ)):
        return False
    size = to_millimetres(trait.max or trait.min or 0, unit)
    return size > limits[1] or (trait.character == "length" and 0 < size < limits[0])


def _flagged(text: str, trait: Trait) -> Trait:
    wordless = changed(trait, min=None, max=None, atypical_min=None, atypical_max=None, unit=None, open_ended=False)
    return changed(wordless, value=text[trait.start : trait.end], flags=(*trait.flags, "impossible size"))
