"""The singular of a noun, by a language's rules of inflection."""

from collections.abc import Callable
from functools import cache

from kgbuild.languages.language import Language


def singular(word: str, language: Language, attested: Callable[[str], bool] = lambda _: False) -> str:
    """The singular of a noun. `attested` says which words exist, which tells "septa" (plural) from "lamina"."""
    if word in language.inflection.irregular:
        return language.inflection.irregular[word]
    if "-" in word:
        start, _, last = word.rpartition("-")
        return f"{start}-{singular(last, language, attested)}"
    if word in language.inflection.unchanging or len(word) < 4 or word.endswith(language.inflection.singular_endings):
        return word
    if word in language.dictionary.irregular_plurals and not attested(word + "e"):
        return language.dictionary.irregular_plurals[word]
    if not word.endswith(_plural_endings(language)):
        return word
    for ending, restored in language.inflection.if_attested:
        if word.endswith(ending):
            stem = word.removesuffix(ending) + restored
            if attested(stem) or (ending == "s" and "n" in language.dictionary.parts_of_speech(stem)):
                return word if ending == "a" and attested(word + "e") else stem
    return next(
        (word.removesuffix(ending) + new for ending, new in language.inflection.sure if word.endswith(ending)), word
    )


@cache
def _plural_endings(language: Language) -> tuple[str, ...]:
    return tuple({ending for ending, _ in (*language.inflection.if_attested, *language.inflection.sure)})
