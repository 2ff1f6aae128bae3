"""The `review` commands."""

from pathlib import Path
from typing import Annotated

import typer

import kgbuild
from kgbuild.cli.common import DEFAULT_STORE, StoreOption, print_table, say, store_flag

app = typer.Typer(
    no_args_is_help=True, help="Decide on records and traits in a spreadsheet, reject taxa, and reassign treatments."
)
_Reviewer = Annotated[str | None, typer.Option(metavar="NAME", help="Who decides.  [default: your login name]")]
_Document = Annotated[Path | None, typer.Option(metavar="FILE", help="Only in this loaded file, by its path or name.")]


@app.command()
def export(
    out: Annotated[Path, typer.Argument(help="Ends in .csv or .xlsx.")],
    below: Annotated[float | None, typer.Option(metavar="CONFIDENCE", help="Only those less sure than this.")] = None,
    flagged: Annotated[bool, typer.Option("--flagged", help="Only those with a flag.")] = False,
    traits: Annotated[bool, typer.Option("--traits", help="Traits, in place of records.")] = False,
    taxon: Annotated[str | None, typer.Option(metavar="NAME", help="Only the traits of this taxon.")] = None,
    store: StoreOption = DEFAULT_STORE,
) -> None:
    """Write the occurrences and range statements, or the traits, each with its sentence."""
    review = kgbuild.Store(store).review
    if traits or taxon:
        written = f"{review.export_traits(out, below=below, flagged=flagged, taxon=taxon):,} traits"
    else:
        written = f"{review.export(out, below=below, flagged=flagged):,} records"
    print(f"Wrote {written} to {out}. In the decision column, write accept, reject, or correct with your edits.")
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


@app.command()
def treatments(
    name: Annotated[str | None, typer.Argument(help="Only those of this taxon.")] = None,
    document: _Document = None,
    store: StoreOption = DEFAULT_STORE,
) -> None:
    """List the treatments, each with the id that `review assign` takes."""
    found = kgbuild.Store(store).review.treatments(name, document=document)
    rows = ((each.id, each.taxon, each.traits, each.file, each.page, each.heading) for each in found)
    print_table(("id", "taxon", "traits", "file", "page", "heading"), rows)


@app.command()
def reject_taxon(name: str, reviewer: _Reviewer = None, store: StoreOption = DEFAULT_STORE) -> None:
    """Take a false taxon and its facts out of the graph, and keep them out of later loads."""
    opened = kgbuild.Store(store)
    before = opened.info().counts
    decision = opened.review.reject_taxon(name, reviewer=reviewer)
    after = opened.info().counts
    kinds = ("treatments", "traits", "occurrences", "distributions")
    print(f"Rejected {decision.taxon}, with {', '.join(f'{before[kind] - after[kind]:,} {kind}' for kind in kinds)}.")
    _print_undo(decision.id, store)


@app.command()
def assign(
    treatment: Annotated[str, typer.Argument(help="Its id in `review treatments`, or the name that it has now.")],
    new_name: Annotated[str, typer.Argument(help="A taxon of the store or a new one, with or without its author.")],
    document: _Document = None,
    rank: Annotated[str | None, typer.Option("--rank", metavar="RANK", help="If the name does not show it.")] = None,
    parent: Annotated[str | None, typer.Option(metavar="NAME", help="If the name does not show it.")] = None,
    reviewer: _Reviewer = None,
    store: StoreOption = DEFAULT_STORE,
) -> None:
    """Give a treatment, with its traits, specimens and ranges, to another name."""
    review = kgbuild.Store(store).review
    decision = review.assign(treatment, new_name, document=document, rank=rank, parent=parent, reviewer=reviewer)
    print(f"Recorded {decision}.")
    _print_undo(decision.id, store)


@app.command()
def decisions(store: StoreOption = DEFAULT_STORE) -> None:
    """List the rejected taxa and the assigned treatments."""
    rows = (
        (
            each.id,
            each.decision,
            each.taxon,
            each.new_name,
            each.file,
            each.by,
            each.at,
            "yes" if each.matched else "no",
        )
        for each in kgbuild.Store(store).review.taxon_decisions()
    )
    print_table(("id", "decision", "taxon", "new name", "file", "reviewer", "reviewed", "applies"), rows)


@app.command()
def undo(
    decision: Annotated[str, typer.Argument(help="Its id in `review decisions`, a name in it, or the id of a trait.")],
    store: StoreOption = DEFAULT_STORE,
) -> None:
    """Take back a rejection or an assignment, or a decision on a trait."""
    review = kgbuild.Store(store).review
    from kgbuild.curation.traits import PREFIX

    if decision.startswith(PREFIX):
        review.decide(decision, "open")
        print(f"There is now no decision on {decision}.")
    else:
        print(f"Took back {review.undo(decision)}.")


def _print_undo(identifier: str, store: Path) -> None:
    print(f"To take it back: kgbuild review undo {identifier}{store_flag(store)}")


def say_unmatched(store: Path) -> None:
    for each in kgbuild.Store(store).review.taxon_decisions():
        if not each.matched:
            say(
                f"A decision finds no {'treatment' if each.new_name else 'taxon'}: {each}. It is kept for later loads; "
                f"`kgbuild review undo {each.id}{store_flag(store)}` deletes it."
            )
