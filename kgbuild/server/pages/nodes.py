"""/id/{uuid}: any node as RDF, or as the page that suits its class."""

import re

from pyoxigraph import NamedNode, Quad
from starlette.datastructures import QueryParams
from starlette.exceptions import HTTPException

from kgbuild.curation.traits import Traits
from kgbuild.graph.nodes import Node, Value, shorten
from kgbuild.server.pages import documents, printed_keys, taxa
from kgbuild.server.pages.curation import trait_form
from kgbuild.server.paging import paged
from kgbuild.server.rendering import PageContent, highlighted, href
from kgbuild.server.site import Site
from kgbuild.store.database import node_at
from kgbuild.store.facts import title_of

_UUID = re.compile(r"[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}")
_AROUND = 200
_USES_A_PAGE = 100


def find(site: Site, uuid: str) -> Node:
    node = site.node(site.manifest.base + uuid.lower()) if _UUID.fullmatch(uuid.lower()) else None
    if node is None or not node.values:
        raise HTTPException(404, "Nothing in this store has that identifier.")
    return node


def statements(node: Node) -> list[Quad]:
    return [Quad(node.iri, predicate, value) for predicate, values in node.values.items() for value in values]


def page(site: Site, node: Node, fields: QueryParams) -> PageContent:
    kind = shorten(node.get("rdf:type") or "")
    if kind == "dwc:Taxon":
        return taxa.taxon(site, node, fields)
    if kind == "kg:Document":
        return documents.document(site, node, fields, [_span(find(site, fields["show"]))] if fields.get("show") else [])
    if kind in ("kg:Key", "kg:Lead"):
        return printed_keys.page(site, node)
    fact = site.facts.around(node) if node.get("kg:start") else None
    uses = paged(site.uses(node.iri), fields, _USES_A_PAGE)
    values = {
        "node": node,
        "kind": kind,
        "fact": fact,
        "trait": trait_form(Traits(site.database, site.manifest), fact) if fact and node.get("kg:structure") else None,
        "quoted": fact and _quoted(site, fact.node, fact.passage, fact.document),
        "said": [
            (shorten(p.value), [_shown(site, v) for v in found]) for p, found in sorted(node.values.items(), key=str)
        ],
        "uses": [site.facts.around(node_at(site.database, use)) for use in uses["items"]],
        "paging": uses,
    }
    return PageContent("node.html", values)


def _span(node: Node) -> tuple[int, int]:
    """For a treatment, that of its heading."""
    start, words = int(node.get("kg:start") or 0), node.get("prov:value")
    return start, start + len(words) if words else int(node.get("kg:end") or 0)


def _quoted(site: Site, node: Node, passage: Node, document: Node) -> list[tuple[str, list[str]]]:
    """The passage with some text around it, and the fact's own words marked."""
    start, text = _span(passage)[0], passage.get("prov:value") or ""
    marks = [(start, start + len(text), "passage"), (*_span(node), "value")]
    if view := site.view(document.iri):
        first = view.text.find(" ", start - _AROUND, start) + 1 or start if start > _AROUND else 0
        end = view.text.find(" ", start + len(text) + _AROUND)
        start, text = first, view.text[first : end if end > 0 else start + len(text) + _AROUND]
    return list(highlighted(text, start, marks))


def _shown(site: Site, value: Value) -> tuple[str, str | None]:
    """The words for a value, and where they lead."""
    if not isinstance(value, NamedNode):
        return value.value, None
    node = node_at(site.database, value)
    label = next(filter(None, map(node.get, ("kg:canonicalName", "skos:prefLabel", "rdfs:label", "prov:value"))), None)
    if value.value.startswith(site.manifest.base):
        return (label or title_of(node) or value.value)[:120], href(value)
    outside = value.value if value.value.startswith("http://purl.obolibrary.org/") else None
    return f"{label} ({shorten(value.value)})" if label and outside else shorten(value.value), outside
