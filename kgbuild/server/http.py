"""What the endpoint and the pages do alike with a request."""

from urllib.parse import parse_qsl

from starlette.datastructures import QueryParams
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response

from kgbuild.server.pool import Pool
from kgbuild.server.runner import Answer, Job

MAX_QUERY_BYTES = 100_000
_MAX_BODY_BYTES = 3 * MAX_QUERY_BYTES + 10_000
"""Room for a query of which every byte is percent-encoded."""
_TOO_LONG = f"The query is longer than the limit of {MAX_QUERY_BYTES // 1000} kB."


async def read_body(request: Request) -> str:
    body = bytearray()
    try:
        async for chunk in request.stream():
            if len(body := body + chunk) > _MAX_BODY_BYTES:
                raise HTTPException(413, _TOO_LONG)
        return body.decode("utf-8-sig")
    except (UnicodeDecodeError, ClientDisconnect) as error:
        raise HTTPException(400, "The body is not whole, or not UTF-8.") from error


def fields(*encoded: str) -> QueryParams:
    """Those of query strings and form bodies together."""
    try:
        return QueryParams([pair for each in encoded for pair in parse_qsl(each, True, errors="strict")])
    except ValueError as error:
        raise HTTPException(400, "The parameters are not UTF-8.") from error


async def run(request: Request, job: Job) -> Answer:
    if len(job.sparql.encode()) > MAX_QUERY_BYTES:
        raise HTTPException(413, _TOO_LONG)

    async def hung_up() -> None:
        while (await request.receive())["type"] != "http.disconnect":
            pass

    pool: Pool = request.app.state.pool
    return await pool.run(job, hung_up)


def respond(answer: Answer, **headers: str) -> Response:
    headers |= {"Retry-After": "5"} if answer.status == 503 else {}
    return Response(answer.body, answer.status, {"Vary": "Accept", **headers}, answer.media_type)
