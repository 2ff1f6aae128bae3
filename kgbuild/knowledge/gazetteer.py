"""Whether a word has been used in a scientific name. The lists are taxonfinder's."""

from functools import lru_cache

from kgbuild.core import tables


@lru_cache(maxsize=1 << 16)
def _is_listed(word: str, table: str) -> bool:
    return tables.sorted_table(table).has_line(word.lower())


def is_genus(word: str) -> bool:
    return _is_listed(word, "genera.txt.xz")


def is_higher_taxon(word: str) -> bool:
    return _is_listed(word, "families.txt.xz")


def is_epithet(word: str) -> bool:
    return _is_listed(word, "epithets.txt.xz")
