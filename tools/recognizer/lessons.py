"""Texts in which each word has its chance of each tag, by COPIOUS's annotators or by the teacher."""

import json
import lzma
import random
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from kgbuild.core.model import Document, Entity
from kgbuild.extract.mentions.recognizers.augmentation import Augmenter
from kgbuild.extract.mentions.recognizers.neural import Neural, Scores
from kgbuild.extract.mentions.recognizers.pieces import Word, words_of
from kgbuild.extract.mentions.recognizers.tagging import AUTHOR, OUTSIDE, TAGS, encode, follows, tokenize
from kgbuild.extract.outline.treatments import outline
from kgbuild.extract.outline.wrapping import text_of
from kgbuild.languages.language import language_for

SHARES = {"description": 0.08, "references": 0.15, "key": 0.2, "caption": 0.3, "material": 0.3}
"""How much of an article's sections of each kind is used. The rest is used whole."""
_LONGEST_ARTICLE = 6000
"""In words."""
_TRUST_IN_ANNOTATORS = 0.6
_EXCHANGED = 0.3


class Lesson(NamedTuple):
    words: list[Word]
    chances: Scores

    def tags(self) -> list[str]:
        return [TAGS[tag] for tag in self.chances.argmax(axis=1)]


def of_pages(pages: Sequence[tuple[str, Sequence[Entity]]], teacher: Neural) -> Iterator[Lesson]:
    for text, entities in pages:
        if tokens := tokenize(text):
            words = words_of(text, tokens)
            given = np.eye(len(TAGS), dtype=np.float32)[[TAGS.index(tag) for tag in encode(tokens, entities)]]
            yield Lesson(words, _TRUST_IN_ANNOTATORS * given + (1 - _TRUST_IN_ANNOTATORS) * teacher.chances(words))


def of_articles(path: Path, teacher: Neural) -> Iterator[Lesson]:
    chance, language = random.Random(0), language_for()
    for line in lzma.decompress(path.read_bytes()).splitlines():
        text = text_of(Document("", json.loads(line)["text"]), language).clean
        sections = [each for each in outline(text, language).sections if chance.random() < SHARES.get(each.kind, 1)]
        runs, room = [], _LONGEST_ARTICLE
        for section in chance.sample(sections, len(sections)):
            if room > 0:
                runs.append(tokenize(text, section.start, section.end))
                room -= len(runs[-1])
        if words := words_of(text, (token for run in sorted(runs) for token in run)):
            yield Lesson(words, teacher.chances(words))


class Variants:
    """A lesson with other mentions of the same types, other names and errors of OCR."""

    def __init__(self, lessons: Sequence[Lesson], seed: int) -> None:
        self._vary = Augmenter([(each.words, each.tags()) for each in lessons], seed)
        self._mentions: dict[str, list[Lesson]] = defaultdict(list)
        for lesson in lessons:
            for kind, run in _runs(lesson):
                self._mentions[kind].append(run)

    def __call__(self, lesson: Lesson) -> Lesson:
        chance, runs = self._vary.random, []
        for kind, run in _runs(lesson):
            if kind != OUTSIDE and chance.random() < _EXCHANGED:
                other = chance.choice(self._mentions[kind])
                run = Lesson([(other.words[0][0], run.words[0][1]), *other.words[1:]], other.chances)
            runs.append(run)
        mixed = Lesson([word for run in runs for word in run.words], np.concatenate([run.chances for run in runs]))
        return Lesson(self._vary((mixed.words, mixed.tags())), mixed.chances)


def _runs(lesson: Lesson) -> Iterator[tuple[str, Lesson]]:
    """Each mention, and what lies between them. Only mentions that start alike are of one kind."""
    tags = lesson.tags()
    cuts = [at for at in range(1, len(tags)) if not _goes_on(tags[at], tags[at - 1])]
    for start, end in zip([0, *cuts], [*cuts, len(tags)], strict=True):
        first = lesson.words[start][0]
        kind = f"{tags[start]} {first.islower()} {first.isupper()} {AUTHOR in tags[start:end]} {end - start > 1}"
        yield (kind if tags[start].startswith("B-") else OUTSIDE), Lesson(*(each[start:end] for each in lesson))


def _goes_on(tag: str, before: str) -> bool:
    return before == OUTSIDE if tag == OUTSIDE else not tag.startswith("B-") and follows(tag, before)
