"""Words whose role is known before learning starts: the glossary's, and those that a curator decided."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache

from kgbuild.core.resources import ONTOLOGIES


@dataclass(frozen=True)
class Lexicon:
    """Organs are singular. A state has its characters, the likeliest first; `_lobed` stands for "3-lobed"."""

    organs: frozenset[str] = frozenset()
    modifiers: frozenset[str] = frozenset()
    states: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    wholes: Mapping[str, str] = field(default_factory=dict)
    """For an organ, the organ that a curator said it is part of."""
    ignored: frozenset[str] = frozenset()
    """Words that a curator said are neither organs nor states."""

    def __or__(self, other: "Lexicon") -> "Lexicon":
        """Both lexicons. Where they disagree on a word, the other one holds."""
        overruled = other.organs | other.modifiers | other.states.keys() | other.ignored
        states = {word: characters for word, characters in self.states.items() if word not in overruled}
        return Lexicon(
            self.organs - overruled | other.organs,
            self.modifiers - overruled | other.modifiers,
            {**states, **other.states},
            {**self.wholes, **other.wholes},
            self.ignored | other.ignored,
        )

    def __contains__(self, word: str) -> bool:
        return word in self.organs or word in self.modifiers or word in self.states


@cache
def glossary() -> Lexicon:
    """The shipped glossary."""
    rows = [line.split("\t") for line in (ONTOLOGIES / "glossary.tsv").read_text("utf-8").splitlines()[1:]]
    return Lexicon(
        organs=frozenset(word for word, role, _, _ in rows if role == "organ"),
        modifiers=frozenset(word for word, role, _, _ in rows if role == "modifier"),
        states={word: tuple(categories.split("|")) for word, role, categories, _ in rows if role == "state"},
    )
