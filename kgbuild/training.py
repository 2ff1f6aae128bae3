"""Training an entity recogniser on a brat corpus."""

from pathlib import Path

from kgbuild import readers
from kgbuild.errors import KgbuildError, ReadError
from kgbuild.export.files import replacing
from kgbuild.occurrences.recognizers import crf
from kgbuild.report import Problem
from kgbuild.text import Text


def train(corpus: str | Path, out: str | Path) -> list[Problem]:
    """Train on the `.txt` and `.ann` pairs under a folder, and write a model for `Options.recognizer`.

    Returns the files that were skipped.
    """
    pages, problems = [], []
    for path in readers.discover([corpus]):
        try:
            document = readers.read(path, given_entities=True)
        except ReadError as error:
            problems.append(Problem(str(path), f"skipped: {error}"))
        else:
            text = Text(document.text)
            pages.append((text.clean, text.from_source(document.entities or ())))
    if not any(entities for _, entities in pages):
        cause = f" ({problems[0]})" if problems else ""
        raise KgbuildError(f"{corpus} holds no .txt file with an .ann file of the five entity types beside it{cause}")
    with replacing(Path(out)) as file:
        file.write(crf.train(pages))
    return problems
