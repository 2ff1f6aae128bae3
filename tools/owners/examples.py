"""The choices that the trait reader meets in a labelled publication, and which candidates the labels bear out."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from kgbuild.core.model import Span, Trait
from kgbuild.extract.morphology import annotator
from kgbuild.extract.morphology.traits.candidates import LABELLED, SIZES, Candidate, Said
from kgbuild.extract.morphology.traits.focus import Use
from kgbuild.extract.morphology.traits.ranker import SHORTHAND, Ranker
from owners.corpora import Publication, Row

_IN_SHORTHAND = 0.5


@dataclass(frozen=True)
class Example:
    """`right` has a verdict for each candidate. If all are false, the value has an owner that is not among them."""

    publication: str
    said: Said
    candidates: Sequence[Candidate]
    right: Sequence[bool]

    @property
    def wanted(self) -> Sequence[bool]:
        """Where the labels allow the grammar's choice among others, only that is taught."""
        return [True] + [False] * (len(self.right) - 1) if self.right[0] else self.right


class _Recorder(Ranker):
    """Takes the grammar's choice, and remembers what it was asked."""

    def __init__(self) -> None:
        super().__init__({SHORTHAND: _IN_SHORTHAND})
        self.asked: list[tuple[Said, Sequence[Candidate]]] = []

    def choose(self, said: Said, candidates: Sequence[Candidate]) -> tuple[Candidate, float]:
        self.asked.append((said, candidates))
        return candidates[0], 1


def traits_of(publication: Publication, ranker: Ranker) -> list[Trait]:
    """Their offsets are those of the clean text."""
    text, knowledge = publication.text.clean, publication.knowledge
    clauses = annotator.annotate(text, publication.sections, knowledge, publication.conventions, ranker)
    return [trait for clause in clauses for trait in clause.traits]


def examples(publication: Publication) -> tuple[list[Example], list[bool]]:
    """The choices, and whether each labelled trait in shorthand has the right organ."""
    recorder = _Recorder()
    short = [trait for trait in traits_of(publication, recorder) if trait.confidence == _IN_SHORTHAND]
    taken = {trait.start for trait in short}
    judge = _by_statements if "passages" in publication.labels else _by_key
    found = []
    for said, candidates in recorder.asked:
        span = publication.text.to_source(Span(said.value.item.start, said.value.item.end))
        if said.value.item.start not in taken and (organs := judge(said, span, publication.labels)) is not None:
            right = [any(_stem(path[0].organ) in organs for path in each.paths) for each in candidates]
            found.append(Example(publication.labels["file"], said, candidates, right))
    spans = ((trait, publication.text.to_source(Span(trait.start, trait.end))) for trait in short)
    verdicts = ((trait, set(_labelled_organs(span, publication.labels))) for trait, span in spans)
    return found, [_stem(trait.organ) in organs for trait, organs in verdicts if organs]


def _labelled_organs(span: Span, labels: Row) -> Iterator[str]:
    for passage in labels.get("passages", ()):
        for label in passage["statements"]:
            if label["start"] < span.end and span.start < label["end"]:
                yield from map(_stem, label["organs"])


def _by_statements(said: Said, span: Span, labels: Row) -> set[str] | None:
    """Every size is labelled, so one with a unit and no label is no organ's. Nor is a colour that the grammar lost."""
    if said.sort not in ("count", "ratio") and (organs := set(_labelled_organs(span, labels))):
        return organs
    item, focus = said.value.item, said.value.focus
    if said.sort in SIZES:
        return set() if item.quantities[0].unit and not focus.bracket else None
    lost = said.sort in LABELLED - {"shape"} and (focus.doubt or focus.unnamed) and not item.negated
    return set() if lost else None


def _by_key(said: Said, span: Span, labels: Row) -> set[str] | None:
    """An answer key has no offsets, so a value is found by its last word or its numbers."""
    item, focus = said.value.item, said.value.focus
    clause = next((each for each in labels["clauses"] if each["start"] <= span.start < each["end"]), None)
    if not clause or any(start <= span.start < end for start, end in clause.get("unlabelled", ())):
        return None
    if item.quantities:
        numbers = item.quantities[0].range
        same = [t for t in clause["traits"] if (t.get("min"), t.get("max")) == (numbers.min, numbers.max)]
    else:
        same = [t for t in clause["traits"] if _last_word(t.get("value") or "") == said.word]
    lost = said.value.use is Use.PREDICATE and (focus.doubt or focus.unnamed)
    return {_stem(trait["organ"]) for trait in same} if same or lost else None


def _last_word(words: str) -> str:
    return ["", *re.findall(r"[^\W\d_]+", words.lower())][-1]


def _stem(organ: str) -> str:
    """Labels and traits may differ in how they make a Latin noun singular."""
    word = _last_word(organ)
    return "organism" if word == "plant" else re.sub(r"(?<=...)(?:i?um|ia|[ui]s|[ei]x|[aeiosy]+)$", "", word)
