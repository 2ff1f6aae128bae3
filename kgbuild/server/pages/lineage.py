"""A taxon's place in the classification, and where each link of it came from."""

from itertools import pairwise
from typing import NamedTuple

from pyoxigraph import NamedNode

from kgbuild.graph.nodes import Node, iri
from kgbuild.server.rendering import href
from kgbuild.server.site import Site, Taxon
from kgbuild.store.database import node_at, subjects
from kgbuild.store.facts import title_of

Cited = tuple[str, str | None]
"""Words, and where they lead."""
_MOST_SOURCES = 3
_SOURCES = {
    "name": "its name",
    "checklist": "the checklist",
    "markup": "a document’s markup",
    "heading": "a document’s headings",
    "title": "a document’s title",
    "text": "a document’s text",
    "context": "the other taxa of a document",
}


class Link(NamedTuple):
    """`sources` are those that put the taxon under the one before it."""

    taxon: Taxon
    sources: list[Cited]


def links(site: Site, name: str) -> list[Link]:
    """From the root down to the taxon."""
    names = site.classification.lineage(name)
    below = [Link(site.taxa[child], _sources(site, child, parent)) for parent, child in pairwise(names)]
    return [Link(site.taxa[names[0]], []), *below]


def other_parents(site: Site, name: str) -> list[Taxon]:
    tree = site.classification
    return [site.taxa[each] for each in tree.stated.get(name, ()) if each not in tree.lineage(name)]


def listings(taxon: Node) -> list[Cited]:
    """A checklist's entries. Only an address on the web becomes a link."""
    addresses = sorted(each.value for each in taxon.all("rdfs:seeAlso"))
    found: list[Cited] = [(each, each) for each in addresses if each.startswith(("https://", "http://"))]
    return found or [(each.value, None) for each in taxon.all("dwc:taxonID")]


def _sources(site: Site, child: str, parent: str) -> list[Cited]:
    treatments = (node_at(site.database, each) for each in subjects(site.database, iri("kg:treats"), NamedNode(child)))
    stating = (site.facts.around(each).document for each in treatments if each.get("kg:statesParent") == parent)
    documents = sorted({(title_of(each), href(each)) for each in stating})[:_MOST_SOURCES]
    named = sorted(each.value for each in site.node(child).all("kg:parentSource"))
    others = [(_SOURCES.get(each, each), None) for each in named if not (documents and each in ("name", "heading"))]
    return [*documents, *others]
