"""The whole job: read, learn, extract, map, validate, publish."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from pyoxigraph import RdfFormat

from kgbuild import extraction, readers
from kgbuild.errors import ReadError, UsageError
from kgbuild.graph import generations, shared
from kgbuild.graph.documents import DocumentGraph, document_graph
from kgbuild.graph.manifest import Manifest
from kgbuild.graph.mapping import digest_of, document_iri
from kgbuild.graph.nodes import Minter
from kgbuild.model import Annotation, Document, Term
from kgbuild.morphology import bootstrap
from kgbuild.morphology.bootstrap.knowledge import Knowledge, Words
from kgbuild.occurrences import recognizers
from kgbuild.options import Options
from kgbuild.readers.checklists import read_checklist
from kgbuild.report import LoadReport, Problem, Progress, silent
from kgbuild.store import drop_unused
from kgbuild.vocabulary.lexicon import Lexicon, glossary
from kgbuild.workers import Workers, workers

Paths = str | Path | Iterable[str | Path]
_BULK_BYTES = 40_000_000


def annotate(paths: Paths, options: Options | None = None, *, jobs: int = 1) -> Iterator[Annotation | Problem]:
    """For each file, its annotation or the reason why it has none. Roles are learned from all the files together."""
    options = _checked(options)
    documents, problems = _read(paths, options)
    yield from problems
    with workers(jobs, documents) as pool:
        knowledge = _learn(documents, options, pool, silent, glossary())
        for document, result in pool.map(partial(extraction.annotate, knowledge=knowledge, options=options), documents):
            yield _fault(document, result) if isinstance(result, Exception) else result


def load(
    paths: Paths,
    store: str | Path = "kgstore",
    options: Options | None = None,
    *,
    jobs: int = 1,
    base_iri: str | None = None,
    refresh: bool = False,
    progress: Progress = silent,
) -> LoadReport:
    """Load files and folders into a store, which is made if need be. Readers see all of a load or none of it.

    A file already loaded with the same text and options is left alone; a changed one replaces its graph.
    With `refresh` all are annotated again, with the ontologies and decisions that the store has by now.
    """
    options = _checked(options)
    if base_iri is not None:
        Minter(base_iri)
    documents, problems = _read(paths, options)
    report = LoadReport(problems=problems)
    if not documents:
        return report
    with generations.writing(Path(store)) as draft:
        mint = _minter(draft, base_iri)
        files_before = dict(draft.manifest.files)
        due = _due(documents, draft.manifest, options, refresh=refresh)
        terms: list[Term] = []
        if due:
            with workers(jobs, documents) as pool:
                knowledge = _learn(documents, options, pool, progress, draft.manifest.lexicon())
                report.modules_off = sorted(bootstrap.MODULES.keys() - knowledge.modules)
                graphs = pool.map(partial(_graph, knowledge=knowledge, options=options, mint=mint), due)
                terms = _write(graphs, len(due), draft, options, report, progress)
        _register(documents, draft.manifest, report)
        if report.loaded or draft.manifest.files != files_before:
            progress("publishing", 0, 1)
            drop_unused(draft)
            shared.refresh(draft.database, draft.manifest, terms)
            draft.publish()
            progress("publishing", 1, 1)
    return report


def reload(store: str | Path, *, jobs: int = 1, progress: Progress = silent) -> LoadReport:
    """Annotate all of a store's files again, each with the options that it was loaded with."""
    manifest = generations.Snapshot(Path(store)).manifest
    groups: dict[Options, list[str]] = {}
    for path, digest in manifest.files.items():
        settings: dict[str, Any] = {
            name: value for name, value in manifest.settings[digest].items() if name != "inputs"
        }
        settings.update(disable=tuple(settings["disable"]), enable=tuple(settings["enable"]))
        groups.setdefault(Options(**settings), []).append(path)
    total = LoadReport()
    for options, paths in groups.items():
        report = load(paths, store, options, jobs=jobs, refresh=True, progress=progress)
        total.loaded += report.loaded
        total.problems += report.problems
        total.clauses_without_taxon += report.clauses_without_taxon
    return total


def _checked(options: Options | None) -> Options:
    options = options or Options()
    bootstrap.check_modules([*options.disable, *options.enable])
    model = recognizers.model_file(options.recognizer)
    if options.recognizer not in recognizers.SHIPPED:
        options = replace(options, recognizer=str(model.resolve()))
    if options.checklist:
        read_checklist(options.checklist)
        options = replace(options, checklist=str(Path(options.checklist).resolve()))
    return options


def _read(paths: Paths, options: Options) -> tuple[list[Document], list[Problem]]:
    documents, problems = [], []
    named = [paths] if isinstance(paths, str | Path) else list(paths)
    problems += [
        Problem(str(path), "the folder holds no .txt file")
        for path in named
        if not readers.discover([path]) and Path(path).is_dir()
    ]
    for path in readers.discover(named):
        try:
            documents.append(readers.read(path, given_entities=options.given_entities))
        except ReadError as error:
            problems.append(Problem(str(path), f"skipped: {error}"))
    return documents, problems


def _learn(
    documents: Sequence[Document], options: Options, pool: Workers, progress: Progress, lexicon: Lexicon
) -> Knowledge:
    clauses: Counter[Words] = Counter()
    distinct = list({document.text: document for document in documents}.values())
    for done, (_, found) in enumerate(pool.map(partial(extraction.survey, options=options), distinct), 1):
        if not isinstance(found, Exception):  # it will fail again, and be reported, when it is annotated
            clauses.update(found)
        progress("learning", done, len(distinct))
    return bootstrap.learn(
        clauses, lexicon if options.lexicon else Lexicon(), disable=options.disable, enable=options.enable
    )


def _fault(document: Document, error: Exception) -> Problem:
    return Problem(document.file, f"skipped: a fault in kgbuild ({type(error).__name__}: {error}); please report it")


def _graph(document: Document, knowledge: Knowledge, options: Options, mint: Minter) -> DocumentGraph:
    return document_graph(extraction.annotate(document, knowledge, options), mint)


def _minter(draft: generations.Draft, base_iri: str | None) -> Minter:
    if base_iri and not draft.manifest.files and not draft.manifest.vocabularies:
        draft.manifest.base = base_iri
    elif base_iri and base_iri != draft.manifest.base:
        raise UsageError(f"this store's base IRI is {draft.manifest.base}; load into a new --store to use another")
    return Minter(draft.manifest.base)


def _settings(document: Document, options: Options) -> dict[str, object]:
    """What, besides its text, a document's graph depends on."""
    files = [path for path in (options.checklist, options.recognizer) if path and path not in recognizers.SHIPPED]
    inputs = digest_of(repr([document.entities, *(Path(path).stat().st_mtime_ns for path in files)]))
    return vars(options) | {"disable": sorted(options.disable), "enable": sorted(options.enable), "inputs": inputs}


def _due(documents: Sequence[Document], manifest: Manifest, options: Options, *, refresh: bool) -> list[Document]:
    """One document for each text that the store lacks, or has with other settings."""
    by_digest = {digest_of(document.text): document for document in documents}
    return [
        document
        for digest, document in by_digest.items()
        if refresh or manifest.settings.get(digest) != _settings(document, options)
    ]


def _write(
    graphs: Iterable[tuple[Document, DocumentGraph | Exception]],
    total: int,
    draft: generations.Draft,
    options: Options,
    report: LoadReport,
    progress: Progress,
) -> list[Term]:
    terms: dict[Term, None] = {}
    waiting = bytearray()
    for done, (document, graph) in enumerate(graphs, 1):
        if isinstance(graph, Exception):
            report.problems.append(_fault(document, graph))
        else:
            digest = digest_of(document.text)
            if digest in draft.manifest.settings:
                draft.database.remove_graph(document_iri(Minter(draft.manifest.base), digest))
            draft.manifest.settings[digest] = _settings(document, options)
            waiting += graph.nquads
            terms |= dict.fromkeys(graph.terms)
            report.loaded.append(document.file)
            report.problems += graph.held_back
            report.clauses_without_taxon += graph.clauses_without_taxon
        if waiting and (len(waiting) > _BULK_BYTES or done == total):
            draft.database.bulk_load(bytes(waiting), RdfFormat.N_QUADS, lenient=True)
            waiting.clear()
        progress("extracting", done, total)
    return list(terms)


def _register(documents: Sequence[Document], manifest: Manifest, report: LoadReport) -> None:
    """Record each file whose text the store now has. One that failed keeps its earlier graph."""
    done = {*report.loaded, *(problem.file for problem in report.problems)}
    for document in documents:
        if (digest := digest_of(document.text)) in manifest.settings:
            manifest.files[str(Path(document.file).resolve())] = digest
            if document.file not in done:
                report.unchanged.append(document.file)
