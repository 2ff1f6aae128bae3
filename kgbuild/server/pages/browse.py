"""The overview, the search, and the lists of taxa, documents and places."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from pyoxigraph import Literal
from starlette.datastructures import QueryParams

from kgbuild.server import maps
from kgbuild.server.rendering import PageContent
from kgbuild.server.site import Entry, Site, fold
from kgbuild.store.queries import named_queries

_PER_PAGE = 200
_PER_KIND = 40


def whole_number(fields: QueryParams, name: str) -> int:
    value = fields.get(name, "")
    return int(value) if value.isascii() and value.isdigit() and len(value) < 12 else 0


def paged(items: Sequence[Any], fields: QueryParams, size: int = _PER_PAGE) -> dict[str, Any]:
    first = whole_number(fields, "from")
    return {"items": items[first : first + size], "first": first, "size": size, "total": len(items)}


def overview(site: Site, _: QueryParams) -> PageContent:
    genera = Counter(taxon.canonical.split()[0] for taxon in site.treated if " " in taxon.canonical)
    values = {
        "counts": site.manifest.totals(),
        "genera": [(site.taxon_named(name), count) for name, count in sorted(genera.most_common(30))],
        "map": maps.draw([(code, "") for code in site.countries], whole_world=True),
    }
    return PageContent("overview.html", values)


def search(site: Site, fields: QueryParams) -> PageContent:
    """Each word typed must start a word of the entry. The whole entry, and then its start, count for more."""
    typed = fold(fields.get("q", "")[:200])
    found = site.entries if typed else []
    for word in typed.split():
        found = [entry for entry in found if word in entry.folded and f" {word}" in f" {entry.folded}"]
    groups: dict[str, list[Entry]] = {}
    for entry in sorted(found, key=lambda entry: (entry.folded != typed, not entry.folded.startswith(typed))):
        groups.setdefault(entry.kind, []).append(entry)
    return PageContent("search.html", {"q": fields.get("q", ""), "groups": groups, "most": _PER_KIND})


def taxa(site: Site, fields: QueryParams) -> PageContent:
    return PageContent("taxa.html", {"title": "Taxa", "name": None, "records": {}, **paged(site.treated, fields)})


def place(site: Site, fields: QueryParams) -> PageContent:
    name = fields.get("name", "")
    rows = site.rows(named_queries()["taxa-in-place"].sparql, place=Literal(name))
    records = {taxon: int(count) for _, canonical, count in rows if (taxon := site.taxon_named(canonical))}
    return PageContent(
        "taxa.html",
        {"title": f"Taxa recorded from {name}", "name": name, "records": records, **paged(list(records), fields)},
    )


def documents(site: Site, fields: QueryParams) -> PageContent:
    return PageContent("documents.html", paged(site.documents, fields))
