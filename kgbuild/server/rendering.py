"""Templates, with every value escaped."""

from collections.abc import Iterable, Iterator
from itertools import groupby, pairwise
from typing import Any, NamedTuple
from urllib.parse import urlencode

import jinja2
from starlette.requests import Request
from starlette.responses import HTMLResponse

import kgbuild
from kgbuild.graph.nodes import UUID_LENGTH, shorten
from kgbuild.store.facts import citation, title_of


class PageContent(NamedTuple):
    template: str
    values: dict[str, Any]
    status: int = 200


def href(thing: Any) -> str:
    """The page of a node, or of its IRI."""
    name = getattr(thing, "iri", thing)
    return f"/id/{getattr(name, 'value', name)[-UUID_LENGTH:]}"


def link(path: str, **fields: Any) -> str:
    return f"{path}?{urlencode({name: value for name, value in fields.items() if value}, doseq=True)}".rstrip("?")


def name_parts(scientific: str, canonical: str) -> list[tuple[bool, str]]:
    """The runs of a name, each with whether it is Latin, as opposed to a rank marker or an author."""
    runs = groupby(scientific.split(), lambda word: word.strip("×") in canonical.split())
    return [(latin, " ".join(words)) for latin, words in runs]


def highlighted(text: str, offset: int, marks: Iterable[tuple[int, int, str]]) -> Iterator[tuple[str, list[str]]]:
    """The text in pieces, each with the names of the marks over it. The marks count from `offset`, and may overlap."""
    edges: dict[int, list[tuple[str, int]]] = {0: [], len(text): []}
    for start, end, name in marks:
        if (start := max(start - offset, 0)) < (end := min(end - offset, len(text))):
            edges.setdefault(start, []).append((name, 1))
            edges.setdefault(end, []).append((name, -1))
    depth: dict[str, int] = {}
    for start, end in pairwise(sorted(edges)):
        for name, step in edges[start]:
            depth[name] = depth.get(name, 0) + step
        depth = {name: count for name, count in depth.items() if count}
        yield text[start:end], list(depth)


_TEMPLATES = jinja2.Environment(
    loader=jinja2.PackageLoader("kgbuild.server"),
    autoescape=True,
    undefined=jinja2.StrictUndefined,
    finalize=lambda value: "" if value is None else value,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)
_TEMPLATES.globals |= {"link": link, "citation": citation, "name_parts": name_parts, "version": kgbuild.__version__}
_TEMPLATES.filters |= {"href": href, "short": shorten, "title_of": title_of, "number": "{:,}".format}
_TEMPLATES.filters |= {"figure": "{:,g}".format}


def compile_templates() -> None:
    """So that no first request waits for it."""
    for name in _TEMPLATES.list_templates():
        _TEMPLATES.get_template(name)


def render(request: Request, page: PageContent) -> HTMLResponse:
    around = {
        "token": request.app.state.token,
        "path": request.url.path,
        "here": link(request.url.path) + f"?{request.url.query}",
    }
    return HTMLResponse(
        _TEMPLATES.get_template(page.template).render(around | page.values).encode(errors="replace"), page.status
    )
