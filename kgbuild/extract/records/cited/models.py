"""The three trained models of the specimen reader, which tools/train_specimens.py writes."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, fields
from functools import cache
from pathlib import Path

import pycrfsuite

from kgbuild.core.cache import unpacked

FOLDER = Path(__file__).parent / "weights"
Evidence = Sequence[str] | Mapping[str, float]


class Model:
    """A conditional random field. Over one item it is a logistic regression."""

    def __init__(self, weights: bytes) -> None:
        self._weights = weights  # the tagger reads them in place
        self._tagger = pycrfsuite.Tagger()
        self._tagger.open_inmemory(self._weights)
        labels = set(self._tagger.labels())
        self._alike = {label: sorted({label, f"B{label[1:]}", f"I{label[1:]}"} & labels) for label in labels}

    def tag(self, items: Sequence[Evidence]) -> list[tuple[str, float]]:
        """The likeliest labels, each with the probability of its field, whether that begins here or goes on."""
        labels: list[str] = self._tagger.tag(items)
        marginal, alike = self._tagger.marginal, self._alike
        return [(label, sum([marginal(each, i) for each in alike[label]])) for i, label in enumerate(labels)]

    def probability(self, item: Evidence) -> float:
        """Of the label "yes"."""
        self._tagger.set([item])
        return float(self._tagger.marginal("yes", 0))


@dataclass(frozen=True)
class Models:
    fields: Model
    starts: Model
    confidence: Model


@cache
def shipped() -> Models:
    return Models(*(Model(unpacked(FOLDER / f"{each.name}.crf")) for each in fields(Models)))
