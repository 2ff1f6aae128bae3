"""Trains the ranker that gives each value of a description its organ, and prints its cross-validation by publication.

    python tools/train_owners.py ../shared/data

It reads the passages that tools/labels/statements-*.jsonl label, and the answer keys of fna and treatise. It needs the
`tables` extra. Run it again when the trait reader changes.
"""

import lzma
import runpy
import sys
import zlib
from collections.abc import Sequence
from dataclasses import asdict
from itertools import pairwise
from pathlib import Path
from statistics import mean

from links.fitting import calibration
from owners import corpora
from owners.corpora import Publication
from owners.examples import Example, examples, traits_of
from owners.fitting import Problem

from kgbuild.core.resources import MODELS
from kgbuild.extract.morphology.traits.ranker import FILE, OFFSET, SHORTHAND, SLOPE, Ranker

FOLDS = 5
BANDS = (0, 0.4, 0.6, 0.8, 0.9, 0.95, 1)


def main(data: Path) -> None:
    publications = [*corpora.statements(data), *corpora.answer_key(data, "fna"), *corpora.answer_key(data, "treatise")]
    folds = train(publications)
    report(publications, folds, data.parent / "tools/score.py")


def train(publications: Sequence[Publication]) -> list[Ranker]:
    """Writes the model, and returns a ranker for each fold that has not seen it."""
    found = [examples(publication) for publication in publications]
    known = [example for own, _ in found for example in own]
    problem = Problem(known)
    folds = [problem.fit([fold_of(each.publication) != fold for each in known]) for fold in range(FOLDS)]
    lines = calibrated(known, [Ranker(weights) for weights in folds])
    lines[SHORTHAND] = round(mean(right for _, verdicts in found for right in verdicts), 2)
    rows = (f"{feature}\t{weight:g}" for feature, weight in (problem.fit([1] * len(known)) | lines).items())
    (MODELS / FILE).write_bytes(lzma.compress("\n".join(rows).encode()))
    rankers = [Ranker(weights | lines) for weights in folds]
    print(f"{len(known)} choices. Right, by confidence:", bands(known, rankers))
    return rankers


def fold_of(publication: str) -> int:
    return zlib.crc32(publication.encode()) % FOLDS


def calibrated(known: Sequence[Example], rankers: Sequence[Ranker]) -> dict[str, float]:
    shares = [rankers[fold_of(each.publication)].shares(each.candidates) for each in known]
    right = [each.right[own.index(max(own))] for each, own in zip(known, shares, strict=True)]
    return dict(zip((SLOPE, OFFSET), calibration(list(map(max, shares)), right, [1] * len(known)), strict=True))


def bands(known: Sequence[Example], rankers: Sequence[Ranker]) -> str:
    rated = []
    for each in known:
        owner, confidence = rankers[fold_of(each.publication)].choose(each.said, each.candidates)
        rated.append((confidence, each.right[each.candidates.index(owner)]))
    own = {(low, high): [right for sure, right in rated if low <= sure < high] for low, high in pairwise(BANDS)}
    return "; ".join(f"{low} to {high}: {sum(right)}/{len(right)}" for (low, high), right in own.items())


def report(publications: Sequence[Publication], rankers: Sequence[Ranker], scorer: Path) -> None:
    """The reference scorer's figures, with each publication read by the ranker that has not seen it."""
    tasks = runpy.run_path(str(scorer))["TASKS"]
    for corpus in dict.fromkeys(each.corpus for each in publications):
        pairs = []
        for each in (each for each in publications if each.corpus == corpus):
            traits = each.text.to_source(tuple(traits_of(each, rankers[fold_of(each.labels["file"])])))
            pairs.append(({"traits": list(map(asdict, traits))}, each.labels))
        print(corpus, tasks["statements" if "passages" in pairs[0][1] else "traits"](pairs))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
