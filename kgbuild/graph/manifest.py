"""What a store keeps beside its graph."""

from dataclasses import dataclass, field
from typing import Any

from kgbuild.graph.nodes import DEFAULT_BASE
from kgbuild.vocabulary.lexicon import Lexicon, glossary

OPEN, ACCEPTED, REJECTED = "open", "accepted", "rejected"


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


@dataclass
class Manifest:
    base: str = DEFAULT_BASE
    files: dict[str, str] = field(default_factory=dict)
    """The digest of the text of each absolute path."""
    settings: dict[str, dict[str, object]] = field(default_factory=dict)
    """The options with which each digest was annotated."""
    vocabularies: dict[str, Vocabulary] = field(default_factory=dict)
    proposals: list[Proposal] = field(default_factory=list)

    @classmethod
    def from_json(cls, content: dict[str, Any]) -> "Manifest":
        vocabularies = {name: Vocabulary(**each) for name, each in content["vocabularies"].items()}
        proposals = [Proposal(**each) for each in content["proposals"]]
        return cls(content["base"], content["files"], content["settings"], vocabularies, proposals)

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
