"""The fifth step: a linear model shares a value among its candidate owners and none.

tools/train_owners.py writes the weights. A feature is a combination of cues, such as "rank=target sort=size".
"""

import math
import re
import sys
from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import cache
from operator import itemgetter

from kgbuild.core import tables
from kgbuild.core.memo import Memo
from kgbuild.core.resources import MODELS
from kgbuild.extract.morphology.traits.candidates import (
    LABELLED,
    Candidate,
    Cues,
    Neighbours,
    Place,
    Rivalry,
    Said,
    Wording,
)

FILE = "owners.tsv.xz"
SLOPE, OFFSET, SHORTHAND = "calibration slope", "calibration offset", "confidence of shorthand"
_SUREST = 0.999
_CUE = re.compile(r" ?(\w+)=")
_Kind = type[Place | Rivalry | Wording | Neighbours]
_COMBINATIONS: dict[_Kind, str] = {
    Place: (
        "rank, role, known, stated, rank role, rank doubt, rank role doubt, rank sort, rank use, role governor, "
        "rank role governor, role governor sort, rank role sort, rank role commas, role commas sort, rank known use, "
        "rank stated, rank doubt sort, rank use role governor, role commas doubt"
    ),
    Rivalry: (
        "organ_class sort, rank target_class, rank target_class sort, rank target_class commas, rank target_role, "
        "rank target_role sort, rank target_class sort commas, rank target_class since sort, rank repeated sort, "
        "rank target_class repeated, rank outgrown, rank organ_class target_class, rank organ_class"
    ),
    Wording: "organ, organ sort, organ_class word, organ word, rank word, rank organ, rank organ sort",
    Neighbours: "rank before, rank after, rank before sort, rank doubt before, rank doubt after",
}


_NAMES = {kind: [tuple(each.split()) for each in listed.split(",")] for kind, listed in _COMBINATIONS.items()}
_NUMERIC = frozenset({"commas", "known", "stated", "repeated", "outgrown"})
_DOUBT = Place._fields.index("doubt")


def features_of(candidate: Candidate) -> list[str]:
    own = (candidate.place, candidate.rivalry, candidate.wording, candidate.neighbours)
    named = [kind._make(cues) for kind, cues in zip(_NAMES, own, strict=True)]
    return [
        " ".join(f"{name}={getattr(cues, name)}" for name in names) for cues in named for names in _NAMES[type(cues)]
    ]


def _tables(weights: Mapping[str, float]) -> dict[tuple[str, ...], dict[object, float]]:
    """The weights of each combination by the values of its cues, so that no feature need be spelled out."""
    found: dict[tuple[str, ...], dict[object, float]] = defaultdict(dict)
    for feature, weight in weights.items():
        _, *parts = map(sys.intern, _CUE.split(feature))
        names = tuple(parts[::2])
        values = [_number(cue) if name in _NUMERIC else cue for name, cue in zip(names, parts[1::2], strict=True)]
        found[names][values[0] if len(values) == 1 else tuple(values)] = weight
    return found


def _number(cue: str) -> int:
    return int(cue) if cue[-1].isdigit() else cue == "True"


def _scores(kind: _Kind, by_cues: Mapping[tuple[str, ...], Mapping[object, float]]) -> Mapping[Cues, float]:
    own = [(itemgetter(*map(kind._fields.index, names)), by_cues.get(names, {}).get) for names in _NAMES[kind]]

    def score(cues: Cues) -> float:
        total = 0.0
        for pick, weight_of in own:
            total += weight_of(pick(cues), 0.0)
        return total

    return Memo(score)


def log_odds(share: float) -> float:
    share = min(_SUREST, max(1 - _SUREST, share))
    return math.log(share / (1 - share))


class Ranker:
    """`weights` has one for each feature, and the three numbers of the calibration."""

    def __init__(self, weights: Mapping[str, float]) -> None:
        self.weights = weights
        by_cues = _tables(weights)
        self._scores = [_scores(kind, by_cues) for kind in _NAMES]

    def choose(self, said: Said, candidates: Sequence[Candidate]) -> tuple[Candidate, float]:
        """The likeliest owner, and how often such a choice was right in publications that training did not see.

        The grammar, where it has no doubt, is overruled only on the sorts of value that are labelled.
        """
        shares = self.shares(candidates)
        best = max(shares) if said.sort in LABELLED or candidates[0].place[_DOUBT] else shares[0]
        odds = self.weights[SLOPE] * log_odds(best) + self.weights[OFFSET]
        return candidates[shares.index(best)], min(0.99, round(1 / (1 + math.exp(-odds)), 2))

    def shares(self, candidates: Sequence[Candidate]) -> list[float]:
        """A softmax over the candidates and none, which has the score 0 and takes what is left."""
        place, rivalry, wording, neighbours = self._scores
        odds = [
            math.exp(place[each.place] + rivalry[each.rivalry] + wording[each.wording] + neighbours[each.neighbours])
            for each in candidates
        ]
        total = 1 + sum(odds)
        return [each / total for each in odds]


@cache
def shipped() -> Ranker:
    return Ranker({feature: float(weight) for feature, weight in tables.rows(FILE, MODELS)})
