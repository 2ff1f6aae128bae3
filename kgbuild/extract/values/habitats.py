"""Habitats to ENVO."""

import re

from kgbuild.knowledge import alignment
from kgbuild.languages.en.inflection import singular

_TRAILER = re.compile(r"\b(?:in|on|at|of|along|near|with|under|among|by|from|over|above|below)\b")
_MOST_WORDS = 3


def envo_term(habitat: str) -> str | None:
    """The term for the head of a phrase, as long a head as the alignment has: "wet alpine meadows" is a meadow."""
    head = next((part for part in _TRAILER.split(re.sub(r"\([^()]*\)", "", habitat.lower())) if part.strip()), "")
    words = re.findall(r"[a-z]+", head)
    for size in range(min(_MOST_WORDS, len(words)), 0, -1):
        if matches := alignment.matches("habitat", " ".join([*words[-size:-1], singular(words[-1])])):
            return matches[0].identifier
    return None
