"""The query page. Its queries run as the endpoint's do, under the same limits."""

import json

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response

from kgbuild.server import http
from kgbuild.server.rendering import PageContent, render
from kgbuild.server.runner import SPREADSHEET, TABLE, TABLE_ROWS, Job
from kgbuild.store.queries import named_queries

_DOWNLOADS = {
    "csv": SPREADSHEET,
    "json": "application/sparql-results+json, application/ld+json",
    "xml": "application/sparql-results+xml, application/rdf+xml",
}
_EXAMPLE = (
    "SELECT ?name ?rank\nWHERE { ?taxon dwc:scientificName ?name ; dwc:taxonRank ?rank }\nORDER BY ?name\nLIMIT 50"
)


async def query(request: Request) -> Response:
    fields = http.fields(request.url.query)
    name, sparql, ending = (fields.get(key, "") for key in ("name", "query", "format"))
    if name and name not in named_queries():
        raise HTTPException(404, "There is no named query of that name.")
    named = named_queries().get(name)
    declared = named.parameters if named else []
    params = {each.name: fields.get(f"p.{each.name}", "").strip() or each.default or "" for each in declared}
    sparql = named.sparql if named else sparql
    table, problem, status = {}, None, 200
    if sparql and all(params.values()):
        answer = await http.run(request, Job(sparql, _DOWNLOADS.get(ending, TABLE), params))
        if answer.status != 200:
            problem, status = answer.body.decode(), answer.status
        elif ending in _DOWNLOADS:
            return http.respond(
                answer, **{"Content-Disposition": f'attachment; filename="{name or "result"}.{ending}"'}
            )
        else:
            table = json.loads(answer.body)
    site = request.app.state.site
    values = {
        "queries": named_queries(),
        "name": name,
        "params": params,
        "sparql": sparql or _EXAMPLE,
        "asked": {"name": name, **{f"p.{key}": value for key, value in params.items()}} if named else {"query": sparql},
        "rows": table.get("rows"),
        "notes": table.get("notes", ()),
        "most": TABLE_ROWS,
        "problem": problem,
        "downloads": _DOWNLOADS,
        "base": site.manifest.base,
        "taxon_named": site.taxon_named,
    }
    return render(request, PageContent("query.html", values, status))
