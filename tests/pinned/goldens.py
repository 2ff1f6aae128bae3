"""The output for corpus/. `make golden` writes it again; read the difference before you commit it.

The CRF finds the entities, because the transformer's arithmetic differs between processors.
"""

import json
import subprocess
import sys
import tempfile
from pathlib import Path

from pyoxigraph import Quad, RdfFormat, serialize

import kgbuild

ROOT = Path(__file__).parent.parent.parent
GOLDEN = Path(__file__).parent / "golden"


def annotations():
    """`annotate --format jsonl`."""
    command = [sys.executable, "-m", "kgbuild", "annotate", "corpus", "--recognizer", "crf"]
    return subprocess.run(command, cwd=ROOT, check=True, stdout=subprocess.PIPE, encoding="utf-8").stdout


def graph():
    """Sorted N-Quads."""
    with tempfile.TemporaryDirectory() as store:
        kgbuild.load(ROOT / "corpus", store, kgbuild.Options(recognizer="crf"))
        rows = kgbuild.Store(store).query("SELECT ?s ?p ?o ?g { GRAPH ?g { ?s ?p ?o } }")
        quads = serialize([Quad(*row) for row in rows], format=RdfFormat.N_QUADS)
    return b"".join(sorted(quads.splitlines(keepends=True))).decode()


def parsed(jsonl):
    return [json.loads(line) for line in jsonl.splitlines()]


if __name__ == "__main__":
    (GOLDEN / "corpus.jsonl").write_text(annotations(), "utf-8", newline="")
    (GOLDEN / "corpus.nq").write_text(graph(), "utf-8", newline="")
