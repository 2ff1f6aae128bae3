"""A batch's documents to graphs, on the workers, and through the spool into a draft of the store."""

from collections import Counter
from collections.abc import Iterator
from functools import partial
from itertools import chain

from kgbuild.core.report import LoadReport, Problem, Progress, Stopwatch
from kgbuild.extract.extractor import Extractor
from kgbuild.extract.gaps import find_gaps
from kgbuild.extract.gaps.clues import Clues, clues_of
from kgbuild.extract.parts import Part
from kgbuild.graph.document_keys import Identity
from kgbuild.graph.documents import DocumentGraph, document_graph
from kgbuild.graph.gaps import gap_graph
from kgbuild.graph.mapping import Mapper
from kgbuild.graph.nodes import Minter
from kgbuild.jobs.batch import Batch
from kgbuild.jobs.listed import ListedPart, listed
from kgbuild.jobs.shelf import Shelved
from kgbuild.jobs.surveying import Surveyed
from kgbuild.jobs.workers import Workers
from kgbuild.jobs.workers.backend import Failure
from kgbuild.store.spool import Spool
from kgbuild.store.writer import Writer

Built = tuple[DocumentGraph, Clues, Stopwatch]


def build(task: tuple[Identity, ListedPart], extractor: Extractor, mint: Minter) -> Built:
    """On a worker: annotate a part, map it to nodes, and validate them."""
    identity, part, watch = task[0], task[1].part, Stopwatch()
    with watch("extracting"):
        annotation = task[1].annotate(extractor)
        clues = clues_of(annotation, part.language, part.offset)
    return document_graph(Mapper(annotation, mint, identity, part.offset), watch), clues, watch


class GraphBuilder:
    """Parts that a broken run of the same load left in the spool are not built again."""

    def __init__(self, batch: Batch, writer: Writer, report: LoadReport, progress: Progress) -> None:
        self._batch, self._writer, self._report, self._progress = batch, writer, report, progress
        manifest = writer.manifest
        self._spool = Spool(writer.draft.folder, batch.digest(manifest.base, manifest.proposals, manifest.vocabularies))
        self._documents = sorted(batch.documents.values(), key=lambda each: (-each.letters, each.identity))
        """The longest first, so that no worker is left alone with one at the end."""
        self._files = batch.names_by_key()
        names = [name for document in self._documents for name in _spooled_parts(document)]
        self._ready = set(filter(self._spool.has, names))
        self._done, self._total = len(self._ready), len(names)

    def run(self, pool: Workers, extractor: Extractor) -> None:
        """Each document is written while the workers go on with the next. It closes the pool."""
        job = partial(build, extractor=extractor, mint=self._writer.mint)
        results = (result for _, result in pool.map(job, self._tasks(), lambda task: task[1].size()))
        for document in self._documents:
            files = self._files[document.identity.key]
            if failure := self._collect(document, results):
                self._writer.withdraw(document.identity.key)
                self._report.problems += [Problem.of_skipped(file, failure.cause) for file in files]
            else:
                self._write(document, files)
        self._report.loaded.sort()
        pool.close()  # the workers' memory is free for the rest of the load
        with self._batch.watch("writing"):
            self._writer.flush()

    def _tasks(self) -> Iterator[tuple[Identity, ListedPart]]:
        for document in self._documents:
            due = (part for name, part in _spooled_parts(document).items() if name not in self._ready)
            yield from ((document.identity, listed(part.get(), self._batch.checklist)) for part in due)

    def _collect(self, document: Surveyed, results: Iterator[Built | Failure]) -> Failure | None:
        """Put the document's parts in the spool. Those of a long one are also written, as they come."""
        names, failure = _spooled_parts(document), None
        self._report.resumed += self._ready.issuperset(names)
        for name in names:
            if name not in self._ready:
                failure = self._keep(name, next(results)) or failure
            if len(names) > 1 and not failure:
                with self._batch.watch("writing"):
                    self._writer.write_ahead(document.identity.key, self._spool.get(name))
        return failure

    def _keep(self, name: str, result: Built | Failure) -> Failure | None:
        if not isinstance(result, Failure):
            graph, clues, watch = result
            self._spool.put(name, graph, clues)
            self._batch.watch.add(watch)
        self._done += 1
        self._progress("extracting", self._done, self._total)
        return result if isinstance(result, Failure) else None

    def _write(self, document: Surveyed, files: list[str]) -> None:
        key, names = document.identity.key, _spooled_parts(document)
        gaps = find_gaps(document.whole.get(), list(map(self._spool.clues, names)))
        last = gap_graph(gaps, self._writer.mint, key)
        self._report.gaps = dict(Counter(self._report.gaps) + Counter(gap.kind for gap in gaps))
        with self._batch.watch("writing"):
            held_back, unplaced = self._writer.add(key, lambda: chain(map(self._spool.get, names), [last]))
        self._report.problems += [Problem(files[0], f"held back by {rule}", words) for rule, words in held_back]
        self._report.clauses_without_taxon += unplaced
        self._report.loaded += files


def _spooled_parts(document: Surveyed) -> dict[str, Shelved[Part]]:
    """By the name that each has in the spool."""
    return {f"{document.identity.key}-{offset}": part for offset, part in document.parts.items()}
