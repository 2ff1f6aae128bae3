"""Deciding on records, traits, taxa and proposals, for the person at this machine alone."""

import ipaddress
import re
import secrets
from pathlib import Path

from starlette.concurrency import run_in_threadpool
from starlette.datastructures import QueryParams
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import RedirectResponse, Response

from kgbuild.core.errors import KgbuildError, StoreError
from kgbuild.curation.lexicon import StoreLexicon
from kgbuild.curation.names import Names
from kgbuild.curation.records import StoreReview, as_named
from kgbuild.curation.taxa import taxon_decisions
from kgbuild.curation.traits import Traits
from kgbuild.server import http
from kgbuild.server.pages.browse import paged
from kgbuild.server.rendering import PageContent, href
from kgbuild.server.site import Site
from kgbuild.store.facts import Fact
from kgbuild.store.generations import Snapshot
from kgbuild.store.manifest import OPEN, REJECTED
from kgbuild.store.naming.overlays import record_names
from kgbuild.store.reviews import rejected_records
from kgbuild.store.trait_reviews.values import CELLS, cells_of

_PER_PAGE = 25


def is_loopback(host: str | None) -> bool:
    try:
        return host == "localhost" or ipaddress.ip_address(host or "").is_loopback
    except ValueError:
        return False


def queue(site: Site, fields: QueryParams) -> PageContent:
    """Flagged records first, and then the least sure."""
    flagged = {row[0] for row in site.rows("SELECT ?r { ?r kg:flag ?flag }")}
    rows = site.rows(
        "SELECT ?r ?sure { ?r dcterms:identifier ?id ; kg:confidence ?sure MINUS { ?r kg:review ?decision } }"
    )
    values = paged(sorted(rows, key=lambda row: (row[0] not in flagged, float(row[1]), row[0])), fields, _PER_PAGE)
    rejections = sorted(
        (each for each in site.manifest.reviews.values() if each.decision == REJECTED), key=lambda each: each.at
    )
    rejected = (site.facts.around(node) for each in rejections[:-11:-1] for node in rejected_records(each))
    values |= {
        "items": [site.facts.around(site.node(row[0])) for row in values["items"]],
        "rejected": list(as_named(rejected, record_names(site.manifest))),
        "decisions": taxon_decisions(site.manifest)[::-1],
        "proposals": [each for each in site.manifest.proposals if each.decision == OPEN][:_PER_PAGE],
    }
    return PageContent("curate.html", values | _trait_queue(site, fields))


def _trait_queue(site: Site, fields: QueryParams) -> dict[str, object]:
    """The flagged traits, the least sure first. Any other is decided on its own page."""
    rows = site.rows(
        """SELECT DISTINCT ?t ?sure { ?t kg:flag ?flag ; kg:structure ?structure
           OPTIONAL { ?t kg:confidence ?stated } BIND(COALESCE(?stated, 0) AS ?sure) } ORDER BY ?sure ?t"""
    )
    page = paged(rows, QueryParams({"from": fields.get("traits", "0")}), _PER_PAGE)
    traits = Traits(site.database, site.manifest)
    page["cards"] = [trait_form(traits, site.facts.around(site.node(row[0]))) for row in page["items"]]
    return {"traits": page, "rejected_traits": [trait_form(traits, fact) for fact in traits.rejected()[:10]]}


def trait_form(traits: Traits, fact: Fact) -> dict[str, object]:
    return {"fact": fact, "id": traits.identifier(fact.node), "cells": cells_of(fact.node)}


async def decide(request: Request) -> Response:
    """A request counts only with the token that this server's own pages carry, and from no other origin."""
    form, own = http.fields(await http.read_body(request)), f"{request.url.scheme}://{request.url.netloc}"
    foreign = (
        request.headers.get("origin", own) != own
        or request.headers.get("sec-fetch-site", "same-origin") != "same-origin"
    )
    if foreign or not secrets.compare_digest(form.get("token", "").encode(), request.app.state.token.encode()):
        raise HTTPException(403, "Decisions come only from this server's own pages. Reload the page, and try again.")
    try:
        async with request.app.state.writing:
            page = await run_in_threadpool(_record, request, form)
    except KgbuildError as error:
        raise HTTPException(409 if isinstance(error, StoreError) else 400, str(error)) from error
    back = page or form.get("back", "")
    return RedirectResponse(back if re.fullmatch(r"/(?:curate|id/)[\w?=&-]*", back, re.A) else "/curate", 303)


def _record(request: Request, form: QueryParams) -> str | None:
    """Returns the page to show next, if the one that asked may be gone."""
    folder, decision = request.app.state.folder, form.get("decision", "")
    if "record" in form:
        StoreReview(folder).decide(form["record"], decision)
    elif "trait" in form:
        cells = {cell: form[cell] for cell in CELLS if cell in form}
        StoreReview(folder).decide(form["trait"], decision, **cells)
    elif "treatment" in form:
        assigned = StoreReview(folder).assign(form["treatment"], form.get("name", ""))
        return _page_of(folder, assigned.new_name or "")
    elif "taxon" in form and decision == "reject":
        StoreReview(folder).reject_taxon(form["taxon"])
    elif "undo" in form:
        return _page_of(folder, StoreReview(folder).undo(form["undo"]).taxon)
    elif decision in ("accept", "reject"):
        lexicon = StoreLexicon(folder)
        (lexicon.accept if decision == "accept" else lexicon.reject)(
            form.get("word", ""), form.get("value") or None, role=form.get("role")
        )
    else:
        raise HTTPException(400, "The decision must be accept or reject.")
    return None


def _page_of(folder: Path, name: str) -> str:
    snapshot = Snapshot(folder)
    taxon = Names(snapshot.database, snapshot.manifest).find(name)
    return href(taxon) if taxon else "/curate"
