"""The `review` commands."""

from pathlib import Path
from typing import Annotated

import typer

import kgbuild
from kgbuild.cli.common import DEFAULT_STORE, StoreOption, say, store_flag

app = typer.Typer(no_args_is_help=True, help="Accept, reject or correct records in a spreadsheet.")


@app.command()
def export(
    out: Annotated[Path, typer.Argument(help="Ends in .csv or .xlsx.")],
    below: Annotated[float | None, typer.Option(metavar="CONFIDENCE", help="Only records less sure than this.")] = None,
    flagged: Annotated[bool, typer.Option("--flagged", help="Only records with a flag.")] = False,
    store: StoreOption = DEFAULT_STORE,
) -> None:
    """Write the occurrences and range statements, each with its sentence."""
    count = kgbuild.Store(store).review.export(out, below=below, flagged=flagged)
    print(
        f"Wrote {count:,} records to {out}. In the decision column, write accept, reject, or correct with your edits."
    )
    print(f"Next: kgbuild review import {out}{store_flag(store)}")


@app.command("import")
def import_decisions(
    file: Path,
    reviewer: Annotated[
        str | None, typer.Option(metavar="NAME", help="For rows that name none.  [default: your login name]")
    ] = None,
    store: StoreOption = DEFAULT_STORE,
) -> None:
    """Take in the decisions of a table from `review export`."""
    done = kgbuild.Store(store).review.import_decisions(file, reviewer=reviewer)
    if lines := done.undecided_edits:
        say(f"Passed over {len(lines):,} rows with changed cells but no decision, the first on line {lines[0]}.")
    print(f"Recorded {done.decisions:,} decisions.")
