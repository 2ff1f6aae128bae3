"""How quads are divided among bulk loads, and what becomes of an error in one."""

from contextlib import closing
from types import SimpleNamespace

import pytest

from kgbuild.graph.blocks import Block
from kgbuild.store import bulk


def loaded(blocks, bulk_load, *, threaded):
    draft = SimpleNamespace(database=SimpleNamespace(bulk_load=bulk_load), manifest=SimpleNamespace(written=0))
    with closing(bulk.BulkLoader(draft, threaded=threaded)) as loader:
        for block in blocks:
            loader.add(Block.of(block))
        loader.flush()
    return draft.manifest.written


@pytest.fixture(autouse=True)
def small(monkeypatch):
    monkeypatch.setattr(bulk, "_BULK_QUADS", 10)
    monkeypatch.setattr(bulk, "_QUADS_TO_HALVE", 4)


@pytest.mark.parametrize(("threaded", "sizes"), [(False, [10, 10, 12]), (True, [6, 6, 10, 10])])
def test_each_quad_is_loaded_once_in_loads_of_a_bounded_size(threaded, sizes):
    blocks, loads = [b"%d a\n%d b\n" % (number, number) for number in range(16)], []
    assert loaded(blocks, lambda data, *_, **__: loads.append(data), threaded=threaded) == 32
    assert sorted(data.count(b"\n") for data in loads) == sizes
    assert sorted(b"".join(loads).splitlines()) == sorted(b"".join(blocks).splitlines())


def test_an_error_in_a_thread_reaches_the_caller():
    def full(*_, **__):
        raise OSError("No space left")

    with pytest.raises(OSError, match="No space left"):
        loaded([b"a\n"], full, threaded=True)
