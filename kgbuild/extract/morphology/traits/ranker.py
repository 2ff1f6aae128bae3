"""The fifth step: a linear model shares a value among its candidate owners and none.

tools/train_owners.py writes the weights. A feature is a combination of cues, such as "rank=target sort=size".
"""

import math
from collections.abc import Callable, Mapping, Sequence
from functools import cache, lru_cache
from itertools import repeat
from operator import itemgetter

from kgbuild.core import tables
from kgbuild.core.resources import MODELS
from kgbuild.extract.morphology.traits.candidates import LABELLED, Candidate, Place, Rivalry, Said, Wording

FILE = "owners.tsv.xz"
SLOPE, OFFSET, SHORTHAND = "calibration slope", "calibration offset", "confidence of shorthand"
_SUREST = 0.999
Cues = Place | Rivalry | Wording
_COMBINATIONS: dict[type[Cues], str] = {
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
    Wording: (
        "organ, organ sort, organ_class word, organ word, rank word, rank organ, rank before, rank after, "
        "rank before sort, rank doubt before, rank doubt after, rank organ sort"
    ),
}


def _picker(places: Sequence[int]) -> Callable[[Sequence[str]], Sequence[str]]:
    return itemgetter(*places) if places[1:] else itemgetter(slice(places[0], places[0] + 1))


_PICKS = {
    cues: [_picker([cues._fields.index(name) for name in each.split()]) for each in listed.split(",")]
    for cues, listed in _COMBINATIONS.items()
}


def features_of(cues: Cues) -> list[str]:
    named = [f"{name}={cue}" for name, cue in zip(cues._fields, cues, strict=True)]
    return [" ".join(pick(named)) for pick in _PICKS[type(cues)]]


def log_odds(share: float) -> float:
    share = min(_SUREST, max(1 - _SUREST, share))
    return math.log(share / (1 - share))


class Ranker:
    """`weights` has one for each feature, and the three numbers of the calibration."""

    def __init__(self, weights: Mapping[str, float]) -> None:
        self.weights = weights
        self._score = lru_cache(maxsize=1 << 16, typed=True)(self._sum)

    def choose(self, said: Said, candidates: Sequence[Candidate]) -> tuple[Candidate, float]:
        """The likeliest owner, and how often such a choice was right in publications that training did not see.

        The grammar, where it has no doubt, is overruled only on the sorts of value that are labelled.
        """
        shares = self.shares(candidates)
        best = max(shares) if said.sort in LABELLED or candidates[0].place.doubt else shares[0]
        odds = self.weights[SLOPE] * log_odds(best) + self.weights[OFFSET]
        return candidates[shares.index(best)], min(0.99, round(1 / (1 + math.exp(-odds)), 2))

    def shares(self, candidates: Sequence[Candidate]) -> list[float]:
        """A softmax over the candidates and none, which has the score 0 and takes what is left."""
        score = self._score
        odds = [math.exp(score(each.place) + score(each.rivalry) + score(each.wording)) for each in candidates]
        total = 1 + sum(odds)
        return [each / total for each in odds]

    def _sum(self, cues: Cues) -> float:
        return sum(map(self.weights.get, features_of(cues), repeat(0.0)))


@cache
def shipped() -> Ranker:
    return Ranker({feature: float(weight) for feature, weight in tables.rows(FILE, MODELS)})
