"""The reference data, its scorer, and the command line that is measured."""

import json
import runpy
import subprocess
import sys
from functools import cache
from pathlib import Path

ROOT = Path(__file__).parent.parent
DATA = ROOT.parent / "shared" / "data"
if not DATA.is_dir():
    sys.exit(f"the benchmarks need the reference data in {DATA}")
SCORER = runpy.run_path(str(DATA.parent / "tools" / "score.py"))
KGBUILD = [sys.executable, "-m", "kgbuild"]


@cache
def annotate(folder: str, *flags: str) -> list[dict]:
    output = subprocess.run([*KGBUILD, "annotate", DATA / folder, *flags], check=True, stdout=subprocess.PIPE).stdout
    return [json.loads(line) for line in output.splitlines()]


def gold(name: str) -> list[dict]:
    return SCORER["read_lines"](DATA / name)


def score(task: str, documents: list[dict], labels: list[dict]) -> dict:
    return SCORER["score"](task, documents, labels)


def show(label: str, figures: dict) -> None:
    print(f"{label}: {', '.join(f'{name} {value}' for name, value in figures.items())}", flush=True)
