"""Fitting the field tagger, the splitter and the confidence model."""

import lzma
import random
import tempfile
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import get_args

import pycrfsuite

from kgbuild.core.model import Span
from kgbuild.extract.records.cited.splitter import start_features
from kgbuild.extract.records.cited.tagger import OUTSIDE, Field, Kind
from kgbuild.extract.records.cited.words import Word, features, words_in
from specimens.passages import GENERATED, Passage

_LEAST_PASSAGES = 3
"""A feature of fewer passages is dropped, so that the tagger learns to do without the names that it has seen."""
_SLIPS = 0.04


def fit(sequences: Iterable[tuple[list, list[str]]], algorithm: str = "lbfgs", **settings: float) -> bytes:
    trainer = pycrfsuite.Trainer(algorithm, verbose=False)
    trainer.set_params(settings)
    for items, labels in sequences:
        trainer.append(items, labels)
    with tempfile.TemporaryDirectory() as folder:
        trainer.train(str(path := Path(folder) / "model"))
        return lzma.compress(path.read_bytes())


def fit_fields(passages: Sequence[Passage], seed: int) -> bytes:
    """A real list is shown three times, twice with some features withheld, so that none is leant on alone."""
    rows, users, chance = [], Counter(), random.Random(seed)
    for passage in passages:
        if words := words_in(passage.text, Span(0, len(passage.text))):
            items, labels = features(passage.text, words, passage.language), _labels(words, passage.fields)
            rows += [(items, labels, share) for share in ((0.15,) if passage.source == GENERATED else (0, 0.3, 0.3))]
            users.update({feature for item in items for feature in item})
    thinned = (
        (
            [[each for each in item if users[each] >= _LEAST_PASSAGES and chance.random() >= share] for item in items],
            labels,
        )
        for items, labels, share in rows
    )
    settings = {"feature.possible_transitions": True, "calibration.samples": 100, "calibration.candidates": 3}
    return fit(thinned, "l2sgd", c2=3.0, max_iterations=10, **settings)


def _labels(words: Sequence[Word], fields: Sequence[Field]) -> list[str]:
    labels = [OUTSIDE] * len(words)
    for field in fields:
        inside = [i for i, word in enumerate(words) if word.start < field.end and field.start < word.end]
        for i in inside:
            labels[i] = f"{'B' if i == inside[0] else 'I'}-{field.kind}"
    return labels


def fit_starts(passages: Sequence[Passage], seed: int) -> bytes:
    chance = random.Random(seed)
    choices = (choice for passage in passages for slips in (0, _SLIPS) for choice in _starts(passage, slips, chance))
    return fit(choices, c1=0.1, c2=2.0, max_iterations=80)


def _starts(passage: Passage, slips: float, chance: random.Random) -> Iterator[tuple[list, list[str]]]:
    """Some fields are lost or get another kind, as they do from the tagger."""
    fields, firsts = [], set()
    for citation in passage.citations:
        firsts.add(len(fields))
        kept = [field for field in citation.fields if chance.random() >= slips]
        fields += [replace(f, kind=chance.choice(get_args(Kind))) if chance.random() < slips else f for f in kept]
    starts = [0]
    for i in range(1, len(fields)):
        yield [start_features(passage.text, fields, starts, i)], ["yes" if i in firsts else "no"]
        starts += [i] * (i in firsts)
