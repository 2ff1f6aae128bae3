"""The whole job: read, learn, extract, map, validate, publish."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import islice
from pathlib import Path

from kgbuild import extraction, parts, stages
from kgbuild.corpus import Corpus, Paths
from kgbuild.errors import UsageError
from kgbuild.export import rdf
from kgbuild.export.shards import ShardWriter, writing_shards
from kgbuild.extraction import Kit
from kgbuild.graph import copies, generations
from kgbuild.graph.documents import DocumentGraph
from kgbuild.graph.manifest import Manifest
from kgbuild.graph.nodes import Minter
from kgbuild.graph.spool import Spool, clear_spool
from kgbuild.graph.writer import Writer
from kgbuild.model import Annotation
from kgbuild.options import Options
from kgbuild.report import LoadReport, Problem, Progress, silent
from kgbuild.vocabulary.lexicon import glossary
from kgbuild.workers import Failure, Workers, workers


def annotate(paths: Paths, options: Options | None = None, *, jobs: int = 1) -> Iterator[Annotation | Problem]:
    """For each file, its annotation or the reason why it has none. Roles are learned from all the files together."""
    corpus = Corpus(paths, options)
    with workers(jobs) as pool:
        corpus.read(pool, lambda _: None)
        yield from corpus.problems
        job = partial(extraction.annotate, kit=corpus.learn(pool, glossary()))
        files = [(name, corpus.parts_of(path)) for path, (name, _) in corpus.files.items()]
        results = pool.map(job, (part for _, own in files for part in own), lambda part: len(part.document.text))
        for name, own in files:
            found = [result for _, result in islice(results, len(own))]
            if failure := next((each for each in found if isinstance(each, Failure)), None):
                yield Problem(name, f"skipped: {failure.cause}")
            else:
                yield parts.joined(own, [each for each in found if isinstance(each, Annotation)])


def load(
    paths: Paths,
    store: str | Path = "kgstore",
    options: Options | None = None,
    *,
    jobs: int = 1,
    scheduler: str | None = None,
    base_iri: str | None = None,
    refresh: bool = False,
    shards: bool = False,
    progress: Progress = silent,
) -> LoadReport:
    """Load files and folders into a store, which is made if need be. Readers see all of a load or none of it.

    A file already loaded with the same content and options is left alone; a changed one replaces its graph.
    With `refresh` all are annotated again, with the ontologies and decisions that the store has by now.
    With `scheduler`, the workers of that Dask cluster take the place of `jobs`.
    With `shards`, the folder gets gzipped N-Quads files for another store's bulk loader, and becomes no store.
    One file from `Store.export_rdf` makes an empty store a read-only copy.
    """
    corpus, folder = Corpus(paths, options), Path(store)
    if base_iri is not None:
        Minter(base_iri)
    if len(corpus.paths) == 1 and rdf.is_rdf(export := Path(corpus.paths[0])) and not shards:
        return copies.restore(rdf.read(export), str(export), folder)
    with workers(jobs, scheduler) as pool, (writing_shards if shards else generations.writing)(folder) as draft:
        manifest = draft.manifest
        _set_base(manifest, base_iri)
        corpus.read(pool, lambda path: None if refresh else manifest.files.get(path), progress)
        report = LoadReport(unchanged=list(corpus.unchanged.values()), problems=corpus.problems)
        writer = ShardWriter(draft) if shards else Writer(draft)
        if corpus.documents:
            progress("learning", 0, 1)
            kit = corpus.learn(pool, manifest.lexicon())
            progress("learning", 1, 1)
            spool = Spool(draft.folder, corpus.digest(manifest.base, manifest.proposals, manifest.vocabularies))
            _write(corpus, _build(corpus, kit, writer.mint, pool, spool, report, progress), writer, report)
        _register(corpus, writer, report)
        progress("publishing", 0, 1)
        with corpus.watch("publishing"):
            writer.publish()
        clear_spool(draft.folder)
        progress("publishing", 1, 1)
    report.counts, report.seconds = manifest.totals(), dict(corpus.watch.seconds)
    return report


def reload(
    store: str | Path, *, jobs: int = 1, scheduler: str | None = None, progress: Progress = silent
) -> LoadReport:
    """Annotate all of a store's files again, each with the options that it was loaded with."""
    manifest = generations.Snapshot(Path(store)).manifest
    total = LoadReport(counts=manifest.totals())
    for name, settings in manifest.options.items():
        paths = {file.origin for file in manifest.files.values() if file.options == name}
        report = load(
            paths, store, Options(**settings), jobs=jobs, scheduler=scheduler, refresh=True, progress=progress
        )
        total.loaded += report.loaded
        total.problems += report.problems
        total.clauses_without_taxon += report.clauses_without_taxon
        total.counts = report.counts
    return total


def _set_base(manifest: Manifest, base_iri: str | None) -> None:
    if base_iri and not manifest.files and not manifest.vocabularies and not manifest.counts:
        manifest.base = base_iri
    elif base_iri and base_iri != manifest.base:
        raise UsageError(f"this store's base IRI is {manifest.base}; load into a new --store to use another")


Built = tuple[str, Callable[[], Iterator[DocumentGraph]] | Failure]


def _build(
    corpus: Corpus, kit: Kit, mint: Minter, pool: Workers, spool: Spool, report: LoadReport, progress: Progress
) -> Iterator[Built]:
    """Each document's key, with what reads its graphs from the spool. Those that are there already are not redone."""
    documents = [corpus.documents[key] for key in sorted(corpus.documents)]
    names = [[f"{each.identity.key}-{part.offset}" for part in each.parts] for each in documents]
    ready = {name for own in names for name in own if spool.has(name)}
    tasks = (
        (each.identity, part)
        for each, own in zip(documents, names, strict=True)
        for part, name in zip(each.parts, own, strict=True)
        if name not in ready
    )
    results = pool.map(partial(stages.build, kit=kit, mint=mint), tasks, lambda task: len(task[1].document.text))
    done, total = len(ready), sum(map(len, names))
    for document, own in zip(documents, names, strict=True):
        failure = None
        report.resumed += ready.issuperset(own)
        for name in (name for name in own if name not in ready):
            if isinstance(result := next(results)[1], Failure):
                failure = result
            else:
                spool.put(name, result[0])
                corpus.watch.add(result[1])
            progress("extracting", done := done + 1, total)
        yield document.identity.key, failure or partial(map, spool.get, own)


def _write(corpus: Corpus, built: Iterator[Built], writer: Writer, report: LoadReport) -> None:
    names = corpus.names_by_key()
    for key, graphs in built:
        if isinstance(graphs, Failure):
            report.problems += [Problem(name, f"skipped: {graphs.cause}") for name in names[key]]
            continue
        with corpus.watch("writing"):
            held_back, unplaced = writer.add(key, graphs)
        report.problems += [Problem(names[key][0], f"held back by {rule}", words) for rule, words in held_back]
        report.clauses_without_taxon += unplaced
        report.loaded += names[key]
    report.loaded.sort()
    with corpus.watch("writing"):
        writer.flush()


def _register(corpus: Corpus, writer: Writer, report: LoadReport) -> None:
    """Record each file that was loaded. One that failed keeps its earlier graph; one gone from its zip loses it."""
    loaded, origins = set(report.loaded), set()
    writer.manifest.options[corpus.settings] = vars(corpus.options)
    for path, (name, file) in corpus.files.items():
        if name in loaded:
            writer.set_file(path, file)
            origins.add(file.origin)
    origins |= {writer.manifest.files[path].origin for path in corpus.unchanged}
    failed = [Path(problem.file).resolve() for problem in report.problems if problem.cause.startswith("skipped")]
    for path, file in list(writer.manifest.files.items()):
        gone = file.origin in origins and path not in corpus.files and path not in corpus.unchanged
        if gone and not any(map(Path(path).is_relative_to, failed)):
            writer.set_file(path, None)
