"""What an archive leaves out, and what it writes once."""

import re
import zipfile
from dataclasses import replace

import pytest
from archives import table

import kgbuild
from kgbuild.core import flags
from kgbuild.graph import mapping
from kgbuild.store import exported, generations

HEADING = "Carex nigra (L.) Reichard\n\nDescription. Leaves linear.\n\n"
VOSS = "NORWAY • 1 ♀; Voss, Myrkdalen; 60.8512° N, 6.4731° E; 700 m; 2 Jun. 1950; J. Lid leg.; ZMUB 412."
VOSS_AGAIN = "NORWAY • 1 ♀; near Voss; 60.8512° N, 6.4731° E; 2.vi.1950; Lid leg.; ZMUB-0412."


class Project:
    def __init__(self, folder, metadata):
        self.folder, self.metadata = folder, metadata

    def load(self, **texts):
        for name, text in texts.items():
            label = "" if text.startswith("Distribution") else "Material examined. "
            (self.folder / f"{name}.txt").write_text(HEADING + label + text, "utf-8")
        files = [self.folder / f"{name}.txt" for name in texts]
        assert not kgbuild.load(files, self.folder / "s", kgbuild.Options(recognizer="crf"), jobs=1).problems
        self.store = kgbuild.Store(self.folder / "s")

    def rows(self, kind="occurrences", **options):
        self.report = getattr(self.store, f"export_{kind}")(self.folder / "o.zip", self.metadata, **options)
        return table(self.folder / "o.zip", "occurrence" if kind == "occurrences" else "distribution")

    def everything(self, kind="occurrences"):
        self.rows(kind, keep_flagged=True)
        package = zipfile.ZipFile(self.folder / "o.zip")
        return "".join(package.read(name).decode() for name in package.namelist())

    def decide(self, decision, **values):
        self.store.review.decide(self.rows(keep_flagged=True)[0]["occurrenceID"], decision, reviewer="R", **values)


@pytest.fixture
def project(tmp_path, metadata):
    return Project(tmp_path, metadata)


def test_an_unknown_flag_doubts_the_record_and_a_slip_clears_the_country():
    assert flags.doubts_record(["century not stated", "something new"]) == ["something new"]
    assert "countryCode" in flags.doubted_terms(["COUNTRY_COORDINATE_MISMATCH"])["COUNTRY_COORDINATE_MISMATCH"]
    assert flags.doubted_terms(["COUNTRY_COORDINATE_MISMATCH", "PRESUMED_NEGATED_LATITUDE"]) == {
        "PRESUMED_NEGATED_LATITUDE": flags.COORDINATES
    }


def test_a_flagged_value_is_left_out_until_it_is_accepted_or_asked_for(project, cli):
    project.load(a=VOSS.replace("° N", "° S"))
    [row] = project.rows()
    assert (row["countryCode"], row["eventDate"]) == ("NO", "1950-06-02")
    assert flags.COORDINATES.isdisjoint(row) and "PRESUMED_NEGATED_LATITUDE" in row["informationWithheld"]
    assert project.report.withheld == {"flagged 'PRESUMED_NEGATED_LATITUDE'": 1}
    assert "--keep-flagged" in str(project.report)
    cli("export", "occurrences", "k.zip", "--metadata", project.metadata, "--store", "s", "--keep-flagged")
    assert table(project.folder / "k.zip", "occurrence")[0]["decimalLatitude"] == "-60.8512"
    project.decide("accept")
    [row] = project.rows()
    assert (row["decimalLatitude"], row["verbatimCoordinates"]) == ("-60.8512", "60.8512° S, 6.4731° E")


def test_a_doubted_range_is_left_out_whole(project):
    project.load(a="Distribution. Norway; possibly Sweden.")
    assert [row["countryCode"] for row in project.rows("checklist")] == ["NO"]
    assert project.report.left_out == {"flagged 'stated with doubt'": 1}
    assert [row["occurrenceStatus"] for row in project.rows("checklist", keep_flagged=True)] == ["present", "doubtful"]


def test_a_state_and_a_botanical_area_are_published_with_their_identifiers(project):
    project.load(a="Distribution. Texas and Borneo.")
    published = {row["locality"]: row["locationID"] for row in project.rows("checklist")}
    assert published == {"Texas": "ISO:US-TX", "Borneo": "TDWG:BOR"}


def test_what_we_could_not_read_is_in_no_column_that_gbif_parses(project):
    project.load(a="NORWAY • 1 ♀; Voss; 60°74′ N, 6°28′ E; 19000 m; 31 Jun. 1950; J. Lid leg.; ZMUB 412.")
    project.decide("accept")
    [row] = project.rows(keep_flagged=True)
    assert (flags.COORDINATES | flags.DATE | flags.ELEVATION).isdisjoint(row)
    assert "60°74′ N" in row["occurrenceRemarks"]


@pytest.mark.parametrize("point", [("", ""), ("61", "6")])
def test_a_place_that_a_curator_hides_is_nowhere_in_an_archive(project, point):
    project.load(a=f"{VOSS}\n\nDistribution. Norway, only at 60.8512° N, 6.4731° E. Rare in Myrkdalen, Norway.")
    assert "60.8512" in project.everything("checklist")
    project.decide("correct", decimalLatitude=point[0], decimalLongitude=point[1], locality="Vestland")
    project.load(b=VOSS_AGAIN)
    for kind in ("occurrences", "checklist"):
        assert not re.search(r"60\.85|6\.47|Myrkdalen", project.everything(kind))
    [row] = project.rows()
    assert (row["locality"], row["verbatimEventDate"]) == ("Vestland", "2 Jun. 1950") and row["informationWithheld"]


def test_another_correction_keeps_the_sentence_but_not_the_old_value(project):
    project.load(a=VOSS)
    project.decide("correct", eventDate="1951", minimumElevationInMeters="", maximumElevationInMeters="")
    [row] = project.rows()
    assert {"verbatimEventDate", "verbatimElevation"}.isdisjoint(row)
    assert VOSS in row["occurrenceRemarks"] and row["verbatimCoordinates"]


@pytest.mark.parametrize(
    ("one", "other", "count"),
    [
        (VOSS, VOSS_AGAIN, 1),
        (VOSS, VOSS_AGAIN.replace("0412", "413"), 2),
        (VOSS, VOSS_AGAIN.replace("♀", "♂"), 2),
        (f"{VOSS} {VOSS.replace('700', '900')}", VOSS_AGAIN, 3),
        ("NORWAY. Voss, 2 Jun 1950, J. Lid 88 (O).", "NORWAY. Near Voss, 2 June 1950, Lid 88 (O).", 1),
        ("NORWAY. Voss, 2 Jun 1950, J. Lid 88 (O).", "NORWAY. Near Voss, 2 June 1950, Lid 88 (BG).", 2),
        ("NORWAY. Voss, 2 Jun 1950, J. Lid s.n. (O).", "NORWAY. Near Voss, 2 June 1950, Lid s.n. (O).", 2),
    ],
)
def test_one_specimen_in_two_files_is_one_row_with_both_sources(project, one, other, count):
    project.load(a=one, b=other)
    rows = project.rows()
    assert len(rows) == count
    assert all((".txt | " in row["associatedReferences"]) == (count == 1) for row in rows)


@pytest.mark.parametrize("texts", [(VOSS, VOSS_AGAIN), (VOSS_AGAIN, VOSS)])
def test_the_published_identifier_stays_through_a_second_source_and_the_loss_of_the_first(project, texts):
    project.load(a=texts[0])
    published = [row["occurrenceID"] for row in project.rows()]
    project.load(b=texts[1])
    assert [row["occurrenceID"] for row in project.rows()] == published
    project.store.remove(project.folder / "a.txt")
    assert [row["occurrenceID"] for row in project.rows()] == published


def test_the_records_of_a_store_of_format_1_count_as_published(project):
    project.load(a=VOSS)
    with generations.writing(project.store.folder) as draft:
        draft.manifest.format = 1
        draft.publish()
    assert list(exported.read(project.store.folder).values()) == [project.rows()[0]["occurrenceID"]]


def test_any_darwin_core_term_of_a_record_reaches_the_archive(project, monkeypatch):
    more = {"typifiedName": "Carex vulgaris Fr.", "otherCatalogNumbers": "K 1 | L 2", "maximumDepthInMeters": 2.5}
    plain = mapping.Mapper._record
    monkeypatch.setattr(
        mapping.Mapper,
        "_record",
        lambda self, kind, record, *rest: plain(self, kind, replace(record, terms={**record.terms, **more}), *rest),
    )
    project.load(a=VOSS)
    assert project.rows()[0].items() >= {term: str(value) for term, value in more.items()}.items()
    assert project.store.validate() == []


def test_an_export_warns_of_rows_that_cite_only_a_file_name(project):
    (project.folder / "sources.csv").write_text("file,title\nb.txt,Sedges")
    project.load(a=VOSS, b=VOSS.replace("412", "9").replace("1950", "1951"))
    project.rows()
    [file] = project.report.untitled
    assert file.endswith("a.txt")
    assert f"rows cite only a file name for {file}." in str(project.report)
