"""The `export` commands."""

from pathlib import Path
from typing import Annotated

import typer

import kgbuild
from kgbuild.cli.common import DEFAULT_STORE, StoreOption

app = typer.Typer(no_args_is_help=True, help="Write the store in other formats.")


@app.command()
def rdf(
    out: Annotated[Path, typer.Argument(help="Ends in .nq .trig .nt .ttl .jsonld or .rdf, each also with .gz.")],
    store: StoreOption = DEFAULT_STORE,
) -> None:
    """Write the whole graph."""
    kgbuild.Store(store).export_rdf(out)
    print(f"Wrote {out}.")


@app.command()
def matrix(
    out: Annotated[Path, typer.Argument(help="Ends in .csv or .nex.")],
    inherit: Annotated[bool, typer.Option("--inherit", help="Fill a taxon's gaps from its species and genus.")] = False,
    within: Annotated[
        str | None, typer.Option(metavar="GENUS", help="Only this genus or species, and its taxa.")
    ] = None,
    store: StoreOption = DEFAULT_STORE,
) -> None:
    """Write taxon by character."""
    taxa, characters = kgbuild.Store(store).export_matrix(out, inherit=inherit, within=within)
    print(f"Wrote {out}: {taxa:,} taxa by {characters:,} characters.")
