"""A checklist of names: their kingdoms, their accepted names, and the mending of misspellings."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

from rapidfuzz.distance import Levenshtein

from kgbuild.core.model import Name
from kgbuild.knowledge import gazetteer

_MISREAD = (("rn", "m"), ("li", "h"), ("ii", "u"), ("cl", "d"), ("l", "i"), ("c", "e"), ("n", "u"))
_SHORTEST_TO_MEND = 8


class ChecklistEntry(NamedTuple):
    canonical: str
    accepted: str | None
    kingdom: str | None


class Checklist:
    def __init__(self, names: Iterable[ChecklistEntry]) -> None:
        self._names: dict[str, set[ChecklistEntry]] = defaultdict(set)
        self._by_word: dict[tuple[int, str], set[str]] = defaultdict(set)
        for listed in names:
            self._names[listed.canonical].add(listed)
            for place in enumerate(_as_misread(listed.canonical).split()):
                self._by_word[place].add(listed.canonical)

    def resolve(self, name: Name) -> Name:
        """The name with what the checklist says of it. A homonym gets only what all its entries agree on."""
        if not (canonical := name.canonical if name.canonical in self._names else self._mended(name.canonical)):
            return name
        if canonical != name.canonical:
            scientific = name.scientific
            for wrong, right in zip(name.canonical.split(), canonical.split(), strict=True):
                scientific = scientific.replace(wrong, right)
            name = replace(name, canonical=canonical, scientific=scientific, misspelt=name.canonical)
        accepted, kingdoms = (
            {getattr(each, field) for each in self._names[canonical]} for field in ("accepted", "kingdom")
        )
        return replace(
            name,
            accepted=accepted.pop() if len(accepted) == 1 else None,
            kingdom=(kingdoms.pop() if len(kingdoms) == 1 else None) or name.kingdom,
        )

    def _mended(self, canonical: str) -> str | None:
        """The one listed name that OCR could have turned into this. In an unknown word, any letter may differ."""
        genus, *epithets = canonical.split()
        misread = _as_misread(canonical)
        near = set().union(*(self._by_word.get(place, ()) for place in enumerate(misread.split())))
        near = {name for name in near if name.count(" ") == len(epithets)}
        real = gazetteer.is_genus(genus) and all(map(gazetteer.is_epithet, epithets))
        found = {name for name in near if _as_misread(name) == misread and (epithets or not real)}
        if not found and not real and len(canonical) >= _SHORTEST_TO_MEND:
            found = {name for name in near if Levenshtein.distance(_as_misread(name), misread, score_cutoff=1) <= 1}
        return found.pop() if len(found) == 1 else None


def _as_misread(name: str) -> str:
    """A form in which the letters that OCR confuses are the same."""
    for first, second in _MISREAD:
        name = name.replace(first, second)
    return name
