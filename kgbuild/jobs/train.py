"""Training an entity recogniser on a brat corpus."""

import os
from collections.abc import Sequence
from functools import partial
from pathlib import Path

from kgbuild.core.errors import KgbuildError, ReadError, UsageError
from kgbuild.core.model import Entity
from kgbuild.core.options import BASE_MODEL, EPOCHS, Options
from kgbuild.core.report import Problem, Progress, silent
from kgbuild.core.text import Text
from kgbuild.export.files import replacing
from kgbuild.extract.mentions.recognizers import crf
from kgbuild.extract.outline.paragraphs import opens_paragraph
from kgbuild.languages.language import language_for
from kgbuild.read import read
from kgbuild.read.inputs import inputs


def train(
    corpus: str | Path,
    out: str | Path,
    model: str = "crf",
    *,
    base: str | Path = BASE_MODEL,
    epochs: int = EPOCHS,
    progress: Progress = silent,
) -> list[Problem]:
    """Train on the `.txt` and `.ann` pairs under a folder, and write a model for `Options.recognizer`.

    `model` is "crf", "bilstm" or "transformer". The last two need the `train` extra, and start from `base`, a BERT
    model on Hugging Face or in a folder. Returns the files that were skipped.
    """
    if model not in ("crf", "bilstm", "transformer"):
        raise UsageError(f"the model must be crf, bilstm or transformer, not '{model}'")
    pages, problems = labelled_pages(corpus)
    with replacing(Path(out)) as file:
        file.write(crf.train(pages) if model == "crf" else _network(pages, model, os.fspath(base), epochs, progress))
    return problems


def labelled_pages(corpus: str | Path) -> tuple[list[tuple[str, Sequence[Entity]]], list[Problem]]:
    """Each clean text with its entities, and the files that were skipped."""
    pages: list[tuple[str, Sequence[Entity]]] = []
    problems = []
    options = Options(given_entities=True)
    for found in inputs([corpus], options):
        if isinstance(found, Problem):
            problems.append(found)
            continue
        try:
            document = read(found, options, partial(opens_paragraph, language=language_for()))
        except ReadError as error:
            problems.append(Problem.of_skipped(found.name, error))
        else:
            text = Text(document.text, language_for())
            pages += [] if document.entities is None else [(text.clean, text.from_source(document.entities))]
    if not any(entities for _, entities in pages):
        cause = f" ({problems[0]})" if problems else ""
        raise KgbuildError(f"{corpus} holds no .txt file with an .ann file of the five entity types beside it{cause}")
    return pages, problems


def _network(
    pages: Sequence[tuple[str, Sequence[Entity]]], model: str, base: str, epochs: int, progress: Progress
) -> bytes:
    try:
        from kgbuild.extract.mentions.recognizers import fitting, networks
    except ImportError as error:
        raise KgbuildError(f'a {model} needs {error.name}: run pip install ".[train]" in a clone of kgbuild') from error
    try:
        return networks.export(*fitting.fit(pages, base, epochs, progress, bilstm=model == "bilstm"))
    except OSError as error:
        raise KgbuildError(f"cannot load the base model {base}: {error}") from error
