"""A sentence as the scorer reads it: stems of words, and one token for each entity."""

import re
from bisect import bisect_left
from collections.abc import Iterator

from kgbuild.core.model import Span
from kgbuild.core.years import YEAR
from kgbuild.extract.mentions.indexed_text import IndexedText

TYPES = {
    "Taxon": "<taxon>",
    "GeographicalLocation": "<place>",
    "Habitat": "<habitat>",
    "Person": "<person>",
    "TemporalExpression": "<time>",
}
_TOKEN = re.compile(r"[^\W\d_]+|\d+|[^\w\s]")
_YEAR = re.compile(YEAR)
_STEM = 7
_LONGEST_GAP = 3


class Wording:
    def __init__(self, indexed: IndexedText, sentence: Span) -> None:
        found = list(_tokens(indexed, sentence))
        self._starts = [start for start, _ in found]
        self.tokens = [token for _, token in found]
        self._runs = self._find_runs(indexed.language.links.in_list)

    def index(self, at: int) -> int:
        """Of the first token that starts at a position, or after it."""
        return bisect_left(self._starts, at)

    def run(self, at: int) -> Span:
        """The tokens of the list that holds a target: "from" stands before all of "from Java, Bali and N. Borneo"."""
        i = self.index(at)
        return self._runs.get(i, Span(i, i + 1))

    def token(self, i: int) -> str:
        return self.tokens[i] if 0 <= i < len(self.tokens) else "<edge>"

    def _find_runs(self, in_list: frozenset[str]) -> dict[int, Span]:
        runs: list[list[int]] = []
        for i, token in enumerate(self.tokens):
            if token in TYPES.values() and token != TYPES["Taxon"]:
                if not (runs and self._continues(runs[-1][-1], i, in_list)):
                    runs.append([])
                runs[-1].append(i)
        return {i: Span(run[0], run[-1] + 1) for run in runs for i in run}

    def _continues(self, last: int, i: int, in_list: frozenset[str]) -> bool:
        alike = i - last <= _LONGEST_GAP + 1 and self.tokens[last] == self.tokens[i]
        return alike and in_list.issuperset(self.tokens[last + 1 : i])


def _tokens(indexed: IndexedText, sentence: Span) -> Iterator[tuple[int, str]]:
    done = sentence.start
    for entity in indexed.within(*sentence):
        yield from _words(indexed.text, done, entity.start)
        yield entity.start, TYPES[entity.type]
        done = max(done, entity.end)
    yield from _words(indexed.text, done, sentence.end)


def _words(text: str, start: int, end: int) -> Iterator[tuple[int, str]]:
    for word in _TOKEN.finditer(text, start, end):
        number = "<year>" if _YEAR.fullmatch(word[0]) else "<number>"
        yield word.start(), number if word[0].isdecimal() else word[0].lower()[:_STEM]
