import http.server
import threading
from functools import partial

import obonet
import pytest
from conftest import HEADING, rows

import kgbuild
from kgbuild.knowledge import alignment

OBO = """format-version: 1.2
data-version: 2026-01-01

[Term]
id: HAO:9000001
name: propodeum
synonym: "epinotum" EXACT []
is_a: HAO:9000002

[Term]
id: HAO:9000002
name: sclerite

[Term]
id: HAO:9000003
name: stem

[Term]
id: HAO:9000004
name: zorbellum
relationship: part_of HAO:9000001

[Term]
id: HAO:9000005
name: head
is_obsolete: true

[Term]
id: HAO:9000006
name: ventral interarea
"""
OWL = """<?xml version="1.0"?>
<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#" xmlns:owl="http://www.w3.org/2002/07/owl#"
         xmlns:rdfs="http://www.w3.org/2000/01/rdf-schema#">
  <owl:Ontology rdf:about="urn:example:slopes"><owl:imports rdf:resource="urn:example:never-fetched"/></owl:Ontology>
  <owl:Class rdf:about="urn:example:inclined"><rdfs:label>tilted</rdfs:label></owl:Class>
  <owl:Class rdf:about="urn:example:apsacline">
    <rdfs:label xml:lang="en">apsacline</rdfs:label><rdfs:subClassOf rdf:resource="urn:example:inclined"/>
  </owl:Class>
</rdf:RDF>"""
TURTLE = """@prefix owl: <http://www.w3.org/2002/07/owl#> . @prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .
<urn:example:inclined> a owl:Class ; rdfs:label "tilted" .
<urn:example:apsacline> a owl:Class ; rdfs:label "apsacline" ; rdfs:subClassOf <urn:example:inclined> ."""


def matches(store, word):
    query = "SELECT ?word ?match { ?concept skos:prefLabel ?word ; skos:exactMatch ?match }"
    return {row["match"].rpartition("/")[2] for row in rows(store, query, word=word)}


def test_each_identifier_and_label_of_the_alignment_is_current(data):
    terms = {}
    for name in ("pato", "po", "bspo-base", "uo", "envo-basic"):
        graph = obonet.read_obo(data / "ontologies" / f"{name}.obo", ignore_obsolete=False)
        terms |= {key: term for key, term in graph.nodes(data=True) if key.startswith(name.split("-")[0].upper())}
    for found in alignment.table().values():
        for match in found:
            assert terms[match.identifier]["name"] == match.label
            assert terms[match.identifier].get("is_obsolete") != "true"


def test_no_word_has_two_meanings_in_one_sense():
    for (role, word), found in alignment.table().items():
        assert sum(match.predicate == alignment.EXACT and not match.denied for match in found) <= 1, (role, word)


def test_the_graph_carries_only_same_meanings_and_no_denied_state(loaded):
    query = """SELECT ?word ?value ?stated { ?trait kg:state/skos:prefLabel ?word ; dwc:measurementValue ?stated .
               OPTIONAL { ?trait dwciri:measurementValue ?value } }"""
    assert {row["value"][-12:] for row in rows(loaded, query, word="pubescent")} == {"PATO_0001320"}
    assert rows(loaded, query, word="villous") == [{"word": "villous", "stated": "villous"}]
    assert rows(loaded, query, word="glaucous") == [{"word": "glaucous", "stated": "not glaucous"}]


def test_hairy_finds_tomentose(loaded):
    assert "white-tomentose" in {row["value"] for row in rows(loaded, "taxa-with-state", organ="leaf", state="hairy")}


def test_an_obo_file_maps_stored_organs_of_its_own_kind_of_organism(store, tmp_path):
    (tmp_path / "small.obo").write_text(OBO)
    added = kgbuild.Store(store).add_ontology(tmp_path / "small.obo")
    assert (added.name, added.version, added.terms, added.organs) == ("hao", "2026-01-01", 5, ["zorbellum"])
    assert matches(store, "propodeum") == {"HAO_9000001"}
    assert matches(store, "stem") == {"PO_0009047"}
    assert matches(store, "head") == {"PO_0030121"}  # the daisies' alone: the ants' has no match
    assert rows(store, "SELECT DISTINCT ?l { ?t kg:anatomy/rdfs:label ?l }") == [{"l": "ventral interarea"}]
    assert rows(store, "SELECT ?l { obo:HAO_9000004 obo:BFO_0000050/rdfs:subClassOf/rdfs:label ?l }") == [
        {"l": "sclerite"}
    ]
    assert kgbuild.Store(store).validate() == []


@pytest.mark.parametrize(("name", "content"), [("slopes.owl", OWL), ("slopes.ttl", TURTLE)])
def test_an_owl_hierarchy_is_searched(store, tmp_path, name, content):
    (tmp_path / name).write_text(content)
    kgbuild.Store(store).add_ontology(tmp_path / name)
    assert [row["taxon"] for row in rows(store, "taxa-with-state", organ="interarea", state="tilted")] == ["Leptaena"]


@pytest.mark.parametrize(
    "table",
    ["term,category\nzorbate,relief\n", "My glossary\n\nCategory;Term\nrelief;Zorbate\n", '"1","zorbate","relief"\n'],
)
def test_a_glossary_primes_later_loads(cli, tmp_path, table):
    (tmp_path / "mine.csv").write_text(table)
    (tmp_path / "a.txt").write_text(HEADING + "Leaves ovate, zorbate.")
    cli("ontology", "add", "mine.csv")
    kgbuild.load(tmp_path / "a.txt", tmp_path / "kgstore")
    assert rows(tmp_path / "kgstore", "description", taxon="Carex nigra")[1]["character"] == "relief"


@pytest.fixture
def mirror(tmp_path, monkeypatch):
    (folder := tmp_path / "served").mkdir()
    server = http.server.ThreadingHTTPServer(
        ("127.0.0.1", 0), partial(http.server.SimpleHTTPRequestHandler, directory=folder)
    )
    threading.Thread(target=server.serve_forever, daemon=True).start()
    monkeypatch.setenv("KGBUILD_OBO_URL", f"http://127.0.0.1:{server.server_port}/")
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    yield folder
    server.shutdown()
    server.server_close()


def test_a_name_is_downloaded(cli, store, mirror):
    (mirror / "hao.obo").write_text(OBO)
    (mirror / "slopes.owl").write_text(OWL)
    for name in ("hao", "slopes"):
        cli("ontology", "add", name, "--store", store)
    assert [line.split()[0] for line in cli("ontology", "list", "--store", store).stdout.splitlines()[2:]] == [
        "hao",
        "slopes",
    ]
    assert "has no ontology of that name" in cli("ontology", "add", "nothing", "--store", store, expect=1).stderr


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.owl", "<rdf:RDF", "cannot be parsed"),
        ("a.obo", "", "no labelled class"),
        ("a.csv", "x,y", "no header row"),
        ("a.doc", "x", "must end in"),
    ],
)
def test_a_bad_file_changes_nothing(store, tmp_path, name, content, cause):
    (tmp_path / name).write_text(content)
    with pytest.raises(kgbuild.ReadError, match=cause):
        kgbuild.Store(store).add_ontology(tmp_path / name)
    assert kgbuild.Store(store).ontologies() == []


@pytest.mark.parametrize("name", ["pato-simple.owl", "pato.obo"])
def test_all_of_pato_brings_no_false_friend(store, data, name):
    kgbuild.Store(store).add_ontology(data / "ontologies" / name)
    assert matches(store, "pubescent") == {"PATO_0001320"}
    assert "PATO_0000389" not in matches(store, "acute")
    query = (
        'SELECT DISTINCT ?value { ?c rdfs:label "pilosity" . ?t dwciri:measurementValue/rdfs:subClassOf+ ?c ;'
        " dwc:measurementValue ?value }"
    )
    assert {"value": "pubescent"} in rows(store, query)


def test_hao_gives_an_entomologist_organs(store, data):
    kgbuild.Store(store).add_ontology(data / "ontologies/hao.obo")
    assert all(
        name.startswith("HAO_") for organ in ("mandible", "antenna") for name in matches(store, organ) or ["none"]
    )
