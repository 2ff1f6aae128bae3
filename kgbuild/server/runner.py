"""A process that runs visitors' queries one at a time. A query cannot be cancelled, so the server kills the process.

It reads a line of JSON for each `Job`, and writes a line with the status, the media type and the length, then the body.
"""

import io
import json
import math
import signal
import sys
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import chain, islice
from pathlib import Path
from typing import Any, NamedTuple

from pyoxigraph import NamedNode, Quad, QueryBoolean, QueryResultsFormat, QuerySolutions, QueryTriples, RdfFormat

from kgbuild.core.errors import KgbuildError, StoreError
from kgbuild.export import rdf
from kgbuild.export.files import write_csv
from kgbuild.server import negotiation
from kgbuild.store import syntax
from kgbuild.store.asking.spelling import Reading
from kgbuild.store.asking.vocabulary import vocabulary_of
from kgbuild.store.generations import Snapshot
from kgbuild.store.keywords import may_call_a_service
from kgbuild.store.queries import Asked, Query, run_query

MAX_RESULT_BYTES = 100_000_000
MAX_MEMORY_BYTES = 2_000_000_000
TABLE, SPREADSHEET = "table", "spreadsheet"
TABLE_ROWS = 500
_NO_SERVICE = "SERVICE is refused here"


@dataclass(frozen=True)
class Job:
    """`accept` is an Accept header, or TABLE for the first rows and notes, or SPREADSHEET for CSV with no formula."""

    sparql: str
    accept: str
    params: dict[str, str] = field(default_factory=dict)
    default_graphs: list[str] = field(default_factory=list)
    named_graphs: list[str] = field(default_factory=list)
    base: str | None = None
    widened: str | None = None
    """If the server has read the parameters already: the text to run, with those of `written` in it."""
    written: list[str] = field(default_factory=list)


class Answer(NamedTuple):
    status: int
    media_type: str
    body: bytes


def refusal(status: int, cause: str) -> Answer:
    return Answer(status, "text/plain", f"{cause}\n".encode(errors="replace"))


class _TooLarge(Exception):
    pass


class _Body(io.BytesIO):
    def write(self, data: Any) -> int:
        if self.tell() + len(data) > MAX_RESULT_BYTES:
            raise _TooLarge
        return super().write(data)


def answer(snapshot: Snapshot, job: Job) -> Answer:
    """The whole body is made before any of it is sent, so that a failure never follows a 200."""
    try:
        if may_call_a_service(job.sparql):
            return refusal(400, _service_or_fault(job))
        dataset: dict[str, Any] = {"base_iri": job.base}
        if job.default_graphs or job.named_graphs:
            dataset["default_graph"] = [NamedNode(name) for name in job.default_graphs]
            dataset["named_graphs"] = [NamedNode(name) for name in job.named_graphs]
        if job.widened:
            asked = Query(job.sparql).asked(job.widened, job.params, job.written)
        else:
            asked = Query(job.sparql).ask(vocabulary_of(snapshot), job.params)
        result = run_query(snapshot.database, asked, **dataset)
        return _table(result, asked) if job.accept == TABLE else _serialized(result, job.accept)
    except _TooLarge:
        return refusal(422, f"The result is larger than the limit of {MAX_RESULT_BYTES // 10**6} MB; add a LIMIT.")
    except (KgbuildError, ValueError, RuntimeError) as error:
        return refusal(400, str(error))


def _service_or_fault(job: Job) -> str:
    if service := syntax.service_in(job.sparql):
        return syntax.message(job.sparql, service.start, _NO_SERVICE)
    return syntax.explain(job.sparql, job.base) or _NO_SERVICE


def table_of(rows: Iterable[Sequence[str]]) -> list[Sequence[str]]:
    """The header, the rows to show, and one more if there is one."""
    return list(islice(rows, TABLE_ROWS + 2))


def notes_of(readings: Mapping[str, Reading]) -> list[tuple[str, str, Sequence[str]]]:
    return [(name, each.note, each.suggestions) for name, each in readings.items() if each.note]


def _table(result: QuerySolutions | QueryBoolean | QueryTriples, asked: Asked) -> Answer:
    body = _Body()
    body.write(json.dumps({"rows": table_of(_rows(result)), "notes": notes_of(asked.readings)}).encode())
    return Answer(200, "application/json", body.getvalue())


def _serialized(result: QuerySolutions | QueryBoolean | QueryTriples, accept: str) -> Answer:
    body = _Body()
    if accept == SPREADSHEET:
        write_csv(body, _rows(result), "utf-8-sig")
        return Answer(200, "text/csv", body.getvalue())
    offers = negotiation.GRAPHS if isinstance(result, QueryTriples) else negotiation.RESULTS
    if (media_type := negotiation.choose(accept, offers)) is None:
        return refusal(406, f"This query's result comes as {', '.join(offers)}.")
    wanted = offers[media_type]
    if isinstance(result, QueryTriples):
        assert isinstance(wanted, RdfFormat)
        rdf.dump((Quad(each.subject, each.predicate, each.object) for each in result), body, wanted)
    else:
        assert isinstance(wanted, QueryResultsFormat)
        result.serialize(body, wanted)
    return Answer(200, media_type, body.getvalue())


def _rows(result: QuerySolutions | QueryBoolean | QueryTriples) -> Iterator[list[str]]:
    """The header, and then the rows."""
    if isinstance(result, QueryBoolean):
        return iter([["answer"], [str(bool(result)).lower()]])
    head = (
        ["subject", "predicate", "object"] if isinstance(result, QueryTriples) else [v.value for v in result.variables]
    )
    return chain([head], ([getattr(term, "value", str(term or "")) for term in row] for row in result))


def main(folder: Path, timeout: float) -> None:
    """On POSIX, an alarm ends a query that has outlived a killed server, and the memory has a ceiling."""
    alarm = getattr(signal, "alarm", int)
    if sys.platform == "linux":
        import resource

        ceiling = min(limit for limit in (MAX_MEMORY_BYTES, *resource.getrlimit(resource.RLIMIT_DATA)) if limit > 0)
        resource.setrlimit(resource.RLIMIT_DATA, (ceiling, ceiling))
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    snapshot = None
    for line in sys.stdin.buffer:
        alarm(math.ceil(timeout) + 2)
        try:
            snapshot = snapshot.latest() if snapshot else Snapshot(folder)
            found = answer(snapshot, Job(**json.loads(line)))
        except StoreError:
            found = refusal(503, "The store cannot be opened.")
        sys.stdout.buffer.writelines([f"{found.status} {found.media_type} {len(found.body)}\n".encode(), found.body])
        sys.stdout.buffer.flush()
        alarm(0)


if __name__ == "__main__":
    main(Path(sys.argv[1]), float(sys.argv[2]))
