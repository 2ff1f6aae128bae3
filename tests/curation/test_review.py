import csv

import formats
import openpyxl
import pytest
from archives import table
from conftest import quads, rows

import kgbuild

SECOND = " • 1 ♂; Oslo; 3 Jul. 1951; =HYPERLINK leg.; ZMUB."


@pytest.fixture
def paper(tmp_path):
    (tmp_path / "a.txt").write_bytes(formats.text()[:-1] + SECOND.encode())
    kgbuild.load(tmp_path / "a.txt", tmp_path / "s")
    return tmp_path / "s"


@pytest.fixture
def review(paper, tmp_path):
    """Changes the first rows of the exported table, and imports it as a spreadsheet in Europe saves it."""

    def run(*changes, reviewer="Curator"):
        sheet = kgbuild.Store(paper).review
        sheet.export(path := tmp_path / "review.csv")
        found = list(csv.DictReader(path.open(encoding="utf-8-sig")))
        for row, change in zip(found, changes, strict=False):
            row |= change
        with path.open("w", encoding="utf-16", newline="") as file:
            csv.writer(file, delimiter=";").writerows([found[0].keys(), *(row.values() for row in found)])
        return found, sheet.import_decisions(path, reviewer=reviewer)

    return run


def published(store, metadata, **filters):
    kgbuild.Store(store).export_occurrences(path := store.parent / "o.zip", metadata, **filters)
    return table(path, "occurrence")


def test_decisions_keep_who_and_when_and_survive_annotating_again(paper, review, metadata, tmp_path):
    change = {"decision": "Correct", "countryCode": "Sweden", "decimalLatitude": "59,3", "scientificName": "Carex alba"}
    assert review(change, {"decision": "reject"})[1].decisions == 2
    before = review()[0]
    (tmp_path / "a.txt").write_bytes(b"A new preface.\n\n" + (tmp_path / "a.txt").read_bytes())
    kgbuild.load(tmp_path / "a.txt", paper, kgbuild.Options(recognizer="crf"))
    [row] = published(paper, metadata, reviewed_only=True)
    assert (row["scientificName"], row["country"], row["decimalLatitude"]) == ("Carex alba", "Sweden", "59.3")
    assert len(published(paper, metadata)) == kgbuild.Store(paper).info().counts["occurrences"] == 1
    after, imported = review(reviewer="Other")
    assert (after, imported.decisions) == (before, 0)
    assert {(row["decision"], row["reviewer"], row["reviewed"][:2]) for row in after} == {
        ("corrected", "Curator", "20"),
        ("rejected", "Curator", "20"),
        ("", "", ""),
    }
    assert kgbuild.Store(paper).validate() == []


def test_a_rejected_record_is_in_no_export_and_a_decision_can_be_taken_back(paper, review, tmp_path):
    before = quads(paper), kgbuild.Store(paper).info()
    found, _ = review({"decision": "reject"}, {"decision": "correct", "scientificName": "Carex alba"})
    kgbuild.Store(paper).export_rdf(tmp_path / "g.nq")
    assert found[0]["id"] not in (tmp_path / "g.nq").read_text("utf-8")
    review(*[{"decision": "open"}] * len(found))
    assert (quads(paper), kgbuild.Store(paper).info()) == before


def test_what_a_spreadsheet_reformats_is_no_change(paper, review):
    review({"decision": "accept", "eventDate": "02.06.1950", "decimalLatitude": "60,390"}, {"decision": "yes"})
    query = "SELECT ?date { ?record kg:review 'accepted' ; dwc:eventDate ?date } ORDER BY ?date"
    assert rows(paper, query) == [{"date": "1950-06-02"}, {"date": "1951-07-03"}]


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"decision": "maybe"}, "not accept, reject"),
        ({"decision": "accept", "id": "x"}, "no record 'x'"),
        ({"decision": "accept", "locality": "Voss"}, "decide 'correct'"),
        ({"decision": "correct"}, "no cell was changed"),
        ({"decision": "correct", "eventDate": "03/04/1950"}, "two ways"),
        ({"decision": "correct", "decimalLatitude": "95", "decimalLongitude": "5"}, "maxInclusive"),
    ],
)
def test_a_bad_row_is_named_and_nothing_is_imported(paper, review, change, cause):
    before = quads(paper)
    with pytest.raises(kgbuild.ReadError, match=f"line 3: .*{cause}"):
        review({"decision": "reject"}, change)
    assert quads(paper) == before


def test_no_cell_runs_as_a_formula(cli, paper, review, tmp_path):
    assert review()[0][1]["recordedBy"] == "'=HYPERLINK"
    cli("review", "export", "r.xlsx", "--store", paper)
    book = openpyxl.load_workbook(tmp_path / "r.xlsx")
    assert {cell.data_type for row in book.active for cell in row if cell.value} == {"s"}
    book.active["B2"] = "reject"
    book.save(tmp_path / "r.xlsx")
    assert "Recorded 1 " in cli("review", "import", "r.xlsx", "--store", paper).stdout
