"""The words of lists of specimens."""

from collections.abc import Mapping
from dataclasses import dataclass

from kgbuild.languages.cues import Cue
from kgbuild.languages.loading import Pattern, Words


@dataclass(frozen=True)
class SpecimenWords:
    classes: Mapping[str, Words]
    """Words that play one part in a citation. The tagger's features are named after the keys."""
    type_word: Pattern
    uncapitalised: Words
    """The classes whose words, with a capital, are more often names: "Wood", "Long"."""
    collected: Pattern
    """It ends the collector's field in a bulleted citation."""
    collecting: Pattern
    """It stands before or after a collector."""
    determined: Pattern
    """It follows a determiner."""
    kept_in: Pattern
    not_kept_in: Pattern
    """It comes before a code that is a former owner's, or that of a series of slides."""
    companion: Pattern
    reared: Pattern
    """It comes before a date that is not of collecting."""
    distance: Pattern
    """It follows a length that is no height."""
    second_hand: Pattern
    referred_to: Pattern
    """It ends a back reference, and captures the number of the specimen meant."""
    uncertainty: Pattern
    """It comes before the radius of a point."""
    not_types: Pattern
    """It ends the reach of a heading such as "Paratypes"."""
    whole_event: Pattern
    same: Mapping[str, Pattern]
    """What a back reference may name, by group of terms."""
    unknown_person: Pattern
    marine: Cue
    terrestrial: Pattern
    of_plant: Pattern
    """It follows a sex that is a plant's, and counts no individuals: "male flowers"."""
    counted: Words
    """With a number after it, such a word is still no collector."""
    series: Words
    """The codes under which a forest service numbers its collections. Some are also those of herbaria."""
    not_depositories: Words
