"""Printed keys as nodes: each key, its leads, and their traits for each taxon under them."""

from collections.abc import Iterator

from kgbuild.core.model import Key, Span
from kgbuild.extract.keys.paths import keyed_traits
from kgbuild.graph.mapping import Mapper
from kgbuild.graph.nodes import Node


def key_nodes(mapper: Mapper) -> Iterator[Node]:
    for key in mapper.annotation.keys:
        node = mapper.spanning("kg:Key", key.start, key.end).add("dcterms:isPartOf", mapper.document)
        node.add("dcterms:title", key.title or None).add("kg:keyTo", mapper.taxon(key.taxon))
        yield node.add("kg:page", mapper.annotation.document.page_at(key.start)).add("kg:flag", *key.flags)
        yield from (lead.add("kg:inKey", node.iri) for lead in _leads(mapper, key))
        yield from (each.add("kg:fromKey", node.iri) for each in _statements(mapper, key))


def _leads(mapper: Mapper, key: Key) -> Iterator[Node]:
    nodes = {lead.start: mapper.passage("kg:Lead", Span(lead.start, lead.end)) for lead in key.leads}
    for lead in key.leads:
        parent = None if lead.parent is None else nodes.get(lead.parent)
        node = nodes[lead.start].add("kg:parentLead", parent.iri if parent else None)
        node.add("kg:leadLabel", lead.label or None).add("kg:leadsTo", mapper.taxon(lead.taxon))
        node.add("kg:statement", " ".join(mapper.text[slice(*lead.statement)].split()) or None)
        yield node.add("kg:flag", *lead.flags)


def _statements(mapper: Mapper, key: Key) -> Iterator[Node]:
    """A clause is stated once and has no taxon. A trait is stated for each taxon, as a description's would be."""
    clauses: dict[int, Node] = {}
    for taxon, clause, trait in keyed_traits(key):
        if clause.start not in clauses:
            clauses[clause.start] = mapper.clause(clause, "key")
            yield clauses[clause.start]
        node = mapper.trait(trait, clause.sense, "key", taxon.canonical).add("kg:taxon", mapper.taxon(taxon))
        yield node.add("prov:wasDerivedFrom", clauses[clause.start].iri).add(
            "kg:alternative", trait.alternative or None
        )
