"""Sizes and states in French and Latin descriptions."""

import json
import shutil
import tempfile
from pathlib import Path

from common import DATA, ROOT, annotate, gold, score, show
from ranges import write_training_articles

FAST = ("--recognizer", "crf")
HELD_OUT = ("vol32.txt", "vol43.txt", "vol44.txt")
FOLDERS = {"copious": "copious/train", "plazi": "plazi/text"}


def own_labels(language: str) -> list[dict]:
    lines = (ROOT / f"tools/labels/languages-{language}.jsonl").read_text("utf-8").splitlines()
    return [json.loads(line) for line in lines]


def french() -> None:
    volumes = annotate("gabon/text", *FAST)
    for name, held_out in (("held out", True), ("development", False)):
        for task, file in (("clauses", "gabon/gold.jsonl"), ("statements", "gabon/statements.jsonl")):
            labels = [each for each in gold(file) if (each["file"] in HELD_OUT) == held_out]
            show(f"French {task}, {name}", score(task, volumes, labels))
    show("French statements, development, our labels", score("statements", volumes, own_labels("french")))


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
