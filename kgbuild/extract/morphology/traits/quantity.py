"""A number or range as it was read, before it has an owner."""

from dataclasses import dataclass

from kgbuild.extract.values.numbers import Range


@dataclass(frozen=True, slots=True)
class Quantity:
    start: int
    end: int
    range: Range
    unit: str | None = None
    character: str | None = None
    approximate: bool = False
    relative_to: str | None = None
    flags: tuple[str, ...] = ()


Read = tuple[list[Quantity], int]
"""Quantities, and the token after them."""
