"""Labelled descriptions, cleaned and with their words' roles learned, as the trait reader meets them at run time."""

import json
import lzma
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from kgbuild.core.model import Markup, Section, Span
from kgbuild.core.text import Text
from kgbuild.extract.morphology import annotator, bootstrap
from kgbuild.extract.morphology.bootstrap.knowledge import Knowledge
from kgbuild.extract.morphology.conventions import UNSTATED, Conventions, conventions_of
from kgbuild.extract.outline.treatments import outline
from kgbuild.knowledge.lexicon import glossary
from kgbuild.languages.language import language_for

LABELS = Path(__file__).parent.parent / "labels"
_LEARNED_TOGETHER = 40
"""Publications that make one corpus for the clause annotator, as a user's folder would."""
_FURTHER_TEXT = 6000
"""How much of the text after a passage the clause annotator also learns from."""

Row = dict[str, Any]


@dataclass(frozen=True)
class Publication:
    """`labels` is a row of the reference scorer's gold, and `sections` are its labelled passages in `text.clean`."""

    corpus: str
    labels: Row
    text: Text
    sections: list[Section]
    knowledge: Knowledge
    conventions: Conventions = UNSTATED


def statements(data: Path) -> Iterator[Publication]:
    """The publications of tools/labels/statements-*.jsonl."""
    with lzma.open(data / "journals/train.jsonl.xz", "rt", encoding="utf-8") as lines:
        articles = {row["file"]: row["text"] for row in map(json.loads, lines)}
    for path in sorted(LABELS.glob("statements-*.jsonl")):
        rows = _rows(path)
        for first in range(0, len(rows), _LEARNED_TOGETHER):
            batch = rows[first : first + _LEARNED_TOGETHER]
            sources = [
                articles[row["file"]] if row["corpus"] == "journals" else _read(data / row["corpus"], row["file"])
                for row in batch
            ]
            yield from _labelled(path.stem.partition("-")[2], batch, sources)


def answer_key(data: Path, corpus: str) -> Iterator[Publication]:
    """The files of `fna` or `treatise` that have labelled clauses. A section is a paragraph that holds one."""
    rows = _rows(data / corpus / "gold.jsonl")
    texts = {
        path.name: _cleaned(_read(data / corpus, path.name)) for path in sorted((data / corpus / "text").iterdir())
    }
    knowledge = _learned([(text, _described(text, corpus)) for text in texts.values()])
    for row in rows:
        text = texts[row["file"]]
        starts = [text.from_source(Span(clause["start"], clause["end"])).end - 1 for clause in row["clauses"]]
        own = [each for each in _described(text, corpus) if any(each.start <= at < each.end for at in starts)]
        yield Publication(corpus, row, text, own, knowledge)


def _described(text: Text, corpus: str) -> list[Section]:
    found = outline(text.clean, language_for(), Markup(), all_description=corpus == "treatise")
    return [section for section in found.sections if section.kind == "description"]


def _labelled(corpus: str, rows: Sequence[Row], sources: Sequence[str]) -> Iterator[Publication]:
    texts = list(map(_cleaned, sources))
    spans = [
        [text.from_source(Span(passage["start"], passage["end"])) for passage in row["passages"]]
        for row, text in zip(rows, texts, strict=True)
    ]
    around = [
        (text, _paragraphs(text, Span(span.start, span.end + _FURTHER_TEXT // len(own)), telegraphic=True))
        for text, own in zip(texts, spans, strict=True)
        for span in own
    ]
    knowledge = _learned(around)
    for row, text, own in zip(rows, texts, spans, strict=True):
        sections = [each for span in own for each in _paragraphs(text, span)]
        yield Publication(corpus, row, text, sections, knowledge, conventions_of(text.clean, language_for()))


def _paragraphs(text: Text, span: Span, *, telegraphic: bool = False) -> list[Section]:
    """With `telegraphic`, the first and those later ones that read as descriptions."""
    lines = list(re.compile(r"\S.*").finditer(text.clean, *span))
    prose = language_for().descriptions.prose
    return [
        Section(*line.span(), "description")
        for line in lines
        if not telegraphic
        or line is lines[0]
        or (sum(word in prose or word.istitle() for word in line[0].split()) < len(line[0].split()) / 6)
    ]


def _learned(described: Sequence[tuple[Text, list[Section]]]) -> Knowledge:
    clauses: Counter[tuple[str, ...]] = Counter()
    for text, sections in described:
        clauses.update(annotator.survey(text.clean, sections, language_for()))
    return bootstrap.learn(clauses, glossary(), language_for())


def _cleaned(source: str) -> Text:
    return Text(source, language_for())


def _read(folder: Path, name: str) -> str:
    return (folder / "text" / Path(name).name).read_bytes().decode()


def _rows(path: Path) -> list[Row]:
    return [json.loads(line) for line in path.read_text("utf-8").splitlines()]
