"""The character of a state: the glossary's category, chosen by the organ and the neighbours where there are several."""

from collections.abc import Sequence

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


def choose(categories: Sequence[str], organ: str, neighbours: Sequence[Sequence[str]]) -> str | None:
    """`neighbours` holds the categories of the states joined to this one by "to", "or" or "and"."""
    if len(categories) < 2:
        return categories[0] if categories else None
    shared = [category for category in categories if any(category in other for other in neighbours)]
    favoured = [category for category in _FAVOURED.get(organ, ()) if category in (shared or categories)]
    return (favoured or shared or categories)[0]
