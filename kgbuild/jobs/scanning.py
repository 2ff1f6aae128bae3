"""OCR of a job's scans. The loader keeps the cache and the count, and the workers share the pages, even of one book."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from kgbuild.core.errors import ReadError
from kgbuild.core.report import OCR_STAGE, Problem, Progress, Warn
from kgbuild.jobs.workers import Workers
from kgbuild.jobs.workers.backend import Failure, Result
from kgbuild.read.inputs import Input
from kgbuild.read.scans import engine, files
from kgbuild.read.scans.cache import Cache, key_of
from kgbuild.read.scans.lookalike import is_blank
from kgbuild.read.scans.sheet import Picture, Sheet, Sheets

_HELD_BYTES = 200_000_000
"""Of the files that wait until there are scans enough to keep all workers busy."""


class _Wanted(NamedTuple):
    numbers: list[int]


class _Scan(NamedTuple):
    """A file, and the pages of it that need OCR."""

    found: Input
    numbers: Sequence[int]


class _Due(NamedTuple):
    key: str
    picture: Picture


def with_ocr(
    pool: Workers, job: Callable[[Input], Result], due: Iterable[Input], progress: Progress, warn: Warn
) -> Iterator[tuple[Input, Result | Failure]]:
    """As `pool.map`, but a scan gets its `sheets` before the job gets it."""
    scanner = _Scanner(pool, progress, warn)
    for held in _in_lots(pool.map(partial(_unless_scan, job), due, _size)):
        scans = [_Scan(found, result.numbers) for found, result in held if isinstance(result, _Wanted)]
        seen = [(scan.found, sheets) for scan, sheets in zip(scans, scanner.read(scans), strict=True)]
        ready = [replace(found, sheets=sheets) for found, sheets in seen if not isinstance(sheets, Failure)]
        done = {found.path: (found, result) for found, result in pool.map(job, ready, _size)}
        done |= {found.path: (found, cause) for found, cause in seen if isinstance(cause, Failure)}
        yield from (done[found.path] if isinstance(result, _Wanted) else (found, result) for found, result in held)


def _unless_scan(job: Callable[[Input], Result], found: Input) -> Result | _Wanted:
    return _Wanted(numbers) if (numbers := files.wanted(found)) else job(found)


def _size(found: Input) -> int:
    return len(found.data)


def _in_lots(results: Iterable[tuple[Input, Result]]) -> Iterator[list[tuple[Input, Result]]]:
    """Each by itself, until a scan is met."""
    held: list[tuple[Input, Result]] = []
    size = 0
    for found, result in results:
        held.append((found, result))
        size += _size(found)
        if size > _HELD_BYTES or not isinstance(held[0][1], _Wanted):
            yield held
            held, size = [], 0
    yield held


class _Scanner:
    def __init__(self, pool: Workers, progress: Progress, warn: Warn) -> None:
        self._pool, self._progress, self._warn = pool, progress, warn
        self._cache = Cache.of_user(version) if (version := engine.version()) else None
        self._seen: dict[str, Sheet | Failure] = {}
        self._done = self._total = 0
        self._warned = False

    def read(self, scans: Sequence[_Scan]) -> list[Sheets | Failure]:
        """For each scan. A page is None if the extra is not installed, or if OCR failed on it but not on all."""
        if not self._cache or not scans:
            return [dict.fromkeys(scan.numbers) for scan in scans]
        self._total += sum(len(scan.numbers) for scan in scans)
        keys: dict[int, list[str]] = defaultdict(list)
        for due, result in self._pool.map(
            _recognise, self._due(scans, keys, self._cache), lambda each: each.picture.size
        ):
            self._seen[due.key] = result
            if isinstance(result, Sheet):
                self._keep(due.key, result, self._cache)
            self._done += 1
            self._progress(OCR_STAGE, self._done, self._total)
        return [self._sheets(scan, keys[at]) for at, scan in enumerate(scans)]

    def _due(self, scans: Sequence[_Scan], keys: dict[int, list[str]], cache: Cache) -> Iterator[_Due]:
        """The pictures that were never read, each once. It fills `keys` with those of all the pages of each scan."""
        for at, scan in enumerate(scans):
            try:
                for picture in files.pictures(*scan):
                    keys[at].append(key := key_of(picture))
                    known = self._seen.get(key) or (_blank(picture) if is_blank(picture) else cache.get(key))
                    self._seen[key] = known or Failure("OCR did not finish")
                    if known:
                        self._total -= 1
                    else:
                        yield _Due(key, picture)
            except ReadError as error:
                self._seen[scan.found.path] = Failure(str(error))
                keys[at] += [scan.found.path] * (len(scan.numbers) - len(keys[at]))

    def _keep(self, key: str, sheet: Sheet, cache: Cache) -> None:
        try:
            cache.put(key, sheet)
        except OSError as error:
            if not self._warned:
                self._warn(Problem(str(cache.folder), f"OCR is not cached ({error.strerror}); set KGBUILD_CACHE"))
            self._warned = True

    def _sheets(self, scan: _Scan, keys: Sequence[str]) -> Sheets | Failure:
        results = [self._seen[key] for key in keys]
        if scan.found.ending != ".pdf" and all(isinstance(each, Failure) for each in results):
            return next(each for each in results if isinstance(each, Failure))
        return {at: each if isinstance(each, Sheet) else None for at, each in zip(scan.numbers, results, strict=True)}


def _blank(picture: Picture) -> Sheet:
    return Sheet(picture.shape[1], picture.shape[0], [])


def _recognise(due: _Due) -> Sheet:
    return engine.recognise(due.picture)
