"""A sentence as the scorer reads it: stems of words, and one token for each entity."""

import re
from bisect import bisect_left
from functools import lru_cache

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
ENTITIES = frozenset(TYPES.values())
_TARGETS = ENTITIES - {TYPES["Taxon"]}
_TOKEN = re.compile(r"[^\W\d_]+|\d+|[^\w\s]")
_YEAR = re.compile(YEAR)
_STEM = 7
_LONGEST_GAP = 3


class Wording:
    def __init__(self, indexed: IndexedText, sentence: Span) -> None:
        self._starts: list[int] = []
        self.tokens: list[str] = []
        done = sentence.start
        for entity in indexed.within(*sentence):
            self._add_words(indexed.text, done, entity.start)
            self._starts.append(entity.start)
            self.tokens.append(TYPES[entity.type])
            done = max(done, entity.end)
        self._add_words(indexed.text, done, sentence.end)
        self._runs = self._find_runs(indexed.language.links.in_list)

    def index(self, at: int) -> int:
        """Of the first token that starts at a position, or after it."""
        return bisect_left(self._starts, at)

    def run(self, at: int) -> Span:
        """The tokens of the list that holds a target: "from" stands before all of "from Java, Bali and N. Borneo"."""
        i = self.index(at)
        return self._runs.get(i) or Span(i, i + 1)

    def token(self, i: int) -> str:
        return self.tokens[i] if 0 <= i < len(self.tokens) else "<edge>"

    def _add_words(self, text: str, start: int, end: int) -> None:
        for word in _TOKEN.finditer(text, start, end):
            self._starts.append(word.start())
            self.tokens.append(_token(word[0]))

    def _find_runs(self, in_list: frozenset[str]) -> dict[int, Span]:
        runs: list[list[int]] = []
        for i, token in enumerate(self.tokens):
            if token in _TARGETS:
                if not (runs and self._continues(runs[-1][-1], i, in_list)):
                    runs.append([])
                runs[-1].append(i)
        return {i: Span(run[0], run[-1] + 1) for run in runs for i in run}

    def _continues(self, last: int, i: int, in_list: frozenset[str]) -> bool:
        alike = i - last <= _LONGEST_GAP + 1 and self.tokens[last] == self.tokens[i]
        return alike and in_list.issuperset(self.tokens[last + 1 : i])


@lru_cache(maxsize=16384)
def _token(word: str) -> str:
    if word.isdecimal():
        return "<year>" if _YEAR.fullmatch(word) else "<number>"
    return word.lower()[:_STEM]
