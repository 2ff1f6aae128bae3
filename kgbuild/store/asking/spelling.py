"""Matching typed words to known ones, whatever their case and accents, and despite a slip."""

import re
import unicodedata
from collections.abc import Collection, Mapping
from dataclasses import dataclass

from rapidfuzz import process
from rapidfuzz.distance import OSA

_LETTERS = str.maketrans({"æ": "ae", "œ": "oe", "ø": "o", "ł": "l", "đ": "d", "ı": "i"})
_WORD = re.compile(r"\w+")
_SHORTEST_SLIP, _LONGEST_WORDS, _MOST_SUGGESTED = 5, 200, 5


@dataclass(frozen=True)
class Reading:
    """What was taken for a typed value. `note` tells the user so, unless it differs only in form."""

    value: str
    note: str = ""
    suggestions: tuple[str, ...] = ()
    found: tuple[str, ...] = ()
    """The taxa or texts of the store that it stands for."""

    @property
    def message(self) -> str:
        names = " or ".join(f"“{each}”" for each in self.suggestions)
        return f"{self.note} Did you mean {names}?" if names else self.note


def fold(words: str) -> str:
    """Without case, accents or punctuation."""
    plain = words.casefold()
    if not plain.isascii():
        plain = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", plain.translate(_LETTERS)))
    return " ".join(_WORD.findall(plain))


def slip_for(key: str, known: Collection[str]) -> str | None:
    """The one known key that is a letter away: one added, lost, changed, or two swapped."""
    if len(key) < _SHORTEST_SLIP or any(letter.isdigit() for letter in key):
        return None
    near = process.extract(key, list(known), scorer=OSA.distance, score_cutoff=1, limit=2)
    return near[0][0] if len(near) == 1 else None


def suggestions(key: str, known: Mapping[str, str]) -> tuple[str, ...]:
    """The labels of the nearest keys, or else of those with a word that starts so."""
    key = key[:_LONGEST_WORDS]
    near = process.extract(key, list(known), scorer=OSA.distance, score_cutoff=min(3, len(key) // 3), limit=None)
    keys = [each for each, distance, _ in near if distance == near[0][1]]
    if not keys and len(key) > 2:
        keys = sorted((each for each in known if f" {key}" in f" {each}"), key=lambda each: (len(each), each))
    return tuple(dict.fromkeys(known[each] for each in keys))[:_MOST_SUGGESTED]


def taken(typed: str, meant: str) -> str:
    return f"Took “{typed}” for “{meant}”."


def unknown(typed: str, kind: str, suggested: tuple[str, ...]) -> Reading:
    return Reading(typed, f"The store has no {kind} “{typed}”.", suggested)
