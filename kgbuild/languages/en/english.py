"""Facts about English words, from WordNet 3.0."""

from functools import cache
from pathlib import Path

from kgbuild.core import tables

FOLDER = Path(__file__).parent


@cache
def _facts() -> dict[str, str]:
    return {word: facts for word, facts in tables.rows("english.tsv.xz", FOLDER)}  # noqa: C416


@cache
def irregular_plurals() -> dict[str, str]:
    return {plural: singular for plural, singular in tables.rows("plurals.tsv.xz", FOLDER)}  # noqa: C416


def parts_of_speech(word: str) -> str:
    """Of `n`, `v`, `a` (adjective) and `r` (adverb), those that the word can be, the most used first."""
    return _facts().get(word, "").rstrip("BTC")


def is_word(word: str) -> bool:
    """Whether this is an English word or a regular inflection of one."""
    return word in _facts() or word in irregular_plurals() or any(stem in _facts() for stem in _stems(word))


def is_common(word: str) -> bool:
    """Whether the word, or its stem, occurs in WordNet's sample of everyday English."""
    return any("C" in _facts().get(form, "") for form in (word, *_stems(word)))


def is_concrete(word: str) -> bool:
    """Whether a sense of the word is a thing: part of a body, a plant or an animal, an object or a shape."""
    return bool({"B", "T"} & set(_facts().get(word, "")))


def is_living(word: str) -> bool:
    """Whether a sense of the word is a plant, an animal or part of one."""
    return "B" in _facts().get(word, "")


def is_verb_form(word: str) -> bool:
    """Whether the word is an inflection of a word that is mostly a verb: "reaches", "extending"."""
    return any(parts_of_speech(stem).startswith("v") for stem in _stems(word))


def _stems(word: str) -> list[str]:
    stems = []
    for ending, restored in (("s", ""), ("es", ""), ("ies", "y"), ("ed", ""), ("ed", "e"), ("ing", ""), ("ing", "e")):
        if word.endswith(ending) and len(word) > len(ending) + 2:
            stems.append(word.removesuffix(ending) + restored)
    return stems
