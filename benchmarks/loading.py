"""A load against its floor: pyoxigraph's bulk_load of the very same quads, in the same run."""

import shutil
import statistics
import subprocess
import tempfile
import time
import timeit
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import NamedTuple

import psutil
import pyoxigraph
from common import DATA, KGBUILD, show

import kgbuild

ROUNDS = 3


class Run(NamedTuple):
    seconds: float
    megabytes: int
    """The peak of the resident sizes of all its processes, added up."""
    said: str


def run(*arguments: object) -> Run:
    with tempfile.TemporaryFile("w+") as log:
        started, peak = time.perf_counter(), 0
        process = psutil.Popen([*KGBUILD, *map(str, arguments)], stdout=log, stderr=log)
        while process.poll() is None:
            with suppress(psutil.Error):
                peak = max(peak, sum(each.memory_info().rss for each in [process, *process.children(recursive=True)]))
                process.wait(0.25)
        seconds = time.perf_counter() - started
        log.seek(0)
        said = log.read()
    if process.wait():
        raise SystemExit(said)
    return Run(round(seconds, 2), peak // 10**6, said)


def megabytes(folder: Path) -> int:
    return sum(file.stat().st_size for file in folder.rglob("*") if file.is_file()) // 10**6


def floor(store: Path, work: Path) -> float:
    kgbuild.Store(store).export_rdf(work / "all.nq")
    database, started = pyoxigraph.Store(work / "floor"), time.perf_counter()
    database.bulk_load(path=work / "all.nq")
    return round(time.perf_counter() - started, 2)


def one_round(work: Path, *flags: str) -> dict[str, float]:
    text, store = DATA / "fna/text", work / "store"
    first = run("load", text, "--store", store, "--timings", *flags)
    print(next(line for line in first.said.splitlines() if line.startswith("Seconds")))
    least, size = floor(store, work), megabytes(store)
    again = run("load", text, "--store", store, *flags)
    one = shutil.copy(min((DATA / "plazi/text").iterdir()), work)
    return {
        "load s": first.seconds,
        "floor s": least,
        "ratio": round(first.seconds / least, 2),
        "memory MB": first.megabytes,
        "disk MB": size,
        "unchanged, % of load": round(100 * again.seconds / first.seconds, 1),
        "one more s": run("load", one, "--store", store, *flags).seconds,
        "that one alone s": run("load", one, "--store", work / "empty", *flags).seconds,
    }


def basics() -> None:
    """The start of the command, and two corpora in one store."""
    ask = partial(subprocess.run, [*KGBUILD, "--help"], check=True, capture_output=True)
    show("--help", {"seconds": round(statistics.median(timeit.repeat(ask, number=1, repeat=9)), 2)})
    with tempfile.TemporaryDirectory() as folder:
        done, store = run("load", DATA / "fna/text", DATA / "copious/dev", "--store", folder), kgbuild.Store(folder)
        show("FNA and COPIOUS", {"seconds": done.seconds, "memory MB": done.megabytes})
        show("store", store.info().counts | {"violations": len(store.validate())})


def main() -> None:
    for recognizer in ("transformer", "crf"):
        rounds = []
        for _ in range(ROUNDS):
            with tempfile.TemporaryDirectory() as work:
                rounds.append(one_round(Path(work), "--recognizer", recognizer))
        show(recognizer, {name: statistics.median(each[name] for each in rounds) for name in rounds[0]})
        show("ratios", dict(enumerate((each["ratio"] for each in rounds), 1)))
