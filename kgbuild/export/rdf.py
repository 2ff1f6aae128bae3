"""RDF files. The ending of the name gives the format."""

import gzip
from collections.abc import Iterable, Iterator
from contextlib import nullcontext
from itertools import chain
from pathlib import Path
from typing import IO, Any

from pyoxigraph import Literal, NamedNode, Quad, RdfFormat, Triple, parse, serialize

from kgbuild.core.errors import ReadError, UsageError
from kgbuild.export import jsonld
from kgbuild.export.files import NOT_XML, replacing
from kgbuild.graph.nodes import PREFIXES, UUID_LENGTH, Minter
from kgbuild.store import void
from kgbuild.store.database import graph_iri
from kgbuild.store.generations import Snapshot

FORMATS = {
    ".nq": RdfFormat.N_QUADS,
    ".trig": RdfFormat.TRIG,
    ".nt": RdfFormat.N_TRIPLES,
    ".ttl": RdfFormat.TURTLE,
    ".jsonld": RdfFormat.JSON_LD,
    ".rdf": RdfFormat.RDF_XML,
}


def is_rdf(path: Path) -> bool:
    return Path(path.name.lower().removesuffix(".gz")).suffix in FORMATS and not path.is_dir()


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
        dump(quads, out, rdf_format)  # type: ignore[arg-type]


def dump(quads: Iterable[Quad], out: IO[bytes], rdf_format: RdfFormat) -> None:
    if rdf_format == RdfFormat.JSON_LD:
        jsonld.write(quads, out)
    elif rdf_format.supports_datasets:
        serialize(quads, out, rdf_format, prefixes=PREFIXES)
    else:
        triples = (quad.triple for quad in quads)
        serialize(
            map(_for_xml, triples) if rdf_format == RdfFormat.RDF_XML else triples, out, rdf_format, prefixes=PREFIXES
        )


def _for_xml(triple: Triple) -> Triple:
    """XML has no way to write most control characters, such as the form feed inside a sentence that turns a page."""
    value = triple.object
    if isinstance(value, Literal) and NOT_XML.search(value.value):
        return Triple(triple.subject, triple.predicate, Literal(NOT_XML.sub(" ", value.value)))
    return triple


def write_store(snapshot: Snapshot, path: Path, base_iri: str | None, title: str | None, license: str | None) -> None:
    """The whole graph after its VoID description, with the store's base IRI changed if another is given."""
    database, manifest = snapshot.database, snapshot.manifest
    format_of(path)
    graph = graph_iri(Minter(manifest.base), "void")
    described = (quad for node in void.describe(manifest, len(database), title, license) for quad in node.quads(graph))
    stored = (database.quads_for_pattern(None, None, None, name) for name in database.named_graphs())
    quads = chain(described, chain.from_iterable(stored))
    write(_rebased(quads, manifest.base, Minter(base_iri).base) if base_iri else quads, path)


def _rebased(quads: Iterable[Quad], old: str, new: str) -> Iterator[Quad]:
    def moved(term: Any) -> Any:
        ours = isinstance(term, NamedNode) and term.value[:-UUID_LENGTH] == old
        return NamedNode(new + term.value[-UUID_LENGTH:]) if ours else term

    return (Quad(moved(quad.subject), quad.predicate, moved(quad.object), moved(quad.graph_name)) for quad in quads)


def read(path: Path) -> Iterator[Quad]:
    rdf_format = format_of(path)
    try:
        with gzip.open(path) if path.suffix.lower() == ".gz" else path.open("rb") as file:
            yield from parse(file, rdf_format, base_iri=path.resolve().as_uri())  # type: ignore[arg-type]
    except SyntaxError as error:
        raise ReadError(f"{path} is not valid {rdf_format.name}: {error.msg}") from error
    except (OSError, EOFError) as error:
        raise ReadError(f"{path} cannot be read: {getattr(error, 'strerror', None) or error}") from error
