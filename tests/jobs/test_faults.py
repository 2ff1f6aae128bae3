"""Loads that are broken off, and loads spread over processes and a cluster. All must end in the same graph."""

import errno
import gzip
import multiprocessing
import os
import shutil
import signal
import subprocess
import sys
from functools import partial
from pathlib import Path

import distributed
import psutil
import pytest
from conftest import CORPUS, HEADING, quads
from pyoxigraph import RdfFormat, Store
from servers import until

import kgbuild
from kgbuild.extract import parts
from kgbuild.jobs import workers
from kgbuild.languages.language import language_for
from kgbuild.store import generations

pytestmark = pytest.mark.skipif(os.name != "posix", reason="needs signals")
FAST = kgbuild.Options(recognizer="crf")
FILES = 12


@pytest.fixture(scope="module")
def papers(tmp_path_factory):
    """Padded, so that each file is a batch of work."""
    folder = tmp_path_factory.mktemp("papers")
    for i in range(FILES):
        text = sorted(CORPUS.glob("*.txt"))[i % 4].read_text("utf-8")
        (folder / f"{i}.txt").write_text(text + "\n" * (45_000 + i), "utf-8")
    return folder


@pytest.fixture(scope="module")
def unbroken(papers, tmp_path_factory):
    kgbuild.load(papers, folder := tmp_path_factory.mktemp("unbroken"), FAST)
    return quads(folder)


@pytest.fixture
def begun(tmp_path):
    """A store with one published document."""
    (first := tmp_path / "first.txt").write_text(HEADING + "Leaves ovate.")
    kgbuild.load(first, tmp_path / "s", FAST)
    return tmp_path / "s"


def finished(papers, store):
    """Load the papers, and leave them alone in the store."""
    report = kgbuild.load(papers, store, FAST)
    kgbuild.Store(store).remove(store.parent / "first.txt")
    return report


def load_in_a_process(papers, store, prelude):
    script = f"import kgbuild, os\n{prelude}\nkgbuild.load({str(papers)!r}, {str(store)!r}, kgbuild.{FAST!r})"
    return subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)


KILLER = """
import {module} as module
real, calls = module.{function}, []
def dying(*arguments, **more):
    result = real(*arguments, **more)
    calls.append(1)
    return os.kill(os.getpid(), 9) if len(calls) == {call} else result
module.{function} = dying
"""


@pytest.mark.parametrize(
    ("module", "function", "call", "done"),
    [
        ("jobs.surveying", "survey", 3, 0),
        ("store.spool", "Spool.put", 5, 5),
        ("store.writer", "Writer.flush", 1, FILES),
        ("store.shared", "update", 1, FILES),
        ("store.generations", "_write", 1, FILES),
        ("store.generations", "_write", 2, None),
    ],
)
def test_sigkill_loses_nothing_and_the_load_goes_on(papers, begun, unbroken, module, function, call, done):
    before, killer = quads(begun), KILLER.format(module=f"kgbuild.{module}", function=function, call=call)
    assert load_in_a_process(papers, begun, killer).returncode == -signal.SIGKILL
    assert kgbuild.Store(begun).validate() == []
    assert (quads(begun) == before) == (done is not None)
    report = finished(papers, begun)
    assert (report.resumed, len(report.unchanged)) == ((0, FILES) if done is None else (done, 0))
    assert quads(begun) == unbroken
    assert not (begun / "spool").exists()


def test_ctrl_c_is_quiet_and_leaves_no_worker(papers, begun, unbroken):
    before = quads(begun)
    command = [sys.executable, "-m", "kgbuild", "load", papers, "--store", begun, "--jobs", "2", "--recognizer", "crf"]
    heed = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)  # a shell's background jobs ignore it
    with psutil.Popen(command, stderr=subprocess.PIPE, text=True, start_new_session=True, preexec_fn=heed) as load:
        until(lambda: len(load.children()) > 2)
        children = load.children()
        os.killpg(load.pid, signal.SIGINT)
        assert "Traceback" not in load.communicate()[1]
    assert load.returncode == 130
    until(lambda: not any(each.is_running() and each.status() != psutil.STATUS_ZOMBIE for each in children))
    assert quads(begun) == before
    finished(papers, begun)
    assert quads(begun) == unbroken


@pytest.mark.parametrize("room", [2000, 60_000])
def test_writes_that_the_disk_refuses(papers, begun, unbroken, room):
    """The system's limit on the size of a file fails the spool's writes, or with more room the database's."""
    before = quads(begun)
    limit = f"import resource; resource.setrlimit(resource.RLIMIT_FSIZE, ({room}, {room}))"
    assert "StoreError: cannot write to the store" in load_in_a_process(papers, begun, limit).stderr
    assert quads(begun) == before
    finished(papers, begun)
    assert quads(begun) == unbroken


def test_a_full_disk_at_the_last_step(papers, begun, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    before = quads(begun)
    with monkeypatch.context() as patch, pytest.raises(kgbuild.StoreError, match="No space left"):
        patch.setattr(generations.os, "fsync", full)
        kgbuild.load(papers, begun, FAST)
    assert quads(begun) == before
    assert finished(papers, begun).resumed == FILES


def kill_one(processes):
    """A progress function that kills one of the processes once the extraction is under way."""
    killed = []

    def progress(stage, done, _):
        if stage == "extracting" and not killed:
            killed.append(processes()[0])
            os.kill(killed[0], signal.SIGKILL)

    return progress, killed


def test_a_worker_that_dies_is_replaced(papers, tmp_path, unbroken):
    progress, killed = kill_one(lambda: [each.pid for each in multiprocessing.active_children()])
    assert kgbuild.load(papers, tmp_path, FAST, jobs=2, progress=progress).problems == []
    assert killed and quads(tmp_path) == unbroken


def deadly(number):
    return os._exit(1) if number == 3 else number


def test_a_document_that_kills_its_worker_is_reported_and_the_others_go_on():
    with workers.workers(2) as pool:
        results = [result for _, result in pool.map(deadly, range(8), lambda _: 50_000)]
    assert "died" in results.pop(3).cause
    assert results == [0, 1, 2, 4, 5, 6, 7]


def test_dask_gives_the_same_graph_though_a_worker_is_killed_and_none_sees_the_files(papers, tmp_path, unbroken):
    own = shutil.copytree(papers, tmp_path / "in")
    settings = {"host": "127.0.0.1", "dashboard_address": None, "local_directory": tmp_path / "dask"}
    with (
        distributed.LocalCluster(n_workers=2, threads_per_worker=1, **settings) as cluster,
        distributed.Client(cluster) as client,
    ):
        client.run(forbid_reading, str(own))
        progress, killed = kill_one(lambda: list(client.run(os.getpid).values()))
        report = kgbuild.load(own, tmp_path / "s", FAST, scheduler=cluster.scheduler_address, progress=progress)
    assert killed and report.problems == []
    assert quads(tmp_path / "s") == unbroken


def forbid_reading(folder):
    def refuse(event, arguments):
        assert event != "open" or not str(arguments[0]).startswith(folder)

    sys.addaudithook(refuse)


def test_shards_hold_the_graph_of_a_store(papers, tmp_path, unbroken, monkeypatch):
    monkeypatch.setattr("kgbuild.export.shards.SHARD_BYTES", 50_000)
    kgbuild.load(papers, tmp_path, FAST, shards=True)
    database, files = Store(), list(tmp_path.iterdir())
    for file in files:
        database.load(gzip.decompress(file.read_bytes()), RdfFormat.N_QUADS)
    assert len(files) > 2
    assert {tuple(term.value for term in (quad.graph_name, *quad.triple)) for quad in database} == unbroken


def test_a_long_document_gives_the_same_traits_in_parts(monkeypatch):
    def traits():
        [found] = kgbuild.annotate(CORPUS / "flora.txt", FAST)
        parents = [each.parent and each.parent.canonical for each in found.treatments]
        return [(clause.taxon, clause.traits) for clause in found.clauses], parents

    whole = traits()
    monkeypatch.setattr(parts, "PART_LETTERS", 700)
    assert len(parts.split(next(kgbuild.annotate(CORPUS / "flora.txt", FAST)).document, language_for())) > 2
    assert traits() == whole


def size(folder: Path):
    return sum(file.stat().st_size for file in folder.rglob("*") if file.is_file())


def test_a_store_does_not_grow_with_reloads(tmp_path):
    text, sizes = (CORPUS / "flora.txt").read_text("utf-8"), []
    for turn in range(8):
        (tmp_path / "a.txt").write_text(text + "\n" * turn, "utf-8")
        kgbuild.load(tmp_path / "a.txt", tmp_path / "s", FAST)
        sizes.append(size(tmp_path / "s"))
    assert max(sizes) < 1.3 * sizes[0]


def test_a_backup_is_a_whole_store(store, loaded, tmp_path):
    backup = shutil.copytree(store, tmp_path / "backup")
    shutil.rmtree(store)
    assert quads(backup) == quads(loaded)
    assert len(kgbuild.Store(backup).remove(CORPUS / "ants.txt")) == 1
