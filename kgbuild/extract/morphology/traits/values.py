"""One item said of one organ, as traits."""

import re
from dataclasses import replace
from typing import Any

from kgbuild.core.model import WHOLE_ORGANISM, Trait
from kgbuild.extract.morphology.traits.anatomy import Path
from kgbuild.extract.morphology.traits.characters import categories_of, choose
from kgbuild.extract.morphology.traits.items import Item
from kgbuild.extract.morphology.traits.measurements import Quantity
from kgbuild.knowledge.lexicon import Lexicon
from kgbuild.languages.language import Language

ABSENT = "absent"


def _trait(item: Item | Quantity, path: Path, character: str | None, **said: Any) -> Trait:
    return Trait(item.start, item.end, path[0].organ, character, path[0].modifier, path[1:], **said)


def absence(item: Item, path: Path) -> Trait:
    return _trait(item, path, "presence", value=ABSENT, frequency=item.frequency)


def state(item: Item, path: Path, neighbours: list[Item], lexicon: Lexicon, language: Language) -> list[Trait]:
    """`neighbours` are the states joined to this one by a conjunction."""
    if item.text in language.descriptions.same_as_absent:
        return [replace(absence(item, path), negated=item.negated)]
    if item.vague or (item.negated and item.degree):  # "not densely hairy" is not "not hairy"
        return []
    categories = categories_of(item.text, lexicon, language) or (
        ("position",) if item.kind == "M" and lexicon.states else ()
    )
    character = choose(
        categories, path[0].organ, [categories_of(other.text, lexicon, language) for other in neighbours]
    )
    return [
        _trait(
            item,
            path,
            character,
            value=item.text,
            negated=item.negated,
            frequency=item.frequency,
            degree=item.degree,
            flags=() if character else ("unknown state",),
        )
    ]


def quantities(
    item: Item, path: Path, character: str | None, default_unit: str | None, text: str, language: Language
) -> list[Trait]:
    """`character` is the one named before the numbers, as in "length 3 mm"."""
    if item.negated or (
        character and character not in language.measures.dimensions and character not in ("size", "number")
    ):
        return []
    traits = []
    for quantity in item.quantities:
        unit = quantity.unit
        name = quantity.character or language.measures.dimensions.get(character or "")
        if name and name.endswith("ratio"):
            name = (
                f"{language.measures.dimensions[character or '']}_ratio"
                if name == "ratio" and character in language.measures.dimensions
                else name
            )
        elif name is None:
            name = "count" if not unit else "height" if path[0].organ == WHOLE_ORGANISM else "length"
        elif name != "count":
            unit = unit or default_unit
        if name == "count" and re.search(r"\d[.,/]\d", text[quantity.start : quantity.end]):
            continue
        trait = _trait(quantity, path, name, frequency=item.frequency, relative_to=quantity.relative_to)
        traits.append(_with_numbers(trait, quantity, unit, text, language))
    return traits


def _with_numbers(trait: Trait, quantity: Quantity, unit: str | None, text: str, language: Language) -> Trait:
    """Numbers that cannot be trusted stay as text, with a flag."""
    numbers, flags = quantity.range, quantity.flags
    ordered = [n for n in (numbers.atypical_min, numbers.min, numbers.max, numbers.atypical_max) if n is not None]
    if ordered != sorted(ordered):
        flags += ("numbers out of order",)
    if flags:
        return replace(trait, value=text[quantity.start : quantity.end], flags=flags)
    return replace(
        trait,
        min=numbers.min,
        max=numbers.max,
        atypical_min=numbers.atypical_min,
        atypical_max=numbers.atypical_max,
        open_ended=numbers.open_ended,
        approximate=quantity.approximate,
        unit=unit,
        flags=("no unit",) if not unit and trait.character in language.measures.dimensions else (),
    )
