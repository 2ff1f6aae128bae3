"""Telling what kgbuild wrote from literature, by content. Read again, an export would state its facts twice."""

import re
import zipfile
from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import cache
from pathlib import Path

from rapidfuzz import fuzz

from kgbuild.core.errors import ReadError
from kgbuild.core.resources import QUERIES
from kgbuild.read import packages, plain, tables

_HEADERS = {
    "a table from `export traits`": {"taxon", "trait", "value", "basis", "stated_of", "sentence"},
    "a table from `review export`": {"id", "decision", "reviewer", "reviewed", "kind", "sentence"},
    "a table from `lexicon export`": {"word", "role", "proposal", "decision", "score", "rules"},
    "a table from `lexicon export --requests`": {"label", "kind", "ontology", "character", "parent", "example"},
}
_STARTS = {
    "the output of `annotate --format xml`": re.compile(
        r"(?:<\?xml[^>]*>)?\s*<documents>\s*(?:<document file=|</documents>)"
    ),
    "the output of `annotate`": re.compile(r'\{"file": "[^\n]*?", "(?:text|source|pages|treatments)": '),
    "a matrix from `export matrix`": re.compile(r"#NEXUS\s+BEGIN TAXA;\s+DIMENSIONS NTAX=\d+;\s+TAXLABELS\s"),
}
_FEWEST_TELLING_COLUMNS = 3
_MATRIX_COLUMN = re.compile(r"(?![A-Z])(?:[^:]+: ){1,2}[a-z_ -]+(?: \(.+\))?")

RDF = "RDF from `export rdf` or `load --shards`"
SHARD = re.compile(r"documents-\d{5}\.nq\.gz")
_RDF_ENDINGS = (".nq", ".trig", ".nt", ".ttl", ".jsonld", ".rdf")
_TERMS = b"w3id.org/kgbuild/terms/"

ARCHIVE = "a Darwin Core Archive or a ColDP from `export`"
_ARCHIVE_MARK = b"Extracted from the works cited by kgbuild "
_OUR_PROPERTIES = re.compile(r'\{"confidence": [01]\.\d+(?:\}|, "(?:flags|review)": )')
_ARCHIVE_FILES = {
    "eml.xml": re.compile(
        r"(?:meta|eml)\.xml|(?:occurrence|taxon|distribution|vernacularname|description|measurementorfact)\.txt"
    ),
    "metadata.yaml": re.compile(r"(?:NameUsage|Distribution|VernacularName|TaxonProperty|TypeMaterial|Reference)\.tsv"),
}
"""By the file that has the mark."""

BRAT = "a copy from `annotate --format brat`, which is read only with --given-entities"
_BRAT_ENTITY = r"T\d+\t(?:Taxon|GeographicalLocation|Habitat|Person|TemporalExpression) [\d ;]+\t.*\n"
_BRAT_RELATION = r"R\d+\t(?:not_)?(?:occur|seen_by) Arg1:T\d+ Arg2:T\d+\n"
_BRAT = re.compile(f"(?:{_BRAT_ENTITY})*+(?:{_BRAT_RELATION})*+")
_CONVERTED = re.compile(r"(?i)\.(?:text|pdf|docx|x?html?|n?xml|[ct]sv|xlsx|gz)\.txt$|\.zip/")

STORE = "a store"
_STORE_PARTS = re.compile(r"g\d+|texts|spool")
_HEAD_BYTES = 4096


def kind_of(ending: str, data: bytes) -> str | None:
    """What a file is, if kgbuild wrote it. A table may have been saved again by a spreadsheet."""
    if ending in _RDF_ENDINGS:
        return RDF if _TERMS in data else None
    head = plain.skim(data[:_HEAD_BYTES])
    if ending in (".csv", ".tsv", ".xlsx") or (ending == ".txt" and "\t" in head.partition("\n")[0]):
        with suppress(ReadError):  # the reader names the cause
            return _kind_of_table(ending, data)
    return next((kind for kind, start in _STARTS.items() if start.match(head)), None)


def _kind_of_table(ending: str, data: bytes) -> str | None:
    """An archive's table of occurrences has anyone's header, but each of its rows has our own properties."""
    rows = tables.first_rows(ending, data, 2)
    if any(_OUR_PROPERTIES.match(cell) for row in rows for cell in row):
        return ARCHIVE
    return next(filter(None, map(_table_kind, tables.first_rows(ending, data))), None)


def _table_kind(row: Sequence[str]) -> str | None:
    headings = [heading.strip() for heading in row if heading.strip()]
    first, *columns = headings or [""]
    if first == "taxon" and columns and columns == sorted(columns) and all(map(_MATRIX_COLUMN.fullmatch, columns)):
        return "a matrix from `export matrix`"
    if first == "taxon" and "citations" in columns and any(column.endswith("_basis") for column in columns):
        return "a table from `export traits --wide`"
    if tuple(headings) in _query_headers() or (columns and all(re.fullmatch(r"\?\w+", each) for each in headings)):
        return "the output of `query` (if the table is your own, rename a column)"
    return next((kind for kind, header in _HEADERS.items() if header.issubset(headings)), None)


@cache
def _query_headers() -> set[tuple[str, ...]]:
    from rdflib.plugins.sparql.parser import parseQuery

    selections = (re.search(r"(?ms)^SELECT .*?(?=WHERE|\{)", path.read_text("utf-8")) for path in QUERIES.glob("*.rq"))
    projections = (parseQuery(f"{found[0]} {{}}")[1].projection or () for found in selections if found)
    headers = {tuple(str(column.var or column.evar) for column in projection) for projection in projections}
    return {header for header in headers if len(header) >= _FEWEST_TELLING_COLUMNS}


def is_archive(package: zipfile.ZipFile) -> bool:
    marked = _ARCHIVE_FILES.keys() & package.namelist()
    return any(_ARCHIVE_MARK in packages.read_member(package, name) for name in marked)


def in_unpacked_archive(file: Path) -> bool:
    marked = (name for name, files in _ARCHIVE_FILES.items() if files.fullmatch(file.name))
    return any(_ARCHIVE_MARK in _content(file.with_name(name)) for name in marked)


def is_brat_copy(file: Path, namesakes: Iterable[Path]) -> bool:
    """A corpus that people marked up has the same form, so the text must also show that it is a copy.

    It has the ending of another format before its own, or the name and nearly the words of a file with no such `.ann`.
    """
    if file.suffix != ".txt" or not _has_our_ann(file):
        return False
    originals = (other for other in namesakes if not _has_our_ann(other))
    return bool(_CONVERTED.search(file.as_posix())) or any(fuzz.ratio(_head(file), _head(o)) > 90 for o in originals)


def is_store(folder: Path) -> bool:
    return (folder / "writer.lock").is_file() or b'"generation"' in _content(folder / "store.json")


def is_part_of_store(folder: Path) -> bool:
    return bool(_STORE_PARTS.fullmatch(folder.name)) and is_store(folder.parent)


def is_published(generation: Path) -> bool:
    return (generation / "manifest.json").is_file()


def _has_our_ann(file: Path) -> bool:
    ann = file.with_suffix(".ann")
    return ann.is_file() and bool(_BRAT.fullmatch(plain.skim(_content(ann))))


def _head(file: Path) -> str:
    return plain.skim(_content(file)[: 4 * _HEAD_BYTES])[:_HEAD_BYTES]


def _content(file: Path) -> bytes:
    with suppress(ReadError):
        return plain.read_bytes(file)
    return b""
