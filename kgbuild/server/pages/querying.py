"""The query page. Its queries run as the endpoint's do, unless the site's indexes have the rows to show."""

import json
from dataclasses import replace
from typing import Any

from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response

from kgbuild.core.errors import UsageError
from kgbuild.server import http
from kgbuild.server.answers import ANSWERS
from kgbuild.server.rendering import PageContent, render
from kgbuild.server.runner import SPREADSHEET, TABLE, TABLE_ROWS, Job, notes_of, table_of
from kgbuild.server.site import Site
from kgbuild.store.queries import named_queries

_DOWNLOADS = {
    "csv": SPREADSHEET,
    "json": "application/sparql-results+json, application/ld+json",
    "xml": "application/sparql-results+xml, application/rdf+xml",
}
_LONGEST_VALUE = 200
"""A longer one is read in a query process, under the time limit."""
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
    site: Site = await run_in_threadpool(request.app.state.sites.latest)
    table: dict[str, Any] = {}
    job, problem, status = None, None, 200
    if sparql and all(params.values()):
        job = Job(sparql, _DOWNLOADS.get(ending, TABLE), params)
    if job and named and site.index.is_whole and all(len(each) <= _LONGEST_VALUE for each in params.values()):
        job, table = await run_in_threadpool(_from_indexes, site, name, job)
    if job:
        answer = await http.run(request, job)
        if answer.status != 200:
            problem, status = answer.body.decode(), answer.status
        elif ending in _DOWNLOADS:
            return http.respond(
                answer, **{"Content-Disposition": f'attachment; filename="{name or "result"}.{ending}"'}
            )
        else:
            table = json.loads(answer.body) | table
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


def _from_indexes(site: Site, name: str, job: Job) -> tuple[Job | None, dict[str, Any]]:
    """What is left for a query process to do, and what the site knows of the table without it."""
    try:
        question = named_queries()[name].read(site.vocabulary, job.params)
    except UsageError:
        return job, {}  # which the process refuses
    notes = {"notes": notes_of(question.readings)}
    if job.accept == TABLE and name in ANSWERS:
        return None, {"rows": table_of(ANSWERS[name](site.index, question)), **notes}
    return replace(job, widened=question.widened(), params=question.values, written=sorted(question.written)), notes
