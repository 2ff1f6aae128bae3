"""The share of a text's facts that survive when it is wrapped, double-spaced or hyphenated."""

import json
import lzma
import sys
import tempfile
from collections import Counter
from collections.abc import Callable, Iterable
from pathlib import Path

from common import DATA, ROOT, show

import kgbuild

sys.path.append(str(ROOT / "tests"))
import formats

STYLES: dict[str, Callable[[str], str]] = {
    "72": formats.wrapped,
    "72 double-spaced": lambda text: formats.wrapped(text, line_end="\n\n"),
    "50": lambda text: formats.wrapped(text, 50),
    "100, CRLF": lambda text: formats.wrapped(text, 100, "\r\n"),
    "72 hyphenated": lambda text: formats.wrapped(text, hyphenate=True),
    "ragged": formats.ragged,
    "ragged, double-spaced": lambda text: formats.ragged(text).replace("\n", "\n\n"),
    "72, blank lines kept": lambda text: formats.wrapped(text, gap="\n\n"),
}


def corpora(half: int) -> dict[str, list[str]]:
    """Two samples with no document in common. The rules were worked out on the first. Tables are left out."""
    fna, plazi = (
        [path.read_text("utf-8") for path in sorted(DATA.glob(f"{name}/text/*.txt"))] for name in ("fna", "plazi")
    )
    with lzma.open(DATA / "journals/train.jsonl.xz", "rt", encoding="utf-8") as rows:
        journals = [json.loads(row)["text"] for row in list(rows)[20 * half :: 40]]
    prose = ["\n".join(line for line in text.split("\n") if "\t" not in line) for text in journals]
    return {"FNA": fna[5 * half :: 10], "Plazi": plazi[2 * half :: 4], "journals": prose}


def annotated(texts: Iterable[str]) -> list[kgbuild.Annotation]:
    with tempfile.TemporaryDirectory() as folder:
        for number, text in enumerate(texts):
            (Path(folder) / f"{number:04}.txt").write_bytes(text.encode())
        return list(kgbuild.annotate(folder, kgbuild.Options(recognizer="crf")))


def facts(documents: list[kgbuild.Annotation]) -> dict[str, Counter]:
    found = {kind: Counter() for kind in ("traits", "headings", "specimens")}
    for number, each in enumerate(documents):
        found["headings"].update((number, treatment.name.canonical) for treatment in each.treatments)
        found["traits"].update(
            (number, clause.taxon.canonical, trait.structure, trait.character, trait.value, trait.min, trait.max)
            for clause in each.clauses
            for trait in clause.traits
            if clause.taxon
        )
        terms = ("countryCode", "eventDate", "decimalLatitude", "typeStatus")
        found["specimens"].update((number, r.taxon.canonical, *map(r.terms.get, terms)) for r in each.occurrences)
    return found


def main() -> None:
    for half, sample in enumerate(("fitted", "held out")):
        for corpus, texts in corpora(half).items():
            wanted = facts(annotated(texts))
            show(f"{corpus}, {sample}", {kind: own.total() for kind, own in wanted.items()})
            for style, saved in STYLES.items():
                found = facts(annotated(map(saved, texts)))
                kept = {
                    kind: round(100 * (found[kind] & own).total() / own.total(), 1)
                    for kind, own in wanted.items()
                    if own
                }
                added = 100 * (found["traits"] - wanted["traits"]).total() / wanted["traits"].total()
                show(f"  {style}, % kept", kept | {"traits added": round(added, 1)})
