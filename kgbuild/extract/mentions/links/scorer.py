"""A small network that shares a target among its candidate taxa and none. tools/train_links.py writes the weights."""

import io
import json
import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from kgbuild.core import tables
from kgbuild.core.cache import prepared
from kgbuild.core.resources import MODELS

Floats = NDArray[np.float32]
FILE = "links.tsv.xz"
_SUREST = 0.999


@dataclass(frozen=True)
class Scorer:
    """`weights` has a row for each of the `features`: its direct weight, and then one for each hidden unit."""

    features: Mapping[str, int]
    weights: Floats
    lines: Mapping[str, float]
    """The slopes and offsets of the calibration."""

    def shares(self, target: Iterable[str], candidates: Sequence[Iterable[str]]) -> list[float]:
        """A softmax over the candidates and none, which has the score 0 and takes what is left."""
        scores = scores_of(np.array([self._sum(features) for features in candidates]) + self._sum(target)).tolist()
        top = max([0.0, *scores])
        odds = [math.exp(score - top) for score in scores]
        total = math.exp(-top) + sum(odds)
        return [each / total for each in odds]

    def probability(self, share: float, side: str) -> float:
        """A taxon's share, calibrated on books that training did not see."""
        slope, offset = (self.lines[name] for name in calibration_names(side))
        return 1 / (1 + math.exp(-slope * log_odds(share) - offset))

    def _sum(self, features: Iterable[str]) -> Floats:
        rows = [row for row in map(self.features.get, features) if row is not None]
        return np.asarray(self.weights.take(rows, axis=0).sum(axis=0))


def scores_of(sums: Floats) -> Floats:
    """From each candidate's summed weights. The hidden units are rectified, and add and subtract in turn."""
    hidden = np.maximum(sums[:, 1:], 0)
    return np.asarray(sums[:, 0] + hidden[:, ::2].sum(axis=1) - hidden[:, 1::2].sum(axis=1))


def calibration_names(side: str) -> tuple[str, str]:
    """A heading and a name in the sentence earn more trust than a name further off, so each has its own line."""
    kind = {"heading": "heading", "before": "sentence", "after": "sentence"}.get(side, "further")
    return f"calibration slope, {kind}", f"calibration offset, {kind}"


def log_odds(share: float) -> float:
    share = min(_SUREST, max(1 - _SUREST, share))
    return math.log(share / (1 - share))


@cache
def shipped() -> Scorer:
    arrays = np.load(io.BytesIO(prepared("links.npz", [MODELS / FILE, Path(__file__)], _as_arrays)))
    features, lines = json.loads(arrays["names"].tobytes())
    return Scorer({name: i for i, name in enumerate(features)}, arrays["weights"], lines)


def _as_arrays() -> bytes:
    """A row with one number belongs to the calibration."""
    rows = {name: numbers for name, *numbers in tables.rows(FILE, MODELS)}
    lines = {name: float(numbers[0]) for name, numbers in rows.items() if len(numbers) == 1}
    features = [name for name in rows if name not in lines]
    names = np.frombuffer(json.dumps([features, lines]).encode(), np.uint8)
    np.savez(out := io.BytesIO(), names=names, weights=np.array([rows[name] for name in features], dtype=np.float32))
    return out.getvalue()
