"""Bold type, told from a font that only claims to be bold."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from kgbuild.read.pdf.page import Page

_FEWEST_WORDS = 100


def with_sound_weights(pages: Sequence[Page]) -> Sequence[Page]:
    """Bold is the exception, among upright words and among italic ones. Where it is the rule, it says nothing."""
    counts = Counter((word.italic, word.bold) for page in pages for word in page.words)
    slants = {
        italic for italic in (False, True) if counts[italic, True] > max(_FEWEST_WORDS, 2 * counts[italic, False])
    }
    if not slants:
        return pages
    return [
        replace(page, words=tuple(word._replace(bold=word.bold and word.italic not in slants) for word in page.words))
        for page in pages
    ]
