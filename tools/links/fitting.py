"""The weights that make the right candidates likeliest, and the calibration of their shares."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy import optimize, sparse, special

from kgbuild.extract.mentions.links.scorer import log_odds

PENALTY, WORD_PENALTY = 10.0, 20.0
"""Single words fit a book more easily than structure does."""
LEAST_BOOKS = 3
"""A feature seen in fewer books would fit only those."""
SMALLEST_WEIGHT = 0.01


@dataclass(frozen=True)
class Choice:
    """A target's features, those of each candidate, and which candidates are right. If none is, none is right."""

    book: str
    target: list[str]
    candidates: list[list[str]]
    right: list[bool]
    weight: float


class Problem:
    """A row for each candidate, and an empty one for none."""

    def __init__(self, choices: Sequence[Choice]) -> None:
        books = defaultdict(set)
        for choice in choices:
            for feature in set(choice.target).union(*choice.candidates):
                books[feature].add(choice.book)
        self.features = sorted(feature for feature, own in books.items() if len(own) >= LEAST_BOOKS)
        self._penalty = np.array([WORD_PENALTY if "«" in feature else PENALTY for feature in self.features])
        self._columns = {feature: i for i, feature in enumerate(self.features)}
        self._targets = self._matrix([choice.target for choice in choices])
        self._candidates = self._matrix([each for choice in choices for each in choice.candidates])
        sizes = [len(choice.candidates) for choice in choices]
        self._owner, self._first = np.repeat(np.arange(len(choices)), sizes), np.cumsum([0, *sizes[:-1]])
        self._right = np.array([each for choice in choices for each in choice.right])
        self._none = np.array([not any(choice.right) for choice in choices])

    def fit(self, weights: Sequence[float]) -> dict[str, float]:
        """`weights` has one for each choice, and 0 holds it out."""
        start, options = np.zeros(len(self.features)), {"maxiter": 150, "ftol": 1e-6}
        best = optimize.minimize(self._loss, start, (np.array(weights),), "L-BFGS-B", jac=True, options=options).x
        return {
            name: round(float(w), 3) for name, w in zip(self.features, best, strict=True) if abs(w) >= SMALLEST_WEIGHT
        }

    def _loss(self, point: np.ndarray, weights: np.ndarray) -> tuple[float, np.ndarray]:
        odds = np.exp(np.clip(self._candidates @ point + (self._targets @ point)[self._owner], -60, 60))
        total = np.add.reduceat(odds, self._first) + 1
        right = np.add.reduceat(odds * self._right, self._first) + self._none
        slope = weights[self._owner] * odds * (1 / total[self._owner] - self._right / right[self._owner])
        gradient = self._candidates.T @ slope + self._targets.T @ np.add.reduceat(slope, self._first)
        return weights @ np.log(total / right) + self._penalty @ point**2 / 2, gradient + self._penalty * point

    def _matrix(self, rows: Sequence[list[str]]) -> sparse.csr_array:
        known = [[self._columns[feature] for feature in row if feature in self._columns] for row in rows]
        columns, ends = [column for row in known for column in row], np.cumsum([0, *map(len, known)])
        return sparse.csr_array((np.ones(len(columns)), columns, ends), shape=(len(rows), len(self.features)))


def calibration(shares: Sequence[float], right: Sequence[bool], weights: Sequence[float]) -> list[float]:
    """The slope and offset of Platt scaling, from shares that were given to held-out books."""
    odds, signs = np.array([log_odds(share) for share in shares]), np.where(right, 1, -1)
    best = optimize.minimize(
        lambda line: -np.dot(weights, special.log_expit(signs * (line[0] * odds + line[1]))), [1, 0]
    )
    return [round(float(value), 3) for value in best.x]
