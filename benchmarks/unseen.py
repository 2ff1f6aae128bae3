"""Entities on pages that a recogniser has not seen: train on four fifths of the training pages, and score the rest."""

import shutil
import subprocess
import tempfile
from pathlib import Path

from common import DATA, KGBUILD, annotate, gold, score, show


def split(folder: Path) -> None:
    for number, page in enumerate(sorted((DATA / "copious/train").glob("*.txt"))):
        (part := folder / ("test" if number % 5 == 2 else "train")).mkdir(exist_ok=True)
        for file in (page, page.with_suffix(".ann")):
            shutil.copyfile(file, part / file.name)


def main(kind: str = "crf") -> None:
    with tempfile.TemporaryDirectory() as folder:
        split(Path(folder))
        model = f"{folder}/model"
        subprocess.run([*KGBUILD, "train", f"{folder}/train", "--out", model, "--model", kind], check=True)
        labels = [page | {"file": Path(page["file"]).name} for page in annotate(f"{folder}/test", "--given-entities")]
        show("held-out pages", score("entities", annotate(f"{folder}/test", "--recognizer", model), labels))
        dev = annotate("copious/dev", "--recognizer", model)
        show("dev", score("entities", dev, gold("copious/dev.entities.jsonl")))
