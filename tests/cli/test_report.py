import csv
import io
import json
import shutil

import pytest
from starlette.testclient import TestClient

import kgbuild
from kgbuild.server.app import create_app

CRF = kgbuild.Options(recognizer="crf")
GOOD = """1. Salvia glutinosa L.

Description. Leaves ovate, glabrous.

Material examined. PERU. Cusco: Urubamba, 12 May 1998, Vargas 1234 (USM).
"""


@pytest.fixture
def papers(tmp_path):
    (folder := tmp_path / "papers").mkdir()
    (folder / "good.txt").write_text(GOOD)
    (folder / "minutes.txt").write_text("=1+1 <b>We</b> met and approved the accounts.")
    (folder / "broken.pdf").write_bytes(b"%PDF-1.4 and no more")
    return folder


def gaps(store, *paths):
    return {
        each.file.rpartition("/")[2]: [gap.kind for gap in each.gaps] for each in kgbuild.Store(store).report(*paths)
    }


def test_from_a_load_to_its_report(cli, papers):
    done = cli("load", "papers", "--jobs", "1", "--recognizer", "crf", expect=1)
    counted = "Looks missed: 1 file that could not be read, 1 file with no facts."
    assert done.stdout.splitlines()[-1] == f"{counted} See: kgbuild report"
    table = cli("report").stdout
    assert "line 1: No trait, specimen or range was found" in table
    assert table.splitlines()[-1] == counted
    rows = list(csv.DictReader(io.StringIO(cli("report", "--format", "csv").stdout)))
    assert [(row["kind"], row["specimens"]) for row in rows] == [("refused", "0"), ("", "1"), ("no facts", "0")]
    assert rows[2]["excerpt"].startswith("'=1+1")
    [good] = json.loads(cli("report", "papers/good.txt", "--format", "json").stdout)
    assert (good["found"]["treatments"], good["found"]["traits"], good["gaps"]) == (1, 2, [])
    assert "not in the store" in cli("report", "other.txt", expect=1).stderr


def test_a_refusal_lasts_until_the_file_is_read_removed_or_gone(papers, tmp_path):
    store = tmp_path / "store"
    kgbuild.load([papers, tmp_path / "mistyped.txt"], store, CRF)
    assert kgbuild.load(papers / "good.txt", store, CRF).gaps == {"no facts": 1, "refused": 1}
    kgbuild.Store(store).remove(papers / "broken.pdf")
    assert "broken.pdf" not in gaps(store)
    (papers / "good.txt").write_bytes(bytes(range(32)) * 9)
    kgbuild.load(papers, store, CRF)
    assert gaps(store, "good.txt") == {"good.txt": ["refused"]}
    (papers / "good.txt").write_text(GOOD)
    kgbuild.load(papers, store, CRF)
    (papers / "broken.pdf").unlink()
    assert gaps(store) == {"good.txt": [], "minutes.txt": ["no facts"]}


def test_a_moved_project_and_a_copy_have_the_report(papers, tmp_path):
    kgbuild.load(papers, papers / ".store", CRF)
    moved = shutil.move(papers, tmp_path / "moved")
    expected = {"good.txt": [], "minutes.txt": ["no facts"]}
    assert gaps(moved / ".store", moved) == {"broken.pdf": ["refused"], **expected}
    kgbuild.Store(moved / ".store").export_rdf(tmp_path / "all.ttl")
    assert kgbuild.load(tmp_path / "all.ttl", tmp_path / "copy").gaps == {"no facts": 1}
    assert gaps(tmp_path / "copy") == expected
    [original], [copy] = (kgbuild.Store(each).report("good.txt") for each in (moved / ".store", tmp_path / "copy"))
    assert copy.found == original.found


def test_the_names_of_a_checklist_take_a_line_each(cli, tmp_path):
    names = "".join(f"{n}. Salvia {c}ufescens L.\n\nDistribution. Peru.\n\n" for n, c in enumerate("bcdfgh", 1))
    (tmp_path / "list.txt").write_text(names)
    kgbuild.load(tmp_path / "list.txt", tmp_path / "kgstore", CRF)
    table = cli("report").stdout
    assert table.count("No description was found") == 1
    assert "Salvia cufescens (line 5)" in table


def test_the_pages_of_documents_show_it(papers, tmp_path):
    kgbuild.load(papers, tmp_path / "store", CRF)
    [[document]] = kgbuild.Store(tmp_path / "store").query("SELECT ?d { ?d kg:file 'minutes.txt' }")
    path = f"/id/{document.value[-36:]}"
    with TestClient(
        create_app(tmp_path / "store", 5, curate=False), "http://127.0.0.1", headers={"accept": "text/html"}
    ) as client:
        assert f'<a href="{path}#report">1</a>' in client.get("/documents").text
        page = client.get(f"{path}?gap=1").text
    assert "No trait, specimen or range was found" in page
    assert 'id="here"' in page
    assert "<b>We</b>" not in page


def test_clauses_that_are_not_read_in_full_are_counted(tmp_path):

    (tmp_path / "a.txt").write_text(
        "Carex nigra L.\n\nDescription\n\nStems erect. Leaves ovate, unlike the red leaves of C. acuta."
    )
    kgbuild.load(tmp_path / "a.txt", tmp_path / "store", CRF)
    assert [each.found["unread"] for each in kgbuild.Store(tmp_path / "store").report()] == [1]
