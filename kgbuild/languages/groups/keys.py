"""The words of printed identification keys."""

from dataclasses import dataclass

from kgbuild.languages.loading import Choices, Pattern


@dataclass(frozen=True)
class KeyWords:
    title: Pattern
    """A word that makes a line the title of a key."""
    go_to: Choices
    """Before the number of the next couplet."""
    no_name: Pattern
    """The first word of an ending that names no taxon: "Group A"."""
    several: Pattern
    """After a name that stands for more than its taxon: "Carex flava group"."""
    unnamed: Pattern
    """After a genus, of which only some species are meant: "Carex species A"."""
    either: Pattern
    """Between two names in which one lead ends."""
