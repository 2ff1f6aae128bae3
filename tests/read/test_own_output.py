import csv
import shutil
import zipfile
from pathlib import Path

import formats
import pytest
from conftest import CORPUS

import kgbuild
from kgbuild.read.inputs import Input, inputs

FAST = ("--recognizer", "crf", "--jobs", "1")


def met(*paths, **options):
    """The names of the documents, those of the files passed over, and the causes of refusals."""
    warnings = []
    found = list(inputs(paths, kgbuild.Options(**options), warnings.append))
    return (
        sorted(Path(each.name).name for each in found if isinstance(each, Input)),
        sorted(Path(each.file).name for each in warnings),
        [each.cause for each in found if not isinstance(each, Input)],
    )


def test_exports_are_passed_over_in_a_folder_and_refused_by_name(tmp_path, store, metadata, cli):
    (tmp_path / "a.txt").write_bytes(formats.text())
    opened = kgbuild.Store(store)
    opened.export_matrix(tmp_path / "1.csv")
    opened.review.export(tmp_path / "2.csv")
    opened.review.export(tmp_path / "3.xlsx")
    opened.lexicon.export_proposals(tmp_path / "4.csv")
    opened.lexicon.export_requests(tmp_path / "5.csv")
    opened.export_occurrences(tmp_path / "6.zip", metadata)
    opened.export_checklist(tmp_path / "7.zip", metadata)
    (tmp_path / "8.xml").write_text(cli("annotate", "a.txt", "--format", "xml", *FAST).stdout, "utf-16")
    (tmp_path / "9.txt").write_text(cli("annotate", "a.txt", *FAST).stdout)
    (tmp_path / "10.csv").write_text(cli("query", "taxa", "--format", "csv", "--store", store).stdout, "utf-8")
    with (tmp_path / "11.csv").open("w", encoding="utf-8-sig") as again:
        csv.writer(again, delimiter=";").writerows(csv.reader((tmp_path / "1.csv").read_text("utf-8").splitlines()))
    exports = [path.name for path in tmp_path.glob("[0-9]*")]
    assert met(tmp_path) == (["a.txt"], sorted([*exports, "store"]), [])
    opened.export_rdf(tmp_path / "12.ttl")
    opened.export_matrix(tmp_path / "13.nex")
    for name in (*exports, "12.ttl", "13.nex", "store"):
        documents, _, [cause] = met(tmp_path / name)
        assert not documents
        assert "kgbuild's own output" in cause


@pytest.mark.parametrize("export", [kgbuild.Store.export_checklist, kgbuild.Store.export_coldp])
def test_an_archive_is_known_unpacked_and_within_a_package(tmp_path, loaded, metadata, export):
    export(kgbuild.Store(loaded), tmp_path / "a.zip", metadata)
    with zipfile.ZipFile(tmp_path / "a.zip") as archive:
        archive.extractall(tmp_path / "in")
        members = archive.namelist()
    packed = {"a.txt": formats.text(), "a.zip": (tmp_path / "a.zip").read_bytes()}
    (tmp_path / "in/all.zip").write_bytes(formats.zipped(**packed))
    assert met(tmp_path / "in") == (["a.txt"], sorted({*members, "a.zip"} - {"metadata.yaml"}), [])


def test_brat_copies_and_shards_are_passed_over(tmp_path, cli):
    (tmp_path / "a.txt").write_bytes(formats.text())
    (tmp_path / "b.html").write_bytes(formats.SAVED["a.html"]())
    cli("annotate", ".", "--format", "brat", "--out", "marked", *FAST)
    kgbuild.load(tmp_path / "a.txt", tmp_path / "shards", kgbuild.Options(recognizer="crf"), shards=True)
    (tmp_path / "a.txt").write_bytes(formats.text().replace(b"linear", b"ovate"))
    assert met(tmp_path) == (["a.txt", "b.html"], ["*.nq.gz", "a.txt", "b.html.txt"], [])
    assert "own output" in met(tmp_path / "marked/b.html.txt")[2][0]
    assert "own output" in met(tmp_path / "shards/documents-00001.nq.gz")[2][0]
    assert met(tmp_path / "marked", given_entities=True) == (["a.txt", "b.html.txt"], [], [])


@pytest.mark.parametrize(
    "header", ["taxon,description", "taxon,Description: leaves", "taxon,dwc:habitat", "id,name,decision"]
)
def test_literature_that_looks_a_little_like_an_export_is_read(tmp_path, header):
    (tmp_path / "a.csv").write_text(f"{header}\nCarex nigra,Leaves ovate")
    (tmp_path / "marked.txt").write_text("Carex")
    (tmp_path / "marked.ann").write_text("T1\tTaxon 0 5\tCarex\n")
    (tmp_path / "texts").mkdir()
    (tmp_path / "texts/description.txt").write_text("Carex")
    assert met(tmp_path) == (["a.csv", "description.txt", "marked.txt"], [], [])


def test_a_table_that_an_option_names_is_no_document(tmp_path):
    shutil.copy(next(CORPUS.rglob("*.txt")), tmp_path / "a.txt")
    (tmp_path / "names.csv").write_text("scientificName,status\nCarex nigra,accepted")
    (tmp_path / "refs.csv").write_text("file,title\na.txt,Sedges")
    assert met(tmp_path, checklist=tmp_path / "names.csv", sources=tmp_path / "refs.csv") == (["a.txt"], [], [])
