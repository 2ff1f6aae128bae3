"""A long line of one thing, in each kind of section. Ten times the line should take about ten times as long."""

import tempfile
import time
from pathlib import Path

from common import show

import kgbuild
from kgbuild.jobs.workers.pool import collect_rarely

RUNS = ["1", "1-", "1, ", "(", "()", "[", "(1-)", "a", "A.", "Aa ", " ", "-", "1 mm ", "Norway, ", "2 June 1950, "]
RUNS += ["; ", "Norway; ", "May; ", "forest; ", "Oslo, 2 June 1950, Lid 7; ", "Leaf length\t3 mm\t4 mm\n"]
LEADS = ["", "Leaves ", "Distribution: ", "Material examined. NORWAY: "]


def seconds(path: Path, text: str) -> float:
    path.write_text(f"Carex nigra L.\n\n{text} x.", "utf-8")
    started = time.process_time()
    list(kgbuild.annotate(path, kgbuild.Options(recognizer="crf")))
    return time.process_time() - started


def main() -> None:
    collect_rarely()
    with tempfile.TemporaryDirectory() as folder:
        seconds(path := Path(folder) / "run.txt", "Leaves ovate.\n\nCarex alba was seen in Norway")
        for unit in RUNS:
            short, long = (
                sum(seconds(path, lead + unit * (size // len(unit))) for lead in LEADS) for size in (8000, 80_000)
            )
            show(repr(unit), {"seconds for 80 kB": round(long / len(LEADS), 2), "times 8 kB": round(long / short, 1)})
