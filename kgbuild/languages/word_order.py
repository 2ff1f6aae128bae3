"""The rules of word_order.toml, which put glossed words into English order. That file explains how they are written."""

import re
import tomllib
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import accumulate
from pathlib import Path
from typing import Any

_PIECE = re.compile(r"\{(\w+)\}")
_TAG = r"!?(?:'[^']+'|[A-Z]{2,})"
_ONE_WORD = re.compile(rf"{_TAG}(?:\.{_TAG})*|\[[^\]]+\]")
_RESULT = re.compile(r"'[^']+'|\w+")

Order = list[int | str]
"""The number of each word that is kept, and each English word that is put in."""


@dataclass(frozen=True)
class Rule:
    pattern: re.Pattern[str]
    result: Sequence[str]

    def changes(self, words: Sequence[str]) -> Iterator[tuple[int, int, Order]]:
        """The first word of each match, the word after it, and what takes its place. The words are `encoded`."""
        numbers: dict[int, int] = {}
        for match in self.pattern.finditer("".join(words)):
            numbers = numbers or {at: number for number, at in enumerate(accumulate(map(len, words), initial=0))}
            order: Order = []
            for part in self.result:
                if part.startswith("'"):
                    order.append(part.strip("'"))
                elif match[part]:
                    order += range(numbers[match.start(part)], numbers[match.end(part)])
            yield numbers[match.start()], numbers[match.end()], order


def encoded(english: str, tags: Iterable[str]) -> str:
    """A word as the patterns see it."""
    return f"\x02|'{english}'|{'|'.join(tags).upper()}|\x03"


def rules_named(names: Iterable[str]) -> list[Rule]:
    """A name may stand for a list of others."""
    return [rule for name in names for rule in _rules(name)]


@cache
def _rules(name: str) -> list[Rule]:
    data = _file()
    if name in data["lists"]:
        return rules_named(data["lists"][name].split())
    pattern, result = data["rules"][name]
    expression = _ONE_WORD.sub(lambda word: _one_word(word[0]), _filled(pattern, data["pieces"]))
    return [Rule(re.compile(rf"(?=\x02)(?:{expression})", re.VERBOSE), _RESULT.findall(result))]


@cache
def _file() -> dict[str, Any]:
    return tomllib.loads(Path(__file__).with_suffix(".toml").read_text("utf-8"))


def _filled(pattern: str, pieces: Mapping[str, str]) -> str:
    return _PIECE.sub(lambda name: f"(?:{_filled(pieces[name[1]], pieces)})" if name[1] in pieces else name[0], pattern)


def _one_word(written: str) -> str:
    if written.startswith("["):
        terms = "|".join(re.escape(term.replace("_", " ")) for term in written[1:-1].split())
        return rf"(?:\x02\|'(?:{terms})'\|[^\x03]*+\x03)"
    tests = (
        rf"(?{'!' if tag[0] == '!' else '='}[^\x03]*?\|{re.escape(tag.lstrip('!'))}\|)"
        for tag in re.findall(_TAG, written)
    )
    return rf"(?:\x02{''.join(tests)}[^\x03]*+\x03)"
