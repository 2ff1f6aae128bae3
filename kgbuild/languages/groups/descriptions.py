"""The words of morphological descriptions."""

from collections.abc import Mapping
from dataclasses import dataclass

from kgbuild.languages.loading import Pattern, Words


@dataclass(frozen=True)
class Affixes:
    """What the form of an unknown word says of its role."""

    adjective: Pattern
    latin_noun: Pattern
    pronounceable: Pattern
    prefixes: tuple[str, ...]
    state: Pattern
    noun: Pattern
    latin: Pattern
    positional: Pattern
    quality: Pattern
    compared: tuple[str, ...]
    participles: tuple[str, ...]
    superlative: str
    counted: Pattern
    characters: tuple[tuple[str, ...], ...]
    """Endings, each with the character that it shows."""


@dataclass(frozen=True)
class DescriptionWords:
    """The words that steer the reading of a description."""

    prose: Words
    """Words that a telegraphic description lacks."""
    about_the_text: Words
    """Nouns that are no organs."""
    presence: tuple[str, ...]
    shouted: Pattern
    """Words in capitals that are no codes."""
    carrying: Pattern
    """Tokens, joined by spaces, that a telegraphic description would leave out or, as `turn`, make a comma."""
    comparison: Pattern
    signs_of_sex: Mapping[str, tuple[str, ...]]
    contrasts: tuple[str, ...]
    time: Pattern
    view: Pattern
    position: Pattern
    places: Words
    shades: Words
    linking: Words
    transitive: Words
    having: Words
    fillers: Words
    fractions: Words
    joined: Words
    lacking: tuple[str, ...]
    selecting: tuple[str, ...]
    """States that pick out some of the organs named."""
    same_as_absent: tuple[str, ...]


@dataclass(frozen=True)
class Anatomy:
    """Organs, by what they can be part of and by whose they are."""

    regions: Words
    coverings: Words
    collectives: Words
    serial: Words
    vague: Words
    """These mean nothing without the organ that holds them."""
    also_organs: tuple[str, ...]
    """Not taken for parts of an organ that another clause names, as a wing is no part of the thorax before it."""
    clothing: tuple[str, ...]
    parts: Mapping[str, Words]
    """The parts of each organ."""
    only_plants: Words
    only_plant_forms: Words
    only_animals: Words
