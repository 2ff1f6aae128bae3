"""Train the outline model, in a few minutes on one core.

python tools/train_outline.py ../shared/data [--hold-out]

`--hold-out` leaves out a fifth of the articles and one volume of Flore du Gabon, to develop on.
"""

import lzma
import sys
import tempfile
import zlib
from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import accumulate
from pathlib import Path
from random import Random

import pycrfsuite
from outline.corpora import Block, Sample, cleaned, samples
from outline.house_styles import Setter, abridged, entries, laid_out, run_together, unlabelled

from kgbuild.extract.outline.features import features
from kgbuild.extract.outline.pieces import pieces
from kgbuild.extract.outline.tagger import MODEL
from kgbuild.extract.outline.words import WORD
from kgbuild.languages.detection import languages_in

SETTINGS = {"c1": 0.15, "c2": 1.0, "max_iterations": 100, "feature.minfreq": 2, "feature.possible_transitions": True}
RESET_DOCUMENTS = 3200
SNIPPETS = 500
SHARES = {"zookeys": 0.6, "fna": 0.25}
"""The share of a large group's files that is used as it was printed."""
EXCERPTS = {"malesiana": 30, "gabon": 10}
"""How many stretches are taken from each volume."""
RUN_TOGETHER = {"fna": 0.5, "malesiana": 0.6}
INVENTED_WORKS = 6
"""How many works of each language that we wrote are set again."""
WITHOUT_WORDS = 0.2
"""In this share of the documents the model sees no inner words, as if they were of a group that it has never met."""


def is_held_out(file: str) -> bool:
    return file == "vol31.txt" or (not file.startswith("vol") and zlib.crc32(file.encode()) % 5 == 0)


def documents(found: Sequence[Sample], random: Random) -> Iterator[list[Block]]:
    setter = Setter(_works(found, random), random)
    for sample in found:
        if sample.group.startswith("invented"):
            yield (blocks := list(map(cleaned, sample.blocks)))
            yield from (laid_out(each, random) for each in (blocks, blocks, unlabelled(blocks)))
            yield run_together(blocks, random)
        elif sample.group.startswith("labelled"):
            yield (blocks := list(map(cleaned, sample.blocks)))
            if sample.group == "labelled journals":
                yield laid_out(abridged(blocks, random, 9), random)
            elif sample.group != "labelled copious":
                yield run_together(_completed(sample, blocks, setter), random)
        elif random.random() < SHARES.get(sample.group, 1):
            for _ in range(EXCERPTS.get(sample.group, 1)):
                blocks = list(map(cleaned, abridged(sample.blocks, random, 4)))
                joined = random.random() < RUN_TOGETHER.get(sample.group, 0.08)
                blocks = _completed(sample, blocks, setter)
                yield run_together(blocks, random) if joined else laid_out(blocks, random)
    for _ in range(RESET_DOCUMENTS):
        yield laid_out(setter.document(), random)
    yield from (setter.snippet() for _ in range(SNIPPETS))


def _completed(sample: Sample, blocks: list[Block], setter: Setter) -> list[Block]:
    return list(setter.with_asides(blocks)) if sample.group.endswith("malesiana") else blocks


def _works(found: Sequence[Sample], random: Random) -> list[list]:
    """The entries of each work, repeated so that no group outweighs the others."""
    groups = defaultdict(list)
    for sample in found:
        if own := entries(sample):
            groups[sample.group].append(own)
    groups["fna"] = [sorted((entry for work in groups["fna"] for entry in work), key=lambda entry: entry.genus)]
    weights = {"zookeys": 130, "labelled journals": 70, "phytokeys": 30, "fna": 40, "malesiana": 40, "gabon": 25}
    weights |= {group: INVENTED_WORKS for group in groups if group.startswith("invented")}
    chosen = [work for group, weight in weights.items() for work in random.choices(groups[group], k=weight)]
    return [work[(at := random.randrange(max(1, len(work) - 12))) : at + 12] for work in chosen]


def sequence(blocks: Sequence[Block]) -> tuple[list[list[str]], list[str]]:
    """A piece has the kind of its middle, unless a heading starts in it. The rest of a heading is synonymy."""
    text = "".join(block.gap + block.text for block in blocks)
    ends = list(accumulate(len(block.gap + block.text) for block in blocks))
    language = languages_in(text)
    found, kinds = pieces(text, language), []
    for piece in found:
        first, middle = (bisect_right(ends, at) for at in (piece.start, (piece.start + piece.end) // 2))
        opens = blocks[first].kind == "heading" and piece.start == ends[first] - len(blocks[first].text)
        kinds.append("heading" if opens else blocks[middle].kind.replace("heading", "synonymy"))
    return features(text, found, language), kinds


def main(data: Path, *, hold_out: bool) -> None:
    random, counts = Random(0), Counter()
    trainer = pycrfsuite.Trainer(params=SETTINGS, verbose=False)
    for blocks in documents([each for each in samples(data) if not (hold_out and is_held_out(each.file))], random):
        rows, kinds = sequence(blocks)
        if random.random() < WITHOUT_WORDS:
            rows = [[feature for feature in row if not feature.startswith(WORD)] for row in rows]
        trainer.append(rows, kinds)
        counts.update(kinds)
    print(f"{counts.total()} pieces: {dict(counts.most_common())}", flush=True)
    with tempfile.TemporaryDirectory() as folder:
        trainer.train(str(path := Path(folder) / "model"))
        MODEL.write_bytes(lzma.compress(path.read_bytes()))


if __name__ == "__main__":
    main(Path(sys.argv[1]), hold_out="--hold-out" in sys.argv)
