"""The weights that make the right owners likeliest."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np
from scipy import optimize, sparse

from kgbuild.extract.morphology.traits.ranker import features_of
from owners.examples import Example

PENALTY = 4.0
LEAST_PUBLICATIONS = 3
"""A feature seen in fewer would fit only those."""
PRIOR = {"rank=target": 2.0, "rank=only": 3.0}
"""Where the data say nothing, the grammar's choice holds."""
LEAST_WEIGHT = 0.005


class Problem:
    """A row for each candidate of each example."""

    def __init__(self, examples: Sequence[Example]) -> None:
        rows = [(each.publication, features_of(candidate)) for each in examples for candidate in each.candidates]
        seen = defaultdict(set)
        for publication, features in rows:
            for feature in features:
                seen[feature].add(publication)
        self._features = sorted(feature for feature, own in seen.items() if len(own) >= LEAST_PUBLICATIONS)
        number = {feature: i for i, feature in enumerate(self._features)}
        known = [[number[feature] for feature in features if feature in number] for _, features in rows]
        columns, ends = [column for row in known for column in row], np.cumsum([0, *map(len, known)])
        self._matrix = sparse.csr_array((np.ones(len(columns)), columns, ends), shape=(len(rows), len(number)))
        sizes = np.array([len(each.candidates) for each in examples])
        self._first, self._example = np.cumsum(sizes) - sizes, np.repeat(np.arange(len(sizes)), sizes)
        self._wanted = np.array([wanted for each in examples for wanted in each.wanted])
        self._prior = np.array([PRIOR.get(feature, 0) for feature in self._features])

    def fit(self, weights: Sequence[float]) -> dict[str, float]:
        """`weights` has one for each example, and 0 holds it out."""
        best = optimize.minimize(
            self._loss, self._prior, (np.array(weights),), "L-BFGS-B", jac=True, options={"maxiter": 80}
        )
        fitted = zip(self._features, best.x.round(3).tolist(), strict=True)
        return {feature: weight for feature, weight in fitted if abs(weight) >= LEAST_WEIGHT}

    def _loss(self, point: np.ndarray, weights: np.ndarray) -> tuple[float, np.ndarray]:
        """The weighted negative log of the wanted candidates' share, and its gradient."""
        odds = np.exp(np.clip(self._matrix @ point, -30, 30))
        total = np.add.reduceat(odds, self._first) + 1
        wanted = np.add.reduceat(odds * self._wanted, self._first) + ~np.logical_or.reduceat(self._wanted, self._first)
        slopes = weights[self._example] * odds * (1 / total[self._example] - self._wanted / wanted[self._example])
        away = point - self._prior
        loss = (weights * np.log(total / wanted)).sum() + PENALTY * (away**2).sum() / 2
        return loss, self._matrix.T @ slopes + PENALTY * away
