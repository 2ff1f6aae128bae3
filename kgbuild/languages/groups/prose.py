"""What a language says of any text: its print, grammar, inflection, abbreviations and labels."""

from collections.abc import Mapping
from dataclasses import dataclass

from kgbuild.languages.cues import Cue
from kgbuild.languages.loading import Choices, Pattern, Words


@dataclass(frozen=True)
class Printing:
    """What pages and line ends add to a text."""

    page_number: Pattern
    """A line that starts or ends with a page's number, which is in its first or second group."""
    journal_head: Pattern
    """A whole line that names a journal and its volume. Many journals are named after a genus."""
    short_head: Pattern
    """A whole line of one name among numbers, as "124 Nuytsia" or "CYPERACEAE 123". A heading may look the same."""
    caption: Pattern
    legend: Pattern
    """The start of a caption, with its number."""
    scale: Pattern
    """It shows that a size is that of a scale bar or of a lettered figure."""
    suspending: Choices
    """The words before which a hanging hyphen stays, as in "two- or three-lobed"."""


@dataclass(frozen=True)
class Grammar:
    """The closed word classes. These hold no organ and no state, so `--no-lexicon` keeps them."""

    prepositions: Words
    conjunctions: Words
    determiners: Words
    pronouns: Words
    negations: Words
    auxiliaries: Words
    frequencies: Words
    adverbs: Words
    not_adverbs: Words
    characters: Words
    life_forms: Words
    """Subjects that stand for the whole organism."""
    adverb_ending: str
    plural_ending: str
    own_tags: Mapping[str, str]
    """Words that the annotator tags apart from their class."""

    def is_adverb(self, word: str) -> bool:
        derived = word.endswith(self.adverb_ending) and len(word) > 4
        listed = word in self.adverbs or word in self.frequencies
        return listed or (derived and word.rpartition("-")[2] not in self.not_adverbs)

    def is_character(self, word: str) -> bool:
        return word in self.characters or word.removesuffix(self.plural_ending) in self.characters


@dataclass(frozen=True)
class Inflection:
    """Singular and plural. Each rule is an ending, and what takes its place."""

    irregular: Mapping[str, str]
    unchanging: Words
    sure: tuple[tuple[str, ...], ...]
    if_attested: tuple[tuple[str, ...], ...]
    """Rules that hold only if the singular that they give is known."""
    singular_endings: tuple[str, ...]


@dataclass(frozen=True)
class Abbreviations:
    """Words whose full stop need not end a sentence."""

    never_last: Words
    seldom_last: Words
    units: tuple[str, ...]
    in_measurements: tuple[str, ...]


@dataclass(frozen=True)
class SectionLabels:
    """The labels that say what a paragraph is about, and of which sex and life stage."""

    label: Pattern
    """It has a group named after each kind of section."""
    scope: Pattern
    scope_heading: Pattern
    sexes: Mapping[str, str]
    stages: Mapping[str, str]
    """The English of each `stage` that is not English."""
    stage: Pattern
    sex: Pattern
    kept: Pattern
    """A label that is also part of the paragraph's text."""
    holotype: Pattern
    brief: Pattern
    """The labels of notes that are a sentence or two, and may come before the description."""
    run_in: Pattern
    """The labels that need no punctuation inside a paragraph."""
    inner: Pattern
    """A label of a part of a description, which stays in its text: "Colour"."""
    differential: tuple[str, ...]
    comparative: tuple[str, ...]
    typifying: Pattern
    """The label before a genus's type species."""
    diagnostic: Pattern
    """It marks a comparison that lists only the taxon's own features, and so describes it: "foliis ovatis differt"."""


@dataclass(frozen=True)
class NameWords:
    """The ordinary words around scientific names."""

    stop_words: Words
    """They are never epithets."""
    announced: Pattern
    """After a name, the words that say that it is new."""
    look_latin: Words
    """Everyday words that would pass for epithets."""
    disowned: Pattern
    """Before a name that is no synonym."""
    misapplied: Pattern
    prose: Pattern
    separator: Pattern
    rank: Pattern
    ranked: Pattern
    """What may stand before a name on a heading's line."""
    notes: Pattern
    """What may follow the name in a heading, and is no part of it: "new species", "Fig. 3"."""
    group: Pattern
    """After a name, it makes an informal group that is named after the taxon."""
    coined: Pattern
    """A learned word that the dictionary lacks, as "mesoregion". Its `stem`, if it has one, must be a word."""
    landscapes: Words
    """Loan words that start the name of a region or a vegetation: "Campo rupestre"."""
    common_name_label: Cue
    """It starts a list of common names."""
    common_name_cue: Pattern
    """It ends where a common name may start: "known locally as"."""
    common_name_prose: Pattern
    """A word that shows a sentence about names, and not a list of them."""
    common_name_gloss: Pattern
    """It starts what is said of the name before it: ", meaning"."""
    no_common_name: Pattern
    """It starts what stands in a list in place of a name: "Not recorded", "Plate"."""
    ranks: Mapping[str, str]
    """The words for ranks that are not also Latin, each with its rank."""
