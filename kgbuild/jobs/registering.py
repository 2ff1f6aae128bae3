"""Which file holds which document, after a load."""

from pathlib import Path

from kgbuild.core.report import LoadReport
from kgbuild.jobs.batch import Batch
from kgbuild.store.writer import Writer


def register(batch: Batch, writer: Writer, report: LoadReport) -> None:
    """Record each file that was loaded. One that failed keeps its earlier graph; one gone from its zip loses it."""
    loaded, origins = set(report.loaded), set()
    writer.manifest.options[batch.settings] = vars(batch.options)
    for path, (name, file) in batch.files.items():
        if name in loaded:
            writer.set_file(path, file)
            origins.add(file.origin)
    origins |= {writer.manifest.files[path].origin for path in batch.unchanged}
    failed = [Path(problem.file).resolve() for problem in report.problems if problem.skipped]
    for path, file in list(writer.manifest.files.items()):
        gone = file.origin in origins and path not in batch.files and path not in batch.unchanged
        if gone and not any(map(Path(path).is_relative_to, failed)):
            writer.set_file(path, None)
