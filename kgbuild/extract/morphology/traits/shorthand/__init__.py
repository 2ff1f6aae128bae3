"""Traits in shorthand, which name their own organ: "HL 0.82", "Leg I 8.4 (2.3, 0.9, …)", "D VI, 12", "2n = 18"."""

from bisect import bisect_left
from collections.abc import Sequence

from kgbuild.core.copies import changed
from kgbuild.core.model import Span, Trait
from kgbuild.extract.morphology.traits.shorthand.chromosomes import chromosome_numbers
from kgbuild.extract.morphology.traits.shorthand.fins import fin_formulas
from kgbuild.extract.morphology.traits.shorthand.legs import leg_series
from kgbuild.extract.morphology.traits.shorthand.named_sizes import named_sizes
from kgbuild.extract.morphology.traits.shorthand.organ_codes import spelled_out
from kgbuild.extract.morphology.traits.shorthand.paragraph import Found, Paragraph, Path

__all__ = ["Paragraph", "Shorthand", "chromosome_numbers", "spelled_out"]


class Shorthand:
    """That of one paragraph, which is read whole, because a colon or a semicolon may part a size from its name."""

    def __init__(self, paragraph: Paragraph) -> None:
        found = (*named_sizes(paragraph), *leg_series(paragraph), *fin_formulas(paragraph))
        self._text = paragraph.text
        self._found = sorted({each.quantity.start: each for each in found}.values(), key=_start)

    def merged(self, span: Span, traits: list[Trait], subject: Path) -> list[Trait]:
        """A clause's traits with its shorthand, which replaces what else was read from the same numbers."""
        first, last = (bisect_left(self._found, at, key=_start) for at in (span.start, span.end))
        for found in self._found[first:last]:
            same = [each for each in traits if each.start < found.quantity.end and found.quantity.start < each.end]
            traits = [each for each in traits if each not in same] + self._settled(found, same, subject)
        return sorted(traits, key=lambda trait: trait.start) if first < last else traits

    def _settled(self, found: Found, read: Sequence[Trait], subject: Path) -> list[Trait]:
        """Where the clause's reading has the same organ, it knows more of what holds it."""
        trait = found.trait(self._text, subject)
        agreed = [each for each in read if not found.path or each.organ == trait.organ]
        if found.path and (found.path[1:] or found.path[0].modifier):
            agreed = [each for each in agreed if each.modifier == trait.modifier and not found.path[1:]]
        placed = (changed(trait, organ=each.organ, modifier=each.modifier, part_of=each.part_of) for each in agreed)
        return list(dict.fromkeys(placed)) or [trait]


def _start(found: Found) -> int:
    return found.quantity.start
