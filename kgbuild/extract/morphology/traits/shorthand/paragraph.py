"""A paragraph as the readers of shorthand see it, and what they find in it."""

from dataclasses import dataclass
from functools import cached_property

from kgbuild.core.copies import draft, finished
from kgbuild.core.model import Structure, Trait
from kgbuild.extract.morphology.bootstrap.knowledge import Knowledge
from kgbuild.extract.morphology.conventions import Conventions
from kgbuild.extract.morphology.tokens import Token
from kgbuild.extract.morphology.traits.quantity import Quantity
from kgbuild.languages.language import Language

Path = tuple[Structure, ...]


@dataclass(frozen=True)
class Paragraph:
    text: str
    tokens: list[Token]
    knowledge: Knowledge
    conventions: Conventions
    unit: str | None
    """That of its bare sizes, if one is stated."""

    @property
    def language(self) -> Language:
        return self.knowledge.language

    @cached_property
    def words(self) -> set[str]:
        return {token.text for token in self.tokens}

    @cached_property
    def paired_sexes(self) -> tuple[str, str, str] | None:
        """The "male/female" or "male (female)" that says whose each of two numbers is."""
        sexes, words = self.language.measures.sexes, [token.text for token in self.tokens]
        for first, mark, second in zip(words, words[1:], words[2:], strict=False):
            if mark in ("/", "(") and first in sexes and second in sexes and sexes[first] != sexes[second]:
                return sexes[first], mark, sexes[second]
        return None

    def sentence_before(self, at: int) -> list[str]:
        """Its last words, the nearest first."""
        words = [token.text for token in reversed(self.tokens[max(0, at - 80) : at])]
        return words[: words.index(".")] if "." in words else words

    def written(self, at: int) -> str:
        """A token with its capitals."""
        return self.text[self.tokens[at].start : self.tokens[at].end] if 0 <= at < len(self.tokens) else ""


@dataclass(frozen=True, slots=True)
class Found:
    """A quantity that has its character. An empty `path` leaves the owner to the clause."""

    quantity: Quantity
    path: Path
    sex: str | None = None

    def trait(self, text: str, owner: Path) -> Trait:
        quantity, path = self.quantity, self.path or owner
        trait = draft(Trait)(
            quantity.start, quantity.end, path[0].organ, quantity.character, path[0].modifier, path[1:]
        )
        trait.sex = self.sex
        quantity.put_in(trait, text, needs_unit=quantity.character != "count")
        return finished(trait, Trait)
