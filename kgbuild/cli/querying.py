"""The commands that read a store."""

import sys
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

import kgbuild
from kgbuild.cli.common import DEFAULT_STORE, StoreOption, finish, print_table, say
from kgbuild.core.errors import QueryError, UsageError

if TYPE_CHECKING:
    from pyoxigraph import QueryBoolean, QuerySolutions, QueryTriples


class Format(StrEnum):
    table = "table"
    csv = "csv"
    tsv = "tsv"
    json = "json"
    turtle = "turtle"


def query(
    query: Annotated[str | None, typer.Argument(metavar="NAME|FILE|SPARQL")] = None,
    param: Annotated[list[str] | None, typer.Option(metavar="K=V", help="A value for the variable ?K.")] = None,
    output_format: Annotated[Format, typer.Option("--format")] = Format.table,
    show_list: Annotated[bool, typer.Option("--list", help="Show the named queries.")] = False,
    store: StoreOption = DEFAULT_STORE,
) -> None:
    """Run a named query, a query in a file, or SPARQL."""
    if show_list:
        return _list_queries()
    if query is None:
        raise UsageError("give a query; `kgbuild query --list` shows the named ones")
    if malformed := [pair for pair in param or () if "=" not in pair]:
        raise UsageError(f"--param takes name=value, not '{malformed[0]}'")
    result = kgbuild.Store(store).query(query, dict(pair.split("=", 1) for pair in param or ()), notes=say)
    try:
        return _print(result, output_format)
    except BrokenPipeError:
        raise
    except (RuntimeError, OSError) as error:
        raise QueryError(f"the query failed: {error}") from error


def validate(
    file: Annotated[Path | None, typer.Argument(help="An RDF file to check in place of the store.")] = None,
    store: StoreOption = DEFAULT_STORE,
) -> None:
    """Check the store, or an RDF file, against the SHACL shapes."""
    problems = kgbuild.validate_file(file) if file else kgbuild.Store(store).validate()
    print(f"Does not conform: {len(problems):,} violations." if problems else "Conforms.")
    finish(problems)


def info(store: StoreOption = DEFAULT_STORE) -> None:
    """Show what the store holds."""
    found = kgbuild.Store(store).info()
    for name, value in {"store": store, "format": found.format, "base IRI": found.base_iri, **found.counts}.items():
        print(f"{name:15}{value}")


def _list_queries() -> None:
    from kgbuild.store.queries import named_queries

    print_table(
        ("name", "parameters", "question"),
        [
            (name, " ".join(p.name if p.default is None else f"[{p.name}]" for p in each.parameters), each.title)
            for name, each in named_queries().items()
        ],
    )


def _print(result: "QuerySolutions | QueryBoolean | QueryTriples", output_format: Format) -> None:
    from pyoxigraph import QueryBoolean, QueryResultsFormat, QueryTriples, RdfFormat, serialize

    from kgbuild.export.files import write_csv
    from kgbuild.graph.nodes import PREFIXES, shorten

    if isinstance(result, QueryTriples):
        if output_format not in (Format.table, Format.turtle):
            raise UsageError("CONSTRUCT and DESCRIBE give a graph; use --format turtle")
        serialize(result, sys.stdout.buffer, RdfFormat.TURTLE, prefixes=PREFIXES)
    elif output_format is Format.turtle:
        raise UsageError("--format turtle is for CONSTRUCT and DESCRIBE; use table, csv, tsv or json")
    elif output_format in (Format.json, Format.tsv):
        result.serialize(
            sys.stdout.buffer, QueryResultsFormat.JSON if output_format is Format.json else QueryResultsFormat.TSV
        )
        sys.stdout.buffer.write(b"\n" * (output_format is Format.json))
    elif isinstance(result, QueryBoolean):
        print(str(bool(result)).lower())
    else:
        header = [variable.value for variable in result.variables]
        rows = [[None if term is None else getattr(term, "value", str(term)) for term in row] for row in result]
        if output_format is Format.csv:
            write_csv(sys.stdout.buffer, [header, *rows])
        else:
            print_table(header, [[cell and shorten(cell) for cell in row] for row in rows])
            sys.stdout.flush()
            say(f"{len(rows):,} rows")
