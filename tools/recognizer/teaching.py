"""Fitting the student to the lessons."""

import random
from collections.abc import Callable, Iterator, Sequence

import numpy as np
import torch
from torch import nn

from kgbuild.extract.mentions.recognizers.neural import WINDOW
from kgbuild.extract.mentions.recognizers.pieces import Pieces
from kgbuild.extract.mentions.recognizers.tagging import TAGS
from recognizer.lessons import Lesson, Variants
from recognizer.student import Student

BATCH, RATE = 24, 2e-3
_ARTICLES_IN_A_ROUND = 0.4
_VARIED_ARTICLES = 0.5
_MASKED, _MASK = 0.03, 103
"""How many pieces are hidden, and BERT's piece for that."""
_SHORT_WINDOWS = 0.1


def teach(
    student: Student,
    pieces: Pieces,
    pages: Sequence[Lesson],
    articles: Sequence[Lesson],
    rounds: int,
    report: Callable[[int, float], None],
) -> None:
    """Each round has a new variant of every page, and a sample of the articles."""
    chance, generator = random.Random(0), np.random.default_rng(0)
    vary_page, vary_article = Variants(pages, 0), Variants([*pages, *articles], 1)
    optimizers = _optimizers(student)
    for number in range(rounds):
        sample = chance.sample(articles, round(_ARTICLES_IN_A_ROUND * len(articles)))
        lessons = [vary_article(each) if chance.random() < _VARIED_ARTICLES else each for each in sample]
        lessons += map(vary_page, pages)
        batches, losses = list(_batches(lessons, pieces, generator)), []
        student.train()
        for step, (windows, wanted) in enumerate(batches):
            done = (number + (step + 0.5) / len(batches)) / rounds
            logits = student(*map(torch.from_numpy, pieces.inputs(windows)))[:, 1:-1]
            loss = -(logits.log_softmax(2) * torch.from_numpy(wanted)).sum() / (BATCH * WINDOW)
            loss.backward()
            nn.utils.clip_grad_norm_(student.parameters(), 1.0)
            for optimizer in optimizers:
                optimizer.param_groups[0]["lr"] = RATE * min(done / 0.02, 1 - done)
                optimizer.step()
                optimizer.zero_grad()
            losses.append(loss.item())
        report(number + 1, float(np.mean(losses)))


def _optimizers(student: Student) -> list[torch.optim.Optimizer]:
    matrices = [each for each in [*student.layers.parameters(), *student.words.parameters()] if each.ndim == 2]
    others = [each for each in student.parameters() if all(each is not matrix for matrix in matrices)]
    return [
        torch.optim.Muon(matrices, weight_decay=0.1, adjust_lr_fn="match_rms_adamw"),
        torch.optim.AdamW(others, weight_decay=0, fused=True),
    ]


def _batches(
    lessons: Sequence[Lesson], pieces: Pieces, generator: np.random.Generator
) -> Iterator[tuple[np.ndarray, np.ndarray]]:
    """Windows at random offsets, with the chances wanted. Only a word's first piece has any."""
    encoded = [pieces.encode(lesson.words) for lesson in lessons]
    rows = np.concatenate([own for own, _ in encoded])
    rows[generator.random(len(rows)) < _MASKED, 0] = _MASK
    wanted, offset = np.zeros((len(rows), len(TAGS)), dtype=np.float32), 0
    for lesson, (own, firsts) in zip(lessons, encoded, strict=True):
        wanted[offset + firsts] = lesson.chances
        offset += len(own)
    for _ in range(len(rows) // (BATCH * WINDOW)):
        size = int(generator.choice([12, 24, 48])) if generator.random() < _SHORT_WINDOWS else WINDOW
        places = generator.integers(0, len(rows) - size, BATCH * WINDOW // size)[:, None] + np.arange(size)
        yield rows[places], wanted[places]
