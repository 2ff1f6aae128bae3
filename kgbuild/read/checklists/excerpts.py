"""The part of a checklist that a text can need: the names whose words it has, or has but for one letter."""

import re
from collections.abc import Iterator
from functools import lru_cache
from string import ascii_lowercase, ascii_uppercase

from kgbuild.knowledge.checklist import Checklist, ChecklistEntry, as_misread
from kgbuild.languages.epithets import plain
from kgbuild.languages.scientific_names import parse_name
from kgbuild.read.checklists.entries import Entries
from kgbuild.read.checklists.index import Index

_WORD = re.compile(r"(?:\d+-)?[^\W\d_]+(?:(?:\.?-|')[^\W\d_]+)*")


class IndexedChecklist:
    """It stays with the loader. An excerpt is small, and names no file, so it can go to any worker."""

    def __init__(self, index: Index) -> None:
        self._index, self._entries = index, Entries(index)
        self._epithets = lru_cache(maxsize=4096)(self._epithets_of)
        self._named = lru_cache(maxsize=20_000)(self._entries_of)
        self._near = lru_cache(maxsize=100_000)(self._genera_near)

    def excerpt(self, text: str) -> Checklist:
        words = set(_words(text))
        genera = {as_misread(word.capitalize()) for word in words if word[0].isupper()}
        epithets = {as_misread(word.lower()) for word in words}
        shortened = {each for word in epithets for each in _shortened(word)}
        found: list[ChecklistEntry] = []
        for genus in {near for word in genera for near in self._near(word)}:
            written = genus in genera
            for epithet, misread in self._epithets(genus):
                if misread in epithets or (written and (not epithet or not shortened.isdisjoint(_shortened(misread)))):
                    found += self._named(genus, epithet)
        return Checklist(found)

    def _epithets_of(self, genus: str) -> list[tuple[str, str]]:
        return [(epithet, as_misread(epithet)) for epithet in self._index.epithets(genus)]

    def _entries_of(self, genus: str, epithet: str) -> list[ChecklistEntry]:
        return list(filter(None, map(self._entries.of, self._index.named(genus, epithet))))

    def _genera_near(self, word: str) -> tuple[str, ...]:
        changed = [
            word[:at] + letter + word[at + replaced :]
            for at in range(len(word) + 1)
            for letter in (ascii_lowercase if at else ascii_uppercase)
            for replaced in (0, 1)
        ]
        return tuple(self._index.genera.intersection([*changed, *_shortened(word)]))


def _shortened(word: str) -> list[str]:
    """The word, and the word less each letter. Two words that differ in one letter share one of these."""
    return [word[:at] + word[at + 1 :] for at in range(len(word) + 1)]


def _words(text: str) -> Iterator[str]:
    """As a canonical name spells them. The "x" of a hybrid may be joined to its genus."""
    for word in map(plain, set(_WORD.findall(text))):
        spelt = parse_name(f"Aus {word}") if word[:1].isdigit() else None
        pieces = re.findall(r"[^\W\d_]{1,50}", spelt.canonical.split()[-1] if spelt else word)
        yield from filter(None, [*pieces, "".join(pieces)[:50], word[1:50] if word[:1] in "xX" else ""])
