"""What a hyphen at the end of a printed line means."""

import re
from collections.abc import Container, Iterable, Sequence
from itertools import pairwise

from kgbuild.knowledge.lexicon import glossary
from kgbuild.languages.language import Language

_HEAD = re.compile(r"[^\W\d_]{1,40}(?=[-\u2010¬]$)")
_TAIL = re.compile(r"[^\W\d_]+")
_WORD = re.compile(r"[^\W\d_]+(?:-[^\W\d_]+)?")
_HANGING = re.compile(r"\S[-\u2010–—/]$")
_COMBINING = ("o", "i", "sub", "non")


def written_words(lines: Iterable[str]) -> set[str]:
    return {word for line in lines for word in _WORD.findall(line.lower())}


def unwrapped(lines: Sequence[str], written: Container[str], language: Language) -> str:
    return "".join("".join(joint(line, after, written, language)) for line, after in pairwise([*lines, ""])).strip()


def joint(line: str, following: str, written: Container[str], language: Language) -> tuple[str, str]:
    """The line, less its hyphen if that only parts a word, and what stands between it and the next."""
    head, tail = _HEAD.search(line[-42:]), _TAIL.match(following)
    suspended = re.match(rf"(?:{language.printing.suspending})\b", following)
    if head and tail and (line[-1] == "¬" or _is_one_word(head[0], tail[0], written, language, bool(suspended))):
        return line[:-1], ""
    return line, "" if _HANGING.search(line[-2:]) and not suspended else " "


def _is_one_word(head: str, tail: str, written: Container[str], language: Language, suspended: bool) -> bool:
    """By the rest of the text, then by the dictionaries. An unknown word keeps a hyphen only between two words."""
    if not tail[0].islower() and not (head + tail).isupper():
        return False
    capitals, head, tail = tail.isupper(), head.lower(), tail.lower()
    if f"{head}-{tail}" in written or len(head) == 1:
        return False
    if head + tail in written or language.is_one_word(head, tail):
        return True
    first, second = (
        len(word) > 2 and (word in glossary() or language.dictionary.is_word(word)) for word in (head, tail)
    )
    return not (suspended or capitals or (second and (first or (len(tail) > 4 and head.endswith(_COMBINING)))))
