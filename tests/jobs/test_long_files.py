"""A long document goes through both passes in parts, and little of a load stays in memory."""

import gc
from collections import Counter
from contextlib import closing

import pytest
from conftest import CORPUS, HEADING, quads

import kgbuild
from kgbuild.core.model import Document
from kgbuild.extract import parts
from kgbuild.jobs import building, shelf, surveying, workers
from kgbuild.languages.language import language_for
from kgbuild.store import bulk, compaction, names_copy, writer

FAST = kgbuild.Options(recognizer="crf")
FLORA = CORPUS / "flora.txt"


@pytest.fixture(autouse=True)
def small(monkeypatch):
    monkeypatch.setattr(parts, "PART_LETTERS", 700)
    monkeypatch.setattr(shelf, "_IN_MEMORY_BYTES", 1)


def test_parts_written_as_they_come_give_the_graph_of_the_whole(tmp_path, monkeypatch):
    written = []
    with monkeypatch.context() as patch:
        patch.setattr(writer.Writer, "write_ahead", lambda *_: None)
        kgbuild.load(FLORA, tmp_path / "whole", FAST)
    real = writer.Writer._write
    monkeypatch.setattr(bulk, "_LARGE_LOAD", 500)
    monkeypatch.setattr(writer.Writer, "_write", lambda *arguments: written.append(real(*arguments)))
    seen = {}
    kgbuild.load(FLORA, tmp_path / "s", FAST, progress=lambda stage, *_: seen.update({stage: len(written)}))
    assert 1 < seen["extracting"] == len(written) - 2  # all but the last part and the gaps
    assert quads(tmp_path / "s") == quads(tmp_path / "whole")


def test_small_loads_in_a_thread_and_no_copy_of_the_names_give_the_same_graph(tmp_path, monkeypatch):
    kgbuild.load(FLORA, tmp_path / "one", FAST)
    monkeypatch.setattr(bulk, "_LARGE_LOAD", 500)
    monkeypatch.setattr(compaction, "defer", lambda: None)
    monkeypatch.setattr(names_copy, "_MOST_QUADS", 10)
    kgbuild.load(FLORA, tmp_path / "two", FAST, jobs=2)
    assert quads(tmp_path / "two") == quads(tmp_path / "one")


def test_an_edited_file_and_a_homonym_in_many_small_loads_give_the_graph_of_one(tmp_path, monkeypatch):
    def load_twice(store, jobs):
        (tmp_path / "in").mkdir(exist_ok=True)
        (tmp_path / "in/bird.txt").write_text(
            "Kingdom Animalia\n\nOenanthe alba Smith, 1900\n\nWings black, 9 cm long."
        )
        (tmp_path / "in/herb.txt").write_text("Kingdom Plantae\n\nOenanthe alba L.\n\nLeaves pinnate, 9 cm long.")
        for more in ("", "\n\nLeaves red."):
            (tmp_path / "in/flora.txt").write_text(FLORA.read_text("utf-8") + more, "utf-8")
            kgbuild.load(tmp_path / "in", store, FAST, jobs=jobs)
        return quads(store)

    whole = load_twice(tmp_path / "one", 1)
    assert sum(quad[2].endswith("canonicalName") and quad[3] == "Oenanthe alba" for quad in whole) == 2
    monkeypatch.setattr(bulk, "_LARGE_LOAD", 500)
    monkeypatch.setattr(compaction, "defer", lambda: None)
    assert load_twice(tmp_path / "two", 2) == whole


def test_many_loads_are_compacted_once_and_before_homonyms_are_written(tmp_path, monkeypatch):
    (tmp_path / "bird.txt").write_text("Kingdom Animalia\n\nOenanthe alba Smith, 1900\n\nWings black, 9 cm long.")
    (tmp_path / "herb.txt").write_text("Kingdom Plantae\n\nOenanthe alba L.\n\nLeaves pinnate, 9 cm long.")
    steps = []
    monkeypatch.setattr(bulk, "_LARGE_LOAD", 100)
    monkeypatch.setattr(writer.Draft, "compact", lambda _: steps.append("compact"))
    monkeypatch.setattr(writer.Overlays, "separate", lambda _, keys: steps.append(len(keys)))
    kgbuild.load([FLORA, *tmp_path.glob("*.txt")], tmp_path / "s", FAST)
    assert steps == ["compact", 2]


def test_many_jobs_share_the_parts_in_both_passes_and_give_the_same_graph(tmp_path, monkeypatch):
    kgbuild.load(FLORA, tmp_path / "one", FAST)
    monkeypatch.setattr(workers, "_BATCH_BYTES", 100)
    spread, real = [], workers._spread
    monkeypatch.setattr(workers, "_spread", lambda *arguments: spread.append(1) or real(*arguments))
    kgbuild.load(FLORA, tmp_path / "two", FAST, jobs=2)
    assert len(spread) == 2
    assert quads(tmp_path / "two") == quads(tmp_path / "one")


def test_a_part_that_fails_takes_the_written_ones_with_it(tmp_path, monkeypatch):
    def failing(task, **more):
        assert task[1].part.offset < 1500
        return real(task, **more)

    (short := tmp_path / "short.txt").write_text(HEADING + "Leaves ovate.")
    kgbuild.load(short, tmp_path / "alone", FAST)
    real = building.build
    monkeypatch.setattr(building, "build", failing)
    report = kgbuild.load([FLORA, short], tmp_path / "s", FAST)
    assert [each.file for each in report.problems] == [str(FLORA)]
    assert quads(tmp_path / "s") == quads(tmp_path / "alone")


def test_no_part_stays_in_memory_between_the_passes(tmp_path):
    def parts_alive():
        gc.collect()
        return sum(type(each) is parts.Part for each in gc.get_objects())

    before, alive = parts_alive(), []
    kgbuild.load(FLORA, tmp_path, FAST, progress=lambda stage, *_: stage == "learning" and alive.append(parts_alive()))
    assert alive and max(alive) <= before


def test_a_text_outlined_in_stretches_is_cut_as_the_whole_is(monkeypatch):
    document = Document("flora.txt", FLORA.read_text("utf-8"))
    whole = parts.split(document, language_for())
    monkeypatch.setattr(parts, "_OUTLINED_LETTERS", len(document.text) // 2)
    assert parts.split(document, language_for()) == whole


def test_a_large_corpus_adds_only_clauses_with_rare_words(monkeypatch):
    monkeypatch.setattr(surveying, "_ALL_CLAUSES", 2)
    monkeypatch.setattr(surveying, "_WELL_ATTESTED", 1)
    first = [("leaves", "ovate"), ("petals", "red")]
    later = [("leaves", "red"), ("leaves", "ovate"), ("leaves", "glaucous")]
    assert surveying.summed(map(Counter, (first, later))) == {first[0]: 2, first[1]: 1, later[2]: 1}


def test_a_disk_that_refuses_the_shelf_is_named(tmp_path):
    with closing(shelf.Shelf(tmp_path / "gone")) as kept, pytest.raises(kgbuild.StoreError, match=r"store in .*gone"):
        kept.put("Leaves ovate.")


class Idle:
    size = 2

    def share(self, job):
        return job

    def submit(self, _, batch):
        return lambda: batch


@pytest.mark.parametrize(("size", "taken"), [(40_000, 20), (1_000_000, 8)])
def test_fewer_large_files_are_read_ahead(size, taken):
    files = iter(range(100))
    next(workers.Workers(2, Idle()).map(str, files, lambda _: size))
    assert next(files) == taken
