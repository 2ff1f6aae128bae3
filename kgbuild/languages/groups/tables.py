"""The words of tables."""

from collections.abc import Mapping
from dataclasses import dataclass

from kgbuild.languages.loading import Pattern, Words


@dataclass(frozen=True)
class ColumnWords:
    as_typed: Words
    """The Darwin Core terms whose cells are taken as they are."""
    terms: Mapping[str, str]
    """For each term that is parsed or has other headings, those headings, the likeliest first."""
    by_values: Mapping[str, str]
    characters: Mapping[str, str]
    of_the_whole: Mapping[str, str]
    bounds: Mapping[str, str]
    joining: Words
    """Between a part and its whole."""
    filler: Words
    counting: Words
    whole: Words
    whole_name: str
    """The subject of a clause about the whole organism."""
    chromosomes: Words
    descriptions: Words
    summary: Words
    """What may head a column of one taxon's values, as "SD" or "n" may not."""
    blank: Pattern
    caption: Pattern
    caption_unit: Pattern
    relative: Pattern
    """Shows that a table's numbers may be no lengths."""
    specimen_words: Pattern
    observation_words: Pattern
    name_remarks: Pattern
    """Shows that a cell says more, or less, than the name that is read from it."""
    cultivar: Pattern
    bases: Mapping[str, str]
    statuses: Mapping[str, Words]
    means: Mapping[str, Words]
    sexes: Mapping[str, Words]
    answers: Mapping[str, str]
