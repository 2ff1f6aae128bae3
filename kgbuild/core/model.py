"""What extraction finds. Every `start` and `end` is a string index into the text of the document."""

import re
from bisect import bisect_right
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

EntityType = Literal["Taxon", "GeographicalLocation", "Habitat", "Person", "TemporalExpression"]
SectionKind = Literal[
    "heading",
    "nomenclature",
    "description",
    "distribution",
    "habitat",
    "material",
    "vernacular",
    "notes",
    "key",
    "caption",
    "references",
    "front",
    "text",
]
GapKind = Literal[
    "no facts",
    "no treatment",
    "no traits",
    "no holotype",
    "no taxon",
    "broken key",
    "unread language",
    "unread table",
    "unread pages",
    "refused",
    "not checked",
]
Terms = Mapping[str, str | int | float]
"""Values by Darwin Core term name."""

_NUMBERED = re.compile(r"([^A-Z\d]*)([IVX\d][IVX\d, -]*(?:(?:and|to) [IVX\d]+)?)")
WHOLE_ORGANISM = "whole organism"
NUMBER_FLAGS = frozenset({"ambiguous decimal comma", "impossible size", "numbers out of order"})


class Span(NamedTuple):
    start: int
    end: int


@dataclass(frozen=True, slots=True)
class Placement:
    """Where a document puts a genus. It has a family only if the document, not the backbone, gives one: by `source`."""

    kingdom: str | None = None
    order: str | None = None
    family: str | None = None
    source: str = ""


@dataclass(frozen=True, slots=True)
class Name:
    """A scientific name. `canonical` has no author, rank marker or qualifier; `scientific` is the name in full."""

    canonical: str
    scientific: str
    rank: str
    authorship: str | None = None
    qualifier: str | None = None
    kingdom: str | None = None
    family: str | None = None
    accepted: str | None = None
    misspelt: str | None = None
    """The canonical name as the text has it, if a checklist has mended it."""
    placement: Placement | None = field(default=None, compare=False, repr=False, kw_only=True)
    listing: "Listing | None" = None


@dataclass(frozen=True, slots=True)
class Listing:
    """What a checklist says of a name, besides its kingdom and the text of its accepted name."""

    identifier: str | None = None
    link: str | None = None
    family: str | None = None
    accepted: Name | None = None
    """Set only for a synonym."""


@dataclass(frozen=True, slots=True)
class Entity:
    """A COPIOUS entity. One written in pieces, as "North" and "Africa" in "North or South Africa", has `parts`."""

    type: EntityType
    start: int
    end: int
    name: Name | None = None
    parts: tuple[Span, ...] = ()


@dataclass(frozen=True, slots=True)
class Treatment:
    """A taxon's heading and the text under it."""

    start: int
    end: int
    heading: Span
    name: Name
    parent: Name | None = None
    synonyms: tuple[Name, ...] = ()
    common_names: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Section:
    """A paragraph or a part of one, less its label, with its kind and the taxon, sex and life stage that govern it."""

    start: int
    end: int
    kind: SectionKind
    label: str | None = None
    taxon: Name | None = None
    sex: str | None = None
    life_stage: str | None = None
    language: str = "en"
    """The ISO 639-1 code of the language in which it is read."""


@dataclass(frozen=True, slots=True)
class Source:
    """The work that a document is, or is part of."""

    title: str | None = None
    authors: str | None = None
    year: int | None = None
    doi: str | None = None
    journal: str | None = None
    license: str | None = None

    def citation(self) -> str:
        """Empty if nothing is known."""
        who = " ".join(filter(None, [self.authors, f"({self.year})" if self.year else None]))
        parts = [f"{part.rstrip('.')}." for part in (who, self.title, self.journal) if part]
        return " ".join(parts + [f"https://doi.org/{self.doi}"] * bool(self.doi))


@dataclass(frozen=True, slots=True)
class PrintedPage:
    """A page, which lasts until the next one starts."""

    start: int
    end: int
    label: str


@dataclass(frozen=True, slots=True)
class Specimen:
    """A marked citation. Its terms are `exact` if the author typed them as fields, and a tagger's guess otherwise."""

    start: int
    end: int
    terms: Terms
    exact: bool = False


@dataclass(frozen=True, slots=True)
class Emphasis:
    """The words with which a printed paragraph starts, if they are in bold or italic type."""

    start: int
    end: int
    bold: bool
    italic: bool


@dataclass(frozen=True, slots=True)
class Markup:
    """What a file's own tags say, each kind in the order of the text. A section with a `label` is beyond doubt."""

    treatments: tuple[Treatment, ...] = ()
    sections: tuple[Section, ...] = ()
    names: tuple[Entity, ...] = ()
    specimens: tuple[Specimen, ...] = ()
    subdivisions: tuple[Treatment, ...] = ()
    """The treatments of subgenera, sections and series. Each takes the place of any other with its start."""
    emphasis: tuple[Emphasis, ...] = ()


class TableRow(NamedTuple):
    """A cell that spans several rows or columns stands in each of them."""

    start: int
    end: int
    cells: tuple[Span, ...]


class Table(NamedTuple):
    """A table file gives its `headings`. A table in an article has them among its rows."""

    rows: tuple[TableRow, ...]
    headings: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Document:
    """A text file unchanged, or the text of a file of another format, with what came with it."""

    file: str
    text: str
    entities: tuple[Entity, ...] | None = None
    source: Source = Source()
    pages: tuple[PrintedPage, ...] = ()
    markup: Markup = Markup()
    plain: bool = True
    """Whether `text` is the file's own."""
    tables: tuple[Table, ...] = ()
    unread: tuple["Gap", ...] = ()
    """The pages, tables, sheets, columns and rows that gave nothing. A gap with no span is about the whole file."""
    ocr_pages: int = 0
    """How many pages had their text recognised in an image by kgbuild."""
    cell_gaps: tuple[Span, ...] = ()
    """The white space between the cells of each row of its tables, in order. A key is often set as a table."""

    def page_at(self, at: int) -> str | None:
        i = bisect_right(self.pages, at, key=lambda page: page.start)
        return self.pages[i - 1].label or None if i else None


class Structure(NamedTuple):
    """An organ, singular, and the words that narrow it: "basal leaf"."""

    organ: str
    modifier: str | None = None

    def __str__(self) -> str:
        """A number goes after the organ: "hind tarsomere II"."""
        words = _NUMBERED.fullmatch(self.modifier or "")
        return " ".join(
            filter(None, [words[1].strip(), self.organ, words[2]] if words else [self.modifier, self.organ])
        )


@dataclass(frozen=True, slots=True)
class Trait:
    """A state or a measurement of an organ. The span is that of the value."""

    start: int
    end: int
    organ: str
    character: str | None
    modifier: str | None = None
    part_of: tuple[Structure, ...] = ()
    """The structures that hold the organ, nearest first."""
    value: str | None = None
    min: float | None = None
    max: float | None = None
    atypical_min: float | None = None
    atypical_max: float | None = None
    unit: str | None = None
    approximate: bool = False
    open_ended: bool = False
    negated: bool = False
    frequency: str | None = None
    degree: str | None = None
    position: str | None = None
    time: str | None = None
    relative_to: str | None = None
    range_to: str | None = None
    """The other end, when the state is the first of a range such as "ovate to elliptic"."""
    coordinated_with: str | None = None
    """The state that "or" or "and" joins to this one."""
    pato: str | None = None
    """The PATO term of the same meaning as the state."""
    pato_broad: str | None = None
    """A broader PATO term, where none has the same meaning."""
    pato_character: str | None = None
    bracket: str | None = None
    sex: str | None = None
    life_stage: str | None = None
    flags: tuple[str, ...] = ()
    confidence: float | None = None
    """How often a trait that was read in this way had the right organ."""
    language: str | None = None
    """The code of the text's language, unless that is English. Only then are the next two given."""
    verbatim_organ: str | None = None
    verbatim_value: str | None = None
    alternative: bool = False
    """Only in a key: its lead allows other values too, so a taxon under the lead need not have this one."""

    @property
    def structure(self) -> str:
        """The organ in full: "apex of blade of basal leaf"."""
        return " of ".join(map(str, (Structure(self.organ, self.modifier), *self.part_of)))

    @property
    def is_state(self) -> bool:
        """False for numbers, and for numbers kept as text because they are in doubt."""
        return self.value is not None and NUMBER_FLAGS.isdisjoint(self.flags)


@dataclass(frozen=True, slots=True)
class Clause:
    """A clause of a description, with its subject. `module` names the part of the annotator that found it."""

    start: int
    end: int
    organ: str
    modifier: str | None
    module: str
    taxon: Name | None = None
    traits: tuple[Trait, ...] = ()
    sense: str | None = None
    """ "plant" or "animal", if the description shows which. An ant's petiole is not a leaf's."""
    autonym: Name | None = None
    """The autonym under which the clause stands, if `taxon` is its species, which has no description of its own."""
    unread: tuple[Span, ...] = ()
    """The values that found no owner, and what was passed over: an over-long clause, or the words on another taxon."""

    @property
    def flags(self) -> tuple[str, ...]:
        return ("not read in full",) if self.unread else ()


@dataclass(frozen=True, slots=True)
class Lead:
    """One choice of a key's couplet. It spans all from its number to the name or number in which it ends."""

    start: int
    end: int
    statement: Span
    """The words that describe, without the lead's number, its dots, and what it points to."""
    parent: int | None = None
    """The `start` of the lead that points to this one's couplet. None in the first, and in one that no lead reaches."""
    label: str = ""
    """Its number or letter as printed: "2b", "3'"."""
    taxon: Name | None = None
    flags: tuple[str, ...] = ()
    clauses: tuple[Clause, ...] = ()
    """What is certain of all that keys out here. They have no taxon of their own."""
    partly: bool = False
    """Whether the name is followed by "in part"."""
    sex: str | None = None
    """With `life_stage`, that to which the key's title or a lead above confines it."""
    life_stage: str | None = None


@dataclass(frozen=True, slots=True)
class Key:
    """A printed key, with its leads in the order of the text. `taxon` is the group whose members it tells apart."""

    start: int
    end: int
    leads: tuple[Lead, ...]
    title: str | None = None
    taxon: Name | None = None
    flags: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Relation:
    """A link from a taxon to a place, habitat, time or person, with the rule that made it."""

    taxon: Entity
    target: Entity
    sentence: Span
    rule: str
    confidence: float
    negated: bool = False

    @property
    def type(self) -> str:
        return "seen_by" if self.target.type == "Person" else "occur"


@dataclass(frozen=True, slots=True)
class Record:
    """An occurrence or a distribution statement, in Darwin Core terms, with the sentence behind it."""

    start: int
    end: int
    sentence: Span
    taxon: Name
    terms: Terms
    confidence: float
    flags: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Term:
    """A word of the lexicon: its role, and whether it is from a `glossary`, `learned` or `curated`."""

    label: str
    role: str
    source: str
    module: str | None = None
    sense: str | None = None
    characters: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Gap:
    """Something that looks missed. `taxon` is a canonical name, and `language` an ISO 639 code."""

    start: int
    end: int
    kind: GapKind
    message: str
    taxon: str | None = None
    language: str | None = None
    line: int | None = None
    page: str | None = None
    excerpt: str = ""

    @property
    def place(self) -> str:
        """As in "p. 12, line 340". Offsets stand in where the text has neither."""
        known = [self.page and f"p. {self.page}", self.line and f"line {self.line}"]
        return ", ".join(map(str, filter(None, known))) or (f"character {self.start}" if self.end else "")


@dataclass(frozen=True, slots=True)
class Annotation:
    """All that was found in one document."""

    document: Document = field(repr=False)
    treatments: tuple[Treatment, ...] = ()
    clauses: tuple[Clause, ...] = ()
    entities: tuple[Entity, ...] = ()
    relations: tuple[Relation, ...] = ()
    occurrences: tuple[Record, ...] = ()
    distributions: tuple[Record, ...] = ()
    terms: tuple[Term, ...] = ()
    sections: tuple[Section, ...] = ()
    """The outline, in the order of the text. A section under no taxon has the `taxon` None."""
    gaps: tuple[Gap, ...] = ()
    keys: tuple[Key, ...] = ()
