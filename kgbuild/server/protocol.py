"""The query operation of the SPARQL 1.1 Protocol (https://www.w3.org/TR/sparql11-protocol/), and no other."""

import io
from email.message import Message

from pyoxigraph import NamedNode, Quad, RdfFormat
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import RedirectResponse, Response

from kgbuild.export import rdf
from kgbuild.graph.nodes import TYPE
from kgbuild.server import http, negotiation
from kgbuild.server.runner import Answer, Job

_FORM, _DIRECT, _UPDATE = "application/x-www-form-urlencoded", "application/sparql-query", "application/sparql-update"
_SD = "http://www.w3.org/ns/sparql-service-description#"
_READ_ONLY = "This endpoint is read-only, and refuses updates."


async def sparql(request: Request) -> Response:
    accept, encoded = ", ".join(request.headers.getlist("accept")), [request.url.query]
    queries: list[str] = []
    if request.method == "POST":
        direct = _body_type(request) == _DIRECT
        (queries if direct else encoded).append(await http.read_body(request))
    fields = http.fields(*encoded)
    queries += fields.getlist("query")
    address = _address(request)
    if "update" in fields:
        raise HTTPException(403, _READ_ONLY)
    if not queries and request.method != "POST":
        return _description(address, accept)
    if len(queries) != 1:
        raise HTTPException(400, "Give exactly one query.")
    graphs = fields.getlist("default-graph-uri"), fields.getlist("named-graph-uri")
    default, named = (list(dict.fromkeys(filter(None, names))) for names in graphs)
    return http.respond(await http.run(request, Job(queries[0], accept, {}, default, named, address.value)))


def _body_type(request: Request) -> str:
    header = Message()
    header["content-type"] = request.headers.get("content-type", "")
    if header.get_content_type() == _UPDATE:
        raise HTTPException(403, _READ_ONLY)
    if header.get_content_type() not in (_FORM, _DIRECT) or header.get_content_charset("utf-8") not in (
        "utf-8",
        "utf8",
    ):
        raise HTTPException(415, f"POST a query as {_DIRECT} or as {_FORM}, in UTF-8.")
    return header.get_content_type()


def _address(request: Request) -> NamedNode:
    try:
        return NamedNode(f"{request.base_url}sparql")
    except ValueError as error:
        raise HTTPException(400, "The Host header is not valid.") from error


def _description(service: NamedNode, accept: str) -> Response:
    """https://www.w3.org/TR/sparql11-service-description/. A browser is sent to the query page."""
    media_type = negotiation.choose(accept, [*negotiation.GRAPHS, "text/html"]) or "text/turtle"
    if media_type == "text/html":
        return RedirectResponse("/query", 303, {"Vary": "Accept"})
    formats = sorted({each.iri for each in (*negotiation.RESULTS.values(), *negotiation.GRAPHS.values())})  # type: ignore[attr-defined]
    said = [("endpoint", service.value), ("supportedLanguage", f"{_SD}SPARQL11Query")]
    said += [("feature", f"{_SD}UnionDefaultGraph"), *(("resultFormat", each) for each in formats)]
    quads = [Quad(service, TYPE, NamedNode(f"{_SD}Service"))]
    quads += (Quad(service, NamedNode(_SD + name), NamedNode(value)) for name, value in said)
    return graph_response(quads, media_type)


def graph_response(quads: list[Quad], media_type: str) -> Response:
    wanted: RdfFormat = negotiation.GRAPHS[media_type]
    rdf.dump(quads, body := io.BytesIO(), wanted)
    return http.respond(Answer(200, media_type, body.getvalue()))
