"""A default load beside the release's, and against its floor: pyoxigraph's bulk_load of the very same quads.

`python benchmarks/loading.py PATH...` compares the loads of other files or folders.
"""

import os
import resource
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
import timeit
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import NamedTuple

import psutil
import pyoxigraph
from common import DATA, KGBUILD, ROOT, show

import kgbuild

sys.path.append(str(ROOT / "tools"))
import released

ROUNDS = 5


class Run(NamedTuple):
    seconds: float
    megabytes: int
    """The peak of the resident sizes of all its processes, added up."""
    said: str
    core_seconds: float


def core_seconds() -> float:
    used = resource.getrusage(resource.RUSAGE_CHILDREN)
    return used.ru_utime + used.ru_stime


def run(*arguments: object, code: Path = ROOT) -> Run:
    command = [sys.executable, "-P", "-m", "kgbuild", *map(str, arguments)]
    with tempfile.TemporaryFile("w+") as log:
        started, before, peak = time.perf_counter(), core_seconds(), 0
        process = psutil.Popen(command, stdout=log, stderr=log, env=os.environ | {"PYTHONPATH": str(code)})
        while process.poll() is None:
            with suppress(psutil.Error):
                peak = max(peak, sum(each.memory_info().rss for each in [process, *process.children(recursive=True)]))
                process.wait(0.25)
        seconds = time.perf_counter() - started
        log.seek(0)
        said = log.read()
    if process.wait():
        raise SystemExit(said)
    return Run(round(seconds, 2), peak // 10**6, said, round(core_seconds() - before, 2))


def megabytes(folder: Path) -> int:
    return sum(file.stat().st_size for file in folder.rglob("*") if file.is_file()) // 10**6


def floor(store: Path, work: Path) -> float:
    kgbuild.Store(store).export_rdf(work / "all.nq")
    database, started = pyoxigraph.Store(work / "floor"), time.perf_counter()
    database.bulk_load(path=work / "all.nq")
    return time.perf_counter() - started


def median_run(runs: Sequence[Run]) -> Run:
    return sorted(runs)[len(runs) // 2]


def fresh_load(text: Path, store: Path, code: Path) -> Run:
    shutil.rmtree(store, ignore_errors=True)
    return run("load", text, "--store", store, "--timings", code=code)


def compare(text: Path, release: Path, rounds: int) -> None:
    """The two take turns, as a shared machine's speed drifts."""
    with tempfile.TemporaryDirectory() as folder:
        work, store = Path(folder), Path(folder) / "store"
        pairs = [(fresh_load(text, work / "old", release), fresh_load(text, store, ROOT)) for _ in range(rounds)]
        old, new = map(median_run, zip(*pairs, strict=True))
        for label, done, made in ((released.RELEASE, old, work / "old"), ("now", new, store)):
            costs = {"seconds": done.seconds, "core seconds": done.core_seconds, "memory MB": done.megabytes}
            size = {"disk MB": megabytes(made), "quads": kgbuild.Store(made).info().counts["quads"]}
            show(f"{text.parent.name}/{text.name}, {label}", costs | size)
            print(" ", next(line for line in done.said.splitlines() if line.startswith("Seconds")))
        least = floor(store, work)
        ratios = {
            "over the release": new.seconds / old.seconds,
            "floor s": least,
            "over the floor": new.seconds / least,
        }
        show("  the load", {name: round(figure, 2) for name, figure in ratios.items()})
        print("  each round over the release:", *(round(now.seconds / then.seconds, 2) for then, now in pairs))
        again = run("load", text, "--store", store)
        more = run("load", shutil.copy(small_file(), work), "--store", store)
        show("  into that store", {"unchanged s": again.seconds, "one small file s": more.seconds})


def small_file() -> Path:
    return min((DATA / "plazi/text").iterdir())


def compare_small(release: Path, rounds: int) -> None:
    """The first load of each is not counted, as it compiles the code and fills the caches."""
    seconds: dict[Path, list[float]] = {release: [], ROOT: []}
    for code in [*seconds] * (1 + rounds):
        with tempfile.TemporaryDirectory() as store:
            seconds[code].append(run("load", small_file(), "--store", store, code=code).seconds)
    old, new = (statistics.median(each[1:]) for each in seconds.values())
    show(f"one file of {small_file().stat().st_size} bytes", {f"{released.RELEASE} s": old, "now s": new})


def basics() -> None:
    """The start of the command, and two corpora in one store."""
    ask = partial(subprocess.run, [*KGBUILD, "--help"], check=True, capture_output=True)
    show("--help", {"seconds": round(statistics.median(timeit.repeat(ask, number=1, repeat=9)), 2)})
    with tempfile.TemporaryDirectory() as folder:
        done, store = run("load", DATA / "fna/text", DATA / "copious/dev", "--store", folder), kgbuild.Store(folder)
        show("FNA and COPIOUS", {"seconds": done.seconds, "memory MB": done.megabytes})
        show("store", store.info().counts | {"violations": len(store.validate())})


def main(texts: Sequence[Path] = (DATA / "journals/text", DATA / "fna/text"), rounds: int = ROUNDS) -> None:
    with released.checked_out() as release:
        compare_small(release, rounds)
        for text in texts:
            compare(text, release, rounds)


if __name__ == "__main__":
    main([Path(each).resolve() for each in sys.argv[1:]], rounds=1)
