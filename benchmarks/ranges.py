"""The countries of species' ranges: on our own labels of the training articles, and on articles that are held out."""

import json
import lzma
import tempfile
from pathlib import Path

from common import DATA, ROOT, SCORER, annotate, gold, score, show

VOLUMES = ("vol13.txt", "vol16.txt", "vol23.txt", "vol31.txt")
FAST = ("--recognizer", "crf")


def development() -> dict:
    labels = SCORER["read_lines"](ROOT / "tools/labels/ranges.jsonl")
    labelled = {article["file"] for article in labels}
    with tempfile.TemporaryDirectory() as folder, lzma.open(DATA / "journals/train.jsonl.xz") as lines:
        for article in map(json.loads, lines):
            if article["file"] in labelled:
                (Path(folder) / article["file"]).write_bytes(article["text"].encode())
        return score("ranges", annotate(folder, *FAST), labels)


def main() -> None:
    show("development articles", development())
    show("held-out articles", score("ranges", annotate("journals/text", *FAST), gold("journals/records.jsonl")))
    volumes = [volume for name in VOLUMES for volume in annotate(f"gabon/text/{name}", *FAST)]
    show("Flore du Gabon", score("ranges", volumes, [v for v in gold("gabon/gold.jsonl") if v["file"] in VOLUMES]))
