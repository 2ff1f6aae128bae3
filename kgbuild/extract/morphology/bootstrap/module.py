"""The shape of a module of the annotator."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from kgbuild.core.model import WHOLE_ORGANISM, Structure
from kgbuild.extract.morphology.bootstrap.knowledge import Knowledge, Tagged, Vote, Words

Corpus = Sequence[Tagged]
_NAMING = re.compile(r"\?[?msp]+")
WHOLE = (Structure(WHOLE_ORGANISM),)


class Subject(NamedTuple):
    """What a clause is about. `stated` is false when the organ comes from an earlier clause."""

    structures: tuple[Structure, ...]
    stated: bool = True


@dataclass
class Context:
    """What came before a clause in its paragraph."""

    last: tuple[Structure, ...] = WHOLE
    """The subject of a clause that names none."""
    sentence: list[Structure] = field(default_factory=list)
    """The subjects of the sentence so far."""
    topic: Structure | None = None
    """The organ before the last colon, as in "Leaves: basal petiolate"."""


@dataclass(frozen=True)
class Module:
    """A named step. It may vote on the roles of words, correct the knowledge, and find the subject of a clause."""

    name: str
    learn: Callable[[Corpus, Knowledge], Iterable[Vote]] | None = None
    revise: Callable[[Corpus, Knowledge], None] | None = None
    annotate: Callable[[Tagged, Knowledge, Context], Subject | None] | None = None
    sign: re.Pattern[str] | None = None
    """For an optional module, the tags with which the clauses that need it start."""


def structure(words: Words, tags: str, knowledge: Knowledge) -> Structure:
    """The organ at the end of a noun phrase, with the modifiers before it."""
    kept = "msp" if "refine-modifiers" in knowledge.modules else "mspb"
    modifiers = [
        word
        for i, word in enumerate(words[:-1])
        if tags[i] in kept or _NAMING.fullmatch(tags, i) or (i and tags[i - 1 : i + 2] in ("m&m", "mtm"))
    ]
    return Structure(words[-1], " ".join(modifiers) or None)


def matches(pattern: re.Pattern[str], corpus: Corpus, *, anywhere: bool = False) -> Iterable[tuple[str, int]]:
    """The word under the first group of each match of a tag pattern, with the clause's frequency."""
    for clause in corpus:
        if anywhere:
            for match in pattern.finditer(clause.tags):
                yield clause.words[match.start(1)], clause.times
        elif first := pattern.match(clause.tags):
            yield clause.words[first.start(1)], clause.times


def with_unknown_words(corpus: Corpus) -> Corpus:
    return [clause for clause in corpus if "?" in clause.tags]
