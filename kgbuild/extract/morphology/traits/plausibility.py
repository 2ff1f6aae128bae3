"""Sizes that cannot be those of their organ."""

from dataclasses import replace

from kgbuild.core.model import Clause, Trait
from kgbuild.extract.values.units import MILLIMETRES, to_millimetres
from kgbuild.languages.language import Language

_CAPTION = 120


def checked(text: str, clause: Clause, language: Language) -> Clause:
    """The length of a scale bar is left out. An impossible size stays as text, with a flag."""
    traits = tuple(
        _flagged(text, trait) if _is_impossible(trait, language) else trait
        for trait in clause.traits
        if not _is_scale(text, trait, language)
    )
    return clause if traits == clause.traits else replace(clause, traits=traits)


def _is_scale(text: str, trait: Trait, language: Language) -> bool:
    if trait.unit not in MILLIMETRES:
        return False
    return bool(language.measures.scale_bar.search(text, max(0, trait.start - _CAPTION), trait.start))


def _is_impossible(trait: Trait, language: Language) -> bool:
    if trait.unit not in MILLIMETRES or not (limits := language.measures.limits.get(trait.organ)):
        return False
    size = to_millimetres(trait.max or trait.min or 0, trait.unit)
    return size > limits[1] or (trait.character == "length" and 0 < size < limits[0])


def _flagged(text: str, trait: Trait) -> Trait:
    wordless = replace(trait, min=None, max=None, atypical_min=None, atypical_max=None, unit=None, open_ended=False)
    return replace(wordless, value=text[trait.start : trait.end], flags=(*trait.flags, "impossible size"))
