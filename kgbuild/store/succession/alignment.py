"""Where the words of one text stand in an edited one.

As in a patience diff, phrases that each text has once are anchors, and only what lies between anchors is compared.
So the cost is nearly linear, and a page is found in its volume.
"""

import re
import unicodedata
import zlib
from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Iterator, Sequence

import numpy as np
from rapidfuzz.distance import Levenshtein

from kgbuild.core.model import Span

_WORD = re.compile(r"\w+|[♂♀]")
_PHRASE = 3
_SLACK = 60
"""Words that may have been put in between two anchors."""
_COMMONPLACE = 8
"""A phrase that more texts have says nothing about which is whose."""
_RELATED = 0.4


def words_of(text: str) -> list[str]:
    return _WORD.findall(unicodedata.normalize("NFKC", text).lower())


class Words:
    """A text as arrays: the span and the hash of each word, and the hashes of its phrases, sorted."""

    def __init__(self, text: str) -> None:
        found = ((*word.span(), zlib.crc32(word[0].lower().encode())) for word in _WORD.finditer(text))
        self.starts, self.ends, self.hashes = np.fromiter(found, np.dtype((np.int64, 3))).T.copy()
        phrases = np.zeros(max(0, len(self.hashes) - _PHRASE + 1), np.int64)
        for step in range(_PHRASE):
            phrases = phrases * 1_000_000_007 + self.hashes[step : step + len(phrases)]
        self.phrases, self.places, counts = np.unique(phrases, return_index=True, return_counts=True)
        self.single = counts == 1


def related(olds: Sequence[Words], news: Sequence[Words]) -> Iterator[tuple[int, int]]:
    """The pairs of texts of which the shorter has much of its wording in the longer."""
    phrases = np.concatenate([each.phrases for each in news])
    order = np.argsort(phrases)
    phrases, owners = phrases[order], np.repeat(np.arange(len(news)), [len(each.phrases) for each in news])[order]
    common = np.unique(phrases[_COMMONPLACE:][phrases[_COMMONPLACE:] == phrases[:-_COMMONPLACE]])
    telling = ~np.isin(phrases, common)
    phrases, owners = phrases[telling], owners[telling]
    for index, old in enumerate(olds):
        firsts, lasts = np.searchsorted(phrases, old.phrases), np.searchsorted(phrases, old.phrases, "right")
        votes: Counter[int] = Counter()
        for step in range(_COMMONPLACE):
            votes.update(owners[firsts[firsts + step < lasts] + step].tolist())
        for other, count in votes.items():
            if count >= 0.05 * min(len(old.phrases), len(news[other].phrases)) and (
                likeness(old, news[other]) >= _RELATED
            ):
                yield index, other


def likeness(old: Words, new: Words) -> float:
    """The share of the shorter text's phrases that the other has too."""
    return len(_shared(old, new)[0]) / max(1, min(len(old.phrases), len(new.phrases)))


def _shared(one: Words, other: Words) -> tuple[np.ndarray, np.ndarray]:
    """Where each text's `phrases` has those that both have."""
    if len(one.phrases) > len(other.phrases):
        return _shared(other, one)[::-1]
    at = np.searchsorted(other.phrases, one.phrases).clip(max=len(other.phrases) - 1)
    found = np.flatnonzero(other.phrases[at] == one.phrases)
    return found, at[found]


class Alignment:
    def __init__(self, old: Words, new: Words) -> None:
        self._old, self._new = old, new
        here, there = _shared(old, new)
        single = old.single[here] & new.single[there]
        self._anchors = dict(
            sorted(zip(old.places[here[single]].tolist(), new.places[there[single]].tolist(), strict=True))
        )
        self._places = list(self._anchors)
        self._compared: dict[tuple[int, int, int, int], dict[int, int]] = {}

    def reach(self) -> Span:
        """The part of the old text in which something may be found."""
        if not self._places:
            return Span(0, 0)
        first, last = max(0, self._places[0] - _SLACK), min(len(self._old.ends) - 1, self._places[-1] + _SLACK)
        whole = len(self._old.ends) <= 2 * len(self._new.ends)
        return (
            Span(0, int(self._old.ends[-1])) if whole else Span(int(self._old.starts[first]), int(self._old.ends[last]))
        )

    def find(self, start: int, end: int) -> Iterator[Span]:
        """What stands in a span's place, going by the anchors outside it. Two places, where those disagree."""
        first, last = int(np.searchsorted(self._old.ends, start, "right")), int(np.searchsorted(self._old.starts, end))
        for window in self._windows(first, last):
            moved = self._compare(window)
            if kept := [moved[word] for word in range(first, last) if word in moved]:
                yield Span(int(self._new.starts[kept[0]]), int(self._new.ends[kept[-1]]))

    def _windows(self, first: int, last: int) -> Iterator[tuple[int, int, int, int]]:
        """From and to which word of the old text, and of the new. The ends of the texts stand in for anchors."""
        before, after = bisect_right(self._places, first - _PHRASE) - 1, bisect_left(self._places, last)
        left = self._places[before] if before >= 0 else 0
        right = self._places[after] if after < len(self._places) else len(self._old.hashes)
        new_left = self._anchors[left] if before >= 0 else 0
        new_right = self._anchors[right] if after < len(self._places) else len(self._new.hashes)
        if 0 <= new_right - new_left <= right - left + _SLACK:
            yield left, right, new_left, new_right
            return
        if before >= 0:
            yield left, right, new_left, new_left + right - left
        if after < len(self._places):
            yield left, right, max(0, new_right - right + left), new_right

    def _compare(self, window: tuple[int, int, int, int]) -> dict[int, int]:
        if window not in self._compared:
            left, right, new_left, new_right = window
            old, new = self._old.hashes[left:right].tolist(), self._new.hashes[new_left:new_right].tolist()
            self._compared[window] = {
                left + step.src_start + offset: new_left + step.dest_start + offset
                for step in Levenshtein.opcodes(old, new)
                if step.tag in ("equal", "replace")
                for offset in range(step.src_end - step.src_start)
            }
        return self._compared[window]
