"""A number or range as it was read, before it has an owner."""

from dataclasses import dataclass

from kgbuild.core.copies import Draft
from kgbuild.extract.values.numbers import Range

NO_UNIT = "no unit"


@dataclass(slots=True)
class Quantity:
    start: int
    end: int
    range: Range
    unit: str | None = None
    character: str | None = None
    approximate: bool = False
    relative_to: str | None = None
    flags: tuple[str, ...] = ()

    def put_in(self, trait: Draft, text: str, *, needs_unit: bool) -> None:
        """Numbers that cannot be trusted stay as text, with a flag."""
        numbers = self.range
        ordered = [n for n in (numbers.atypical_min, numbers.min, numbers.max, numbers.atypical_max) if n is not None]
        if flags := self.flags + ("numbers out of order",) * (ordered != sorted(ordered)):
            trait.value, trait.flags = text[self.start : self.end], flags
            return
        trait.min, trait.max, trait.open_ended = numbers.min, numbers.max, numbers.open_ended
        trait.atypical_min, trait.atypical_max = numbers.atypical_min, numbers.atypical_max
        trait.approximate, trait.unit = self.approximate, self.unit
        trait.flags = (NO_UNIT,) if needs_unit and not self.unit else ()


Read = tuple[list[Quantity], int]
"""Quantities, and the token after them."""
