"""A key that is run into a paragraph. Its leads read like descriptions, and the names that end them like headings."""

import re
from collections.abc import Sequence
from itertools import pairwise

from kgbuild.extract.outline.tagger import Tagged

_LEADERS = re.compile(r"\. ?(?:\. ?){4} ?\w")
_LONGEST_LEAD = 400


def with_whole_keys(text: str, paragraph: Sequence[Tagged]) -> list[Tagged]:
    """What lies between two pieces of a key, no more than a lead apart, is of the key too."""
    found = list(paragraph)
    keyed = [i for i, each in enumerate(found) if each.kind == "key" or _LEADERS.search(text, *each.piece[:2])]
    for first, last in pairwise(keyed):
        between = found[first + 1 : last]
        near = found[last].piece.start - found[first].piece.end <= _LONGEST_LEAD
        if near and not any(each.piece.label for each in between):
            start = first + (found[first].kind != "key")
            found[start : last + 1] = [Tagged(each.piece, "key", 0) for each in found[start : last + 1]]
    return found
