"""The `serve` command."""

from typing import Annotated

import typer

import kgbuild
from kgbuild.cli.common import DEFAULT_STORE, StoreOption, say


def serve(
    host: Annotated[str, typer.Option(help="0.0.0.0 lets other machines in.")] = "127.0.0.1",
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 takes a free one.")] = 7878,
    timeout: Annotated[float, typer.Option(min=0.01, max=86400, help="The seconds that a query may run.")] = 30,
    curate: Annotated[bool, typer.Option("--curate", help="Accept and reject on the pages. Loopback only.")] = False,
    store: StoreOption = DEFAULT_STORE,
) -> None:
    """Serve the pages, and a read-only SPARQL endpoint at /sparql."""

    def ready(address: str) -> None:
        say(f"Serving {store} at {address}/ with SPARQL at {address}/sparql. Ctrl-C stops it.")

    kgbuild.serve(store, host=host, port=port, timeout=timeout, curate=curate, ready=ready)
