"""The `lexicon` commands."""

from collections.abc import Sequence
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

import kgbuild
from kgbuild.cli.common import DEFAULT_STORE, StoreOption, print_table, say, store_flag

if TYPE_CHECKING:
    from kgbuild.store.manifest import Proposal

app = typer.Typer(no_args_is_help=True, help="See and curate the learned terms.")


class Role(StrEnum):
    organ = "organ"
    modifier = "modifier"
    state = "state"


class Source(StrEnum):
    glossary = "glossary"
    learned = "learned"
    curated = "curated"


Value = Annotated[
    str | None, typer.Argument(help="A state's character or an organ's parent.  [default: the best proposal]")
]
RoleOption = Annotated[Role | None, typer.Option(help="Needed for a word that the store lacks or has in two roles.")]


@app.command("list")
def list_words(
    role: Role | None = None,
    source: Source | None = None,
    proposals: Annotated[bool, typer.Option("--proposals", help="Show the proposals and decisions.")] = False,
    store: StoreOption = DEFAULT_STORE,
) -> None:
    """Show the words in use, the most used first."""
    lexicon = kgbuild.Store(store).lexicon
    if proposals:
        return _print_proposals([each for each in lexicon.proposals() if role in (None, each.role)])
    entries = [entry for entry in lexicon.entries() if role in (None, entry.role) and source in (None, entry.source)]
    return print_table(
        ("word", "role", "source", "count", "characters", "same as", "evidence"),
        [(e.word, e.role, e.source, e.count, " ".join(e.characters), " ".join(e.exact), e.evidence) for e in entries],
    )


@app.command()
def enrich(store: StoreOption = DEFAULT_STORE) -> None:
    """Propose a character for each unknown state, and a parent for each unknown organ."""
    _print_proposals(kgbuild.Store(store).lexicon.enrich())
    say(
        f"Next: kgbuild lexicon accept WORD{store_flag(store)}, or kgbuild lexicon export"
        f" proposals.csv{store_flag(store)}"
    )


@app.command()
def accept(word: str, value: Value = None, role: RoleOption = None, store: StoreOption = DEFAULT_STORE) -> None:
    """Accept a proposal, or give a word a character or a parent."""
    made = kgbuild.Store(store).lexicon.accept(word, value, role=role)
    _done(f"Accepted {made.word}: {made.value}.", store)


@app.command()
def reject(
    word: str,
    value: Value = None,
    term: Annotated[bool, typer.Option("--term", help="Reject the word itself: it is no organ and no state.")] = False,
    role: RoleOption = None,
    store: StoreOption = DEFAULT_STORE,
) -> None:
    """Reject a proposal. It will not be made again."""
    made = kgbuild.Store(store).lexicon.reject(word, "" if term else value, role=role)
    _done(f"Rejected {made.word}: {made.value or 'no term'}.", store)


@app.command()
def export(
    out: Annotated[Path, typer.Argument(help="A .csv file for the proposals, or an RDF file such as .ttl for SKOS.")],
    requests: Annotated[
        bool, typer.Option("--requests", help="Write new-term requests for ontology editors, as CSV.")
    ] = False,
    store: StoreOption = DEFAULT_STORE,
) -> None:
    """Write the proposals, the lexicon as SKOS, or new-term requests."""
    lexicon = kgbuild.Store(store).lexicon
    write = (
        lexicon.export_requests
        if requests
        else lexicon.export_proposals
        if out.suffix.lower() == ".csv"
        else lexicon.export_skos
    )
    write(out)
    print(f"Wrote {out}.")


@app.command("import")
def import_decisions(file: Path, store: StoreOption = DEFAULT_STORE) -> None:
    """Take in the decision column of a table from `lexicon export`."""
    _done(f"Recorded {kgbuild.Store(store).lexicon.import_decisions(file):,} decisions.", store)


def _print_proposals(proposals: Sequence["Proposal"]) -> None:
    rows = [(each.word, each.role, each.value, each.score, each.decision, " ".join(each.rules)) for each in proposals]
    print_table(("word", "role", "proposal", "score", "decision", "rules"), rows)


def _done(message: str, store: Path) -> None:
    print(f"{message} To apply decisions to the loaded documents: kgbuild load --refresh{store_flag(store)}")
