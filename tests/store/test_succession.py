import csv
import tarfile
from dataclasses import replace

import pytest
from conftest import ROOT, quads, rows

import kgbuild
from kgbuild.core.model import Span
from kgbuild.graph.mapping import Mapper
from kgbuild.store import generations

CRF = kgbuild.Options(recognizer="crf")
HEAD = "Carex nigra (L.) Reichard\n\nLeaves linear, 2-3 mm wide.\n\nMaterial examined. NORWAY"
TAIL = ".\n\nDistribution. Norway, Sweden and Finland.\n"


def cited(number, place="Bergen", date="3 Jul. 1951"):
    return f" • 1 ♂; {place}; {date}; A. Hansen leg.; ZMUB {number}"


def paper(*citations):
    return HEAD + "".join(citations) + TAIL


SERIES = [cited(number) for number in (101, 102, 103, 104)]
MIXED = [cited(101), cited(205, "Tromsdalen", "9 Aug. 1962"), cited(317, "Oslo", "1 May 1970")]


class Project:
    def __init__(self, folder):
        self.folder, self.store = folder, folder / "store"

    def load(self, text, name="a.txt", **settings):
        (self.folder / name).write_text(text, "utf-8")
        return kgbuild.load(self.folder / name, self.store, CRF, **settings)

    @property
    def review(self):
        return kgbuild.Store(self.store).review

    def ids(self):
        found = rows(self.store, "SELECT * { ?record dwc:catalogNumber ?number ; dcterms:identifier ?id }")
        assert len({row["id"] for row in found}) == len(found)
        return {int(row["number"][-3:]): row["id"] for row in found}

    def table(self):
        self.review.export(self.folder / "review.csv")
        return {row["id"]: row for row in csv.DictReader((self.folder / "review.csv").open(encoding="utf-8-sig"))}


@pytest.fixture
def project(tmp_path):
    return Project(tmp_path)


@pytest.fixture
def read_otherwise(monkeypatch):
    """Makes later loads give each record another span, sentence and taxon, as a new reader would."""
    original = Mapper.rows

    def moved(record):
        name = replace(record.taxon, canonical="Carex alba", scientific="Carex alba", misspelt=None)
        sentence = Span(max(0, record.sentence.start - 9), record.sentence.end)
        return replace(record, start=max(0, record.start - 4), end=record.end - 1, sentence=sentence, taxon=name)

    def rows(mapper, *more):
        found = mapper.annotation
        changed = {kind: list(map(moved, getattr(found, kind))) for kind in ("occurrences", "distributions")}
        mapper.annotation = replace(found, **changed)
        return original(mapper, *more)

    return lambda: monkeypatch.setattr(Mapper, "rows", rows)


def test_identifiers_and_a_rejection_last_through_repeated_edits(project):
    project.load(text := paper(*MIXED))
    before, listed = project.ids(), project.table().keys()
    project.review.decide(before.pop(205), "reject")
    for old, new in (("Tromsdalen", "Tromsdalan"), ("9 Aug", "8 Aug"), ("Hansen", "Hanssen"), (" and F", " & F")):
        text = text.replace(old, new)
        assert project.load(text).unmatched_decisions == []
        assert (project.ids(), project.table().keys()) == (before, listed)
    generation = generations.published(project.store)
    project.load(text, refresh=True)
    assert generations.published(project.store) == generation
    assert kgbuild.Store(project.store).info().counts["occurrences"] == 2
    assert kgbuild.Store(project.store).validate() == []


@pytest.mark.parametrize(
    "edited",
    [
        [SERIES[0], *SERIES[2:]],
        [SERIES[0], *SERIES[2:], cited(105)],
        [SERIES[0], cited(105), *SERIES[2:]],
        [SERIES[0], cited(103, "Bergan"), SERIES[3]],
    ],
)
@pytest.mark.parametrize("removed", [False, True])
def test_a_decision_never_goes_to_another_specimen_of_a_series(project, edited, removed):
    project.load(paper(*SERIES))
    before = project.ids()
    project.review.decide(before[102], "reject")
    if removed:
        kgbuild.Store(project.store).remove(project.folder / "a.txt")
    assert project.load(paper(*edited)).unmatched_decisions == [before[102]]
    after = project.ids()
    assert len(after) == len(edited)
    assert after.pop(105, None) not in before.values()
    assert removed or after.items() <= before.items()
    assert project.load(paper(*SERIES).replace("Bergen", "Bergin")).unmatched_decisions == []
    assert project.ids().keys() == {101, 103, 104}


def test_a_new_record_does_not_get_an_identifier_that_another_inherited(project):
    project.load(paper(*MIXED))
    before = project.ids()
    project.load(text := paper(*MIXED).replace("ZMUB 205", "ZMUB 206"))
    project.load(text.replace(TAIL, MIXED[1] + TAIL))
    assert project.ids()[206] == before[205] != project.ids()[205]


def test_a_decision_waits_for_its_file_and_can_be_taken_back(project, cli):
    project.load(paper(*MIXED))
    rejected, accepted = project.ids()[205], project.ids()[317]
    project.review.decide(rejected, "reject")
    project.review.decide(accepted, "accept")
    assert "find no record: 2" in cli("remove", "a.txt", "--store", project.store).stderr
    row = project.table()[rejected]
    assert "Tromsdalen" in row["sentence"] and "no record" in row["note"]
    assert project.review.import_decisions(project.folder / "review.csv").decisions == 0
    project.review.decide(accepted, "open")
    assert project.load(paper(*MIXED).replace("nigra", "alba"), "other.txt").unmatched_decisions == [rejected]
    assert project.load(paper(*MIXED).replace("Tromsdalen", "Tromsdalan"), "b.txt").unmatched_decisions == []
    assert "Tromsdalan" in project.table()[rejected]["sentence"]


def test_an_edited_value_is_reported_and_a_correction_stands(project):
    project.load(paper(*MIXED))
    identifier = project.ids()[205]
    project.review.decide(identifier, "correct", recordedBy="Anna Hansen")
    report = project.load(paper(*MIXED).replace("1962; A. Hansen", "1962; A. Hanson"))
    assert report.outdated_decisions == [identifier]
    assert "A. Hanson" in project.table()[identifier]["note"]
    report = project.load(paper(*MIXED).replace("1962; A. Hansen", "1963; A. Hanson"))
    row = project.table()[identifier]
    assert (report.outdated_decisions, row["eventDate"], row["recordedBy"]) == (
        [identifier],
        "1963-08-09",
        "Anna Hansen",
    )


def test_files_joined_into_one_keep_their_identifiers(project, read_otherwise):
    (folder := project.folder / "volume").mkdir()
    (folder / "1.txt").write_text(paper(*SERIES), "utf-8")
    (folder / "2.txt").write_text(paper(*MIXED[1:]).replace("nigra", "flava"), "utf-8")
    kgbuild.load(folder, project.store, CRF)
    before = project.ids()
    read_otherwise()
    (folder / "1.txt").write_text("\n".join(page.read_text("utf-8") for page in sorted(folder.iterdir())), "utf-8")
    (folder / "2.txt").write_text("Blank page.", "utf-8")
    kgbuild.load(folder, project.store, CRF)
    assert project.ids() == before


def test_a_rejection_lasts_through_a_rename_with_an_edit_and_through_pages(project):
    (folder := project.folder / "volume").mkdir()
    (folder / "2.txt").write_text(paper(*SERIES[1:]).replace("nigra", "flava"), "utf-8")
    project.load(paper(*MIXED), "volume/0.txt")
    kgbuild.load(folder, project.store, CRF)
    before = project.ids()
    project.review.decide(before.pop(205), "reject")
    (folder / "0.txt").unlink()
    (folder / "1.txt").write_text(paper(*MIXED).replace("Tromsdalen", "Tromsdalan").replace("Oslo", "Osla"), "utf-8")
    for pages in (False, True, False):
        assert kgbuild.load(folder, project.store, replace(CRF, pages=pages)).unmatched_decisions == []
        assert project.ids() == before


def test_a_released_store_keeps_identifiers_and_decisions_when_every_span_moves(tmp_path, read_otherwise):
    with tarfile.open(ROOT / "tests/pinned/released/70a6423.tar.xz") as archive:
        archive.extractall(tmp_path, filter="data")
    project = Project(tmp_path / "project")
    project.store = project.folder / "kgstore"
    before, graph = project.table(), quads(project.store)
    read_otherwise()
    report = kgbuild.load(project.folder / "corpus", project.store, CRF, refresh=True)
    after = project.table()
    assert quads(project.store) != graph and "Carex alba" in {row["scientificName"] for row in after.values()}
    assert (report.unmatched_decisions, report.outdated_decisions) == ([], [])
    assert {name: row["decision"] for name, row in after.items()} == {
        name: row["decision"] for name, row in before.items()
    }
    assert "by the old mill" in {row["locality"] for row in after.values()}
