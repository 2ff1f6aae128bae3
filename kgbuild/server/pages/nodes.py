"""/id/{uuid}: any node as RDF, or as the page that suits its class."""

import re
from itertools import islice

from pyoxigraph import NamedNode, Quad
from starlette.datastructures import QueryParams
from starlette.exceptions import HTTPException

from kgbuild.curation.traits import Traits
from kgbuild.graph.footprints import USES
from kgbuild.graph.nodes import Node, Value, iri, shorten
from kgbuild.server.pages import printed_keys, taxa
from kgbuild.server.pages.browse import whole_number
from kgbuild.server.pages.curation import trait_form
from kgbuild.server.rendering import PageContent, highlighted, href
from kgbuild.server.site import Site
from kgbuild.store.database import node_at, subjects
from kgbuild.store.facts import title_of
from kgbuild.store.reports import found_in, gaps_in

_UUID = re.compile(r"[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}")
_LETTERS_A_PAGE = 30_000
_AROUND = 200
_MOST_USES = 100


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
        return taxa.taxon(site, node)
    if kind == "kg:Document":
        return _document(site, node, fields)
    if kind in ("kg:Key", "kg:Lead"):
        return printed_keys.page(site, node)
    fact = site.facts.around(node) if node.get("kg:start") else None
    uses = (use for predicate in USES for use in subjects(site.database, iri(predicate), node.iri))
    values = {
        "node": node,
        "kind": kind,
        "fact": fact,
        "trait": trait_form(Traits(site.database, site.manifest), fact) if fact and node.get("kg:structure") else None,
        "quoted": fact and _quoted(site, fact.node, fact.passage, fact.document),
        "said": [
            (shorten(p.value), [_shown(site, v) for v in found]) for p, found in sorted(node.values.items(), key=str)
        ],
        "uses": [site.facts.around(node_at(site.database, use)) for use in islice(uses, _MOST_USES)],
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


def _document(site: Site, node: Node, fields: QueryParams) -> PageContent:
    """A copy of a store has no texts, so there the passages stand in their places with nothing between."""
    focus = [(*_span(find(site, fields["show"])), "value")] if fields.get("show") else []
    gaps = gaps_in(site.database, node.iri)
    if 0 < (number := whole_number(fields, "gap")) <= len(gaps):
        focus = [(gaps[number - 1].start, gaps[number - 1].end, "value")]
    first = (focus[0][0] if focus else whole_number(fields, "from")) // _LETTERS_A_PAGE * _LETTERS_A_PAGE
    query = f"""SELECT ?start ?end ?text ?kind {{ ?p dcterms:isPartOf {node.iri} ; kg:start ?start .
        FILTER(?start > {first - 2000} && ?start < {first + _LETTERS_A_PAGE})
        ?p kg:end ?end ; prov:value ?text ; a ?kind MINUS {{ ?p kg:fromKey ?key }} }}"""
    passages = sorted((int(start), int(end), text, shorten(kind)) for start, end, text, kind in site.rows(query))
    marks = [(start, end, "clause") for start, end, _, kind in passages if kind == "kg:Clause"] + focus
    if view := site.view(node.iri):
        pieces = list(highlighted(view.text[first : first + _LETTERS_A_PAGE], first, [*marks, *view.entities]))
    else:
        pieces = [piece for start, _, text, _ in passages for piece in highlighted(f"{text}\n", start, marks)]
    total = (
        len(view.text)
        if view
        else first + _LETTERS_A_PAGE + bool(passages and passages[-1][1] > first + _LETTERS_A_PAGE // 2)
    )
    treated = site.rows(f"SELECT DISTINCT ?t {{ ?p dcterms:isPartOf {node.iri} ; kg:treats ?t }} LIMIT 60")
    values = {
        "node": node,
        "pieces": pieces,
        "found": found_in(site.database, node.iri),
        "gaps": gaps,
        "keys": printed_keys.keys_in(site, node.iri),
        "taxa": sorted((site.taxa[row[0]] for row in treated), key=lambda each: each.canonical),
    }
    return PageContent("document.html", values | {"first": first, "size": _LETTERS_A_PAGE, "total": total})
