"""The countries of species' ranges: on our own labels of the training articles, and on articles that are held out."""

import json
import lzma
import tempfile
from collections import Counter
from collections.abc import Callable, Iterator
from pathlib import Path

from common import DATA, ROOT, SCORER, annotate, gold, score, show

FAST = ("--recognizer", "crf")


def write_training_articles(wanted: set[str], folder: Path) -> list[Path]:
    with lzma.open(DATA / "journals/train.jsonl.xz") as lines:
        for article in map(json.loads, lines):
            if article["file"] in wanted:
                (folder / article["file"]).write_bytes(article["text"].encode())
    return sorted(folder.iterdir())


def training_articles(labels: list[dict]) -> list[dict]:
    with tempfile.TemporaryDirectory() as folder:
        write_training_articles({article["file"] for article in labels}, Path(folder))
        return annotate(folder, *FAST)


def judged(document: dict, labels: dict) -> Iterator[tuple[float, bool]]:
    """For each country that we judged, the confidence of its surest statement, and whether it is right."""
    for verdict in ("right", "wrong"):
        for taxon, codes in labels[verdict].items():
            own = _confidences(document["distributions"], taxon)
            yield from ((own[code], verdict == "right") for code in codes if code in own)


def labelled(document: dict, labels: dict) -> Iterator[tuple[float, bool]]:
    """The same, where a treatment's countries are all listed."""
    for each in labels["ranges"]:
        own = _confidences(SCORER["within"](document["distributions"], each), each["taxon"])
        yield from ((sure, code in each["countries"]) for code, sure in own.items() if code not in each["unsure"])


def _confidences(statements: list[dict], taxon: str) -> dict[str, float]:
    return {
        each["countryCode"]: each["confidence"]
        for each in sorted(statements, key=lambda each: each["confidence"])
        if "countryCode" in each and not each.get("flags") and each.get("occurrenceStatus") == "present"
        if SCORER["same_taxon"](each["scientificName"], taxon)
    }


def reliability(documents: list[dict], labels: list[dict], verdicts: Callable) -> dict[str, str]:
    by_file = {Path(each["file"]).name: each for each in documents}
    counts = Counter(verdict for each in labels for verdict in verdicts(by_file[each["file"]], each))
    return {
        f"at {sure}": f"{counts[sure, True]}/{counts[sure, True] + counts[sure, False]}" for sure, _ in sorted(counts)
    }


def main() -> None:
    labels = SCORER["read_lines"](ROOT / "tools/labels/ranges.jsonl")
    show("development articles", score("ranges", training_articles(labels), labels))
    labels = SCORER["read_lines"](ROOT / "tools/labels/ranges-judged.jsonl")
    show("judged articles, right", reliability(training_articles(labels), labels, judged))
    held_out, labels = annotate("journals/text", *FAST), gold("journals/records.jsonl")
    show("held-out articles", score("ranges", held_out, labels))
    show("held-out articles, right", reliability(held_out, labels, labelled))
