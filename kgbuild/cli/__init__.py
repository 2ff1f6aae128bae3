"""The command line: the only code that prints or exits. Commands import what they need when they run."""

import io
import os
import sys
from typing import Annotated

import typer

import kgbuild
from kgbuild.cli import (
    exporting,
    identifying,
    lexicon,
    loading,
    ontology,
    querying,
    reporting,
    review,
    serving,
    training,
)
from kgbuild.cli.common import say
from kgbuild.core.errors import KgbuildError, UsageError

app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)
for command in (
    loading.load,
    loading.annotate,
    reporting.report,
    querying.query,
    identifying.identify,
    serving.serve,
    querying.validate,
    querying.info,
    loading.remove,
    training.train,
):
    app.command()(command)
app.add_typer(exporting.app, name="export")
app.add_typer(ontology.app, name="ontology")
app.add_typer(lexicon.app, name="lexicon")
app.add_typer(review.app, name="review")


def _version(wanted: bool) -> None:
    if wanted:
        print(f"kgbuild {kgbuild.__version__}")
        raise typer.Exit


@app.callback()
def _root(_: Annotated[bool, typer.Option("--version", callback=_version, help="Show the version.")] = False) -> None:
    """Turn biodiversity literature into a knowledge graph. Start with `kgbuild load corpus/`."""


def main() -> None:
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # a job is one core; numpy reads it on import
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="replace")
    try:
        app(prog_name="kgbuild")
    except KgbuildError as error:
        say(f"error: {error}")
        sys.exit(2 if isinstance(error, UsageError) else 1)
    except BrokenPipeError:
        os._exit(0)
    except (RuntimeError, OSError) as error:
        from kgbuild.store.integrity import is_damage

        if not is_damage(error):
            raise
        say(f"error: the store's database is damaged ({error}); restore the store from a backup")
        sys.exit(1)
