"""Reproduce the figures of docs/benchmarks.md. Needs the reference data and its scorer in ../shared.

python benchmarks/run.py [PART...]
"""

import sys
from functools import partial

import checklists
import citations
import classification
import enrichment
import glossing
import growth
import identification
import identifiers
import keys
import languages
import learning
import loading
import names
import occurrences
import outlines
import papers
import printing
import ranges
import runs
import scans
import scores
import serving
import trait_table
import unseen
import virtuoso
import wrapping

PARTS = {
    "scores": scores.main,
    "glossing": glossing.main,
    "outline": outlines.main,
    "keys": keys.main,
    "occurrences": occurrences.main,
    "ranges": ranges.main,
    "languages": languages.main,
    "trait-table": trait_table.main,
    "specimens": citations.main,
    "identifiers": identifiers.main,
    "names": names.main,
    "classification": classification.main,
    "terms": learning.terms,
    "curve": learning.curve,
    "basics": loading.basics,
    "load": loading.main,
    "rates": growth.rates,
    "print": printing.main,
    "papers": papers.main,
    "wrapping": wrapping.main,
    "runs": runs.main,
    "scans": scans.main,
    "serve": serving.main,
    "identification": identification.main,
    "unseen": unseen.main,
    "enrichment": enrichment.main,
}
SLOW = {
    "tenfold": growth.tenfold,
    "checklist": checklists.main,
    "one-file": growth.one_file,
    "scans-whole": partial(scans.main, sampled=False),
    "virtuoso": virtuoso.main,
    "unseen-bilstm": partial(unseen.main, "bilstm"),
    "unseen-transformer": partial(unseen.main, "transformer"),
}
"""These run only when named. The last two need the `train` extra."""

if __name__ == "__main__":
    if unknown := set(sys.argv[1:]) - set(PARTS | SLOW):
        sys.exit(f"no part {unknown.pop()}; the parts are {', '.join(PARTS | SLOW)}")
    for name in sys.argv[1:] or PARTS:
        print(f"\n## {name}\n", flush=True)
        (PARTS | SLOW)[name]()
