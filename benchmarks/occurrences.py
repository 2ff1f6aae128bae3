"""Entities, links and names."""

import json
import time
from collections import Counter

from common import DATA, SCORER, annotate, gold, score, show

from kgbuild.core.model import Span
from kgbuild.core.text import Text
from kgbuild.extract.mentions import recognizers
from kgbuild.languages.language import language_for
from kgbuild.languages.scientific_names import parse_name

BANDS = (0, 0.5, 0.65, 0.8, 0.9)


def main() -> None:
    for recognizer in recognizers.SHIPPED:
        documents = annotate("copious/dev", "--recognizer", recognizer)
        show(f"entities, {recognizer}", score("entities", documents, gold("copious/dev.entities.jsonl")))
        speed(recognizer)
    for flags in (("--given-entities",), ("--recognizer", "transformer")):
        documents, labels = annotate("copious/dev", *flags), gold("copious/dev.relations.jsonl")
        show(f"links, {' '.join(flags)}", score("relations", documents, labels))
        show("right by confidence", reliability(documents, labels))
    names()


def speed(name: str) -> None:
    """The recogniser alone, once loaded, on the training pages."""
    texts = [
        Text(page.read_text("utf-8"), language_for()).clean for page in sorted((DATA / "copious/train").glob("*.txt"))
    ]
    recognizer = recognizers.load(name)
    started = time.perf_counter()
    for text in texts:
        recognizer.recognize(text, [Span(0, len(text))])
    size = sum(len(text.encode()) for text in texts)
    show(f"speed, {name}", {"kB/s": round(size / 1000 / (time.perf_counter() - started))})


def reliability(documents: list[dict], labels: list[dict]) -> dict[str, str]:
    """The scorer's test of a link, counted for each band of confidence."""
    right, made, overlap = Counter(), Counter(), SCORER["overlap"]
    for page in labels:
        [document] = (each for each in documents if each["file"].endswith(f"/{page['file']}"))
        for link in (link for link in document["relations"] if not link["negated"]):
            floor = max(low for low in BANDS if low <= link["confidence"])
            band = "section" if link["rule"] == "section" else f"from {floor}"
            made[band] += 1
            right[band] += any(
                overlap(link["target"], each["target"])
                and any(overlap(link["taxon"], mention) for mention in each["taxon_mentions"])
                for each in page["relations"]
            )
    return {band: f"{right[band]}/{count}" for band, count in sorted(made.items())}


def names() -> None:
    listed = map(json.loads, (DATA / "names/gnparser.jsonl").read_text("utf-8").splitlines())
    pairs = [(parse_name(each["name"]), each["canonical"]) for each in listed if each["quality"] == 1]
    right = sum(bool(name) and name.canonical == canonical for name, canonical in pairs)
    show("names of quality 1", {"canonical": round(100 * right / len(pairs), 1), "n": len(pairs)})
