import csv
import shutil
from dataclasses import replace

import lxml.html
import pytest
from archives import table
from conftest import HEADING, quads, rows
from servers import serving

import kgbuild
from kgbuild.graph.mapping import Mapper

TEXT = HEADING + "Stems and petioles glabrous. Leaves ovate, 3–5 cm long. Petals yellow, 30–10 mm long. Sepals yellow."
OPTIONS = kgbuild.Options(recognizer="crf")


class Flora:
    def __init__(self, folder):
        self.file, self.store, self.sheet = folder / "a.txt", folder / "s", folder / "traits.csv"
        self.review = kgbuild.Store(self.store).review if self.store.exists() else None

    def load(self, text=TEXT):
        self.file.write_text(text, "utf-8")
        return kgbuild.load(self.file, self.store, OPTIONS, jobs=1)

    def listed(self, **filters):
        self.review.export_traits(self.sheet, **filters)
        with self.sheet.open(encoding="utf-8-sig") as file:
            return {f"{row['organ']} {row['character']}": row for row in csv.DictReader(file)}

    def decide(self, trait, decision, **cells):
        self.review.decide(identifier := self.listed()[trait]["id"], decision, **cells)
        return identifier

    def stated(self):
        found = rows(self.store, "description", taxon="Carex nigra")
        return {f"{row['structure']} {row['character']}": row["value"] for row in found}


@pytest.fixture(scope="module")
def original(tmp_path_factory):
    Flora(folder := tmp_path_factory.mktemp("flora")).load()
    return folder


@pytest.fixture
def flora(original, tmp_path):
    return Flora(shutil.copytree(original, tmp_path / "flora"))


def test_the_table_goes_round_and_open_takes_all_back(flora, cli):
    before, counts, listed = quads(flora.store), kgbuild.Store(flora.store).info().counts, flora.listed()
    assert list(flora.listed(flagged=True)) == ["petal length"]
    listed["petal length"] |= {"decision": "correct", "min": "10", "max": "30,5", "unit": "mm"}
    listed["leaf length"] |= {"decision": "correct", "organ": "Blades of basal leaves", "unit": "mm"}
    listed["leaf shape"] |= {"decision": "reject"}
    listed["sepal coloration"] |= {"decision": "correct", "value": "not glaucous", "character": "coating"}
    listed["stem pubescence"] |= {"decision": "accept"}
    with flora.sheet.open("w", encoding="utf-16", newline="") as file:
        csv.writer(file, delimiter=";").writerows([listed["leaf shape"], *(row.values() for row in listed.values())])
    assert flora.review.import_decisions(flora.sheet).decisions == 5
    assert flora.stated() == {
        "stem pubescence": "glabrous",
        "petiole pubescence": "glabrous",
        "blade of basal leaf length": "3–5 mm",
        "petal coloration": "yellow",
        "petal length": "10–30.5 mm",
        "sepal coating": "not glaucous",
    }
    assert rows(flora.store, "taxa-by-size", organ="blade", at_least=5)[0]["min"] == "3"
    assert rows(flora.store, "flagged") == rows(flora.store, 'SELECT ?c { ?c skos:prefLabel "ovate" }') == []
    assert not kgbuild.Store(flora.store).validate()
    assert flora.review.import_decisions(flora.sheet).decisions == 0
    decided = [row["id"] for row in flora.listed().values() if row["decision"]]
    assert flora.review.import_decisions(flora.sheet).decisions == 0
    cli("review", "undo", decided.pop(), "--store", flora.store)
    for identifier in decided:
        flora.review.decide(identifier, "open")
    assert (quads(flora.store), kgbuild.Store(flora.store).info().counts) == (before, counts)


def test_an_accepted_trait_loses_its_flag_and_is_published(flora, metadata, tmp_path):
    flora.decide("petal length", "accept")
    assert flora.listed(flagged=True) == {}
    kgbuild.Store(flora.store).export_checklist(tmp_path / "c.zip", metadata, reviewed_only=True)
    assert [row["measurementType"] for row in table(tmp_path / "c.zip", "measurementorfact")] == ["petal length"]


@pytest.mark.parametrize(
    ("cells", "cause"),
    [
        ({"min": "9"}, "must rise"),
        ({"max": "long"}, "must be a number"),
        ({"unit": "furlong"}, "is no unit"),
        ({"unit": ""}, "needs a unit"),
        ({"organ": ""}, "in words"),
        ({"character": "lenght"}, "did you mean 'length'"),
        ({"min": "", "max": ""}, "decide 'reject'"),
        ({"min": "3.0"}, "no cell was changed"),
    ],
)
def test_a_bad_correction_is_refused(flora, cells, cause):
    with pytest.raises(kgbuild.KgbuildError, match=cause):
        flora.decide("leaf length", "correct", **cells)


def test_decisions_follow_edits_and_wait_for_a_trait_that_is_gone(flora):
    flora.decide("stem pubescence", "reject")
    flora.decide("leaf length", "correct", value="4-6 cm")
    gone = flora.decide("petal coloration", "reject")
    expected = flora.stated()
    edited = "A preface.\n\n" + TEXT.replace("ovate", "elliptic").replace("Petals yellow,", "Petals")
    assert flora.load(edited).unmatched_decisions == [gone]
    assert flora.stated() == expected | {"leaf shape": "elliptic"}
    assert "finds no trait" in flora.listed()["petal coloration"]["note"]
    kgbuild.Store(flora.store).remove(flora.file)
    assert flora.load(edited).unmatched_decisions == [gone]
    assert flora.stated() == expected | {"leaf shape": "elliptic"}


def test_decisions_survive_a_better_reading(flora, monkeypatch):
    flora.decide("leaf shape", "reject")
    flora.decide("leaf length", "accept")
    flora.decide("stem pubescence", "reject")
    expected, state = flora.stated(), Mapper.trait

    def read_otherwise(self, trait, *more):
        return state(self, replace(trait, organ="petal") if trait.organ == "leaf" else trait, *more)

    monkeypatch.setattr(Mapper, "trait", read_otherwise)
    kgbuild.Store(flora.store).remove(flora.file)
    assert flora.load().unmatched_decisions == []
    assert flora.stated() == expected
    assert rows(flora.store, "SELECT ?term { ?trait kg:correctedTerm ?term }") == [{"term": "organ"}]


def test_decisions_on_taxa_lie_over_those_on_traits(flora):
    before = quads(flora.store)
    rejected = flora.decide("leaf shape", "reject")
    flora.review.assign("Carex nigra", "Carex alba")
    corrected = flora.decide("sepal coloration", "correct", value="green")
    flora.review.decide(rejected, "open")
    assert {"ovate", "green"} <= {row["value"] for row in rows(flora.store, "description", taxon="Carex alba")}
    flora.review.reject_taxon("Carex alba")
    flora.review.decide(corrected, "open")
    for decision in flora.review.taxon_decisions():
        flora.review.undo(decision.id)
    assert quads(flora.store) == before


def test_traits_are_decided_in_the_browser(flora):
    def press(path, query, decision, **cells):
        form = lxml.html.fromstring(server.get(path).text).xpath(query)[0]
        return server.post("/curate", data=dict(form.fields) | cells | {"decision": decision}).status_code

    [ovate] = rows(flora.store, 'SELECT ?t { ?t dwc:measurementValue "ovate" }')
    with serving(flora.store, "--curate") as server:
        assert press("/curate?show=traits", "//*[@id='traits']//details/form", "correct", value="ten") == 303
        assert press(f"/id/{ovate['t'][-36:]}", "//form[input/@name='trait']", "reject") == 303
        assert (flora.stated()["petal length"], "leaf shape" in flora.stated()) == ("ten", False)
        assert press("/curate?show=decisions", "//div[h3/span='Rejected']//form", "open") == 303
    assert flora.stated()["leaf shape"] == "ovate"


def test_a_treatment_does_not_count_a_rejected_trait(flora):
    def count():
        return flora.review.treatments("Carex nigra")[0].traits

    before = count()
    identifier = flora.decide("leaf shape", "reject")
    assert count() == before - 1
    flora.load(TEXT + "\n")
    assert count() == before - 1
    flora.review.decide(identifier, "accept")
    assert count() == before
