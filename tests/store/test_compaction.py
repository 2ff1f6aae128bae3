"""Compactions that wait, and the one that does not."""

import os
import subprocess
import sys

import pytest
from pyoxigraph import RdfFormat

from kgbuild.store import compaction, generations

DEFERRING = """
import os, sys, pyoxigraph
from kgbuild.store import compaction
store = pyoxigraph.Store(sys.argv[1])
compaction.defer()
for thread in compaction._THREADS.iterdir():
    if os.getpriority(os.PRIO_PROCESS, int(thread.name)) != os.nice(0):
        print((thread / "comm").read_text())
"""


@pytest.mark.skipif(not compaction.can_defer() or os.nice(0) == 19, reason="needs threads with a priority to lower")
def test_only_the_compaction_threads_give_way(tmp_path):
    said = subprocess.run(
        [sys.executable, "-c", DEFERRING, tmp_path / "db"], capture_output=True, text=True, check=True
    )
    assert set(said.stdout.split()) == {"rocksdb:low"}


@pytest.mark.parametrize("script", [compaction._COMPACT, "raise SystemExit(1)"])
def test_a_draft_is_compacted_whole_whether_or_not_another_process_does_it(tmp_path, monkeypatch, script):
    monkeypatch.setattr(compaction, "defer", lambda: None)
    monkeypatch.setattr(compaction, "_COMPACT", script)
    with generations.writing(tmp_path / "s") as draft:
        lines = "".join(f"<urn:s{at}> <urn:p> <urn:o{at}> <urn:g> .\n" for at in range(20))
        draft.database.bulk_load(lines, RdfFormat.N_QUADS)
        draft.database.load(lines + "<urn:s> <urn:p> <urn:o> <urn:g> .\n", RdfFormat.N_QUADS)
        draft.defer_compaction()
        draft.compact()
        draft.publish()
    snapshot = generations.Snapshot(tmp_path / "s")
    assert len(snapshot.database) == 21
    assert [path.name for path in snapshot.generation.iterdir() if path.is_dir()] == ["db"]
    assert len(list(snapshot.generation.glob("db/*.sst"))) < 12  # uncompacted, each of six indexes has two files
