"""The words that link entities, or keep them apart."""

from dataclasses import dataclass

from kgbuild.languages.loading import Pattern


@dataclass(frozen=True)
class LinkCues:
    """The words that tie a taxon to a place, a habitat, a time or a person."""

    verb: Pattern
    witness: Pattern
    preposition: Pattern
    negation: Pattern
    listing: Pattern
    """What stands between the items of a list."""
    turn: Pattern
    """It ends the reach of a negation."""
    agent: Pattern
    relative_clause: Pattern
    refers_back: Pattern
    finite_verb: Pattern
    new_from: Pattern
    announced: Pattern
    new: Pattern
    goes_with: Pattern
    unlinked_labels: tuple[str, ...]


@dataclass(frozen=True)
class Exclusions:
    """The words around an entity that takes part in no link."""

    year_follows: Pattern
    museum_before: Pattern
    museum_follows: Pattern
    naming: Pattern
    compared: Pattern


@dataclass(frozen=True)
class RangeLines:
    """A flora's lines of season, habitat and range."""

    season: Pattern
    no_habitat: Pattern
    lead_in: Pattern
    prose: Pattern
    adjective_endings: tuple[str, ...]
    adjectives: tuple[str, ...]
