"""How quads are divided among bulk loads, and what becomes of an error in one."""

from contextlib import closing
from pathlib import Path
from types import SimpleNamespace

import pytest

from kgbuild.graph.blocks import Block, packed
from kgbuild.store import bulk, compaction
from kgbuild.store.generations import Draft


def loaded(blocks, bulk_load, *, threaded, stored=0):
    """The number of merges."""
    merges = []
    database, draft = SimpleNamespace(bulk_load=bulk_load), Draft(Path("never-written"), None)
    draft.opened, draft.compact, draft.defer_compaction = lambda: database, lambda: merges.append(1), lambda: None
    draft.manifest.written = stored
    with closing(bulk.BulkLoader(draft, threaded=threaded)) as loader:
        for block in blocks:
            loader.add(Block(block.count(b"\n"), packed(block)))
        loader.flush()
        assert draft.database is database
        loader.merge()
    assert draft.manifest.written == stored + b"".join(blocks).count(b"\n")
    return len(merges)


@pytest.fixture(autouse=True)
def small(monkeypatch):
    monkeypatch.setattr(bulk, "_SMALL_LOAD", 4)
    monkeypatch.setattr(bulk, "_LARGE_LOAD", 10)
    monkeypatch.setattr(bulk, "_parsers", lambda: 1)
    monkeypatch.setattr(compaction, "can_defer", lambda: True)


@pytest.mark.parametrize(
    ("threaded", "stored", "sizes", "merges"),
    [(False, 0, [10, 10, 2], 0), (True, 0, [4, 4, 4, 4, 4, 2], 1), (True, 1000, [10, 10, 2], 0)],
)
def test_each_quad_is_loaded_once_and_only_many_loads_are_merged(threaded, stored, sizes, merges):
    blocks, loads = [b"%d a\n%d b\n" % (number, number) for number in range(11)], []
    assert loaded(blocks, lambda data, *_, **__: loads.append(data), threaded=threaded, stored=stored) == merges
    assert [data.count(b"\n") for data in loads] == sizes
    assert b"".join(loads) == b"".join(blocks)


def test_an_error_in_a_thread_reaches_the_caller():
    def full(*_, **__):
        raise OSError("No space left")

    with pytest.raises(OSError, match="No space left"):
        loaded([b"a\n"], full, threaded=True)
