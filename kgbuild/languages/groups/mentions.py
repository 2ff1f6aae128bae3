"""The words that link entities, or keep them apart."""

from collections.abc import Mapping
from dataclasses import dataclass

from kgbuild.languages.cues import Cue
from kgbuild.languages.loading import Pattern, Words


@dataclass(frozen=True)
class LinkCues:
    """The words that tie a taxon to a place, a habitat, a time or a person."""

    witness: Cue
    finite_verb: Pattern
    listing: Pattern
    """What stands between the taxa of a list."""
    in_list: Words
    """The tokens that stand between the places of a list, cut to seven letters."""
    turn: Pattern
    """Between a taxon and a target, it parts them."""
    new: Pattern
    hybrid: Cue
    """What follows it is said of no taxon that has a name."""
    denial: Cue
    denial_follows: Cue
    search: Cue
    failure: Cue
    """After a `search` and a place, it denies the place."""
    cues: Mapping[str, Cue]
    assertions: Words
    """The cues by which the prose of a range section states a range."""
    warnings: Words
    """The cues under which even a range section may speak of something else."""


@dataclass(frozen=True)
class Exclusions:
    """The words around an entity that seldom takes part in a link."""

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
    phases: Mapping[str, Pattern]
    """The words for each reproductive condition of which a season is given."""


@dataclass(frozen=True)
class RangeWords:
    """What the words around a place say of a taxon's being there."""

    statement: Pattern
    """It makes a sentence of prose a range. In English, the link scorer judges that."""
    turn: Pattern
    """It ends the reach of a doubt or a denial."""
    list_gap: Pattern
    part_of: Pattern
    """Before a name, it narrows the place: "northern"."""
    qualifying_gap: Pattern
    """Between a place and the one that holds it, as in "Amazonas state in Brazil"."""
    doubt_lead: Cue
    doubt_mark: Cue
    doubt_trail: Pattern
    doubt_there: Cue
    report: Cue
    retraction: Pattern
    """After a `report` and its places, it says that they are wrong or unproven."""
    same_report: Pattern
    """It makes a clause speak of the report in the clause before."""
    until_now: Pattern
    border_lead: Cue
    near_lead: Cue
    """To be near a town is to be in its country, but to be near a country is not."""
    border_trail: Cue
    means: Cue
    """With a group for each of `cultivated`, `introduced` and `native`."""
    source: Pattern
    another_verb: Pattern
    means_trail: Pattern
    introduced_alone: Pattern
    """A flora's mark of a taxon that is not native in the area that it covers."""
    person_lead: Pattern
    person_trail: Pattern
    year_trail: Pattern
    surnames: Words
    deposited: Pattern
    institution: Pattern
    institution_lead: Pattern
    opens_item: Pattern
    """Before a country in a list of specimens, it shows that this is no word of a locality."""
    presence: Pattern
    """Prose with none of these words does not say where a taxon is, whatever its label."""
    one_site: Pattern
    """In a label, it shows that the section does not give the whole range."""
    title: Pattern
    itself: Cue
    pronoun: Pattern
    """A word that stands for the treatment's taxon, or for its specimens."""
    they: Pattern
    """After words on other taxa, a sentence that opens so goes on about them."""
    other_taxon: Cue
    company: Pattern
    """Before a taxon, it makes it a host, a neighbour or another name, and not the subject."""
    predicate: Pattern
    """After a taxon, it makes it the subject."""
    replaced: Cue
