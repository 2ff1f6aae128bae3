"""The weights that make the right candidates likeliest, and the calibration of their shares."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from scipy import optimize, sparse, special

from kgbuild.extract.mentions.links.scorer import Floats, log_odds, scores_of

PENALTY, WORD_PENALTY = 30.0, 60.0
"""Single words fit a book more easily than structure does."""
NETWORKS, UNITS = 3, 16
"""The networks differ only in their seeds, and their scores are averaged."""
HIDDEN_PENALTY, GAIN, DROPOUT = 0.17, 0.3, 0.4
EPOCHS, BATCH, RATE, WARM_UP = 6, 128, 0.01, 20
LEAST_BOOKS = 3
"""A feature seen in fewer books would fit only those."""
DECIMALS = 4


@dataclass(frozen=True)
class Choice:
    """A target's features, those of each candidate, and which candidates are right. If none is, none is right."""

    book: str
    target: list[str]
    candidates: list[list[str]]
    right: list[bool]
    weight: float


class Batch(NamedTuple):
    """Some choices. `owner` gives each candidate's choice, and `first` each choice's first candidate."""

    targets: sparse.csr_array
    candidates: sparse.csr_array
    owner: np.ndarray
    first: np.ndarray
    right: np.ndarray
    weights: np.ndarray

    def gradient(self, point: Floats) -> Floats:
        """Of the weighted negative log of the right candidates' share."""
        scale = _scale()
        sums = (self.candidates @ point + (self.targets @ point)[self.owner]) * scale
        odds = np.exp(np.clip(scores_of(sums), -30, 30))
        total = np.add.reduceat(odds, self.first) + 1
        right = np.add.reduceat(odds * self.right, self.first) + ~np.logical_or.reduceat(self.right, self.first)
        slope = self.weights[self.owner] * odds * (1 / total[self.owner] - self.right / right[self.owner])
        active = np.column_stack([np.ones(len(sums)), (sums[:, 1:] > 0) * np.resize([1, -1], UNITS)])
        slopes = (slope[:, None] * active * scale).astype(np.float32)
        return np.asarray(self.candidates.T @ slopes + self.targets.T @ np.add.reduceat(slopes, self.first))


def _scale() -> Floats:
    return np.array([1] + [GAIN] * UNITS, dtype=np.float32)


class Problem:
    """A row for each target, and one for each of its candidates."""

    def __init__(self, choices: Sequence[Choice]) -> None:
        books = defaultdict(set)
        for choice in choices:
            for feature in set(choice.target).union(*choice.candidates):
                books[feature].add(choice.book)
        known = sorted(feature for feature, own in books.items() if len(own) >= LEAST_BOOKS)
        self.features = {feature: i for i, feature in enumerate(known)}
        penalties = [WORD_PENALTY if "«" in feature else PENALTY for feature in known]
        self._penalty = np.outer(penalties, [1] + [HIDDEN_PENALTY] * UNITS).astype(np.float32)
        self._targets = self._matrix([choice.target for choice in choices])
        self._candidates = self._matrix([each for choice in choices for each in choice.candidates])
        self._borders = np.cumsum([0, *(len(choice.candidates) for choice in choices)])
        self._right = np.array([each for choice in choices for each in choice.right])

    def fit(self, weights: Sequence[float]) -> Floats:
        """The networks side by side. `weights` has one for each choice, and 0 holds it out."""
        fitted = [self._network(np.array(weights), seed) * _scale() / NETWORKS for seed in range(NETWORKS)]
        joined = np.column_stack([sum(each[:, 0] for each in fitted), *(each[:, 1:] for each in fitted)])
        return np.asarray(joined.round(DECIMALS), dtype=np.float32)

    def _network(self, weights: np.ndarray, seed: int) -> Floats:
        """Adam, with a falling rate. Each step drops some features whole."""
        chance = np.random.default_rng(seed)
        kept = chance.permutation(np.flatnonzero(weights))
        batches = [self._batch(each, weights) for each in np.array_split(kept, max(1, len(kept) // BATCH))]
        order = [i for _ in range(EPOCHS) for i in chance.permutation(len(batches))]
        point = chance.normal(0, 0.03, self._penalty.shape).astype(np.float32)
        point[:, 0] = 0
        mean, square = np.zeros_like(point), np.zeros_like(point)
        for step, i in enumerate(order, 1):
            mask = ((chance.random((len(point), 1)) > DROPOUT) / (1 - DROPOUT)).astype(np.float32)
            gradient = batches[i].gradient(point * mask) * mask + self._penalty * point / len(batches)
            mean, square = 0.9 * mean + 0.1 * gradient, 0.99 * square + 0.01 * gradient**2
            rate = RATE * (1 - step / len(order)) * min(1, step / WARM_UP)
            point -= rate * mean / (np.sqrt(square / (1 - 0.99**step)) + 0.05)
        return point

    def _batch(self, choices: np.ndarray, weights: np.ndarray) -> Batch:
        sizes = np.diff(self._borders)[choices]
        rows = np.concatenate([np.arange(*self._borders[i : i + 2]) for i in choices])
        owner, first = np.repeat(np.arange(len(choices)), sizes), np.cumsum(sizes) - sizes
        return Batch(self._targets[choices], self._candidates[rows], owner, first, self._right[rows], weights[choices])

    def _matrix(self, rows: Sequence[list[str]]) -> sparse.csr_array:
        known = [[self.features[feature] for feature in row if feature in self.features] for row in rows]
        columns, ends = [column for row in known for column in row], np.cumsum([0, *map(len, known)])
        return sparse.csr_array(
            (np.ones(len(columns), np.float32), columns, ends), shape=(len(rows), len(self.features))
        )


def calibration(shares: Sequence[float], right: Sequence[bool], weights: Sequence[float]) -> list[float]:
    """The slope and offset of Platt scaling, from shares that were given to held-out books."""
    odds, signs = np.array([log_odds(share) for share in shares]), np.where(right, 1, -1)
    best = optimize.minimize(
        lambda line: -np.dot(weights, special.log_expit(signs * (line[0] * odds + line[1]))), [1, 0]
    )
    return [round(float(value), 3) for value in best.x]
