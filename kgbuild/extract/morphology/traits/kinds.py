"""The typed items of a clause, and patterns over their kinds."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum, auto

from kgbuild.extract.morphology.tokens import Token
from kgbuild.extract.morphology.traits.quantity import Quantity


class Kind(StrEnum):
    """A value is one character with no meaning, so that `re` can match a run of kinds."""

    @staticmethod
    def _generate_next_value_(name: str, start: int, count: int, last_values: list[str]) -> str:
        return chr(0xC0 + count)

    ORGAN = auto()
    NOUN = auto()
    """A word that looks like a noun, but is not known to be an organ."""
    MODIFIER = auto()
    STATE = auto()
    COUNT = auto()
    """A number with no unit or dimension."""
    MEASURE = auto()
    CHARACTER = auto()
    OF = auto()
    WITH = auto()
    WITHOUT = auto()
    THAN = auto()
    PREPOSITION = auto()
    VERB = auto()
    POSITION = auto()
    TIME = auto()
    SEX = auto()
    AND = auto()
    """Any conjunction."""
    TO = auto()
    CODE = auto()
    BRACKET = auto()
    COMMA = auto()
    """Any mark that ends a segment."""
    NOT = auto()
    """A negation with nothing after it."""
    PRONOUN = auto()
    UNKNOWN = auto()


_CLASSES = {
    "NUMBER": "COUNT MEASURE",
    "QUALIFIER": "POSITION TIME SEX",
    "GOVERNOR": "OF WITH WITHOUT THAN PREPOSITION",
}
_NAME = re.compile(r"[A-Z]{2,}")


def pattern(kinds: str) -> re.Pattern[str]:
    """A regular expression over the names of kinds. The names in `_CLASSES` may stand between square brackets."""
    spelled = _NAME.sub(lambda name: _CLASSES.get(name[0], name[0]), kinds)
    return re.compile("".join(_NAME.sub(lambda name: Kind[name[0]].value, spelled).split()))


@dataclass(slots=True)
class Item:
    """A word, a set phrase, a quantity or a bracket, with the small words before it."""

    kind: Kind
    text: str
    start: int
    end: int
    quantities: Sequence[Quantity] = ()
    degree: str | None = None
    frequency: str | None = None
    negated: bool = False
    determiner: str | None = None
    plural: bool = False
    vague: bool = False
    """An everyday adjective that no glossary has, such as "typical". It holds a state's place, but is none."""
    tokens: Sequence[Token] = ()
    """Those inside a bracket."""


_COMMA = Kind.COMMA


class Items(list[Item]):
    """The items of a clause or a bracket. Beyond either end lie commas."""

    __slots__ = ("kinds",)

    def __init__(self, items: Sequence[Item]) -> None:
        super().__init__(items)
        self.kinds = "".join([item.kind for item in items])

    def kind(self, at: int) -> Kind:
        return self[at].kind if 0 <= at < len(self) else _COMMA

    def word(self, at: int) -> str:
        return self[at].text if 0 <= at < len(self) else ""

    def end_of(self, kinds: re.Pattern[str], at: int) -> int:
        """Where a pattern that matches at `at` ends, and 0 if it does not match."""
        return match.end() if (match := kinds.match(self.kinds, at)) else 0

    def segment_end(self, at: int) -> int:
        return end if (end := self.kinds.find(_COMMA, at)) >= 0 else len(self)

    def written(self, text: str, at: int, end: int) -> str:
        """The words of some items, up to the first bracket."""
        own = self[at : bracket if (bracket := self.kinds.find(Kind.BRACKET, at, end)) >= 0 else end]
        return " ".join(text[min(i.start for i in own) : max(i.end for i in own)].split()) if own else ""
