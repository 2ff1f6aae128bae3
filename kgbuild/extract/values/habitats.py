"""Habitats to ENVO."""

import re
import unicodedata
from collections.abc import Iterator
from functools import cache, lru_cache

from kgbuild.core.model import Span
from kgbuild.knowledge import alignment
from kgbuild.languages.inflection import singular
from kgbuild.languages.language import Language

_MOST_WORDS = 3
_NAME_FOLLOWS = re.compile(r"[ -](?:d[aeo] )?[A-ZÉ]")


@lru_cache(maxsize=4096)
def envo_term(habitat: str, language: Language) -> str | None:
    """The term for the head of a phrase, as long a head as the alignment has: "wet alpine meadows" is a meadow."""
    parts = language.places.after_habitat.split(re.sub(r"\([^()]*\)", "", habitat.lower()))
    head = next((part for part in parts if part.strip()), "")
    words = re.findall(r"[a-z]+", head)
    sizes = range(min(_MOST_WORDS, len(words)), 0, -1)
    heads = [" ".join([*words[-size:-1], singular(words[-1], language)]) for size in sizes]
    pattern, english = _listed(language)
    if listed := pattern.search(habitat):  # in these languages the head comes first
        heads.insert(0 if listed.start() == 0 else len(heads), english[int(listed.lastindex or 0) - 1])
    return next((match.identifier for each in heads for match in alignment.matches("habitat", each)), None)


def find_habitats(text: str, start: int, end: int, language: Language) -> Iterator[Span]:
    """The listed habitats in a sentence, each with its adjectives. "Campo Grande" is a name."""
    for found in _listed(language)[0].finditer(text, start, end):
        if found[0][0].isupper() and (found.start() > start or _NAME_FOLLOWS.match(text, found.end())):
            continue
        last = found.end()
        while text[last : last + 1] == " " and (more := language.places.habitat_adjective.match(text, last + 1, end)):
            if text[more.end() : more.end() + 1].isalpha():
                break
            last = more.end()
        yield Span(found.start(), last)


@cache
def _listed(language: Language) -> tuple[re.Pattern[str], list[str]]:
    """A pattern with a group for each of the language's `habitats`, the longest first, and the English of each."""
    habitats, ending = language.places.habitats, f"(?:{language.places.habitat_ending})?"
    names = sorted(habitats, key=len, reverse=True)
    forms = ("[ -]".join("".join(map(_letter, word)) + ending for word in re.split("[ -]", name)) for name in names)
    groups = "|".join(f"({form})" for form in forms) or "(?!)"
    return re.compile(rf"\b(?:{groups})\b", re.IGNORECASE), [habitats[name] for name in names]


def _letter(letter: str) -> str:
    """With its accent or without."""
    bare = "’" if letter == "'" else unicodedata.normalize("NFD", letter)[0]
    return re.escape(letter) if bare == letter else f"[{letter}{bare}]"
