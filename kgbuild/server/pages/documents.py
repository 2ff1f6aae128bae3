"""The list of documents, and the page of one."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from starlette.datastructures import QueryParams

from kgbuild.graph.nodes import Node, shorten
from kgbuild.server.pages import printed_keys
from kgbuild.server.paging import page_start, paged, whole_number
from kgbuild.server.rendering import PageContent
from kgbuild.server.sheets import Block, blocks, plain_blocks
from kgbuild.server.site import Site
from kgbuild.store.asking.spelling import fold
from kgbuild.store.reports import found_in, gaps_in

_LETTERS_A_PAGE = 30_000
_COLUMNS = {
    "title": "Citation",
    "authors": "Authors",
    "year": "Year",
    "treatments": "Treatments",
    "traits": "Traits",
    "occurrences": "Specimens and sightings",
    "ranges": "Ranges",
    "gaps": "Looks missed",
}
_WORDS = ("title", "authors")


class Listed(NamedTuple):
    node: Node
    cells: dict[str, Any]


def documents(site: Site, fields: QueryParams) -> PageContent:
    """Words are sorted up and numbers down, unless `order` says. What is not known comes last."""
    column = fields["sort"] if fields.get("sort") in _COLUMNS else "title"
    order = fields["order"] if fields.get("order") in ("asc", "desc") else "asc" if column in _WORDS else "desc"
    rows = list(_listed(site))
    known = [row for row in rows if row.cells[column] is not None]
    known.sort(
        key=lambda row: fold(row.cells[column]) if column in _WORDS else row.cells[column], reverse=order == "desc"
    )
    page = paged(known + [row for row in rows if row.cells[column] is None], fields)
    return PageContent("documents.html", {"columns": _COLUMNS, "sort": column, "order": order, **page})


def _listed(site: Site) -> Iterator[Listed]:
    for title, node in site.documents:
        numbers = {name: node.get(term) or "" for name, term in (("year", "kg:year"), ("gaps", "kg:gapCount"))}
        cells = {name: int(value) if value.isdecimal() else None for name, value in numbers.items()}
        cells |= {name: counts.get(node.iri.value, 0) for name, counts in site.yields.items()}
        yield Listed(node, {"title": title, "authors": node.get("kg:authors"), **cells})


def document(site: Site, node: Node, fields: QueryParams, shown: Sequence[tuple[int, int]]) -> PageContent:
    """A copy of a store has no texts, so there the passages stand in their places with nothing between."""
    gaps, view = gaps_in(site.database, node.iri), site.view(node.iri)
    if 0 < (number := whole_number(fields, "gap")) <= len(gaps):
        shown = [(gaps[number - 1].start, gaps[number - 1].end)]
    last = f"SELECT (MAX(?end) AS ?last) {{ ?p dcterms:isPartOf {node.iri} ; kg:end ?end }}"
    total = len(view.text) if view else int(site.rows(last)[0][0] or 0)
    first = page_start(shown[0][0] if shown else whole_number(fields, "from"), _LETTERS_A_PAGE, total)
    query = f"""SELECT ?start ?end ?text ?kind {{ ?p dcterms:isPartOf {node.iri} ; kg:start ?start .
        FILTER(?start > {first - 2000} && ?start < {first + _LETTERS_A_PAGE})
        ?p kg:end ?end ; prov:value ?text ; a ?kind MINUS {{ ?p kg:fromKey ?key }} }}"""
    passages = sorted((int(start), int(end), text, shorten(kind)) for start, end, text, kind in site.rows(query))
    marks = [(start, end, "clause") for start, end, _, kind in passages if kind == "kg:Clause"]
    marks += [(*span, "value") for span in shown]
    sheet: list[Block] = (
        blocks(view, first, first + _LETTERS_A_PAGE, [*marks, *view.entities])
        if view
        else plain_blocks([(start, text) for start, _, text, _ in passages], marks)
    )
    treated = site.rows(f"SELECT DISTINCT ?t {{ ?p dcterms:isPartOf {node.iri} ; kg:treats ?t }} LIMIT 60")
    values = {
        "node": node,
        "sheet": sheet,
        "found": found_in(site.database, node.iri),
        "gaps": gaps,
        "keys": printed_keys.keys_in(site, node.iri),
        "taxa": sorted((site.taxa[row[0]] for row in treated), key=lambda each: each.canonical),
    }
    return PageContent("document.html", values | {"first": first, "size": _LETTERS_A_PAGE, "total": total})
