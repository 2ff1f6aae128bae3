"""The named queries that go through the facts of many taxa, answered for the pages from columns in memory.

Oxigraph takes 8 µs to look up one property of one fact, which is seconds for a list over ten floras. Each function
here gives the rows of the file in queries/ that it is named after, and tests/server/test_answers.py holds it to that.
The rows come one by one, so that a page pays for little more than it shows.
"""

from collections.abc import Callable, Iterator

from kgbuild.server.answers import records, taxa, traits
from kgbuild.server.answers.index import Index, Row
from kgbuild.store.asking.question import Question

ANSWERS: dict[str, Callable[[Index, Question], Iterator[Row]]] = {
    "chromosome-numbers": traits.chromosome_numbers,
    "flagged": traits.flagged,
    "flowering-in": records.flowering_in,
    "occurrences": records.occurrences,
    "organ-states": traits.organ_states,
    "range": records.range_of,
    "taxa": taxa.treated,
    "taxa-by-size": traits.taxa_by_size,
    "taxa-in-habitat": records.taxa_in_habitat,
    "taxa-in-place": records.taxa_in_place,
    "taxa-matching": traits.taxa_matching,
    "taxa-with-state": traits.taxa_with_state,
    "term-evidence": traits.term_evidence,
}
"""The first row that each gives is the header."""
