"""Files to annotations, with no store: read, learn, extract."""

from collections.abc import Iterator
from contextlib import closing
from functools import partial
from itertools import islice

from kgbuild.core.model import Annotation
from kgbuild.core.options import Options
from kgbuild.core.report import Problem, Progress, Warn, silent, unheeded
from kgbuild.extract.gaps import with_gaps
from kgbuild.extract.parts import joined
from kgbuild.jobs.batch import Batch, Paths
from kgbuild.jobs.listed import ListedPart, listed
from kgbuild.jobs.workers import workers
from kgbuild.jobs.workers.backend import Failure
from kgbuild.knowledge.lexicon import glossary


def annotate(
    paths: Paths, options: Options | None = None, *, jobs: int = 1, warn: Warn = unheeded, progress: Progress = silent
) -> Iterator[Annotation | Problem]:
    """For each file, its annotation or the reason why it has none. Roles are learned from all the files together.

    `warn` gets what a load would put in `LoadReport.warnings`, and `progress` hears of the reading and of OCR.
    """
    batch = Batch(paths, options, progress)
    with closing(batch), workers(jobs) as pool:
        batch.read(pool, lambda _: None, progress)
        for warning in batch.warnings:
            warn(warning)
        yield from batch.problems
        extractor = batch.learn(pool, glossary())
        tasks = (listed(part, batch.checklist) for path in batch.files for part in batch.parts_of(path))
        results = pool.map(partial(ListedPart.annotate, extractor=extractor), tasks, ListedPart.size)
        for path, (name, _) in batch.files.items():
            parts = batch.parts_of(path)
            found = [result for _, result in islice(results, len(parts))]
            if failure := next((each for each in found if isinstance(each, Failure)), None):
                yield Problem.of_skipped(name, failure.cause)
            else:
                whole = joined(parts, [each for each in found if isinstance(each, Annotation)])
                yield with_gaps(whole, parts[0].language)
