"""A list of material may go through other species, with no label that says so: "Apis lutea (n=2): ...; Apis alba:"."""

import re
from bisect import bisect_right
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import groupby

from kgbuild.core.model import Record, Section, Span
from kgbuild.extract.mentions.indexed_text import IndexedText
from kgbuild.extract.records.cited import COMPARATIVE
from kgbuild.extract.records.ranges.subjects import is_own

_OPENS = re.compile(r"[.;:\n][ ]?$")
_HEADS = re.compile(r"(?:[ ]?\([^()]{1,40}\))?:")


def comparison_checker(page: IndexedText) -> Callable[[Record], Record]:
    """Flags the records that stand under another species' name."""
    runs = groupby(page.sections, key=lambda section: section.kind == "material" and section.taxon)
    spans = [span for taxon, sections in runs if taxon for span in _under_others(page, list(sections))]

    def checked(record: Record) -> Record:
        after = bisect_right(spans, record.end - 1, key=lambda span: span.start)
        others = after and record.start < spans[after - 1].end and COMPARATIVE not in record.flags
        return replace(record, flags=(*record.flags, COMPARATIVE)) if others else record

    return checked


def _under_others(page: IndexedText, sections: Sequence[Section]) -> Iterator[Span]:
    """One other name alone is mostly a synonym, before its type."""
    first, end = sections[0], sections[-1].end
    if not first.taxon or " " not in first.taxon.canonical:
        return
    heads = [
        each
        for each in page.within(first.start, end)
        if each.name and " " in each.name.canonical and _HEADS.match(page.text, each.end)
        if _OPENS.search(page.text, max(0, each.start - 2), each.start)
    ]
    if len({each.name for each in heads if not is_own(page, first, each)}) > 1:
        for head, stop in zip(heads, [*(each.start for each in heads[1:]), end], strict=True):
            if not is_own(page, first, head):
                yield Span(head.end, stop)
