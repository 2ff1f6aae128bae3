"""What a store keeps beside its graph."""

from dataclasses import dataclass, field
from typing import Any

from kgbuild.core.model import Name
from kgbuild.graph.nodes import DEFAULT_BASE
from kgbuild.knowledge.lexicon import Lexicon, glossary

OPEN, ACCEPTED, REJECTED = "open", "accepted", "rejected"
CORRECTED, ASSIGNED = "corrected", "assigned"
IMPLIED = "kg:implied"
"""Among the counts: the taxa that only hold others."""
_COUNTED = {
    "treatments": "kg:Treatment",
    "taxa": "dwc:Taxon",
    "clauses": "kg:Clause",
    "traits": "dwc:MeasurementOrFact",
    "occurrences": "dwc:Occurrence",
    "distributions": "kg:Distribution",
    "concepts": "skos:Concept",
}


@dataclass
class Vocabulary:
    """An added ontology or glossary, and the words that it teaches the annotator."""

    name: str
    version: str | None
    terms: int
    organs: list[str] = field(default_factory=list, repr=False)
    states: dict[str, list[str]] = field(default_factory=dict, repr=False)


@dataclass
class Proposal:
    """A character for a state, or a parent for an organ. One with no `value` is about the word itself."""

    word: str
    role: str
    value: str
    score: float = 0.0
    rules: list[str] = field(default_factory=list)
    decision: str = OPEN
    at: str = field(default="", compare=False, repr=False)
    """When it was decided."""
    displaced: list["Proposal"] = field(default_factory=list, compare=False, repr=False)
    """The word's other proposals, which are open again if this decision is taken back."""


@dataclass
class File:
    """A loaded file, or a member of one. Its `stamp` changes with its bytes, its sidecars and its options."""

    key: str
    stamp: str
    origin: str
    options: str


@dataclass
class Review:
    """A curator's decision on a record, with the values that it holds the record to."""

    decision: str
    by: str
    at: str
    values: dict[str, str] = field(default_factory=dict)
    patches: dict[str, list[str]] = field(default_factory=dict)
    """For each graph that has the record, the N-Quads that the decision took out and those that it put in."""
    excerpt: dict[str, Any] = field(default_factory=dict)
    """While no graph has the record, the text and the records that stood around it, by which it is found again."""
    note: str = ""
    """What an edit of the source has changed in the record since the decision."""
    own_name: bool = False
    """Whether the curator corrected the name, which then does not follow that of the record's treatment."""


@dataclass
class TraitAnchor:
    """What it takes to find a trait again: its place in the text with this `digest`, and how it was read there."""

    document: str
    """The key of the document that its file holds, or held last."""
    digest: str
    node: str
    start: int
    end: int
    taxon: str
    structure: str
    """With its sex and life stage."""
    character: str
    words: str
    clause: str
    before: str
    after: str
    rivals: list[list[str]] = field(default_factory=list)
    """How the other traits of the same words were read. They never inherit the decision."""


@dataclass
class TraitReview:
    """A curator's decision on a trait, with the cells that it holds the trait to."""

    decision: str
    by: str
    at: str
    values: dict[str, str]
    anchor: TraitAnchor
    read: str = ""
    """While the store has the trait, its N-Quads without the decision."""
    terms: list[Any] = field(default_factory=list)
    """A footprint with the terms that those use."""


@dataclass
class Rejection:
    """A curator's decision that a name is no taxon."""

    identifier: str
    by: str
    at: str


@dataclass(frozen=True)
class Anchor:
    """What it takes to find a treatment again: its place in the text with this `digest`, and the words there."""

    digest: str = ""
    start: int = 0
    heading: str = ""
    body: str = ""
    before: str = ""


@dataclass
class Assignment:
    """A curator's decision that a treatment is of another name."""

    name: Name
    parent: Name | None
    by: str
    at: str
    file: str = ""
    document: str = ""
    """The key of the document that its file holds, or held last."""
    treatment: str = ""
    """The IRI, while the store has it."""
    read_as: list[str] = field(default_factory=list)
    """The canonical names that loads have read in its heading, the latest last."""
    anchor: Anchor = field(default_factory=Anchor)
    rivals: list[float] = field(default_factory=list)
    """How like it the document's other treatments of much the same name are."""
    beside: list[str] = field(default_factory=list)
    """The other documents that treated the name when the curator chose this one. They never inherit the decision."""


@dataclass
class Overlay:
    """What the decisions on taxa took out of a document's graph and put in, as packed N-Quads."""

    taken: str
    put: str
    shared: list[Any]
    """The footprint of the taxa that this touches, and of the terms that it takes away."""
    records: dict[str, list[str]]
    """By identifier, the name that a record has without these decisions and with them, when it may have none."""
    rejected: list[str]
    """The rejected names that the document has."""


@dataclass
class Manifest:
    format: int = 0
    """The one in which it was read."""
    home: str | None = None
    """The store's folder when it was last written, from which the paths of a moved project are worked out."""
    base: str = DEFAULT_BASE
    files: dict[str, File] = field(default_factory=dict)
    """By absolute path."""
    refused: dict[str, str] = field(default_factory=dict)
    """Why each file was skipped when it was last tried, by absolute path."""
    options: dict[str, dict[str, Any]] = field(default_factory=dict)
    """Each set of options that a file names."""
    documents: dict[str, str] = field(default_factory=dict)
    """The fingerprint of each document's graph, by its key."""
    counts: dict[str, int] = field(default_factory=dict)
    """The number of nodes of each class."""
    written: int = 0
    deleted: int = 0
    """Quads written to the database since it was built, and those of them that were deleted and still take room."""
    copied: bool = False
    """Whether the graph came from an RDF export, which lacks what changing it would need."""
    inventory: dict[str, tuple[int, int]] = field(default_factory=dict)
    """The size and checksum of each of the database's files."""
    reviews: dict[str, Review] = field(default_factory=dict)
    """By the record's identifier."""
    trait_reviews: dict[str, TraitReview] = field(default_factory=dict)
    """By their own identifiers."""
    rejections: dict[str, Rejection] = field(default_factory=dict)
    """By canonical name."""
    assignments: dict[str, Assignment] = field(default_factory=dict)
    """By their own identifiers."""
    overlays: dict[str, Overlay] = field(default_factory=dict)
    """By the document's key."""
    vocabularies: dict[str, Vocabulary] = field(default_factory=dict)
    proposals: list[Proposal] = field(default_factory=list)

    def totals(self) -> dict[str, int]:
        found = {name: self.counts.get(kind, 0) for name, kind in _COUNTED.items()}
        return {"documents": len(self.documents)} | found | {"taxa": found["taxa"] - self.counts.get(IMPLIED, 0)}

    def curated(self) -> Lexicon:
        accepted = [each for each in self.proposals if each.decision == ACCEPTED]
        return Lexicon(
            organs=frozenset(each.word for each in accepted if each.role == "organ"),
            states={each.word: (each.value,) for each in accepted if each.role == "state" and each.value},
            wholes={each.word: each.value for each in accepted if each.role == "organ" and each.value},
            ignored=frozenset(each.word for each in self.proposals if each.decision == REJECTED and not each.value),
        )

    def lexicon(self) -> Lexicon:
        """The glossary, overruled by what was added, overruled by what a curator decided."""
        lexicon = glossary()
        for each in self.vocabularies.values():
            lexicon |= Lexicon(
                frozenset(each.organs), states={word: tuple(found) for word, found in each.states.items()}
            )
        return lexicon | self.curated()
