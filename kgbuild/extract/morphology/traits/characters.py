"""The character of a state: the glossary's category, chosen by the organ and the neighbours where there are several."""

from collections.abc import Sequence

from kgbuild.extract.morphology.bootstrap.affixes import stems
from kgbuild.knowledge.lexicon import Lexicon
from kgbuild.languages.language import Language

_SURFACE = ("pubescence", "relief", "coating", "texture")
_OUTLINE = ("shape",)
_FAVOURED = {
    **dict.fromkeys(("face", "surface", "bark", "cuticle", "integument", "epidermis"), _SURFACE),
    **dict.fromkeys(("margin", "apex", "base", "tip", "lobe", "blade", "lamina", "tooth"), _OUTLINE),
    **dict.fromkeys(("stem", "branch", "culm"), ("orientation", "habit", "architecture")),
    **dict.fromkeys(("vein", "nerve", "venation"), ("venation", "course")),
    **dict.fromkeys(("capsule", "anther"), ("dehiscence",)),
    **dict.fromkeys(("sepal", "petal", "tepal"), ("aestivation", "fusion", "shape")),
    **dict.fromkeys(("hair", "trichome", "seta", "bristle"), ("architecture", "shape")),
    "whole organism": ("life_style", "habit"),
}


def categories_of(state: str, lexicon: Lexicon, language: Language) -> tuple[str, ...]:
    """A state's possible characters. A compound has those of its last part, and "subacute" those of "acute"."""
    states = lexicon.states
    if state in states or not states:
        return states.get(state, ())
    state = state.rpartition(" ")[2]
    last = state.rpartition("-")[2]
    if language.affixes.counted.match(state) and f"_{last}" in states:
        return states[f"_{last}"]
    if suffixed := next((category for suffix, category in language.affixes.characters if state.endswith(suffix)), None):
        return (suffixed,)
    known = next((states[word] for word in (state, *stems(state, language), f"_{last}") if word in states), ())
    return known or (("architecture",) if language.affixes.counted.match(state) else ())


def choose(categories: Sequence[str], organ: str, neighbours: Sequence[Sequence[str]]) -> str | None:
    """`neighbours` holds the categories of the states joined to this one by "to", "or" or "and"."""
    if len(categories) < 2:
        return next(iter(categories), None)
    shared = [category for category in categories if any(category in other for other in neighbours)]
    favoured = [category for category in _FAVOURED.get(organ, ()) if category in (shared or categories)]
    return (favoured or shared or categories)[0]
