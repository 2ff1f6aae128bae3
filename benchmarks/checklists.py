"""A load against a ColDP as large as the Catalogue of Life's: made-up pairs of real genera and epithets."""

import os
import random
import re
import tempfile
from collections.abc import Iterator
from itertools import islice, product
from pathlib import Path

from common import DATA, show
from loading import megabytes, run

import kgbuild
from kgbuild.core import tables

ROWS = 9_000_000
HEADINGS = "ID parentID basionymID status scientificName authorship rank code genus family kingdom remarks".split()


def lines(known: list[str]) -> Iterator[str]:
    """Half of the species are synonyms, and only the parents give the classification."""
    chance, letters = random.Random(0), "23456789BCDFGHJKLMNPQRSTVWXYZ"
    keys = map("".join, product(letters[8:], *[letters] * 4))
    genera = [name.title() for name in tables.lines("genera.txt.xz") if name.isalpha()]
    epithets = [name for name in tables.lines("epithets.txt.xz") if name.isalpha()]
    rest = "\tbotanical\t\t\t\t" + "x" * 220 + "\n"
    yield "\t".join(f"col:{heading}" for heading in HEADINGS) + "\n"
    yield f"P\t\t\taccepted\tPlantae\t\tkingdom{rest}"
    yield from (f"{next(keys)}\tP\t\taccepted\t{name}\t\tspecies{rest}" for name in known)
    for start in range(0, len(genera), 20):
        yield f"{(family := next(keys))}\tP\t\taccepted\t{genera[start]}aceae\t\tfamily{rest}"
        for genus in genera[start : start + 20]:
            yield f"{(above := next(keys))}\t{family}\t\taccepted\t{genus}\tL.\tgenus{rest}"
            for one, other in zip(
                *(chance.choices(epithets, k=ROWS // len(genera) // 2 + 1) for _ in "ab"), strict=True
            ):
                yield f"{(key := next(keys))}\t{above}\t\taccepted\t{genus} {one}\t(L.) Mill.\tspecies{rest}"
                yield f"{next(keys)}\t{key}\t\tsynonym\t{genus} {other}\tLam.\tspecies{rest}"


def main() -> None:
    texts = sorted((DATA / "fna/text").iterdir())[:150]
    known = [name for text in texts for name in re.findall(r"\A\w+\. ([A-Z][a-z]+ [a-z]+)", text.read_text("utf-8"))]
    with tempfile.TemporaryDirectory() as folder:
        work = Path(folder)
        os.environ["KGBUILD_CACHE"] = str(work / "cache")
        with (table := work / "NameUsage.tsv").open("w", encoding="utf-8") as file:
            file.writelines(islice(lines(sorted(set(known))), ROWS + 1))
        for label, flags in (("first", ["--checklist", table]), ("again", ["--checklist", table]), ("without", [])):
            before = os.times()
            done = run("load", *texts, "--store", work / label, "--jobs", 2, "--recognizer", "crf", *flags)
            cores = round(sum(os.times()[2:4]) - sum(before[2:4]))
            linked = len(list(kgbuild.Store(work / label).query("SELECT DISTINCT ?t { ?t dwc:taxonID ?id }")))
            show(label, {"seconds": done.seconds, "core seconds": cores, "memory MB": done.megabytes, "linked": linked})
        show("disk MB", {"table": table.stat().st_size // 10**6, "index": megabytes(work / "cache")})
