"""Patterns of telling words, which most sentences lack. A look at a text's words rules them out without a search."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property, lru_cache
from re import _parser  # type: ignore[attr-defined]
from typing import Any

_SHORT, _LONG = 4, 7
_TELLING = 7
"""So many letters of a match are enough to know."""
_WORD = re.compile(rf"(\w{{1,{_LONG}}})\w*")
_MARK = re.compile(r"[^\w\s,.-]")
_WORD_ENDS = (_parser.AT_BOUNDARY, _parser.AT_END)
_SPACE = [(_parser.CATEGORY, _parser.CATEGORY_SPACE)]
Stems = frozenset[str]


@lru_cache(maxsize=64)
def stems_of(text: str) -> Stems:
    """The first four and the first seven letters of each word, the rarer marks, and "", which any text has."""
    words = _WORD.findall(text.lower())
    return frozenset(["", *words, *[word[:_SHORT] for word in words], *_MARK.findall(text)])


class Cue:
    """A pattern for spans no longer than a paragraph. Its alternatives start with `\\b`, or it gains nothing."""

    def __init__(self, pattern: re.Pattern[str]) -> None:
        self.pattern = pattern

    def may_be_in(self, stems: Stems) -> bool:
        """False only if no stretch of a text with these stems can match."""
        keys, needs = self._needs
        return not keys.isdisjoint(stems) and any(each <= stems for key in keys & stems for each in needs[key])

    def search(self, text: str, start: int = 0, end: int | None = None) -> re.Match[str] | None:
        if not self.may_be_in(stems_of(text[start:end])):
            return None
        return self.pattern.search(text, start, len(text) if end is None else end)

    def find_all(self, text: str, start: int = 0, end: int | None = None) -> list[re.Match[str]]:
        if not self.may_be_in(stems_of(text[start:end])):
            return []
        return list(self.pattern.finditer(text, start, len(text) if end is None else end))

    @cached_property
    def _needs(self) -> tuple[Stems, dict[str, set[Stems]]]:
        """Each match has one of these sets of stems. They are filed under their longest."""
        needs = defaultdict(set)
        for path in _paths(list(_parser.parse(self.pattern.pattern, self.pattern.flags)), None, ()):
            needs[max(path, key=len, default="")].add(frozenset(path))
        return frozenset(needs), needs


def _paths(items: Sequence[Any], word: str | None, stems: tuple[str, ...]) -> Iterator[tuple[str, ...]]:
    """The first stems on each way through a parsed pattern. `word` is None where its start is not known."""
    ended: list[Any] = [*items, (_parser.SUCCESS, ())]
    for i, (op, value) in enumerate(ended):
        letter = chr(value).lower() if op is _parser.LITERAL else " " if value == _SPACE else ""
        if letter.isalnum():
            word = None if word is None else word + letter
            if word and len(word) == _LONG:
                stems, word = (*stems, word), None
        elif sum(map(len, stems)) >= _TELLING:
            break
        elif choices := _choices(op, value):
            for choice in choices:
                yield from _paths([*choice, *items[i + 1 :]], word, stems)
            return
        elif (letter and letter != "_") or (op is _parser.AT and value in _WORD_ENDS):
            word, stems = "", (*stems, *([word] if word else []), *_MARK.findall(letter))
        elif op not in (_parser.ASSERT, _parser.ASSERT_NOT):
            word, stems = None, ((*stems, word[:_SHORT]) if word and len(word) >= _SHORT else stems)
    yield stems


def _choices(op: Any, value: Any) -> Sequence[Sequence[Any]]:
    """What may stand for a group, a set of letters or an optional part. Nothing for any other item."""
    if op is _parser.BRANCH:
        return list(value[1])
    if op is _parser.SUBPATTERN:
        return [value[-1]]
    if op is _parser.IN and all(kind is _parser.LITERAL for kind, _ in value):
        return [[each] for each in value]
    return [[], value[2]] if op is _parser.MAX_REPEAT and value[:2] == (0, 1) else []
