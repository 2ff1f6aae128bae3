"""A store that a release wrote opens whole, and goes on. tools/pin_release.py says what is in it."""

import csv
import json
import tarfile
from pathlib import Path

import pytest
from conftest import quads, rows

import kgbuild
from kgbuild.core.model import Document, Entity, Markup, Name, Section, Span, Specimen, Treatment
from kgbuild.graph.document_keys import identity_of
from kgbuild.store.manifest_file import FORMAT

ARCHIVES = sorted(Path(__file__).parent.glob("released/*.tar.xz"))


@pytest.fixture(params=ARCHIVES, ids=lambda path: path.name)
def project(request, tmp_path):
    with tarfile.open(request.param) as archive:
        archive.extractall(tmp_path, filter="data")
    return tmp_path / "project"


def decisions(table):
    with table.open(encoding="utf-8-sig", newline="") as file:
        decided = [row for row in csv.DictReader(file) if row["decision"]]
    return {row["id"]: (row["decision"], row["reviewer"], row["reviewed"], row["locality"]) for row in decided}


def assert_all_is_kept(project):
    store = kgbuild.Store(project / "kgstore")
    store.review.export(project / "now.csv")
    assert decisions(project / "now.csv") == decisions(project / "review.csv")
    assert len(decisions(project / "now.csv")) == 4
    assert [(each.name, each.version, each.terms) for each in store.ontologies()] == [("po", "2026-01-01", 2)]
    assert {"label": "pseudostipule"} in rows(
        project / "kgstore", "SELECT ?label { ?c a owl:Class ; rdfs:label ?label }"
    )
    decided = {(each.word, each.value, each.decision) for each in store.lexicon.proposals()}
    assert decided == {("frobnate", "shape", "accepted"), ("culm", "", "rejected")}
    assert store.validate() == []


def test_it_opens_whole(project):
    written = json.loads((project / "quads.json").read_text("utf-8"))["results"]["bindings"]
    assert quads(project / "kgstore") == {tuple(row[name]["value"] for name in "gspo") for row in written}
    assert_all_is_kept(project)


def test_it_knows_the_kinds_of_organ(project):
    assert rows(project / "kgstore", "taxa-by-size", organ="fruit", at_least=1)
    assert kgbuild.Store(project / "kgstore").export_traits(project / "t.csv", traits="fruit_length").rows


def test_its_taxa_can_be_told_apart(project):
    found = rows(project / "kgstore", "differences", a="Arnica montana", b="Bellis perennis")
    assert {("yellow", "white"), ("6–9 mm", "1–2 mm")} <= {(row["in_a"], row["in_b"]) for row in found}


def test_its_report_says_that_it_was_not_checked(project, cli):
    table = cli("report", project / "corpus", "--store", project / "kgstore").stdout
    assert "kgbuild load --refresh" in table
    assert "Nothing looks missed" not in table
    reports = kgbuild.Store(project / "kgstore").report()
    assert [[gap.kind for gap in each.gaps] for each in reports] == [["not checked"]] * 5
    assert sum(each.found["traits"] for each in reports) == kgbuild.Store(project / "kgstore").info().counts["traits"]


def test_it_is_migrated_by_a_load_in_its_new_place(project):
    documents = rows(project / "kgstore", "SELECT ?d { ?d a kg:Document } ORDER BY ?d")
    report = kgbuild.reload(project / "kgstore")
    assert (len(report.loaded), report.problems) == (5, [])
    assert "not checked" not in report.gaps
    assert kgbuild.Store(project / "kgstore").info().format == FORMAT
    assert rows(project / "kgstore", "SELECT ?d { ?d a kg:Document } ORDER BY ?d") == documents
    assert "culm" not in {entry.word for entry in kgbuild.Store(project / "kgstore").lexicon.entries()}
    assert_all_is_kept(project)


def test_an_edit_after_the_move_replaces_its_document(project):
    (flora := project / "corpus/flora.txt").write_text(flora.read_text("utf-8").replace("yellow", "orange", 1), "utf-8")
    report = kgbuild.load(project / "corpus", project / "kgstore", kgbuild.Options(recognizer="crf"))
    assert report.counts["documents"] == 5
    assert_all_is_kept(project)


def test_the_key_of_a_marked_document_is_that_of_the_release():

    name = Name("Apis lutea", "Apis lutea d'Orb.", "species", "d'Orb.", kingdom="Animalia")
    markup = Markup(
        (Treatment(0, 9, Span(0, 4), name),),
        (Section(5, 7, "material", "material"), Section(7, 9, "notes")),
        (Entity("Taxon", 0, 4, name),),
        (Specimen(5, 7, {"country": "Côte d'Ivoire"}, exact=True),),
    )
    assert (
        identity_of(Document("a.xml", "some text", markup=markup)).key
        == "e046b1c5f78b9e2c9822c647be31dccfa98e9db6ca1cefd5f10109640b251871"
    )
