"""The `ontology` commands."""

from typing import Annotated

import typer

import kgbuild
from kgbuild.cli.common import DEFAULT_STORE, StoreOption, print_table, store_flag

app = typer.Typer(no_args_is_help=True, help="Map terms to whole ontologies and glossaries.")


@app.command()
def add(
    source: Annotated[str, typer.Argument(metavar="NAME|FILE", help="An OWL, OBO or CSV file, or a name such as hao.")],
    store: StoreOption = DEFAULT_STORE,
) -> None:
    """Add an ontology or a glossary. A name is downloaded from the OBO Foundry."""
    added = kgbuild.Store(store, create=True).add_ontology(source)
    print(f"Added {added.name}: {added.terms:,} terms.")
    if words := len(added.organs) + len(added.states):
        print(
            f"Later loads will know its {words:,} words. To annotate again now: kgbuild load"
            f" --refresh{store_flag(store)}"
        )


@app.command("list")
def list_ontologies(store: StoreOption = DEFAULT_STORE) -> None:
    """Show what has been added."""
    print_table(
        ("name", "version", "terms"),
        [(each.name, each.version, each.terms) for each in kgbuild.Store(store).ontologies()],
    )
