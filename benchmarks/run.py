"""Reproduce the figures of docs/benchmarks.md. Needs the reference data and its scorer in ../shared.

python benchmarks/run.py [PART...]
"""

import sys

import enrichment
import learning
import loading
import scores
import unseen

PARTS = {
    "scores": scores.main,
    "terms": learning.terms,
    "curve": learning.curve,
    "load": loading.main,
    "unseen": unseen.main,
    "enrichment": enrichment.main,
}

if __name__ == "__main__":
    if unknown := set(sys.argv[1:]) - set(PARTS):
        sys.exit(f"no part {unknown.pop()}; the parts are {', '.join(PARTS)}")
    for name in sys.argv[1:] or PARTS:
        print(f"\n## {name}\n", flush=True)
        PARTS[name]()
