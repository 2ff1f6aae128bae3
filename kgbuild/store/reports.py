"""What each stored document gave, and what looks missed in it."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path

from pyoxigraph import NamedNode, QuerySolutions, Store

from kgbuild.core.errors import KgbuildError
from kgbuild.core.model import Gap
from kgbuild.graph.gaps import gap_of
from kgbuild.graph.mapping import document_iri
from kgbuild.graph.nodes import TYPE, Minter, iri
from kgbuild.store.database import node_at, select, subjects
from kgbuild.store.generations import Snapshot
from kgbuild.store.manifest import Manifest
from kgbuild.store.refusals import standing
from kgbuild.store.relocation import relocate

FOUND = {
    "treatments": "?node a kg:Treatment",
    "traits": "?node a dwc:MeasurementOrFact MINUS { ?node kg:fromKey ?key }",
    "specimens": "?node a dwc:Occurrence ; dwc:basisOfRecord ?basis FILTER(!STRENDS(?basis, 'Observation'))",
    "observations": "?node a dwc:Occurrence ; dwc:basisOfRecord ?basis FILTER(STRENDS(?basis, 'Observation'))",
    "ranges": "?node a kg:Distribution",
    "flagged": "?node kg:flag ?flag MINUS { ?node a kg:Clause } MINUS { ?node a kg:Lead } MINUS { ?node a kg:Key }",
    "unread": "?node kg:flag 'not read in full' ; a kg:Clause",
}
_NOT_CHECKED = Gap(
    0,
    0,
    "not checked",
    "An earlier kgbuild loaded this file and did not look for what it missed. `kgbuild load --refresh` does.",
)


@dataclass(frozen=True)
class FileReport:
    file: str
    """The absolute path. A store made from an RDF export knows only the name."""
    found: dict[str, int] = field(default_factory=lambda: dict.fromkeys(FOUND, 0))
    gaps: tuple[Gap, ...] = ()
    """In the order of the text. Empty only if the file was checked, and nothing looks missed."""
    ocr_pages: int = 0
    """How many of its pages were read by OCR."""


def report(snapshot: Snapshot, paths: Iterable[str | Path] = ()) -> list[FileReport]:
    """Of all files, or of those that `paths` name or hold, in the order of their paths."""
    database, manifest = snapshot.database, _relocated(snapshot)
    documents, refused = dict(_documents(database, manifest)), standing(manifest)
    reports = []
    for file in _chosen(documents.keys() | refused.keys(), list(map(Path, paths))):
        document = documents.get(file)
        each = _file_report(file, database, document) if document else FileReport(file)
        if file in refused:
            kept = " The store keeps what an earlier version of it gave." * bool(document)
            gap = Gap(0, 0, "refused", f"This file was not read: {refused[file].rstrip('.')}.{kept}")
            each = replace(each, gaps=(gap, *each.gaps))
        reports.append(each)
    return reports


def _file_report(file: str, database: Store, document: NamedNode) -> FileReport:
    ocr_pages = int(node_at(database, document).get("kg:ocrPageCount") or 0)
    return FileReport(file, found_in(database, document), gaps_in(database, document), ocr_pages)


def found_in(database: Store, document: NamedNode) -> dict[str, int]:
    return {
        name: int(next(_within(database, document, "(COUNT(DISTINCT ?node) AS ?n)", pattern))["n"].value)
        for name, pattern in FOUND.items()
    }


def counts_by_document(database: Store) -> dict[str, dict[str, int]]:
    """Treatments, traits, occurrences and ranges, each counted for every document at once."""
    source = "prov:wasDerivedFrom/dcterms:isPartOf ?document"
    patterns = {
        "treatments": "?node a kg:Treatment ; dcterms:isPartOf ?document",
        "traits": f"?node a dwc:MeasurementOrFact ; {source} MINUS {{ ?node kg:fromKey ?key }}",
        "occurrences": f"?node a dwc:Occurrence ; {source}",
        "ranges": f"?node a kg:Distribution ; {source}",
    }
    query = "SELECT ?document (COUNT(DISTINCT ?node) AS ?n) {{ {} }} GROUP BY ?document"
    return {
        name: {document.value: int(count.value) for document, count in select(database, query.format(pattern))}
        for name, pattern in patterns.items()
    }


def _within(database: Store, document: NamedNode, selected: str, pattern: str) -> QuerySolutions:
    """Of the nodes of one document. A copy from a format with no named graphs has only their links to go by."""
    if database.contains_named_graph(document):
        return select(database, f"SELECT {selected} {{ {pattern} }}", graph=document)
    own = f"{{ ?node dcterms:isPartOf {document} }} UNION {{ ?node prov:wasDerivedFrom/dcterms:isPartOf {document} }}"
    return select(database, f"SELECT {selected} {{ {own} {pattern} }}")


def gaps_in(database: Store, document: NamedNode) -> tuple[Gap, ...]:
    if node_at(database, document).get("kg:gapCount") is None:
        return (_NOT_CHECKED,)
    nodes = _within(database, document, "?node", "?node a kg:Gap")
    gaps = (gap_of(node_at(database, row["node"])) for row in nodes)
    return tuple(sorted(gaps, key=lambda gap: (gap.start, gap.kind, gap.taxon or "")))


def count_gaps(snapshot: Snapshot) -> dict[str, int]:
    """Those of the whole store, by kind."""
    kinds = select(snapshot.database, "SELECT ?kind (COUNT(*) AS ?n) { ?gap kg:gapKind ?kind } GROUP BY ?kind")
    counts = Counter({row["kind"].value: int(row["n"].value) for row in kinds})
    checked = sum(1 for _ in subjects(snapshot.database, iri("kg:gapCount"), None))
    counts.update(
        {"not checked": len(snapshot.manifest.documents) - checked, "refused": len(standing(snapshot.manifest))}
    )
    return dict(+counts)


def _relocated(snapshot: Snapshot) -> Manifest:
    manifest = replace(snapshot.manifest, options={})
    relocate(manifest, snapshot.generation.parent)
    return manifest


def _documents(database: Store, manifest: Manifest) -> Iterator[tuple[str, NamedNode]]:
    mint = Minter(manifest.base)
    yield from ((path, document_iri(mint, file.key)) for path, file in manifest.files.items())
    if manifest.copied:
        taken: Counter[str] = Counter()
        for document in sorted(subjects(database, TYPE, iri("kg:Document")), key=str):
            taken[name := node_at(database, document).get("kg:file") or document.value] += 1
            yield name if taken[name] == 1 else f"{name} ({taken[name]})", document


def _chosen(files: set[str], paths: list[Path]) -> list[str]:
    """A file's name alone will do, if no such path is in the store."""
    chosen: set[str] = set()
    for path in paths:
        whole = path.resolve()
        under = {file for file in files if Path(file).is_relative_to(whole)}
        if not (matching := under or {file for file in files if Path(file).name == str(path)}):
            raise KgbuildError(f"{path} is not in the store; `kgbuild report` with no path shows what is")
        chosen |= matching
    return sorted(chosen if paths else files)
