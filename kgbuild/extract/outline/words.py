"""The class of a word, as far as the shipped lists tell it. Nothing here depends on the other files of a batch."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache

from kgbuild.core.memo import Memo
from kgbuild.core.years import YEAR
from kgbuild.knowledge import gazetteer
from kgbuild.knowledge.lexicon import glossary
from kgbuild.knowledge.places import lookup
from kgbuild.languages.bilingual import Bilingual, Sense, bilingual, has_glossary
from kgbuild.languages.inflection import singular
from kgbuild.languages.language import Language

WORD = "w:"
"""The start of each of the model's features that is a word from inside a piece."""
TOKEN = re.compile(r"[^\W\d_]+|\d+|[^\w ]")
_YEAR = re.compile(YEAR)
_MEASURES = frozenset({"mm", "cm", "dm", "µm", "µ", "×", "x"})
_OF_ROLE = {
    "organ": "organ",
    **dict.fromkeys(("state", "modifier", "dimension"), "state"),
    **dict.fromkeys(("preposition", "conjunction", "determiner"), "link"),
    **dict.fromkeys(("auxiliary", "pronoun"), "prose"),
}
"""Articles are no sign of prose in other languages, whose telegraphic descriptions are full of them."""
_UNREAD = frozenset({"unknown", "epithet", "capital"})
_GIVES_WAY = {
    "organ": _UNREAD | {"plain", "common", "genus", "place", "code"},
    "state": _UNREAD | {"plain", "common"},
    "link": _UNREAD | {"plain", "common", "letter"},
    "prose": _UNREAD | {"plain", "common"},
    "plain": frozenset({"unknown"}),
}
"""For each sort that a glossary gives a word, the English readings that it overrules."""
_MOST_REMEMBERED = 200_000


@dataclass(slots=True)
class Word:
    """`form` is in lower case, or is the `shape` of a number or a name. `sort` is what the lists say that it is.

    A term that is `glossed` from another language has the English term as its `form`.
    """

    form: str
    shape: str
    sort: str
    glossed: bool = False
    feature: str = field(init=False)

    def __post_init__(self) -> None:
        self.feature = WORD + self.form


@cache
def vocabulary(language: Language) -> Mapping[str, Word]:
    """It has any token, and looks each up once."""
    glossaries = [bilingual(code) for code in language.codes if has_glossary(code)]
    return Memo(lambda token: _word(token, glossaries, language), _MOST_REMEMBERED)


def _word(token: str, glossaries: Sequence[Bilingual], language: Language) -> Word:
    sort = _sort(token, language)
    unnamed = sort in ("number", "year", "genus", "place", "epithet", "initial")
    word = Word(sort if unnamed else token.lower()[:9], _shape(token), sort)
    for each in glossaries:
        if (senses := each.senses(token.lower())) and (glossed := _glossed(token, word, senses[0])):
            return glossed
    return word


def _glossed(token: str, word: Word, sense: Sense) -> Word | None:
    sort = _OF_ROLE.get(sense.role, "plain")
    if word.sort not in _GIVES_WAY[sort]:
        return None
    form = sense.english if sort in ("organ", "state") else token.lower()
    return Word(form[:9], word.shape, sort, glossed=True)


def _shape(token: str) -> str:
    if token.isdecimal():
        return "year" if _YEAR.fullmatch(token) else "99" if len(token) < 3 else "999"
    if not token.isalpha():
        return token
    if token.isupper():
        return "X" if len(token) == 1 else "XX"
    return "Xx" if token[0].isupper() else "x" if len(token) == 1 else "xx"


def _sort(token: str, language: Language) -> str:
    word = token.lower()
    if token in _MEASURES:
        return "measure"
    if token.isdecimal():
        return "year" if _YEAR.fullmatch(token) else "number"
    if not token.isalpha():
        return "mark"
    if len(token) == 1:
        return "initial" if token.isupper() else "letter"
    if word in language.descriptions.prose:
        return "prose"
    if word in language.grammar.prepositions or word in language.grammar.conjunctions:
        return "link"
    if word[:3] in language.dates.months and len(word) < 5:
        return "month"
    return _term_sort(word, language) or (_capital_sort if token[0].isupper() else _small_sort)(token, language)


def _term_sort(word: str, language: Language) -> str | None:
    terms = glossary()
    if word in terms.states or word in terms.modifiers:
        return "state"
    stem = singular(word, language, terms.organs.__contains__)
    return "organ" if stem in terms.organs or stem in language.grammar.life_forms else None


def _capital_sort(token: str, language: Language) -> str:
    word = token.lower()
    if len(token) > 3 and any(place.kind not in ("town", "county") for place in lookup(token)):
        return "place"
    if language.dictionary.is_common(word):
        return "common"
    if token.isupper() and len(token) < 6:
        return "code"
    return "genus" if gazetteer.is_genus(word) or gazetteer.is_higher_taxon(word) else "capital"


def _small_sort(word: str, language: Language) -> str:
    if language.dictionary.is_word(word):
        return "state" if language.dictionary.parts_of_speech(word).startswith("a") else "plain"
    return "epithet" if len(word) > 4 and gazetteer.is_epithet(word) else "unknown"
