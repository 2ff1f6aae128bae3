"""Which language a paragraph is in, by py3langid. English text never needs its model, which is read on first use."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache, lru_cache
from itertools import pairwise

from kgbuild.core.model import Section
from kgbuild.knowledge import gazetteer
from kgbuild.knowledge.lexicon import glossary
from kgbuild.languages.language import Language, known_codes, language_for

NAMES = {
    "ar": "Arabic",
    "cs": "Czech",
    "da": "Danish",
    "de": "German",
    "el": "Greek",
    "en": "English",
    "es": "Spanish",
    "fa": "Persian",
    "fi": "Finnish",
    "fr": "French",
    "hu": "Hungarian",
    "id": "Indonesian",
    "it": "Italian",
    "ja": "Japanese",
    "ko": "Korean",
    "la": "Latin",
    "nl": "Dutch",
    "pl": "Polish",
    "pt": "Portuguese",
    "ro": "Romanian",
    "ru": "Russian",
    "sv": "Swedish",
    "th": "Thai",
    "tr": "Turkish",
    "uk": "Ukrainian",
    "vi": "Vietnamese",
    "zh": "Chinese",
}
"""The languages of taxonomic literature. Any other is taken for the nearest of these."""

_WORD = re.compile(r"\b[^\W\d_]+")
_RANKS = ("subsp", "ssp", "var", "subvar")
_SAMPLE = 1200
_LEAST_BYTES = 24
_LEAST_TELLING = 0.3
"""Of the letters. Less is a list of names or places."""
_MOST_KNOWN, _SURELY_OWN = 0.5, 0.8
_LEAST_PROBABILITY = 0.6


def languages_in(text: str) -> Language:
    """English, and the languages that we read of the paragraphs of a document."""
    found = {language_of(paragraph, language_for()) for paragraph in text.split("\n")}
    return language_for("+".join(code for code in known_codes() if code in found or code == "en"))


def with_languages(text: str, sections: Sequence[Section], language: Language) -> tuple[Section, ...]:
    """Each section with its own among the languages of the document."""
    if len(language.codes) == 1:
        return tuple(sections)
    found, last = [], "en"
    for each in sections:
        code = language_of(text[each.start : each.end], language_for())
        last = code if code in language.codes else last
        found.append(replace(each, language=last))
    return tuple(found)


def language_of(paragraph: str, own: Language) -> str | None:
    """The ISO 639-1 code of a paragraph's language, or None if that is not plain.

    A detector takes telegraphic text full of technical terms for Latin, so it is asked only where most words are
    unknown to the `own` language.
    """
    words = _WORD.findall(paragraph, 0, _SAMPLE)
    telling = [word for before, word in pairwise(["", *words]) if _is_telling(word, before, own)]
    if len("".join(telling).encode()) < max(_LEAST_BYTES, _LEAST_TELLING * sum(map(len, words))):
        return None
    known = sum(_is_known(word, own) for word in telling) / len(telling)
    if known >= _MOST_KNOWN:
        return own.code if known >= _SURELY_OWN else None
    code, probability = _classifier()(" ".join(words))
    return code if probability >= _LEAST_PROBABILITY and code != own.code else None


def _is_telling(word: str, before: str, own: Language) -> bool:
    """Abbreviations, and the names of people, places and species, are alike in all languages."""
    if word[0].isupper() or len(word.encode()) <= 3:
        return len(word) == 3 and (word in own.grammar.conjunctions or word in own.grammar.determiners)
    if word in _RANKS or before in _RANKS:
        return False
    return not (before.istitle() and (len(before) <= 2 or gazetteer.is_genus(before)))


@lru_cache(maxsize=65536)
def _is_known(word: str, language: Language) -> bool:
    grammar = language.grammar
    closed = (grammar.conjunctions, grammar.determiners, grammar.prepositions, grammar.auxiliaries)
    return language.dictionary.is_word(word) or word in glossary() or any(word in words for words in closed)


@cache
def _classifier() -> Callable[[str], tuple[str, float]]:
    from py3langid.langid import MODEL_FILE, LanguageIdentifier

    identifier = LanguageIdentifier.from_model_file(MODEL_FILE, norm_probs=True)
    identifier.set_languages(list(NAMES))
    classify: Callable[[str], tuple[str, float]] = identifier.classify
    return classify
