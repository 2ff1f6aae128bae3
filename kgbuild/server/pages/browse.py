"""The overview, the search, and the lists of taxa and places."""

from collections import Counter

from starlette.datastructures import QueryParams

from kgbuild.server import maps
from kgbuild.server.answers.records import taxa_in_place
from kgbuild.server.paging import paged
from kgbuild.server.rendering import PageContent
from kgbuild.server.search import Entry
from kgbuild.server.site import Site
from kgbuild.store.queries import named_queries

_PER_KIND = 40


def overview(site: Site, fields: QueryParams) -> PageContent:
    genera = Counter(taxon.canonical.split()[0] for taxon in site.treated if " " in taxon.canonical)
    values = {
        "counts": site.manifest.totals(),
        "genera": [(site.taxon_named(name), count) for name, count in sorted(genera.most_common(30))],
        "map": maps.draw(
            maps.shading([list(map(maps.Area, site.countries))]), (), fields.get("map", ""), whole_world=True
        ),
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
    question = named_queries()["taxa-in-place"].read(site.vocabulary, {"place": name})
    _, *rows = taxa_in_place(site.index, question)
    records = {taxon: int(count) for _, named, count in rows if (taxon := site.taxon_named(named))}
    reading = question.readings["place"]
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
