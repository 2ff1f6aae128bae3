"""Time and memory of one load. Memory is the peak of the resident sizes of all its processes, added up."""

import subprocess
import tempfile
import time
from contextlib import suppress

import psutil
from common import DATA, KGBUILD, show

import kgbuild


def main() -> None:
    with tempfile.TemporaryDirectory() as store:
        started, peak = time.perf_counter(), 0
        load = psutil.Popen(
            [*KGBUILD, "load", DATA / "fna/text", DATA / "copious/dev", "--store", store], stdout=subprocess.DEVNULL
        )
        while load.poll() is None:
            with suppress(psutil.Error):
                peak = max(peak, sum(each.memory_info().rss for each in [load, *load.children(recursive=True)]))
            time.sleep(0.1)
        show("load", {"exit": load.returncode, "seconds": round(time.perf_counter() - started, 1), "MB": peak // 10**6})
        show("store", kgbuild.Store(store).info().counts | {"violations": len(kgbuild.Store(store).validate())})
