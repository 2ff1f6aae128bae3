"""Printed keys as rows: each key, its leads, and their traits for each taxon under them."""

from collections.abc import Iterator

from pyoxigraph import NamedNode

from kgbuild.core.model import Key, Span
from kgbuild.extract.keys.paths import keyed_traits
from kgbuild.graph.mapping import Mapper
from kgbuild.graph.rows import Cells, Row, several


def key_rows(mapper: Mapper) -> Iterator[Row]:
    for key in mapper.annotation.keys:
        cells: Cells = {"dcterms:title": key.title or None, "kg:keyTo": mapper.taxon(key.taxon)}
        cells |= {"kg:flag": several(key.flags), **mapper.place(key.start)}
        yield (row := mapper.spanning("kg:Key", key.start, key.end, cells))
        yield from _leads(mapper, key, row.iri)
        yield from _statements(mapper, key, row.iri)


def _leads(mapper: Mapper, key: Key, key_iri: NamedNode) -> Iterator[Row]:
    rows = {lead.start: mapper.passage("kg:Lead", Span(lead.start, lead.end), {}) for lead in key.leads}
    for lead in key.leads:
        parent = None if lead.parent is None else rows.get(lead.parent)
        cells: Cells = {
            "kg:inKey": key_iri,
            "kg:parentLead": parent.iri if parent else None,
            "kg:leadLabel": lead.label or None,
            "kg:leadsTo": mapper.taxon(lead.taxon),
            "kg:statement": mapper.words(*lead.statement) or None,
            "kg:flag": several(lead.flags),
        }
        rows[lead.start].cells.update(cells)
        yield rows[lead.start]


def _statements(mapper: Mapper, key: Key, key_iri: NamedNode) -> Iterator[Row]:
    """A clause is stated once and has no taxon. A trait is stated for each taxon, as a description's would be."""
    clauses: dict[int, Row] = {}
    for taxon, clause, trait in keyed_traits(key):
        if clause.start not in clauses:
            clauses[clause.start] = mapper.clause(clause, {"kg:fromKey": key_iri}, "key")
            yield clauses[clause.start]
        links: Cells = {"kg:taxon": mapper.taxon(taxon), "prov:wasDerivedFrom": clauses[clause.start].iri}
        links |= {"kg:fromKey": key_iri, "kg:alternative": trait.alternative or None}
        yield mapper.trait(trait, clause.sense, links, "key", taxon.canonical)
