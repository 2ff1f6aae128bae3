"""/tree: the classification, opened down to one taxon."""

from typing import NamedTuple

from starlette.datastructures import QueryParams
from starlette.exceptions import HTTPException

from kgbuild.server.classification import level
from kgbuild.server.paging import page_start, whole_number
from kgbuild.server.rendering import PageContent
from kgbuild.server.site import Site, Taxon

_SIZE = 300


class Branch(NamedTuple):
    """`children` is one page of them, from `first`, and is empty if the branch is shut."""

    taxon: Taxon | None
    species: int
    total: int
    first: int = 0
    children: tuple["Branch", ...] = ()


def tree(site: Site, fields: QueryParams) -> PageContent:
    """A taxon with one child opens that too."""
    classification, at = site.classification, fields.get("open", "")
    name = site.manifest.base + at
    if at and name not in site.taxa:
        raise HTTPException(404, "No taxon in this store has that identifier.")
    path = classification.lineage(classification.accepted.get(name, name)) if at else []

    def branch(name: str | None, is_open: bool) -> Branch:
        names = classification.children(name)
        if not name:
            names = sorted(names, key=lambda each: level(site.taxa[each].rank))
        own = Branch(site.taxa.get(name or ""), classification.species_count(name) if name else 0, len(names))
        if not is_open:
            return own
        leading = next((names.index(each) for each in path if each in names), None)
        first = page_start(whole_number(fields, "from") if leading is None else leading, _SIZE, len(names))
        sole = len(names) == 1 and "shut" not in fields
        children = tuple(branch(each, sole or each in path) for each in names[first : first + _SIZE])
        return own._replace(first=first, children=children)

    return PageContent("tree.html", {"root": branch(None, True), "here_is": path[-1] if path else None, "size": _SIZE})
