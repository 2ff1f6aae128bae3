"""The overview, the search, and the lists of taxa, documents and places."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from pyoxigraph import QuerySolutions
from starlette.datastructures import QueryParams

from kgbuild.server import maps
from kgbuild.server.rendering import PageContent
from kgbuild.server.search import Entry
from kgbuild.server.site import Site
from kgbuild.store.queries import named_queries, run_query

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
    results = site.search.find(fields.get("q", ""))
    groups: dict[str, list[Entry]] = {}
    for entry in results.entries:
        groups.setdefault(entry.kind, []).append(entry)
    values = {"q": fields.get("q", ""), "groups": groups, "most": _PER_KIND, "results": results}
    return PageContent("search.html", values)


def taxa(site: Site, fields: QueryParams) -> PageContent:
    return PageContent("taxa.html", {"title": "Taxa", "name": None, "records": {}, **paged(site.treated, fields)})


def place(site: Site, fields: QueryParams) -> PageContent:
    name = fields.get("name", "")
    asked = named_queries()["taxa-in-place"].ask(site.vocabulary, {"place": name})
    rows = run_query(site.database, asked)
    assert isinstance(rows, QuerySolutions)
    records = {taxon: int(count.value) for _, named, count in rows if (taxon := site.taxon_named(named.value))}
    reading = asked.readings["place"]
    return PageContent(
        "taxa.html",
        {
            "title": f"Taxa recorded from {reading.value}",
            "reading": reading,
            "name": name,
            "records": records,
            **paged(list(records), fields),
        },
    )


def documents(site: Site, fields: QueryParams) -> PageContent:
    return PageContent("documents.html", paged(site.documents, fields))
