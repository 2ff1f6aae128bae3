"""The compiled shapes against pySHACL, and the vocabulary against the graph."""

import io

import owlready2
import pytest
from conftest import quads
from pyoxigraph import Literal, NamedNode, RdfFormat, parse, serialize
from rdflib import RDF, SH, Graph

import kgbuild
from kgbuild.core.resources import ONTOLOGIES
from kgbuild.graph import shacl
from kgbuild.graph.nodes import PREFIXES, TYPE, iri, nodes_of, shorten
from kgbuild.graph.rows import Row

PLAIN = {iri("xsd:string"): str, iri("xsd:integer"): int, iri("xsd:decimal"): float}
PLANTED = [
    ("dwc:MeasurementOrFact", "kg:taxon", [], "minCount"),
    ("dwc:MeasurementOrFact", "dwc:measurementType", [Literal("a"), Literal("b")], "maxCount"),
    ("dwc:MeasurementOrFact", "kg:organ", [NamedNode("urn:nothing")], "class"),
    ("dwc:MeasurementOrFact", "dwciri:measurementUnit", [Literal("mm")], "nodeKind"),
    ("dwc:MeasurementOrFact", "dwc:measurementValue", [Literal("")], "minLength"),
    ("dwc:MeasurementOrFact", "kg:negated", [Literal("true")], "datatype"),
    ("kg:Sentence", "kg:start", [Literal(10**9)], "lessThanOrEquals"),
    ("kg:Distribution", "dwc:occurrenceStatus", [Literal("maybe")], "in"),
    ("dwc:Occurrence", "dwc:eventDate", [Literal("18x9")], "pattern"),
    ("dwc:Occurrence", "dwc:decimalLatitude", [Literal(91)], "maxInclusive"),
    ("dwc:Occurrence", "dwciri:toTaxon", [NamedNode("urn:nothing")], "class"),
    ("kg:Distribution", "kg:confidence", [Literal(-1)], "minInclusive"),
]


@pytest.fixture
def nodes(store, tmp_path):
    (tmp_path / "gap.txt").write_text("The committee approved the accounts.")
    kgbuild.load(tmp_path / "gap.txt", store, kgbuild.Options(recognizer="crf"))
    kgbuild.Store(store).lexicon.accept("apsacline", "orientation")
    kgbuild.Store(store).export_rdf(tmp_path / "all.nq")
    return nodes_of(parse(path=tmp_path / "all.nq"))


def test_both_engines_find_the_same_planted_violations(nodes):
    planted = set()
    for number, (kind, predicate, values, constraint) in enumerate(PLANTED):
        members = sorted(
            (node for node in nodes.values() if iri(kind) in node.all("rdf:type")), key=lambda n: n.iri.value
        )
        node = members[number % len(members)]
        node.values[iri(predicate)] = values
        planted.add((node.iri.value, f"{predicate} sh:{constraint}"))
    types = {node.iri: node.values.get(TYPE, []) for node in nodes.values()}
    ours = {(each.node, each.rule) for each in shacl.check(nodes.values(), types)}
    triples = (quad.triple for node in nodes.values() for quad in node.quads(NamedNode("urn:g")))
    reference = shacl.check_with_pyshacl(serialize(triples, format=RdfFormat.N_TRIPLES))
    assert ours == {(each.node, each.rule) for each in reference}
    assert ours >= planted


def row_of(node):
    """With plain values where the mapper would have them."""

    def plain(value):
        read = PLAIN.get(value.datatype) if isinstance(value, Literal) else None
        return read(value.value) if read else value

    cells = {shorten(predicate.value): tuple(map(plain, values)) for predicate, values in node.values.items()}
    kind = shorten(cells.pop("rdf:type")[0].value)
    return Row(node.iri, kind, {name: cell[0] if len(cell) == 1 else cell for name, cell in cells.items()})


def test_rows_are_checked_as_nodes_are(nodes):
    rows = [row_of(node) for node in nodes.values() if TYPE in node.values]
    kinds = {row.iri: row.kind for row in rows}
    assert shacl.check_rows(rows, kinds) == []
    for kind, predicate, values, constraint in PLANTED:
        sound = next(row for row in rows if row.kind == kind)
        node = sound.node()
        node.values[iri(predicate)] = values
        found = shacl.check_rows([sound, row_of(node)], kinds)
        assert f"{predicate} sh:{constraint}" in {each.rule for each in found}


@pytest.mark.parametrize("start", [1.0, True, "1", float("nan"), -1, 3, None])
def test_a_value_is_not_taken_for_an_equal_one_of_another_type(start):
    document = NamedNode("urn:document")
    cells = {"kg:start": 1, "kg:end": 2, "prov:value": "a", "dcterms:isPartOf": document}
    rows = [
        Row(NamedNode("urn:a"), "kg:Sentence", cells),
        Row(NamedNode("urn:b"), "kg:Sentence", cells | {"kg:start": start}),
    ]
    assert {each.node for each in shacl.check_rows(rows, {document: "kg:Document"})} == {"urn:b"}


def test_a_violation_of_every_kind_of_constraint_is_planted():
    used = {str(p).removeprefix(str(SH)) for p in Graph().parse(data=shacl.shapes_turtle()).predicates() if p in SH}
    assert used - {"path", "property", "targetClass"} == {constraint for *_, constraint in PLANTED}


def test_every_type_of_node_has_a_shape(nodes):
    targets = set(map(str, Graph().parse(data=shacl.shapes_turtle()).objects(None, SH.targetClass)))
    kinds = {
        kind.value for node in nodes.values() if node.iri.value.startswith("urn:uuid:") for kind in node.all("rdf:type")
    }
    assert kinds == targets


def test_the_vocabulary_is_owl_and_declares_every_term_used(loaded):
    vocabulary = Graph().parse(ONTOLOGIES / "kgbuild.ttl")
    used = {term for quad in quads(loaded) for term in quad if term.startswith(PREFIXES["kg"])}
    assert used <= set(map(str, vocabulary.subjects(RDF.type)))
    ontology = (
        owlready2.World()
        .get_ontology(PREFIXES["kg"])
        .load(fileobj=io.BytesIO(vocabulary.serialize(format="nt").encode()))
    )
    assert "Distribution" in {each.name for each in ontology.classes()}
