"""Which words of a list are which field."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from math import fsum
from typing import Literal, cast

from kgbuild.core.model import Span
from kgbuild.extract.records.cited.models import Model
from kgbuild.extract.records.cited.words import Word, features, words_in
from kgbuild.languages.language import Language

Kind = Literal[
    "country", "state", "county", "locality", "coordinates", "elevation", "depth", "date", "collector", "number",
    "type", "institution", "catalog", "count", "habitat", "method", "determiner", "same", "name", "other",
]  # fmt: skip
"""`same` is a back reference, `name` the name that a type typifies, and `other` what could be mistaken for a field."""
OUTSIDE = "O"
_LONGEST_SEQUENCE = 3000


@dataclass(frozen=True, slots=True)
class Field:
    """A run of whole words, with the mean probability that they are of this kind."""

    kind: Kind
    start: int
    end: int
    probability: float = 1.0


def tag_fields(text: str, span: Span, model: Model, language: Language) -> list[Field]:
    return [
        field
        for words in _sequences(words_in(text, span))
        for field in _decoded(words, model.tag(features(text, words, language)))
    ]


def _sequences(words: Sequence[Word]) -> Iterator[Sequence[Word]]:
    """A very long list is tagged in pieces, cut at a semicolon or a bullet where it has one."""
    start = 0
    while start < len(words):
        end = start + _LONGEST_SEQUENCE
        if end < len(words):
            end = next((i for i in range(end, end - 200, -1) if {";", "•", "¶"} & set(words[i].gap)), end)
        yield words[start:end]
        start = end


def _decoded(words: Sequence[Word], labels: Sequence[tuple[str, float]]) -> Iterator[Field]:
    goes_on = [
        label[0] == "I" and i and labels[i - 1][0][2:] == label[2:] and "•" not in words[i].gap
        for i, (label, _) in enumerate(labels)
    ]
    starts = [i for i in range(len(labels)) if not goes_on[i]]
    for first, last in pairwise([*starts, len(labels)]):
        if (label := labels[first][0]) != OUTSIDE:
            probability = fsum([chance for _, chance in labels[first:last]]) / (last - first)
            yield Field(cast(Kind, label[2:]), words[first].start, words[last - 1].end, probability)
