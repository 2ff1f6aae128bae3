"""Distils a fine-tuned transformer into the small one that ships.

    kgbuild train ../shared/data/copious/train --model transformer --out teacher.onnx
    python tools/train_recognizer.py ../shared/data teacher.onnx

It reads copious/train and journals/train.jsonl.xz. It needs the `train` extra, with torch 2.9 or later.
"""

import sys
from pathlib import Path

import torch
from recognizer import lessons
from recognizer.student import Student
from recognizer.teaching import teach
from transformers import AutoModel

from kgbuild.core.options import BASE_MODEL
from kgbuild.extract.mentions.recognizers import SHIPPED, networks
from kgbuild.extract.mentions.recognizers.neural import Neural
from kgbuild.jobs.train import labelled_pages

ROUNDS = 20


def main(data: Path, model: Path) -> None:
    torch.manual_seed(0)
    teacher = Neural(model.read_bytes())
    pages = list(lessons.of_pages(labelled_pages(data / "copious/train")[0], teacher))
    articles = list(lessons.of_articles(data / "journals/train.jsonl.xz", teacher))
    student = Student(AutoModel.from_pretrained(BASE_MODEL).get_input_embeddings().weight.detach())
    teach(student, teacher.pieces, pages, articles, ROUNDS, report)
    SHIPPED["transformer"].write_bytes(networks.export(student.folded(), teacher.pieces))


def report(number: int, loss: float) -> None:
    print(f"round {number} of {ROUNDS}: loss {loss:.4f}", flush=True)


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    main(Path(sys.argv[1]), Path(sys.argv[2]))
