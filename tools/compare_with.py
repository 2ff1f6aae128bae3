"""Check that today's code gives the JSONL and the N-Quads of an earlier commit, byte for byte.

    python tools/compare_with.py 70a6423 ../shared/data/fna/text ../shared/data/taxpub

For a change that should change no result. The earlier commit's output is kept in build/.
"""

import hashlib
import sys
import tempfile
from pathlib import Path

from released import ROOT, checked_out, kgbuild

QUADS = "SELECT * { GRAPH ?g { ?s ?p ?o } }"


def outputs(code: Path, corpus: Path) -> dict[str, bytes]:
    with tempfile.TemporaryDirectory() as store:
        kgbuild(code, "load", corpus, "--store", store, "--recognizer", "crf")
        quads = kgbuild(code, "query", QUADS, "--store", store, "--format", "tsv").splitlines(keepends=True)
    return {"jsonl": kgbuild(code, "annotate", corpus, "--recognizer", "crf"), "quads": b"".join(sorted(quads))}


def earlier(commit: str, corpus: Path) -> Path:
    folder = ROOT / "build" / commit / hashlib.sha256(bytes(corpus)).hexdigest()[:12]
    if not folder.is_dir():
        with checked_out(commit) as code:
            found = outputs(code, corpus)
        folder.mkdir(parents=True)
        for name, content in found.items():
            (folder / name).write_bytes(content)
    return folder


def is_same(commit: str, corpus: Path) -> bool:
    folder = earlier(commit, corpus)
    differing = {name: new for name, new in outputs(ROOT, corpus).items() if new != (folder / name).read_bytes()}
    for name, content in differing.items():
        (folder / f"{name}.new").write_bytes(content)
        print(f"{corpus} differs: diff {folder / name} {folder / name}.new")
    if not differing:
        print(f"{corpus}: the same")
    return not differing


if __name__ == "__main__":
    if len(sys.argv) < 3:
        sys.exit(__doc__)
    sys.exit(0 if sum(not is_same(sys.argv[1], Path(path).resolve()) for path in sys.argv[2:]) == 0 else 1)
