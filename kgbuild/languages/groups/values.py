"""How a language writes dates, places and measures."""

from collections.abc import Mapping
from dataclasses import dataclass

from kgbuild.languages.loading import Choices, Pattern, Words


@dataclass(frozen=True)
class DateForms:
    """Dates, seasons and geological ages."""

    months: Mapping[str, int]
    month_name: Pattern
    all_figures: Pattern
    """The form in which day and month, groups `a` and `b`, may stand in either order."""
    forms: tuple[Pattern, ...]
    """The first to match wins. Groups `y`, `m` and `d` are a date; `y2`, `m2`, `d2` and `d3` end a range."""
    season: Pattern
    month_range: Pattern
    all_year: Pattern
    season_range: Pattern
    """What stands between the two ends of a run of seasons."""
    season_names: Mapping[str, str]
    age: Pattern
    fossil: Pattern
    age_alone: Pattern
    """What follows an age that is no adjective."""
    age_as_place: Pattern
    age_rank: Pattern
    towns: Words
    """Ages that have the name of a town."""
    age_parts: Mapping[str, str]
    """The chart's word for a part of an age, where it is another."""


@dataclass(frozen=True)
class CoordinateForms:
    """Latitude and longitude."""

    pairs: tuple[Pattern, ...]
    """Groups `y` and `x` are the angles, `ns` and `ew` their hemispheres. `bare` marks a form that needs a sign."""
    grids: tuple[Pattern, ...]
    pair_sign: Pattern
    """Each of the `pairs` has it somewhere. Only then are they sought."""
    grid_sign: Pattern
    datum: Pattern
    hemispheres: Mapping[str, int]
    east_or_west: Words
    west_countries: Words
    """The countries on both sides of Greenwich in whose language such a letter is west."""


@dataclass(frozen=True)
class IndividualWords:
    """The individuals of a sample."""

    group: Pattern
    word: Pattern
    plural: Pattern
    generic: Pattern
    """A word for individuals of any sex, stage or caste."""
    tens: Mapping[str, int]
    """Number words beside those of `Measures`."""
    sexes: Mapping[str, str]
    stages: Mapping[str, str]


@dataclass(frozen=True)
class TypeWords:
    """The kinds of nomenclatural type."""

    status: Pattern
    denial: Pattern
    doubt: Pattern
    initials: Mapping[str, str]
    spellings: Mapping[str, str]


@dataclass(frozen=True)
class ElevationForms:
    """Elevations and depths."""

    height: Pattern
    again: Pattern
    """What leads to the same height in another unit."""
    not_before: Pattern
    """What follows a distance or a size."""
    not_after: Pattern
    metres: Mapping[str, float]
    """Metres in a unit, by its first letters."""
    depth_labels: tuple[str, ...]
    at_most: tuple[str, ...]
    at_least: tuple[str, ...]


@dataclass(frozen=True)
class PlaceWords:
    """The words in and around the names of places and habitats."""

    before: Pattern
    after: Pattern
    county: Pattern
    division: Pattern
    """In a name, it says that a part of a country is meant."""
    inside: Pattern
    """A word with no capital that a name may hold."""
    national: Pattern
    """A place that is named by its country's `adjective`."""
    adjectives: Mapping[str, str]
    """To the ISO code of the country."""
    feature: Pattern
    """After a name, it makes it that of a river, a road or the like."""
    feature_before: Pattern
    in_common_name: Pattern
    """After a name, it makes it that of a plant or an animal: "Canada thistle"."""
    coordinated: Pattern
    """As in "eastern and central Asia"."""
    part_elsewhere: Pattern
    """A region that bears the name of a country in which it does not lie."""
    after_habitat: Pattern
    """It ends the head of a habitat's phrase."""
    elided: Pattern
    """A word that is joined to the name after it: "l'Angola"."""
    names: Mapping[str, str]
    """The gazetteer's name for each that it lacks, or that means another place in this language."""
    name_endings: tuple[tuple[str, ...], ...]
    """The ending of a case, and that which `names` or the gazetteer has in its place."""
    not_places: Words
    """Everyday words that are spelt like a place when they start a sentence."""
    habitats: Mapping[str, str]
    """The alignment's word for each. Accents may be missing in a text."""
    habitat_ending: Choices
    """What any word of a habitat may gain in the plural."""
    habitat_adjective: Pattern


@dataclass(frozen=True)
class Measures:
    """The words of numbers, sizes and ratios."""

    numbers: Mapping[str, int]
    indefinite: Choices
    """What may end a range in place of a number."""
    between_counts: Choices
    """As in "3- or 4-lobed"."""
    ordinal_endings: Choices
    units: Mapping[str, str]
    """The symbol of each spelling."""
    doubtful_units: tuple[str, ...]
    """Units that are everyday words too."""
    after_unit: tuple[str, ...]
    """What shows that a doubtful unit is one."""
    unit_label: Pattern
    """The "(in mm)" of a description, with the group `unit`."""
    label_for_all: Pattern
    """What precedes a unit label that holds for the whole treatment."""
    unit_statement: Pattern
    """The unit of a whole paper, with the groups `unit` and `exception`."""
    ratio_before: Pattern
    """Ends where a number starts that is no size, though it follows a dimension."""
    count_or_multiple: Pattern
    """Starts with such a number."""
    scale_bar: Pattern
    """Ends where the length of a figure's scale bar starts."""
    not_of_organs: Pattern
    """Shows that a statement gives the unit of something else."""
    segment_order: Pattern
    """It is searched in lower case."""
    """A list of the segments of a leg."""
    quotient: Pattern
    """Leads a ratio of length to width. It is matched on tokens, each with a space after it."""
    quotient_leads: Words
    range_leads: Words
    references: Words
    """Before a number that is no trait."""
    elevation: Words
    statistics: Words
    """All that may stand beside numbers in "(11-14, mean 12.5, n = 6)"."""
    before_size: Words
    """What may stand between the name of a size and its number."""
    specimens: Words
    """Show that a further number is the same size of other specimens."""
    before_name: Words
    """What may stand before the name of a size."""
    seldom_counted: Words
    """Plurals after which a large bare number is a length."""
    versus: Words
    eye_codes: Words
    asides: Words
    """Lead a remark on how a size was taken."""
    relative: Words
    """Show that bare numbers are no sizes."""
    no_size: Words
    whole: Words
    """Before a dimension of the whole organism."""
    fins: Words
    fin_words: Words
    """Between a fin's name and its formula."""
    limbs: Words
    spider_leg: tuple[str, ...]
    dimension_nouns: Mapping[str, str]
    dimension_letters: Mapping[str, str]
    spans: Mapping[str, str]
    """Words that name both a width and what has it."""
    limits: Mapping[str, tuple[float, ...]]
    """The least length and the greatest size of an organ, in mm."""
    sexes: Mapping[str, str]
    body_lengths: Mapping[str, str]
    """The modifier of "body" for each way to measure it."""
    nouns: Mapping[str, str]
    """The organ that a word before a dimension stands for."""
    organ_codes: Mapping[str, str]
    fin_codes: Mapping[str, str]
    size_codes: Mapping[str, Mapping[str, str]]
    """Well-known abbreviations, under the text of a pattern that shows their group."""
    dimensions: Mapping[str, str]
    comparatives: Mapping[str, str]
    about: tuple[str, ...]
    at_most: tuple[str, ...]
    at_least: tuple[str, ...]
    or_less: tuple[str, ...]
    or_more: tuple[str, ...]
    times: tuple[str, ...]
    elsewhere: tuple[str, ...]
    """After a distance, which is no size."""
    many: tuple[str, ...]
    multiples: Mapping[str, float]
    no_ratio: tuple[str, ...]
    before_dimension: tuple[str, ...]
