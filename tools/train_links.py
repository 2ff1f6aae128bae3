"""Trains the link scorer, and prints its cross-validation by book.

    python tools/train_links.py ../shared/data

It reads the pages of copious/train and the articles of journals/train.jsonl.xz that tools/labels/links*.jsonl label,
and the sentences of tools/links/remarks.toml. It needs the `tables` extra. Run it again when the outline changes.
"""

import lzma
import sys
import tempfile
import zlib
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from links import corpora
from links.corpora import Link, Page
from links.examples import WEIGHTS, Example, examples, links_to
from links.fitting import Problem, calibration

from kgbuild.core.model import Entity
from kgbuild.core.resources import MODELS
from kgbuild.extract.mentions.links.scorer import FILE, Scorer, calibration_names
from kgbuild.extract.mentions.relations import LEAST_SHARE, by_taxon

FOLDS = 5
BANDS = (0, 0.5, 0.65, 0.8, 0.9, 1)


class Guess(NamedTuple):
    """A held-out target's share for one taxon, and the labelled links that this finds."""

    example: Example
    taxon: Entity
    side: str
    share: float
    found: list[Link]


def main(data: Path) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        pages = [
            *corpora.copious(data, given=True),
            *corpora.copious(data, given=False),
            *corpora.journals(data, Path(scratch)),
            *corpora.written(Path(scratch)),
        ]
    scorer = train(pages)
    rows = [[feature, *(f"{weight:g}" for weight in scorer.weights[i])] for feature, i in scorer.features.items()]
    rows += [[name, str(value)] for name, value in sorted(scorer.lines.items())]
    (MODELS / FILE).write_bytes(lzma.compress("\n".join(map("\t".join, rows)).encode()))


def train(pages: Sequence[Page]) -> Scorer:
    known = [example for page in pages for example in examples(page)]
    problem = Problem([example.choice for example in known])
    guesses = list(cross_validated(problem, known))
    scorer = Scorer(problem.features, problem.fit([example.choice.weight for example in known]), calibrated(guesses))
    for corpus in WEIGHTS:
        own = [each for each in guesses if each.example.page.corpus == corpus]
        report(corpus, own, scorer, sum(len(page.links) for page in pages if page.corpus == corpus))
    return scorer


def calibrated(guesses: Sequence[Guess]) -> dict[str, float]:
    """Only real text counts, and only the links that the scorer makes."""
    groups = defaultdict(list)
    for each in guesses:
        if each.example.page.corpus != "written" and not each.example.certain and each.share >= LEAST_SHARE:
            groups[calibration_names(each.side)].append((each.share, bool(each.found), each.example.choice.weight))
    lines = {names: calibration(*zip(*rows, strict=True)) for names, rows in groups.items()}
    return {name: value for names, line in lines.items() for name, value in zip(names, line, strict=True)}


def cross_validated(problem: Problem, known: Sequence[Example]) -> Iterator[Guess]:
    folds = [zlib.crc32(example.page.book.encode()) % FOLDS for example in known]
    for fold in range(FOLDS):
        weights = problem.fit([each.choice.weight * (own != fold) for each, own in zip(known, folds, strict=True)])
        scorer = Scorer(problem.features, weights, {})
        for example in (each for each, own in zip(known, folds, strict=True) if own == fold):
            target, *candidates = (
                [("{}", tuple(each))] for each in (example.choice.target, *example.choice.candidates)
            )
            shares = scorer.shares(target, candidates)
            taxa = [
                (taxon, each.roles[0], share)
                for taxon, each, share in by_taxon(example.mentions, example.candidates, shares)
            ]
            for taxon, side, share in [(example.certain, "heading", 1.0)] if example.certain else taxa:
                yield Guess(example, taxon, side, share, links_to(taxon, example.links, example.mentions))


def report(corpus: str, guesses: Sequence[Guess], scorer: Scorer, labelled: int) -> None:
    """F1 as the reference scorer counts it, and the share of right links in each band of confidence."""
    made = [each for each in guesses if each.share >= LEAST_SHARE]
    rated = [(scorer.probability(each.share, each.side), each) for each in made if not each.example.certain]
    found = len({(id(each.example.page), each.found[0]) for each in made if each.found})
    said = found + sum(not each.found for each in made)
    print(f"{corpus}: F1 {200 * found / (said + labelled):.1f}, precision {100 * found / said:.1f},", end=" ")
    print(f"recall {100 * found / labelled:.1f}, of {labelled} links")
    bands = {
        f"{low} to {high}": [each for probability, each in rated if low <= probability < high]
        for low, high in pairwise(BANDS)
    }
    bands["section"] = [each for each in made if each.example.certain]
    print(
        "  right:",
        "; ".join(f"{name}: {sum(bool(each.found) for each in own)}/{len(own)}" for name, own in bands.items()),
    )


if __name__ == "__main__":
    main(Path(sys.argv[1]))
