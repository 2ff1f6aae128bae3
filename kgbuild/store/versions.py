"""Which texts are versions of one another."""

import re
import zlib
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator

from rapidfuzz.distance import Indel

_RUN, _SKETCH, _CANDIDATES = 3, 64, 5
_LEAST_LIKENESS = 0.7
_SHORT_TEXT = 2000
"""In words. Longer texts are compared by the runs of words that they share, which takes linear time."""


class Versions:
    """Texts by name, among which to look for versions of another."""

    def __init__(self, texts: Iterable[tuple[str, str]]) -> None:
        self._texts = dict(texts)
        self._holding: dict[int, list[str]] = defaultdict(list)
        for name, text in self._texts.items():
            for run in _sketch(_words(text)):
                self._holding[run].append(name)

    def like(self, text: str) -> Iterator[tuple[float, str]]:
        """The likeness and the name of each that shares most of its words with the text, in the same order."""
        words = _words(text)
        shared = Counter(name for run in _sketch(words) for name in self._holding.get(run, ()))
        for name, _ in shared.most_common(_CANDIDATES):
            if (likeness := _likeness(words, _words(self._texts[name]))) >= _LEAST_LIKENESS:
                yield likeness, name


def _words(text: str) -> list[str]:
    return re.findall(r"\w+", text.lower())


def _runs(words: list[str], size: int = _RUN) -> set[int]:
    return {zlib.crc32(" ".join(words[i : i + size]).encode(errors="replace")) for i in range(len(words) - size + 1)}


def _sketch(words: list[str]) -> list[int]:
    """The same sample of runs from every version. A very short text has too few runs, and gives its words too."""
    return sorted(_runs(words))[:_SKETCH] + sorted(_runs(words, 1) if len(words) < _SKETCH else ())


def _likeness(first: list[str], second: list[str]) -> float:
    if max(len(first), len(second)) <= _SHORT_TEXT:
        return Indel.normalized_similarity(first, second)
    runs = _runs(first), _runs(second)
    return 2 * len(runs[0] & runs[1]) / (len(runs[0]) + len(runs[1]))
