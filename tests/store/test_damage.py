"""A store that was damaged, or deleted and made anew, recovers or says so."""

import shutil

import pytest
from conftest import CORPUS, HEADING, quads, rows

import kgbuild
from kgbuild.store import generations


def largest(store, pattern):
    return max(store.glob(pattern), key=lambda file: file.stat().st_size)


def overwrite(file):
    content = file.read_bytes()
    file.write_bytes(content[:200] + bytes(200) + content[400:])


def halve(file):
    file.write_bytes(file.read_bytes()[: file.stat().st_size // 2])


DAMAGE = {
    "empty manifest": lambda store: largest(store, "g*/manifest.json").write_text(""),
    "manifest of nothing": lambda store: largest(store, "g*/manifest.json").write_text("{}"),
    "half a manifest": lambda store: halve(largest(store, "g*/manifest.json")),
    "no manifest": lambda store: largest(store, "g*/manifest.json").unlink(),
    "no database": lambda store: shutil.rmtree(largest(store, "g*/db")),
    "a lost table": lambda store: largest(store, "g*/db/*.sst").unlink(),
    "half a table": lambda store: halve(largest(store, "g*/db/*.sst")),
    "an overwritten table": lambda store: overwrite(largest(store, "g*/db/*.sst")),
    "half of RocksDB's manifest": lambda store: halve(largest(store, "g*/db/MANIFEST*")),
}


@pytest.mark.parametrize("damage", DAMAGE)
def test_damage_is_named_and_nothing_is_deleted(store, damage):
    DAMAGE[damage](store)
    files = set(store.rglob("*"))
    for job in (lambda: kgbuild.load(CORPUS, store), lambda: kgbuild.Store(store).validate()):
        with pytest.raises(kgbuild.StoreError, match="is damaged"):
            job()
    assert files <= set(store.rglob("*"))


@pytest.mark.parametrize("command", ["info", "query taxa", "export rdf a.nq", "lexicon list", "review export a.csv"])
def test_damage_met_while_reading_gives_no_traceback(store, cli, command):
    for table in store.glob("g*/db/*.sst"):
        table.write_bytes(bytes(100) + table.read_bytes()[100:])
    assert "damaged" in cli(*command.split(), "--store", store, expect=1).stderr


def test_a_lost_pointer_loses_no_decision(store):
    [record, *_] = rows(store, "SELECT ?id { ?r a dwc:Occurrence ; dcterms:identifier ?id }")
    kgbuild.Store(store).review.decide(record["id"], "reject", reviewer="curator")
    before = quads(store)
    (store / "store.json").unlink()
    assert quads(store) == before
    assert len(kgbuild.load(CORPUS, store).unchanged) == 4
    assert (store / "store.json").exists() and quads(store) == before


def test_a_pointer_to_nothing_deletes_nothing(store):
    before = quads(store)
    (store / "store.json").write_text('{"format": 2, "generation": "g9"}')
    with pytest.raises(kgbuild.StoreError, match="g9 is missing; delete"):
        kgbuild.load(CORPUS, store)
    (store / "store.json").unlink()
    assert quads(store) == before


def test_an_open_store_sees_one_made_anew(store, tmp_path):
    opened = kgbuild.Store(store)
    shutil.rmtree(store)
    with pytest.raises(kgbuild.StoreError, match="no store"):
        opened.info()
    (tmp_path / "a.txt").write_text(HEADING + "Leaves ovate.")
    kgbuild.load(tmp_path / "a.txt", store, kgbuild.Options(recognizer="crf"))
    assert opened.info().counts["documents"] == 1


def test_a_generation_that_cannot_be_deleted_blocks_no_write(store, monkeypatch):
    (store / "g2").mkdir()
    monkeypatch.setattr(generations.shutil, "rmtree", lambda *_, **__: None)
    assert len(kgbuild.Store(store).remove(CORPUS / "ants.txt")) == 1


def test_no_lock_file_is_open_while_its_generation_is_deleted(store, monkeypatch):
    psutil, rmtree, open_locks = pytest.importorskip("psutil"), shutil.rmtree, []

    def as_on_windows(folder, **more):
        open_locks.extend(each for each in psutil.Process().open_files() if each.path == f"{folder}/readers.lock")
        rmtree(folder, **more)

    monkeypatch.setattr(generations.shutil, "rmtree", as_on_windows)
    for name in ("ants.txt", "flora.txt"):
        kgbuild.Store(store).remove(CORPUS / name)
    assert open_locks == [] and not (store / "g1").exists()
