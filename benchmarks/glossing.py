"""Sizes and states in French and Latin descriptions, on our own labels."""

import json
import shutil
import tempfile
from pathlib import Path

from common import DATA, ROOT, annotate, score, show
from ranges import write_training_articles

FAST = ("--recognizer", "crf")
FOLDERS = {"copious": "copious/train", "plazi": "plazi/text"}


def own_labels(language: str) -> list[dict]:
    lines = (ROOT / f"tools/labels/languages-{language}.jsonl").read_text("utf-8").splitlines()
    return [json.loads(line) for line in lines]


def french() -> None:
    show("French in gabon", score("statements", annotate("gabon/text", *FAST), own_labels("french")))


def latin() -> None:
    labels = own_labels("latin")
    with tempfile.TemporaryDirectory() as folder:
        write_training_articles({each["file"] for each in labels}, Path(folder))
        for each in labels:
            if each["corpus"] in FOLDERS:
                shutil.copyfile(DATA / FOLDERS[each["corpus"]] / each["file"], Path(folder) / each["file"])
        documents = [*annotate("gabon/text", *FAST), *annotate(folder, *FAST)]
    for corpus in ("gabon", "journals", *FOLDERS):
        show(
            f"Latin in {corpus}", score("statements", documents, [each for each in labels if each["corpus"] == corpus])
        )
    show("Latin in all", score("statements", documents, labels))


def main() -> None:
    french()
    latin()
