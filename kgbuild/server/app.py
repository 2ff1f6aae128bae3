"""The routes, the headers of every response, and the server around them."""

import asyncio
import gc
import re
import secrets
import socket
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from pathlib import Path

import uvicorn
from starlette.applications import Starlette
from starlette.datastructures import Headers, MutableHeaders, QueryParams
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.middleware.cors import CORSMiddleware
from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response
from starlette.routing import BaseRoute, Mount, Route
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from kgbuild.core.errors import KgbuildError, StoreError, UsageError
from kgbuild.server import http, negotiation, protocol
from kgbuild.server.pages import browse, compare, curation, documents, identify, nodes, querying, tree
from kgbuild.server.pages.curation_lists import Lists
from kgbuild.server.pool import Pool
from kgbuild.server.rendering import PageContent, compile_templates, render
from kgbuild.server.sending import Sending
from kgbuild.server.site import Site
from kgbuild.server.sites import Sites

_PAGES = {
    "/": browse.overview,
    "/search": browse.search,
    "/taxa": browse.taxa,
    "/place": browse.place,
    "/tree": tree.tree,
    "/documents": documents.documents,
    "/identify": identify.identify,
    "/compare": compare.compare,
}
_HEADERS = {
    "Content-Security-Policy": "default-src 'none'; style-src 'self'; img-src 'self'; form-action 'self'; "
    "frame-ancestors 'none'; base-uri 'none'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
}
_ENDINGS = {"ttl": "text/turtle", "jsonld": "application/ld+json"}


def serve(
    store: str | Path = "kgstore",
    *,
    host: str = "127.0.0.1",
    port: int = 7878,
    timeout: float = 30,
    curate: bool = False,
    ready: Callable[[str], object] = id,
) -> None:
    """Serve until interrupted. `ready` gets the address once it listens."""
    if curate and not curation.is_loopback(host):
        raise UsageError("--curate lets visitors change the store, so it needs --host 127.0.0.1")
    app = create_app(Path(store).resolve(), timeout, curate=curate)
    try:
        listener = socket.create_server(
            (host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET, backlog=1024
        )
    except OSError as error:
        raise KgbuildError(
            f"cannot listen on {host}:{port}: {error.strerror}; name another --host or --port"
        ) from error
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    ready(f"http://{f'[{host}]' if ':' in host else host}:{listener.getsockname()[1]}")
    limits = {"h11_max_incomplete_event_size": 4 * http.MAX_QUERY_BYTES, "timeout_graceful_shutdown": 1}
    with listener, suppress(KeyboardInterrupt):
        config = uvicorn.Config(app, http="h11", log_level="error", server_header=False, **limits)  # type: ignore[arg-type]
        gc.freeze()  # a sweep over the site's indexes would stall a page for a third of a second
        try:
            uvicorn.Server(config).run([listener])
        finally:
            gc.unfreeze()


def create_app(folder: Path, timeout: float, *, curate: bool) -> Starlette:
    @asynccontextmanager
    async def lifespan(app: Starlette) -> AsyncIterator[None]:
        app.state.pool, app.state.writing = Pool(folder, timeout), asyncio.Lock()
        await app.state.pool.start()
        app.state.sites.start_in_background()
        yield
        await app.state.pool.close()
        app.state.sites.close()

    routes: list[BaseRoute] = [Route(path, _page(function)) for path, function in _PAGES.items()]
    routes += [Route(path, protocol.sparql, methods=["GET", "POST"]) for path in ("/sparql", "/sparql/")]
    routes += [Route("/id/{name}", _node), Route("/query", querying.query)]
    routes += [Mount("/static", StaticFiles(packages=[("kgbuild.server", "static")]))]
    lists = Lists()
    if curate:
        routes += [Route("/curate", _page(lists.page)), Route("/curate", curation.decide, methods=["POST"])]
    handlers = {HTTPException: _refused, StoreError: _refused}
    middleware = [Middleware(_Guard, curate=curate), Middleware(Sending, patience=max(timeout, 10))]
    app = Starlette(False, routes, middleware, handlers, lifespan=lifespan)
    app.state.folder, app.state.sites = folder, Sites(folder, curate=curate)
    app.state.token = secrets.token_urlsafe() if curate else None
    if curate and app.state.sites.is_small:
        lists.queue(app.state.sites.latest())
    compile_templates()
    return app


def _site(request: Request) -> Site:
    sites: Sites = request.app.state.sites
    return sites.latest()


def _page(function: Callable[[Site, QueryParams], PageContent]) -> Callable[[Request], Response]:
    return lambda request: render(request, function(_site(request), request.query_params))


def _node(request: Request) -> Response:
    site, (uuid, _, ending) = _site(request), request.path_params["name"].partition(".")
    node = nodes.find(site, uuid)
    wanted = _ENDINGS.get(ending) or negotiation.choose(
        request.headers.get("accept", ""), ["text/html", *negotiation.GRAPHS]
    )
    if wanted is None:
        raise HTTPException(406, "A node comes as text/html, text/turtle or application/ld+json.")
    if wanted != "text/html":
        response = protocol.graph_response(nodes.statements(node), wanted)
        response.headers["Access-Control-Allow-Origin"] = "*"
        return response
    response = render(request, nodes.page(site, node, request.query_params))
    response.headers["Vary"] = "Accept"
    return response


def _refused(request: Request, error: Exception) -> Response:
    refusal = error if isinstance(error, HTTPException) else HTTPException(503, "The store cannot be opened.")
    if request.url.path.startswith("/sparql") or "text/html" not in request.headers.get("accept", ""):
        return PlainTextResponse(f"{refusal.detail}\n", refusal.status_code, refusal.headers)
    return render(request, PageContent("refusal.html", {"cause": refusal.detail}, refusal.status_code))


class _Guard:
    """Opens the endpoint alone to other origins, as a page may carry the curator's token.

    A curating server answers only to a loopback name, so a site that points its own name at 127.0.0.1 gets nothing.
    """

    def __init__(self, app: ASGIApp, *, curate: bool) -> None:
        self._app, self._curate = app, curate
        self._open = CORSMiddleware(app, allow_origins=["*"], allow_methods=["GET", "POST"], allow_headers=["*"])

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_guarded(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        app: ASGIApp = self._open if scope.get("path", "").rstrip("/") == "/sparql" else self._app
        if self._curate and scope["type"] == "http" and not curation.is_loopback(_host(scope)):
            app = PlainTextResponse("With --curate, this server answers only as 127.0.0.1 or localhost.\n", 403)
        await app(scope, receive, send_guarded)


def _host(scope: Scope) -> str:
    """The name in the Host header, without its port."""
    return re.sub(r":\d+$", "", Headers(scope=scope).get("host", "")).strip("[]")
