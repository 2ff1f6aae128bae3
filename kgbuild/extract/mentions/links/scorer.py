"""A small network that shares a target among its candidate taxa and none. tools/train_links.py writes the weights."""

import io
import json
import math
import sys
from collections.abc import Iterable, Mapping, Sequence
from functools import cache, lru_cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from kgbuild.core import tables
from kgbuild.core.cache import prepared
from kgbuild.core.resources import MODELS

Floats = NDArray[np.float32]
FILE = "links.tsv.xz"
_SUREST = 0.999


Group = tuple[str, tuple[str, ...]]
"""Features, as a form and what fills its braces in each: `("cue {}", ("occurs", "naming"))`."""


def spelt_out(groups: Iterable[Group]) -> list[str]:
    return [form.replace("{}", each) for form, fillings in groups for each in fillings]


class Scorer:
    """`weights` has a row for each of the `features`: its direct weight, and then one for each hidden unit.

    `lines` are the slopes and offsets of the calibration."""

    def __init__(self, features: Mapping[str, int], weights: Floats, lines: Mapping[str, float]) -> None:
        self.features, self.weights, self.lines = features, weights, lines
        self._weights = np.vstack([np.zeros_like(weights[:1]), weights])  # row 0 is that of no feature
        self._table, self._rows = cache(self._of_form), lru_cache(maxsize=4096)(self._of_group)

    def shares(self, target: Sequence[Group], candidates: Sequence[Sequence[Group]]) -> list[float]:
        """A softmax over the candidates and none, which has the score 0 and takes what is left."""
        own, *rows = [b"".join(map(self._rows, groups)) for groups in (target, *candidates)]
        most = max(map(len, rows))
        padded = np.frombuffer(b"".join([each.ljust(most, b"\0") for each in rows]), np.int64).reshape(len(rows), -1)
        scores = scores_of(self._sum(padded.T) + self._sum(np.frombuffer(own, np.int64))).tolist()
        top = max(0.0, *scores)
        odds = [math.exp(score - top) for score in scores]
        total = math.exp(-top) + sum(odds)
        return [each / total for each in odds]

    def probability(self, share: float, side: str) -> float:
        """A taxon's share, calibrated on books that training did not see."""
        slope, offset = (self.lines[name] for name in calibration_names(side))
        return 1 / (1 + math.exp(-slope * log_odds(share) - offset))

    def _sum(self, rows: NDArray[np.int64]) -> Floats:
        return np.asarray(np.add.reduce(self._weights.take(rows, axis=0)))

    def _of_group(self, group: Group) -> bytes:
        """The rows of its known features, as the bytes of an array, which join quickly."""
        form, names = group
        return b"".join(filter(None, map(self._table(form).get, names)))

    def _of_form(self, form: str) -> dict[str, bytes]:
        """The row of each known feature of this form, by what fills its braces."""
        before, _, after = form.partition("{}")
        return {
            name[len(before) :].removesuffix(after): (row + 1).to_bytes(8, sys.byteorder)
            for name, row in self.features.items()
            if name.startswith(before) and name.endswith(after)
        }


def scores_of(sums: Floats) -> Floats:
    """From each candidate's summed weights. The hidden units are rectified, and add and subtract in turn."""
    floors, signs = _units(sums.shape[1])
    return np.asarray(np.add.reduce(np.maximum(sums, floors) * signs, axis=1))


@cache
def _units(columns: int) -> tuple[Floats, Floats]:
    """The least value and the sign of each column."""
    signs = [1, *np.resize([1, -1], columns - 1)]
    return np.array([-np.inf, *[0] * (columns - 1)], np.float32), np.array(signs, np.float32)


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
