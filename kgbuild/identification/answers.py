"""What a user types: an answer or a size."""

import re
from typing import NamedTuple

from kgbuild.core.errors import UsageError
from kgbuild.extract.values.units import MILLIMETRES, parse_unit, to_millimetres
from kgbuild.identification.characters import Character
from kgbuild.identification.fitting import Value
from kgbuild.languages.language import language_for

SKIP, UNSURE = "skip", "unsure"
WHOLE_ORGAN = "*"
"""In place of a character's name: nothing can be told of this organ."""
_NUMBER = re.compile(
    r"(?:(?P<grouped>[1-9]\d{0,2}(?:[, ]\d{3}){1,2}(?:\.\d{1,9})?)|(?P<plain>\d{0,9}[.,]\d{1,9}|\d{1,9}\.?))"
    r" ?(?P<unit>[^\W\d]*)\.?"
)


class Answer(NamedTuple):
    character: Character
    value: Value
    """A state, a number (millimetres for a size), `SKIP` or `UNSURE`."""

    @property
    def is_given(self) -> bool:
        return self.value not in (SKIP, UNSURE) and self.character.name != WHOLE_ORGAN

    @property
    def code(self) -> str:
        """As an address has it."""
        return "|".join((*self.character, self._bare))

    @property
    def _bare(self) -> str:
        return self.value if isinstance(self.value, str) else f"{self.value:f}".rstrip("0").rstrip(".")

    def __str__(self) -> str:
        if self.character.name == WHOLE_ORGAN:
            return f"{self.character.structure}: not to be seen"
        unit = " mm" if self.character.is_size and not isinstance(self.value, str) else ""
        return f"{self.character}: {'skipped' if self.value == SKIP else self._bare}{unit}"


def read_answer(character: Character, typed: str) -> Answer:
    """Raises `UsageError` unless a size or a count is a number, and a state is a word."""
    typed = " ".join(typed.lower().split())
    if typed in (SKIP, UNSURE):
        return Answer(character, typed)
    if character.is_number or (character.name.endswith("ratio") and typed[:1].isdigit()):
        return Answer(character, _number(typed, character))
    if not re.search(r"[^\W\d]", typed) or "|" in typed:
        raise UsageError(f"give the {character} as a word")
    return Answer(character, typed)


def _number(typed: str, character: Character) -> float:
    """A comma before three digits parts thousands, unless it follows a lone 0. Any other is a decimal point."""
    if match := _NUMBER.fullmatch(typed.replace("μ", "µ")):
        number = float(re.sub("[, ]", "", match["grouped"]) if match["grouped"] else match["plain"].replace(",", "."))
        if not match["unit"]:
            return number
        if character.is_size and (unit := parse_unit(match["unit"], language_for())) in MILLIMETRES:
            return float(to_millimetres(number, str(unit)))
    example = "30 cm, or 2.5 for millimetres" if character.is_size else "12"
    raise UsageError(f"give the {character} as one number, such as {example}")
