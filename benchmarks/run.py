"""Reproduce the figures of docs/benchmarks.md. Needs the reference data and its scorer in ../shared.

python benchmarks/run.py [PART...]
"""

import sys
from functools import partial

import enrichment
import learning
import loading
import occurrences
import scores
import serving
import unseen

PARTS = {
    "scores": scores.main,
    "occurrences": occurrences.main,
    "terms": learning.terms,
    "curve": learning.curve,
    "load": loading.main,
    "serve": serving.main,
    "unseen": unseen.main,
    "enrichment": enrichment.main,
}
SLOW = {"unseen-bilstm": partial(unseen.main, "bilstm"), "unseen-transformer": partial(unseen.main, "transformer")}
"""These need the `train` extra, and run only when named."""

if __name__ == "__main__":
    if unknown := set(sys.argv[1:]) - set(PARTS | SLOW):
        sys.exit(f"no part {unknown.pop()}; the parts are {', '.join(PARTS | SLOW)}")
    for name in sys.argv[1:] or PARTS:
        print(f"\n## {name}\n", flush=True)
        (PARTS | SLOW)[name]()
