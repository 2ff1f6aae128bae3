"""A store, as programs use it."""

import logging
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import pyoxigraph
from pyoxigraph import NamedNode, QueryBoolean, QuerySolutions, QueryTriples, RdfFormat

from kgbuild.core.errors import KgbuildError, UsageError
from kgbuild.core.report import Problem
from kgbuild.curation.lexicon import StoreLexicon
from kgbuild.curation.records import StoreReview
from kgbuild.export import coldp, matrix, rdf
from kgbuild.export import traits as trait_table
from kgbuild.export.dwca import checklist, occurrences
from kgbuild.export.dwca.archive import Archive
from kgbuild.export.dwca.metadata import license_url, read_metadata
from kgbuild.export.dwca.readiness import Readiness, readiness
from kgbuild.export.dwca.selection import Selection
from kgbuild.graph import shacl
from kgbuild.graph.nodes import Node, nodes_of
from kgbuild.read import ontology_files
from kgbuild.store import exported, generations, ontologies, reports, shared
from kgbuild.store.asking.vocabulary import vocabulary_of
from kgbuild.store.manifest import Vocabulary
from kgbuild.store.queries import find_query, run_query
from kgbuild.store.writer import Writer


@dataclass(frozen=True)
class Info:
    format: int
    base_iri: str
    counts: dict[str, int]


class Store:
    """The store in a folder. Each call sees the latest finished load, and none waits for a load in progress."""

    def __init__(self, folder: str | Path = "kgstore", *, create: bool = False) -> None:
        """Raises `StoreError` if the folder holds no store, unless told to `create` one."""
        self.folder = Path(folder)
        if create and not generations.published(self.folder):
            with generations.writing(self.folder) as draft:
                draft.publish()
        self._snapshot = generations.Snapshot(self.folder)

    def _latest(self) -> generations.Snapshot:
        self._snapshot = self._snapshot.latest()
        return self._snapshot

    def query(
        self,
        query: str | Path,
        params: Mapping[str, str | float] | None = None,
        *,
        notes: Callable[[str], object] | None = None,
    ) -> QuerySolutions | QueryBoolean | QueryTriples:
        """Run a named query, a file or SPARQL text over the union of the graphs. The usual prefixes are declared.

        Parameters are bound as RDF terms, so their text is never read as SPARQL. `notes` is told what was taken for a
        misspelt or other name, and what an unknown one may have meant. Without it, these are logged as warnings.
        """
        snapshot = self._latest()
        asked = find_query(query).ask(vocabulary_of(snapshot), params or {})
        for note in asked.notes:
            (notes or logging.getLogger("kgbuild").warning)(note)
        return run_query(snapshot.database, asked)

    def info(self) -> Info:
        snapshot = self._latest()
        counts = snapshot.manifest.totals() | {"quads": len(snapshot.database)}
        return Info(snapshot.manifest.format, snapshot.manifest.base, counts)

    def report(self, *paths: str | Path) -> list[reports.FileReport]:
        """What each file gave, and what looks missed in it: of all files, or of those named and those under folders."""
        return reports.report(self._latest(), paths)

    def validate(self) -> list[Problem]:
        """The store's violations of the shapes, graph by graph."""
        (snapshot := self._latest()).verify()
        graphs = shacl.check_database(snapshot.database)
        return [problem for name, nodes, found in graphs for problem in _problems(found, nodes, name)]

    def remove(self, *paths: str | Path) -> list[str]:
        """Unload files, and all files under folders. They need not exist any more. Returns the files unloaded."""
        with generations.writing(self.folder) as draft:
            going: set[str] = set()
            known = draft.manifest.files.keys() | draft.manifest.refused.keys()
            for path in map(Path, paths):
                whole = path.resolve()
                if not (matching := {file for file in known if Path(file).is_relative_to(whole)}):
                    raise KgbuildError(
                        f"{path} is not in the store, so nothing was removed; `kgbuild query documents` lists what is"
                    )
                going |= matching
            writer = Writer(draft)
            for file in going:
                writer.set_file(file, None)
            writer.set_refused({file: why for file, why in draft.manifest.refused.items() if file not in going})
            writer.publish()
        return sorted(going)

    def export_matrix(self, path: str | Path, *, inherit: bool = False, within: str | None = None) -> tuple[int, int]:
        """Write taxon by character, as `.csv` or `.nex`, and return the number of each.

        With `inherit`, a taxon that is silent on a character takes what its species or genus says.
        """
        return matrix.write(self._latest().database, Path(path), inherit=inherit, within=within)

    def export_traits(
        self,
        path: str | Path,
        *,
        wide: bool = False,
        traits: str | Iterable[str] = (),
        definitions: str | Path | None = None,
        inherit: bool = True,
    ) -> trait_table.TraitTable:
        """Write the standard traits, or those named, as `.csv` or `.xlsx`: a row for each statement, or each species.

        `definitions` is a TOML file of further traits. With `inherit`, a species that is silent on a trait takes what
        its varieties or its genus state, marked as such.
        """
        names, added = [traits] if isinstance(traits, str) else traits, Path(definitions) if definitions else None
        database = self._latest().database
        return trait_table.write(database, Path(path), wide=wide, names=names, added=added, inherit=inherit)

    @property
    def lexicon(self) -> StoreLexicon:
        return StoreLexicon(self.folder)

    def add_ontology(self, source: str | Path) -> Vocabulary:
        """Add an OWL, OBO or glossary CSV file, or download an OBO Foundry ontology by its name."""
        ontology = ontology_files.fetch(source)
        with generations.writing(self.folder) as draft:
            added = ontologies.add(draft.database, draft.manifest, ontology)
            shared.update_lexicon(draft.database, draft.manifest, ontologies=True)
            draft.publish()
        return added

    def ontologies(self) -> list[Vocabulary]:
        return list(self._latest().manifest.vocabularies.values())

    @property
    def review(self) -> StoreReview:
        return StoreReview(self.folder)

    def export_rdf(
        self,
        path: str | Path,
        *,
        base_iri: str | None = None,
        license: str | None = None,
        metadata: str | Path | None = None,
    ) -> None:
        """Write the store in the format that the name ends in. An earlier file stays until the new one is whole.

        Its VoID description takes the `license`, an identifier or a URL, or that and the title of a `metadata` file.
        """
        about = read_metadata(Path(metadata)) if metadata else None
        license = license or (about.license if about else None)
        rdf.write_store(
            self._latest(), Path(path), base_iri, about.title if about else None, license and license_url(license)
        )

    def export_occurrences(
        self,
        path: str | Path,
        metadata: str | Path | None,
        *,
        min_confidence: float = 0,
        reviewed_only: bool = False,
        keep_flagged: bool = False,
        announce: Callable[[Readiness], object] = id,
    ) -> Readiness:
        """Write a Darwin Core Archive with an Occurrence core. `announce` gets the report before it is written.

        Flagged values and records that nobody has accepted are left out, unless `keep_flagged`.
        """
        selection = Selection(min_confidence, reviewed_only, keep_flagged)
        build = partial(occurrences.build, self._latest().database, selection, exported.read(self.folder))
        return self._export_archive(build, occurrences.RECOMMENDED, Path(path), metadata, announce)

    def export_checklist(
        self,
        path: str | Path,
        metadata: str | Path | None,
        *,
        min_confidence: float = 0,
        reviewed_only: bool = False,
        keep_flagged: bool = False,
        announce: Callable[[Readiness], object] = id,
    ) -> Readiness:
        """The same with a Taxon core, and extensions for ranges, common names, descriptions and traits."""
        selection = Selection(min_confidence, reviewed_only, keep_flagged)
        build = partial(checklist.build, self._latest().database, selection)
        return self._export_archive(build, checklist.RECOMMENDED, Path(path), metadata, announce)

    def export_coldp(
        self,
        path: str | Path,
        metadata: str | Path | None,
        *,
        min_confidence: float = 0,
        reviewed_only: bool = False,
        keep_flagged: bool = False,
        announce: Callable[[Readiness], object] = id,
    ) -> Readiness:
        """The checklist, with its type specimens and references, as a Catalogue of Life Data Package."""
        selection = Selection(min_confidence, reviewed_only, keep_flagged)
        build = partial(coldp.build, self._latest().database, selection)
        return self._export_archive(build, coldp.RECOMMENDED, Path(path), metadata, announce)

    def _export_archive(
        self,
        build: Callable[[], Archive],
        recommended: Sequence[str],
        path: Path,
        metadata: str | Path | None,
        announce: Callable[[Readiness], object],
    ) -> Readiness:
        if path.suffix.lower() != ".zip":
            raise UsageError(f"the name {path.name} must end in .zip")
        about = read_metadata(Path(metadata) if metadata else None)
        archive = build()
        announce(report := readiness(archive, recommended))
        archive.write(path, about)
        with suppress(OSError):  # a read-only store takes no new documents, so its choice of identifiers stands
            exported.note(self.folder, archive.identifiers)
        return report


def validate_file(path: str | Path) -> list[Problem]:
    """The violations of the shapes in an RDF file, by pySHACL."""
    quads = list(rdf.read(Path(path)))
    triples = pyoxigraph.serialize((quad.triple for quad in quads), format=RdfFormat.N_TRIPLES) or b""
    violations = sorted(shacl.check_with_pyshacl(triples), key=lambda violation: (violation.node, violation.rule))
    return list(_problems(violations, nodes_of(quads), str(path)))


def _problems(violations: Iterable[shacl.Violation], nodes: Mapping[NamedNode, Node], where: str) -> Iterator[Problem]:
    by_name = {subject.value: node for subject, node in nodes.items()}
    for violation in violations:
        node = by_name.get(violation.node)
        source = node and by_name.get(node.get("prov:wasDerivedFrom") or violation.node)
        value = "" if violation.value is None else f" with the value {violation.value}"
        yield Problem(
            where, f"{violation.node} breaks {violation.rule}{value}", source.get("prov:value") if source else None
        )
