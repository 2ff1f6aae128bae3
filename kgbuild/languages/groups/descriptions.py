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

    def stems(self, word: str) -> list[str]:
        """The last part of a compound, and what is left of it when a prefix is taken off."""
        last = word.rpartition("-")[2]
        prefixes = self.prefixes if last.startswith(self.prefixes) else ()
        bare = [last[len(each) :] for each in prefixes if last.startswith(each) and len(last) > len(each) + 3]
        return bare if last == word else [last, *bare]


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
    carriers: Words
    """Each match of `carrying` has one of these."""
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
    surfaces: Words
    ends: Words
    edges: Words
    marks: Words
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


@dataclass(frozen=True)
class Phrasing:
    """The words by which the trait reader divides a clause into phrases."""

    unasserted: Words
    """What follows these is not said of the taxon."""
    relative: Words
    """These open a clause that is read on."""
    excepting: Words
    placeless: Words
    """Prepositions whose object is no position."""
    listing: Words
    """Prepositions after which the states before a noun may be parted by commas."""
    arranging: Words
    distributive: Words
    range_start: Words
    changing: Words
    """Times that qualify what follows them."""
    contrasting: Words
    adversative: Words
    alternatives: Words
    joining: Words
    denying: Words
    indefinite: Words
    definite: Words
    referring: Words
    """Words that stand for the organ last named."""
    latter: Words
    one: Words
    plural_dimensions: Words
    excluding: Words
    between: Words
    serial_code: Pattern
    no: Words
    little: Words
    ordinals: Words
    stages: Words
    """Nouns that narrow the organ after them."""
    whole: Words
    """Nouns that stand for the whole organism."""
    formless: Words
    """Names of the whole organism that say nothing of its life form."""
    aspects: Words
    """Nouns that name a character, though the clause annotator may take them for organs."""
    outlines: Words
    """Shapes of a whole organ, which its surface, margin or apex does not have."""
    small_units: Words
    plants: Words
    total: Words
    extents: Words
    """Words before a dimension that leave it as it is."""
    ratio: Words
    """The numbers after these are no sizes."""
    countable: Words
    measured: Words
    """These announce sizes, but no dimension."""
    pairs: Words
    prose_dimensions: Words
    not_compared: Words
    abstract: Pattern
    """Nouns that look like states."""
    positional: Pattern
    verb_endings: tuple[str, ...]
    passive: Words
    agent: Words
    times: Pattern
    remark: Pattern
    """Bracketed text that points to a figure, a specimen or another taxon."""
    opposites: tuple[tuple[str, ...], ...]
    governors: Mapping[str, str]
    """Prepositions that have a kind of their own."""
    sexes: Mapping[str, str]
    set_phrases: Mapping[str, str]
    set_degrees: Mapping[str, str]
    set_frequencies: Mapping[str, str]


@dataclass(frozen=True)
class LeadWords:
    """What leaves the statements of a key's lead in doubt."""

    condition: Pattern
    alternative: Pattern
    addition: Pattern
    exception: Pattern
    bound: Pattern
    partly: Pattern
    comparatives: Words
