"""A linear model that shares a target among its candidate taxa and none. tools/train_links.py writes the weights."""

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache

from kgbuild.core import tables
from kgbuild.core.resources import MODELS

FILE = "links.tsv.xz"
_SUREST = 0.999


@dataclass(frozen=True)
class Scorer:
    weights: Mapping[str, float]

    def shares(self, target: Iterable[str], candidates: Sequence[Iterable[str]]) -> list[float]:
        """A softmax over the candidates and none, which has the score 0 and takes what is left."""
        shared = self._score(target)
        scores = [shared + self._score(features) for features in candidates]
        top = max([0.0, *scores])
        odds = [math.exp(score - top) for score in scores]
        total = math.exp(-top) + sum(odds)
        return [each / total for each in odds]

    def probability(self, share: float, side: str) -> float:
        """A taxon's share, calibrated on books that training did not see."""
        slope, offset = (self.weights[name] for name in calibration_names(side))
        return 1 / (1 + math.exp(-slope * log_odds(share) - offset))

    def _score(self, features: Iterable[str]) -> float:
        return sum(self.weights.get(feature, 0.0) for feature in features)


def calibration_names(side: str) -> tuple[str, str]:
    """A heading and a name in the sentence earn more trust than a name further off, so each has its own line."""
    kind = {"heading": "heading", "before": "sentence", "after": "sentence"}.get(side, "further")
    return f"calibration slope, {kind}", f"calibration offset, {kind}"


def log_odds(share: float) -> float:
    share = min(_SUREST, max(1 - _SUREST, share))
    return math.log(share / (1 - share))


@cache
def shipped() -> Scorer:
    return Scorer({feature: float(weight) for feature, weight in tables.rows(FILE, MODELS)})
