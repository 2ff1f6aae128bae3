"""Whether a word has been used in a scientific name. The lists are taxonfinder's."""

from functools import cache

from kgbuild.core import tables


@cache
def _list(name: str) -> frozenset[str]:
    return frozenset(tables.lines(f"{name}.txt.xz"))


def is_genus(word: str) -> bool:
    return word.lower() in _list("genera")


def is_higher_taxon(word: str) -> bool:
    return word.lower() in _list("families")


def is_epithet(word: str) -> bool:
    return word.lower() in _list("epithets")
