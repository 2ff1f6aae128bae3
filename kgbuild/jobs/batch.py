"""The documents of one job, read and surveyed, and what is learned from them together."""

import os
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import cached_property
from pathlib import Path

import kgbuild
from kgbuild.core.errors import NoOcrError, NoPageError, ReadError
from kgbuild.core.options import Options
from kgbuild.core.report import Problem, Progress, Stopwatch, silent, unheeded
from kgbuild.core.rules import rules_digest
from kgbuild.extract.extractor import Extractor
from kgbuild.extract.mentions import recognizers
from kgbuild.extract.morphology import annotator, bootstrap
from kgbuild.extract.parts import Part
from kgbuild.graph.document_keys import digest_of
from kgbuild.jobs.shelf import Shelf
from kgbuild.jobs.surveying import Surveyed, Surveyor, summed
from kgbuild.jobs.workers import Workers
from kgbuild.jobs.workers.backend import Failure
from kgbuild.knowledge.lexicon import Lexicon
from kgbuild.languages.language import check_code, language_for
from kgbuild.read import plain
from kgbuild.read.checklists import files_of, read_checklist
from kgbuild.read.inputs import Input, inputs
from kgbuild.read.scans import engine, files
from kgbuild.read.sidecars import read_sidecar
from kgbuild.store.manifest import File

Paths = str | Path | Iterable[str | Path]
_CONTEXT_BYTES = 150_000
"""How much of the unchanged files joins the learning. Accuracy levels off at about this much description."""


class Batch:
    def __init__(
        self, paths: Paths, options: Options | None, progress: Progress = silent, folder: Path | None = None
    ) -> None:
        """Checks the options, and reads no document yet. What is read stays on the disk of `folder` until `close`."""
        self.paths = [paths] if isinstance(paths, str | os.PathLike) else list(paths)
        self.options = _checked(options or Options())
        self._model = recognizers.model_of(str(self.options.recognizer))
        self.checklist = read_checklist(self.options.checklist, progress) if self.options.checklist else None
        own = [*files_of(self.options.checklist), None if isinstance(self._model, str) else self.options.recognizer]
        self.settings = digest_of(repr([self.options, *(Path(path).stat().st_mtime_ns for path in own if path)]))[:16]
        self.documents: dict[str, Surveyed] = {}
        """By key, one for each text."""
        self.files: dict[str, tuple[str, File]] = {}
        """The name and the entry of each file that was read, by its absolute path."""
        self.unchanged: dict[str, str] = {}
        """The name of each file that was not read, by its absolute path."""
        self.problems: list[Problem] = []
        self.warnings: list[Problem] = []
        self.watch = Stopwatch()
        self._folder = folder
        self._surveys: dict[str, Surveyed] = {}
        self._context: dict[str, Input] = {}

    @cached_property
    def _surveyor(self) -> Surveyor:
        """A job that is refused before it reads opens no shelf."""
        return Surveyor(self.options, Shelf(self._folder), self.watch)

    def close(self) -> None:
        self._surveyor.shelf.close()

    def read(self, pool: Workers, stored: Callable[[str], File | None], progress: Progress = silent) -> None:
        """Read the files that differ from what is `stored` for their path."""
        figures, surveys = [], self._surveyor.survey(pool, self._due(stored), progress, self.warnings.append)
        for done, (found, result) in enumerate(surveys):
            if not isinstance(result, Failure):
                self._keep(found, result)
            elif found.incidental and result.error is NoPageError:
                figures.append(found.name)
            else:
                self._tell_of_failure(found, result)
            progress("reading", done + 1, 0)
        if figures:
            others = f"; {len(figures):,} such images in all" * (len(figures) > 1)
            self.warnings.append(Problem(figures[0], f"passed over: {files.NO_PAGE}{others}"))

    def _keep(self, found: Input, result: Surveyed) -> None:
        key, stamp = result.identity.key, self._stamp(found, whole=all((found.sheets or {}).values()))
        self.files[found.path] = found.name, File(key, stamp, found.origin, self.settings)
        self._surveys[found.path] = result
        self.documents[key] = max(self.documents.get(key, result), result, key=_how_well_cited)
        self._tell_of_unread(found, result)

    def _tell_of_failure(self, found: Input, failure: Failure) -> None:
        if found.incidental and failure.error is not NoOcrError:
            self.warnings.append(Problem(found.name, f"passed over: {failure.cause}"))
        else:
            self.problems.append(Problem.of_skipped(found.name, failure.cause))

    def _tell_of_unread(self, found: Input, result: Surveyed) -> None:
        """It is a problem if half of the pages are lost, as when a scan has a cover sheet of text."""
        lost = sum(sheet is None for sheet in (found.sheets or {}).values())
        told = self.problems if lost and lost >= result.pages else self.warnings
        told.extend(Problem(found.name, message) for message in result.unread)

    def _stamp(self, found: Input, *, whole: bool = True) -> str:
        """A file is not `whole` if it has pages that wait for OCR."""
        return found.stamp(f"{self.settings} {kgbuild.__version__} {rules_digest()}{'' if whole else ' in part'}")

    def _is_current(self, found: Input, file: File) -> bool:
        return file.stamp == self._stamp(found) or (
            not engine.version() and file.stamp == self._stamp(found, whole=False)
        )

    def _due(self, stored: Callable[[str], File | None]) -> Iterator[Input]:
        room = _CONTEXT_BYTES
        for found in inputs(self.paths, self.options, self.warnings.append):
            if isinstance(found, Problem):
                self.problems.append(found)
            elif (file := stored(found.path)) is None or not self._is_current(found, file):
                yield found
            else:
                self.unchanged[found.path] = found.name
                if len(found.data) <= room:
                    room -= len(found.data)
                    self._context[file.key] = found

    def learn(self, pool: Workers, lexicon: Lexicon) -> Extractor:
        """From all that was read, and from some unchanged files, without which a lone new one would be poorer."""
        context = [found for key, found in self._context.items() if key not in self.documents]
        surveys = self._surveyor.survey(pool, context, silent, unheeded)
        others = [result for _, result in surveys if not isinstance(result, Failure)]
        if not self.options.given_entities:
            pool.prepare(_load_recognizer, self._model)
        with self.watch("learning"):
            documents = sorted([*self.documents.values(), *others], key=lambda each: each.identity)
            clauses = summed(own.get() for each in documents for own in each.clauses)
            options = self.options
            known = lexicon if options.lexicon else Lexicon()
            knowledge = annotator.learn(clauses, known, language_for(), disable=options.disable, enable=options.enable)
        return Extractor(options, knowledge, self._model)

    def digest(self, *more: object) -> str:
        """Stands for all that was read and learned from."""
        stamps = sorted(file.stamp for _, file in self.files.values())
        return digest_of(repr([stamps, sorted(self._context), more]))[:32]

    def parts_of(self, path: str) -> list[Part]:
        return [part.get() for part in self._surveys[path].parts.values()]

    def names_by_key(self) -> dict[str, list[str]]:
        names: dict[str, list[str]] = {}
        for name, file in self.files.values():
            names.setdefault(file.key, []).append(name)
        return names


def _load_recognizer(model: str | bytes) -> None:
    """On a worker, which keeps it."""
    recognizers.load(model)


def _how_well_cited(surveyed: Surveyed) -> tuple[int, str]:
    return len(surveyed.citation), surveyed.citation


def _checked(options: Options) -> Options:
    """The same options in one form, with absolute paths."""
    bootstrap.check_modules([*options.disable, *options.enable])
    if options.language is not None:
        check_code(options.language)
    if options.sources:
        try:
            read_sidecar(str(options.sources), plain.read_bytes(Path(options.sources)), unheeded)
        except ReadError as error:
            raise ReadError(f"the table of sources {options.sources}: {error}") from error
    own = options.recognizer not in recognizers.SHIPPED and Path(options.recognizer).exists()
    return replace(
        options,
        recognizer=str(Path(options.recognizer).resolve()) if own else options.recognizer,
        checklist=options.checklist and str(Path(options.checklist).resolve()),
        sources=options.sources and str(Path(options.sources).resolve()),
        disable=tuple(sorted(options.disable)),
        enable=tuple(sorted(options.enable)),
    )
