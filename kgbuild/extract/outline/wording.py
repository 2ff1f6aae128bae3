"""What the words of one sentence show: that it describes, remarks, or gives a range or sizes."""

import re

from kgbuild.extract.outline.words import TOKEN, vocabulary
from kgbuild.languages.language import Language

_BRACKETED = re.compile(r"\([^()]{0,700}\)")
_TIMES = re.compile(r" (?<=[\dm] )[a-z]{2}(?= \d)")
"""As in "3 by 2 cm"."""
_FIGURES = re.compile(r"Figs?\b\.? ?\d")
_SIZE = re.compile(r"\d\)? ?(?:[mcdµμ]m|in|ft|lin)\b")
_DIGIT = re.compile(r"\d")
_TERMS = ("organ", "state")
_SHORT_NAME = re.compile(r"(?<=[a-z] )[A-Z]\. [a-z]{4}")
_CITING = frozenset({"genus", "place", "year", "capital"})
_OPENING = 30


def is_telegraphic(words: str, language: Language) -> bool:
    """Whether it starts with an organ or a state and is mostly such words, with no name or year and hardly a verb."""
    sorts = [sort for sort in _sorts(words, language) if sort not in ("mark", "number", "link")]
    if not sorts or sorts[0] not in _TERMS or not _CITING.isdisjoint(sorts) or _FIGURES.match(words):
        return False
    return 5 * sum(sort in (*_TERMS, "measure") for sort in sorts) >= 2 * len(sorts) > 12 * sorts.count("prose")


def gives_habit(words: str, language: Language) -> bool:
    """Whether it starts as a description does: "Small tree, 5 m"."""
    known = vocabulary(language)
    tokens = TOKEN.findall(words[:_OPENING])
    first = {known[each].form if known[each].glossed else each.lower().removesuffix("s") for each in tokens}
    return not first.isdisjoint(language.grammar.life_forms) and is_telegraphic(words, language)


def compares(words: str, language: Language) -> bool:
    """A comparison in brackets is an aside, and a Latin diagnosis gives only the taxon's own features."""
    comparison = language.descriptions.comparison.search(_BRACKETED.sub("", words))
    return bool(comparison) and not language.labels.diagnostic.search(words)


def is_remark(words: str, language: Language) -> bool:
    """Whether it speaks of a taxon or a place, starts with no organ and is no string of clauses."""
    sorts = _sorts(words, language)
    if sorts[:1] == ["organ"] or ";" in words:
        return False
    placed = "place" in sorts[1:] and "prose" in sorts
    return placed or "genus" in sorts[1:] or bool(_SHORT_NAME.search(_BRACKETED.sub("", words)))


def is_range(words: str, language: Language) -> bool:
    """Whether it is a few words around places."""
    if _DIGIT.search(_BRACKETED.sub("", words)):
        return False
    sorts = [sort for sort in _sorts(words, language) if sort not in ("mark", "link", "initial")]
    placed = "place" in sorts and 4 * sorts.count("place") >= len(sorts)
    return placed and {"organ", "prose", "code"}.isdisjoint(sorts)


def count_sizes(words: str) -> int:
    return len(_SIZE.findall(words))


def _sorts(words: str, language: Language) -> list[str]:
    known = vocabulary(language)
    return [known[token].sort for token in TOKEN.findall(_TIMES.sub(" ×", _BRACKETED.sub("", words)))]
