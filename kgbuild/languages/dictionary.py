"""Facts about a language's everyday words. The tables are read when first needed."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from kgbuild.core.cache import unpacked


@dataclass(frozen=True)
class Dictionary:
    words: Path
    """A table of words, each with its parts of speech and then any of B (living), T (thing) and C (common)."""
    plurals: Path
    """A table of irregular plurals, each with its singular."""
    endings: tuple[tuple[str, ...], ...]
    """Regular inflections: an ending, and what takes its place in the stem."""

    @cached_property
    def _facts(self) -> dict[str, str]:
        return _pairs(self.words)

    @cached_property
    def irregular_plurals(self) -> dict[str, str]:
        return _pairs(self.plurals)

    def parts_of_speech(self, word: str) -> str:
        """Of `n`, `v`, `a` (adjective) and `r` (adverb), those that the word can be, the most used first."""
        return self._facts.get(word, "").rstrip("BTC")

    def is_word(self, word: str) -> bool:
        """Whether this is a word of the language or a regular inflection of one."""
        return (
            word in self._facts
            or word in self.irregular_plurals
            or any(stem in self._facts for stem in self._stems(word))
        )

    def is_common(self, word: str) -> bool:
        """Whether the word, or its stem, occurs in a sample of everyday text."""
        return any("C" in self._facts.get(form, "") for form in (word, *self._stems(word)))

    def is_concrete(self, word: str) -> bool:
        """Whether a sense of the word is a thing: part of a body, a plant or an animal, an object or a shape."""
        return bool({"B", "T"} & set(self._facts.get(word, "")))

    def is_living(self, word: str) -> bool:
        """Whether a sense of the word is a plant, an animal or part of one."""
        return "B" in self._facts.get(word, "")

    def is_verb_form(self, word: str) -> bool:
        """Whether the word is an inflection of a word that is mostly a verb: "reaches", "extending"."""
        return any(self.parts_of_speech(stem).startswith("v") for stem in self._stems(word))

    def _stems(self, word: str) -> list[str]:
        stems = []
        for ending, restored in self.endings:
            if word.endswith(ending) and len(word) > len(ending) + 2:
                stems.append(word.removesuffix(ending) + restored)
        return stems


def _pairs(table: Path) -> dict[str, str]:
    cells = unpacked(table).decode().replace("\n", "\t").split("\t")
    return dict(zip(cells[::2], cells[1::2], strict=True))
