"""The taxa that a table names, often with only the initial of their genus."""

import re
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import replace
from functools import cached_property

from kgbuild.core.model import Name
from kgbuild.knowledge import gazetteer
from kgbuild.languages.columns import name_in
from kgbuild.languages.inflection import singular
from kgbuild.languages.language import Language
from kgbuild.languages.scientific_names import is_plausible, is_species_or_below, parse_name, with_genus

_BINOMIAL = re.compile(r"\b(?P<genus>[A-Z][a-z]+|[A-Z][a-z]?\.) (?:\([A-Z][a-z]+\) )?(?P<epithet>[a-z][a-z-]{2,})")
_NUMBERING = re.compile(r"^\d{1,3}[.)] ")


class Names:
    """Of one document."""

    def __init__(self, text: str, language: Language) -> None:
        self._text, self._language = text, language
        self._known: dict[tuple[tuple[str, str], ...], tuple[str, Name | None]] = {}

    def of_row(self, about: Mapping[str, str]) -> tuple[str, Name | None]:
        """As written and as read, from a row's cells by their terms."""
        if (key := tuple(about.items())) not in self._known:
            written, name = name_in({**about, "taxon": _NUMBERING.sub("", about["taxon"])}, self._language)
            name = name and self._in_full(self._without_prose(name))
            sure = name and (is_species_or_below(name) or name.qualifier or is_plausible(name, self._language))
            self._known[key] = written, name if sure else None
        return self._known[key]

    def species(self, words: str) -> Name | None:
        """For a cell that may as well hold anything else."""
        name = self.of_row({"taxon": words})[1] if words[:1].isupper() or _NUMBERING.match(words) else None
        latin = name and is_species_or_below(name) and not self._is_prose(name.canonical.split()[1])
        return name if name and latin and is_plausible(name, self._language) else None

    def sole_species(self, caption: str) -> Name | None:
        """One that is only abbreviated counts as another, even if its genus is not known."""
        found = [
            (name, match["genus"])
            for match in _BINOMIAL.finditer(caption)
            if (name := self.species(caption[match.start() : match.end() + 60])) or match["genus"].endswith(".")
        ]
        return found[0][0] if len({name and name.canonical for name, _ in found}) == 1 else None

    def _is_prose(self, word: str) -> bool:
        known = self._language.dictionary.is_word
        return (
            known(word) or known(singular(word, self._language)) or word.endswith("ed")
        ) and not gazetteer.is_epithet(word)

    def _without_prose(self, name: Name) -> Name:
        """As in "Carex nigra collected by Lid", where the third word is no subspecies."""
        words = name.canonical.split()
        plain = (
            parse_name(" ".join(words[:2]))
            if any(map(self._is_prose, words[2:])) and "." not in name.scientific.partition(words[1])[2][:8]
            else None
        )
        return replace(plain, kingdom=name.kingdom, family=name.family) if plain else name

    def _in_full(self, name: Name) -> Name | None:
        """The one genus that the text has with this epithet, or else its one genus with this initial."""
        first, *epithets = name.canonical.split()
        if not first.endswith(".") or not epithets:
            return None if "." in name.canonical else name
        for genera in (self._genera.get(epithets[0], ()), self._genera.get("", ())):
            if fitting := [genus for genus in genera if genus.startswith(first[:-1])]:
                return with_genus(name, fitting[0]) if len(fitting) == 1 else None
        return None

    @cached_property
    def _genera(self) -> Mapping[str, set[str]]:
        """By epithet, and all of them under the empty one."""
        genera = defaultdict(set)
        for genus, epithet in set(_BINOMIAL.findall(" ".join(self._text.split()))):
            if not self._is_prose(epithet) and is_plausible(Name(f"{genus} {epithet}", "", "species"), self._language):
                genera[epithet].add(genus)
                genera[""].update([genus] * gazetteer.is_epithet(epithet))
        return genera
