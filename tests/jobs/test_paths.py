"""A `Path` does wherever a path is taken."""

import shutil
from pathlib import Path

import formats
import pytest
from conftest import rows

import kgbuild
from kgbuild.extract.mentions.recognizers import SHIPPED


def test_options_take_paths(tmp_path):
    (tmp_path / "a.txt").write_bytes(formats.text())
    (tmp_path / "names.csv").write_text("scientificName,kingdom\nCarex nigra,Plantae")
    (tmp_path / "refs.csv").write_text("file,title\na.txt,Sedges")
    shutil.copy(SHIPPED["crf"], tmp_path / "model")
    paths = {"recognizer": tmp_path / "model", "checklist": tmp_path / "names.csv", "sources": tmp_path / "refs.csv"}
    options = kgbuild.Options(**paths)
    assert options == kgbuild.Options(**{name: str(path) for name, path in paths.items()})
    [found] = kgbuild.annotate(tmp_path / "a.txt", options)
    assert (found.document.source.title, found.occurrences[0].taxon.kingdom) == ("Sedges", "Plantae")
    assert kgbuild.load([tmp_path / "a.txt"], tmp_path / "store", options).loaded == [str(tmp_path / "a.txt")]
    assert kgbuild.reload(tmp_path / "store").loaded == [str(tmp_path / "a.txt")]
    assert len(kgbuild.Store(tmp_path / "store").remove(tmp_path / "a.txt")) == 1


def test_a_path_is_a_file_and_never_a_name(store, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("taxa.rq").write_text("SELECT (7 AS ?n) {}")
    assert rows(store, Path("taxa.rq")) == [{"n": "7"}]
    with pytest.raises(kgbuild.ReadError, match=r"gone\.rq: cannot be read"):
        kgbuild.Store(store).query(Path("gone.rq"))
    with pytest.raises(kgbuild.ReadError, match="hao: cannot be read"):
        kgbuild.Store(store).add_ontology(Path("hao"))


def test_a_store_takes_paths(store, tmp_path, metadata):
    opened = kgbuild.Store(store)
    (tmp_path / "own.csv").write_text("term,category\nsnarky,shape")
    assert opened.add_ontology(tmp_path / "own.csv").states == {"snarky": ["shape"]}
    (out := tmp_path / "out").mkdir()
    opened.export_matrix(out / "matrix.csv")
    opened.export_rdf(out / "all.nq", metadata=metadata)
    opened.export_occurrences(out / "occurrences.zip", metadata)
    opened.export_checklist(out / "checklist.zip", metadata)
    opened.review.export(out / "review.csv")
    opened.lexicon.export_proposals(out / "proposals.csv")
    opened.lexicon.export_requests(out / "requests.csv")
    opened.lexicon.export_skos(out / "skos.ttl")
    assert sum(path.stat().st_size > 0 for path in out.iterdir()) == 8
    assert opened.review.import_decisions(out / "review.csv").decisions == 0
    assert opened.lexicon.import_decisions(out / "proposals.csv") == 0
    (out / "empty.ttl").write_text("<urn:a> <urn:b> <urn:c> .")
    assert kgbuild.validate_file(out / "empty.ttl") == []


def test_training_takes_paths(tmp_path):
    (tmp_path / "a.txt").write_text("Carex nigra grows here.")
    (tmp_path / "a.ann").write_text("T1\tTaxon 0 11\tCarex nigra\n")
    assert kgbuild.train(tmp_path, tmp_path / "model") == []
    [found] = kgbuild.annotate(tmp_path / "a.txt", kgbuild.Options(recognizer=tmp_path / "model"))
    assert (found.entities[0].start, found.entities[0].end) == (0, 11)


def test_serving_takes_a_path(tmp_path):
    with pytest.raises(kgbuild.StoreError, match="there is no store in"):
        kgbuild.serve(tmp_path / "none", port=0)
