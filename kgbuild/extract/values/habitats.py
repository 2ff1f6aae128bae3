"""Habitats to ENVO."""

import re

from kgbuild.knowledge import alignment
from kgbuild.languages.inflection import singular
from kgbuild.languages.language import Language

_MOST_WORDS = 3


def envo_term(habitat: str, language: Language) -> str | None:
    """The term for the head of a phrase, as long a head as the alignment has: "wet alpine meadows" is a meadow."""
    head = next(
        (
            part
            for part in language.places.after_habitat.split(re.sub(r"\([^()]*\)", "", habitat.lower()))
            if part.strip()
        ),
        "",
    )
    words = re.findall(r"[a-z]+", head)
    for size in range(min(_MOST_WORDS, len(words)), 0, -1):
        if matches := alignment.matches("habitat", " ".join([*words[-size:-1], singular(words[-1], language)])):
            return matches[0].identifier
    return None
