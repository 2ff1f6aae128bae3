"""Deciding on records, traits, taxa and proposals, for the person at this machine alone."""

import ipaddress
import re
import secrets
from pathlib import Path
from urllib.parse import urlencode

from starlette.concurrency import run_in_threadpool
from starlette.datastructures import QueryParams
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import RedirectResponse, Response

from kgbuild.core.errors import KgbuildError, StoreError
from kgbuild.curation.decisions import proposal_id
from kgbuild.curation.lexicon import StoreLexicon
from kgbuild.curation.names import Names
from kgbuild.curation.records import StoreReview
from kgbuild.curation.traits import Traits
from kgbuild.server import http
from kgbuild.server.rendering import href
from kgbuild.store.facts import Fact
from kgbuild.store.generations import Snapshot
from kgbuild.store.manifest import Proposal
from kgbuild.store.trait_reviews.values import CELLS, cells_of


def is_loopback(host: str | None) -> bool:
    try:
        return host == "localhost" or ipaddress.ip_address(host or "").is_loopback
    except ValueError:
        return False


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
            done, taxon = await run_in_threadpool(_record, request.app.state.folder, form)
    except KgbuildError as error:
        raise HTTPException(409 if isinstance(error, StoreError) else 400, str(error)) from error
    path, _, query = (back := form.get("back", "")).partition("?")
    page = back if re.fullmatch(r"/id/[\w?=&-]*", back, re.A) else None
    if taxon and path != "/curate":  # the page that asked may be gone
        page = await run_in_threadpool(_page_of, request.app.state.folder, taxon)
    place = dict(QueryParams(query)) if path == "/curate" else {}
    return RedirectResponse(page or f"/curate?{urlencode(place | {'done': done})}#done", 303)


def _record(folder: Path, form: QueryParams) -> tuple[str, str | None]:
    """Returns the decision's kind and identifier, and the name that a treatment or taxon has come to."""
    review, decision = StoreReview(folder), form.get("decision", "")
    if "record" in form:
        review.decide(form["record"], decision)
        return f"record:{form['record']}", None
    if "trait" in form:
        review.decide(form["trait"], decision, **{cell: form[cell] for cell in CELLS if cell in form})
        return f"trait:{form['trait']}", None
    if "treatment" in form:
        assigned = review.assign(form["treatment"], form.get("name", ""))
        return f"taxon:{assigned.id}", assigned.new_name
    if "taxon" in form and decision == "reject":
        return f"taxon:{review.reject_taxon(form['taxon']).id}", None
    if "undo" in form:
        undone = review.undo(form["undo"])
        return f"taxon:{undone.id}", undone.taxon
    proposal = _record_word(StoreLexicon(folder), form, decision)
    return f"word:{proposal_id(proposal.word, proposal.role, proposal.value)}", None


def _record_word(lexicon: StoreLexicon, form: QueryParams, decision: str) -> Proposal:
    word, role, value = form.get("word", ""), form.get("role"), form.get("value") or None
    if decision == "accept":
        return lexicon.accept(word, value, role=role)
    if decision == "reject":
        return lexicon.reject(word, "" if "no_term" in form else value, role=role)
    if decision == "open":
        return lexicon.undo(word, value or "", role=role)
    raise HTTPException(400, "The decision must be accept, reject or open.")


def _page_of(folder: Path, name: str) -> str | None:
    snapshot = Snapshot(folder)
    taxon = Names(snapshot.database, snapshot.manifest).find(name)
    return href(taxon) if taxon else None
