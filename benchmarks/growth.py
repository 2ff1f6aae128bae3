"""Loads of much text. Most is variants of Flora of North America vol. 19, with other genera, numbers and states."""

import gzip
import random
import re
import tempfile
from collections.abc import Iterator
from itertools import count, takewhile
from pathlib import Path

from common import DATA, show
from loading import megabytes, run
from questions import TAXON
from serving import served, time_requests

import kgbuild
from kgbuild.core import tables
from kgbuild.knowledge.lexicon import glossary

FILE_BYTES = 50_000_000


def variant(seed: int) -> Iterator[str]:
    chance, texts = random.Random(seed), [path.read_text("utf-8") for path in sorted((DATA / "fna/text").iterdir())]
    genera = sorted({name for text in texts for name in re.findall(r"\A\w+\. ([A-Z][a-z]+) [a-z]", text)})
    others = [name.title() for name in tables.lines("genera.txt.xz") if len(name) > 7 and name.isalpha()]
    swaps = dict(zip(genera, chance.sample(others, len(genera)), strict=True))
    for character in ("shape", "coloration", "pubescence"):
        words = sorted(word for word, found in glossary().states.items() if found == (character,) and word.isalpha())
        swaps |= zip(words, chance.sample(words, len(words)), strict=True)
    for text in texts:
        step = chance.randrange(1, 9)
        text = re.sub(r"[A-Za-z]+", lambda word: swaps.get(word[0], word[0]), text)
        yield re.sub(r"(?<=[-–])\d\d?(?= [mc]m)", lambda most, step=step: str(int(most[0]) + step), text)


def renamed_genus() -> str:
    """What the first variant calls the genus that the questions are about."""
    return next(found[1] for text in variant(0) if (found := re.match(rf"\w+\. (\w+) {TAXON.split()[1]} ", text)))


def load(label: str, paths: Path, store: Path, *flags: str) -> float:
    done = run("load", paths, "--store", store, *flags)
    show(label, {"seconds": done.seconds, "memory MB": done.megabytes, "disk MB": megabytes(store)})
    print(next(line for line in done.said.splitlines() if line.startswith("The store holds")))
    return done.seconds


def tenfold() -> None:
    with tempfile.TemporaryDirectory() as folder:
        work = Path(folder)
        for seed in range(10):
            (work / f"in/{seed}").mkdir(parents=True)
            for number, text in enumerate(variant(seed)):
                (work / f"in/{seed}/{number}.txt").write_text(text, "utf-8")
        before, tenfold = load("once", work / "in/0", work / "1"), load("ten times", work / "in", work / "10")
        after = load("once more", work / "in/0", work / "1 again")
        bases = {"over their mean": (before + after) / 2, "over the quicker": min(before, after)}
        show("growth", {name: round(tenfold / seconds, 1) for name, seconds in bases.items()})
        with served(work / "10") as client:
            time_requests(kgbuild.Store(work / "10"), client, renamed_genus())
        for store in ("10", "empty"):
            load(f"one more document into {store}", min((DATA / "plazi/text").iterdir()), work / store)


def rates() -> None:
    """What a megabyte of text costs as shards: pages of the BHL, and a flora that is all facts."""
    for name in ("copious/train", "fna/text"):
        size = sum(path.stat().st_size for path in (DATA / name).glob("*.txt"))
        with tempfile.TemporaryDirectory() as folder:
            done = run("load", DATA / name, "--shards", folder)
            shards = [path.read_bytes() for path in Path(folder).iterdir()]
        costs = {
            "core seconds": done.core_seconds,
            "thousand quads": sum(gzip.decompress(shard).count(b"\n") for shard in shards) / 1000,
            "shard MB": sum(map(len, shards)) / 1e6,
        }
        show(f"{name}, a MB of {size} bytes", {key: round(cost * 1e6 / size, 1) for key, cost in costs.items()})


def one_file() -> None:
    with tempfile.TemporaryDirectory() as folder:
        with (path := Path(folder) / "volume.txt").open("w", encoding="utf-8") as file:
            texts = (text for seed in count() for text in variant(seed))
            for text in takewhile(lambda _: file.tell() < FILE_BYTES, texts):
                print(text, end="\n\n", file=file)
        load("one file", path, Path(folder) / "store", "--recognizer", "crf")
