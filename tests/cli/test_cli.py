import csv
import gzip
import io
import json
import shutil

import pytest
from conftest import CORPUS
from lxml import etree
from rdflib import RDF, VOID, Dataset, URIRef

import kgbuild
from kgbuild.graph.nodes import iri
from kgbuild.store.void import DESCRIBED


def test_bad_files_are_named_and_the_rest_loads(cli, tmp_path):
    shutil.copytree(CORPUS, tmp_path / "in")
    (tmp_path / "in/empty.txt").touch()
    (tmp_path / "in/image.txt").write_bytes(bytes(range(256)))
    done = cli("load", "in", "missing.txt", expect=1)
    for cause in (
        "empty.txt: skipped: the file is empty",
        "image.txt: skipped: the file is binary",
        "missing.txt: skipped",
    ):
        assert cause in done.stderr
    assert "Loaded 4 files" in done.stdout
    assert "Next: kgbuild query" in done.stdout
    assert cli("validate").stdout == "Conforms.\n"
    assert "Removed 1 files" in cli("remove", "in/ants.txt").stdout
    assert "documents      3" in cli("info").stdout


def test_a_missing_store_says_how_to_make_one(cli, monkeypatch):
    monkeypatch.setenv("KGBUILD_STORE", "nowhere")
    assert "kgbuild load corpus/ --store nowhere" in cli("query", "taxa", expect=1).stderr


def test_a_sparql_error_shows_its_position(cli, loaded):
    assert "line 2, column" in cli("query", "SELECT *\nWHERE { ?s ?p }", "--store", loaded, expect=1).stderr


@pytest.mark.parametrize(
    "arguments",
    [
        ("load",),
        ("annotate", "x", "--format", "brat"),
        ("query", "taxa", "--param", "x"),
        ("load", "x", "--recognizer", "y"),
    ],
)
def test_wrong_usage_exits_with_2(cli, arguments):
    assert cli(*arguments, expect=2).stderr


def test_query_formats(cli, loaded, tmp_path):
    (tmp_path / "q.rq").write_text('SELECT ?x ?n { BIND("=1+1" AS ?x) BIND(-3 AS ?n) }')

    def run(query, output_format):
        return cli("query", query, "--format", output_format, "--store", loaded).stdout

    assert json.loads(run("q.rq", "json"))["results"]["bindings"][0]["x"]["value"] == "=1+1"
    assert list(csv.reader(io.StringIO(run("q.rq", "csv")))) == [["x", "n"], ["'=1+1", "-3"]]
    assert run("q.rq", "tsv") == '?x\t?n\n"=1+1"\t-3\n'
    assert '"Bellis"' in run("CONSTRUCT WHERE { ?t kg:canonicalName ?n }", "turtle")
    assert run("ASK { ?t a dwc:Taxon }", "table") == "true\n"
    assert "taxa-by-size" in cli("query", "--list").stdout


def test_annotate_as_jsonl_xml_and_brat(cli, tmp_path):
    documents = [json.loads(line) for line in cli("annotate", CORPUS).stdout.splitlines()]
    assert len(documents) == 4
    tree = etree.fromstring(cli("annotate", CORPUS / "flora.txt", "--format", "xml").stdout.encode())
    [leaf] = tree.xpath('//description[@taxon="Arnica montana"]/basal_leaf')
    assert (leaf.get("shape"), leaf.find("margin").get("shape")) == ("obovate; elliptic", "entire")
    cli("annotate", CORPUS, "--format", "brat", "--out", "brat")
    written = next(kgbuild.annotate(tmp_path / "brat/field-report.txt", kgbuild.Options(given_entities=True))).document
    assert {(e.start, e.end) for e in written.entities} == {(e["start"], e["end"]) for e in documents[2]["entities"]}
    assert "would overwrite" in cli("annotate", "brat", "--format", "brat", "--out", "brat", expect=2).stderr
    assert not (tmp_path / "kgstore").exists()


@pytest.mark.parametrize("name", ["g.nq", "g.trig", "g.nt", "g.ttl.gz", "g.jsonld", "g.rdf"])
def test_export_rdf_is_read_by_rdflib(loaded, tmp_path, name):
    store = kgbuild.Store(loaded)
    store.export_rdf(path := tmp_path / name)
    if name.endswith(".gz"):
        path = path.with_suffix("")
        path.write_bytes(gzip.decompress((tmp_path / name).read_bytes()))
    dataset = Dataset(default_union=True)
    dataset.parse(path)
    assert len(list(dataset.subjects(RDF.type, VOID.Dataset))) == 1
    described = sum(
        len(list(dataset.predicate_objects(s)))
        for kind in DESCRIBED
        for s in dataset.subjects(RDF.type, URIRef(iri(kind).value))
    )
    assert len(list(dataset.quads())) == store.info().counts["quads"] + described


def test_validate_a_file(cli, loaded, tmp_path):
    cli("export", "rdf", "g.nq.gz", "--store", loaded)
    assert cli("validate", "g.nq.gz").stdout == "Conforms.\n"
    (tmp_path / "bad.ttl").write_text("<urn:x> a <http://rs.tdwg.org/dwc/terms/Taxon> .")
    assert "urn:x breaks kg:canonicalName sh:minCount" in cli("validate", "bad.ttl", expect=1).stderr
    (tmp_path / "bad.ttl").write_text("<urn:x> a")
    assert "line 1" in cli("validate", "bad.ttl", expect=1).stderr
    assert "cannot write" in cli("export", "rdf", "no/g.nq", "--store", loaded, expect=1).stderr
