"""RDF files. The ending of the name gives the format."""

import gzip
from collections.abc import Iterable, Iterator
from contextlib import nullcontext
from pathlib import Path

from pyoxigraph import Quad, RdfFormat, parse, serialize

from kgbuild.errors import ReadError, UsageError
from kgbuild.export.files import replacing
from kgbuild.graph.nodes import PREFIXES

FORMATS = {
    ".nq": RdfFormat.N_QUADS,
    ".trig": RdfFormat.TRIG,
    ".nt": RdfFormat.N_TRIPLES,
    ".ttl": RdfFormat.TURTLE,
    ".jsonld": RdfFormat.JSON_LD,
    ".rdf": RdfFormat.RDF_XML,
}


def format_of(path: Path) -> RdfFormat:
    ending = Path(path.name.lower().removesuffix(".gz")).suffix
    if ending not in FORMATS:
        raise UsageError(f"the name {path.name} must end in one of {' '.join(FORMATS)}, with or without .gz")
    return FORMATS[ending]


def write(quads: Iterable[Quad], path: Path) -> None:
    """Stream quads to a file. A format without named graphs gets their union."""
    rdf_format = format_of(path)
    with (
        replacing(path) as file,
        gzip.GzipFile("", "wb", 6, file, 0) if path.suffix.lower() == ".gz" else nullcontext(file) as out,
    ):
        statements = iter(quads) if rdf_format.supports_datasets else (quad.triple for quad in quads)
        serialize(statements, out, rdf_format, prefixes=PREFIXES)  # type: ignore[arg-type]


def read(path: Path) -> Iterator[Quad]:
    rdf_format = format_of(path)
    try:
        with gzip.open(path) if path.suffix.lower() == ".gz" else path.open("rb") as file:
            yield from parse(file, rdf_format, base_iri=path.resolve().as_uri())  # type: ignore[arg-type]
    except SyntaxError as error:
        raise ReadError(f"{path} is not valid {rdf_format.name}: {error.msg}") from error
    except (OSError, EOFError) as error:
        raise ReadError(f"{path} cannot be read: {getattr(error, 'strerror', None) or error}") from error
