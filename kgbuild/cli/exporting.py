"""The `export` commands."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

import kgbuild
from kgbuild.cli.common import DEFAULT_STORE, StoreOption, say

if TYPE_CHECKING:
    from kgbuild.export.dwca.readiness import Readiness

Zip = Annotated[Path, typer.Argument(metavar="OUT.zip")]
Metadata = Annotated[
    Path | None, typer.Option(metavar="FILE.toml", help="The dataset's title and more. Leave it out for a template.")
]
MinConfidence = Annotated[float, typer.Option(min=0, max=1, help="Leave out unreviewed records less sure than this.")]
ReviewedOnly = Annotated[bool, typer.Option("--reviewed-only", help="Only records that were accepted or corrected.")]
KeepFlagged = Annotated[bool, typer.Option("--keep-flagged", help="Keep flagged values that nobody has accepted.")]
app = typer.Typer(no_args_is_help=True, help="Write the store in other formats.")


@app.command()
def rdf(
    out: Annotated[Path, typer.Argument(help="Ends in .nq .trig .nt .ttl .jsonld or .rdf, each also with .gz.")],
    base_iri: Annotated[str | None, typer.Option(metavar="IRI", help="Start the nodes' IRIs with this.")] = None,
    license: Annotated[str | None, typer.Option(metavar="ID|URL", help="CC0-1.0, CC-BY-4.0, CC-BY-NC-4.0.")] = None,
    metadata: Annotated[Path | None, typer.Option(metavar="FILE.toml", help="Take the title and license here.")] = None,
    store: StoreOption = DEFAULT_STORE,
) -> None:
    """Write the whole graph, with a VoID description."""
    kgbuild.Store(store).export_rdf(out, base_iri=base_iri, license=license, metadata=metadata)
    if not license and not metadata:
        say("The description says that the copyright was not evaluated; to publish, give --license.")
    print(f"Wrote {out}.")


@app.command()
def occurrences(
    out: Zip,
    metadata: Metadata = None,
    min_confidence: MinConfidence = 0,
    reviewed_only: ReviewedOnly = False,
    keep_flagged: KeepFlagged = False,
    store: StoreOption = DEFAULT_STORE,
) -> None:
    """Write specimens and sightings as a Darwin Core Archive."""
    _archive(kgbuild.Store(store).export_occurrences, out, metadata, min_confidence, reviewed_only, keep_flagged)


@app.command()
def checklist(
    out: Zip,
    metadata: Metadata = None,
    min_confidence: MinConfidence = 0,
    reviewed_only: ReviewedOnly = False,
    keep_flagged: KeepFlagged = False,
    store: StoreOption = DEFAULT_STORE,
) -> None:
    """Write taxa with their ranges, descriptions and traits as a Darwin Core Archive."""
    _archive(kgbuild.Store(store).export_checklist, out, metadata, min_confidence, reviewed_only, keep_flagged)


@app.command()
def coldp(
    out: Zip,
    metadata: Metadata = None,
    min_confidence: MinConfidence = 0,
    reviewed_only: ReviewedOnly = False,
    keep_flagged: KeepFlagged = False,
    store: StoreOption = DEFAULT_STORE,
) -> None:
    """Write names, ranges, types, traits and references as a Catalogue of Life Data Package."""
    _archive(kgbuild.Store(store).export_coldp, out, metadata, min_confidence, reviewed_only, keep_flagged)


def _archive(
    export: Callable[..., "Readiness"],
    out: Path,
    metadata: Path | None,
    min_confidence: float,
    reviewed_only: bool,
    keep_flagged: bool,
) -> None:
    report = export(
        out,
        metadata,
        min_confidence=min_confidence,
        reviewed_only=reviewed_only,
        keep_flagged=keep_flagged,
        announce=print,
    )
    if not next(iter(report.rows.values())):
        say("The archive has no rows, so there is nothing in it to publish.")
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


@app.command()
def traits(
    out: Annotated[Path, typer.Argument(help="Ends in .csv or .xlsx.")],
    wide: Annotated[bool, typer.Option("--wide", help="A row for each species, not for each statement.")] = False,
    trait: Annotated[list[str] | None, typer.Option(metavar="NAME", help="Only this trait. May be repeated.")] = None,
    definitions: Annotated[Path | None, typer.Option(metavar="FILE.toml", help="Your own standard traits.")] = None,
    inherit: Annotated[bool, typer.Option(help="Fill a species' gaps from its varieties and genus, marked.")] = True,
    store: StoreOption = DEFAULT_STORE,
) -> None:
    """Write a table of standard traits, with lengths in millimetres."""
    export = kgbuild.Store(store).export_traits
    table = export(out, wide=wide, traits=trait or (), definitions=definitions, inherit=inherit)
    if table.doubtful:
        say(f"Flagged values left out: {table.doubtful:,}. `kgbuild query flagged` lists them.")
    print(f"Wrote {out}. Rows: {table.rows:,}; taxa: {table.taxa:,}; traits: {table.traits:,}.")
