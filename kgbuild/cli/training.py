"""The `train` command."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

import kgbuild
from kgbuild.cli.common import finish, progress_bar
from kgbuild.core.options import BASE_MODEL, EPOCHS


class Model(StrEnum):
    crf = "crf"
    bilstm = "bilstm"
    transformer = "transformer"


def train(
    corpus: Annotated[Path, typer.Argument(help="A folder of .txt files, each with a brat .ann file.")],
    out: Annotated[Path, typer.Option(metavar="FILE", help="Where to write the model.")] = Path("recognizer.model"),
    model: Annotated[Model, typer.Option(help="bilstm and transformer need the train extra.")] = Model.crf,
    base: Annotated[
        str, typer.Option(metavar="NAME|DIR", help="The BERT model that a network starts from.")
    ] = BASE_MODEL,
    epochs: Annotated[int, typer.Option(min=1, help="A network's passes over the corpus.")] = EPOCHS,
) -> None:
    """Train an entity recogniser."""
    with progress_bar() as progress:
        problems = kgbuild.train(corpus, out, model, base=base, epochs=epochs, progress=progress)
    print(f"Wrote {out}. Next: kgbuild load corpus/ --recognizer {out}")
    finish(problems)
