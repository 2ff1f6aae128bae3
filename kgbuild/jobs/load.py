"""Files to a store: read, learn, build the graphs, register the files, publish."""

from contextlib import closing
from pathlib import Path

from kgbuild.core.errors import UsageError
from kgbuild.core.options import Options
from kgbuild.core.report import LoadReport, Progress, silent, stage
from kgbuild.export import rdf
from kgbuild.export.shards import ShardWriter, writing_shards
from kgbuild.graph.nodes import Minter
from kgbuild.jobs.batch import Batch, Paths
from kgbuild.jobs.building import GraphBuilder
from kgbuild.jobs.registering import Registrar, is_gone
from kgbuild.jobs.workers import workers
from kgbuild.store import copies, generations, reviews
from kgbuild.store.manifest import Manifest
from kgbuild.store.naming import overlays
from kgbuild.store.relocation import relocate
from kgbuild.store.reports import count_gaps
from kgbuild.store.spool import clear_spool
from kgbuild.store.writer import Writer


def load(
    paths: Paths,
    store: str | Path = "kgstore",
    options: Options | None = None,
    *,
    jobs: int = 1,
    scheduler: str | None = None,
    base_iri: str | None = None,
    refresh: bool = False,
    prune: bool = False,
    shards: bool = False,
    progress: Progress = silent,
) -> LoadReport:
    """Load files and folders into a store, which is made if need be. Readers see all of a load or none of it.

    A file already loaded with the same content and options is left alone; a changed one replaces its graph.
    A stored file that is gone from a folder named here gets a warning, or with `prune` is unloaded.
    With `refresh` all are annotated again, with the ontologies and decisions that the store has by now.
    With `scheduler`, the workers of that Dask cluster take the place of `jobs`.
    With `shards`, the folder gets gzipped N-Quads files for another store's bulk loader, and becomes no store.
    One file from `Store.export_rdf` makes an empty store a read-only copy.
    """
    folder = Path(store)
    batch = Batch(paths, options, progress, folder)
    if base_iri is not None:
        Minter(base_iri)
    if len(batch.paths) == 1 and rdf.is_rdf(export := Path(batch.paths[0])) and not shards:
        return _with_gaps(copies.restore(rdf.read(export), str(export), folder), folder)
    writing = writing_shards if shards else generations.writing
    with workers(jobs, scheduler) as pool, writing(folder) as draft, closing(batch):
        draft.verify()
        manifest = draft.manifest
        _set_base(manifest, base_iri)
        batch.read(pool, lambda path: None if refresh else manifest.files.get(path), progress)
        report = LoadReport(unchanged=list(batch.unchanged.values()), problems=batch.problems, warnings=batch.warnings)
        writer = (ShardWriter if shards else Writer)(draft, threaded=jobs > 1 or bool(scheduler))
        with closing(writer):
            if batch.documents:
                with stage(progress, "learning"):
                    extractor = batch.learn(pool, manifest.lexicon())
                GraphBuilder(batch, writer, report, progress).run(pool, extractor)
            Registrar(batch, writer, report).register(prune=prune)
            with stage(progress, "publishing"), batch.watch("publishing"):
                writer.publish()
                clear_spool(draft.folder)
    report.unmatched_decisions, report.outdated_decisions = reviews.unmatched(manifest), writer.handover.outdated
    report.unmatched_taxon_decisions = overlays.unmatched(manifest)
    report.counts, report.seconds = manifest.totals(), dict(batch.watch.seconds)
    return report if shards else _with_gaps(report, folder)


def _with_gaps(report: LoadReport, folder: Path) -> LoadReport:
    if generations.published(folder):
        report.gaps = count_gaps(generations.Snapshot(folder))
    return report


def reload(
    store: str | Path, *, jobs: int = 1, scheduler: str | None = None, prune: bool = False, progress: Progress = silent
) -> LoadReport:
    """Annotate all of a store's files again, each with the options that it was loaded with.

    A file that is gone is a problem, or with `prune` is unloaded.
    """
    unloaded = _prune(Path(store)) if prune else []
    manifest = generations.Snapshot(Path(store)).manifest
    relocate(manifest, Path(store))
    total = LoadReport(counts=manifest.totals(), unloaded=unloaded, unmatched_decisions=reviews.unmatched(manifest))
    total.unmatched_taxon_decisions = overlays.unmatched(manifest)
    for name, settings in manifest.options.items():
        paths = {file.origin for file in manifest.files.values() if file.options == name}
        report = load(
            paths, store, Options(**settings), jobs=jobs, scheduler=scheduler, refresh=True, progress=progress
        )
        total.loaded += report.loaded
        total.unloaded += report.unloaded
        total.problems += report.problems
        total.warnings += report.warnings
        total.clauses_without_taxon += report.clauses_without_taxon
        total.counts = report.counts
        total.unmatched_decisions = report.unmatched_decisions
        total.unmatched_taxon_decisions = report.unmatched_taxon_decisions
        total.outdated_decisions += report.outdated_decisions
    return _with_gaps(total, Path(store))


def _prune(folder: Path) -> list[str]:
    generations.require(folder)
    with generations.writing(folder) as draft:
        writer, gone = Writer(draft), sorted(path for path, file in draft.manifest.files.items() if is_gone(file))
        for path in gone:
            writer.set_file(path, None)
        writer.publish()
    return gone


def _set_base(manifest: Manifest, base_iri: str | None) -> None:
    if base_iri and not manifest.files and not manifest.vocabularies and not manifest.counts:
        manifest.base = base_iri
    elif base_iri and base_iri != manifest.base:
        raise UsageError(f"this store's base IRI is {manifest.base}; load into a new --store to use another")
