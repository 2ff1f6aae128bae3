"""Which language a paragraph is in, by py3langid. English text never needs its model, which is read on first use."""

import re
from collections import Counter
from collections.abc import Callable, Collection, Iterator, Sequence
from functools import cache, lru_cache
from itertools import accumulate, pairwise

from kgbuild.core.copies import changed
from kgbuild.core.memo import Memo
from kgbuild.core.model import Section
from kgbuild.core.years import YEAR
from kgbuild.knowledge import gazetteer
from kgbuild.knowledge.lexicon import glossary
from kgbuild.languages.bilingual import bilingual, has_glossary
from kgbuild.languages.language import ENGLISH, Language, known_codes, language_for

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

_WORD = re.compile(r"[^\W\d_](?<!\w.)[^\W\d_]*+")
_PARAGRAPH_END = re.compile(r"(?=[ \t\r\n])(?:(?<=[.:])[ \t]*[\r\n]\s*|\n[ \t\r]*\n\s*)")
_DATED_OR_PAGED = re.compile(rf"(?=\d)(?:\b{YEAR}[a-z]?\b|\d\)?: ?\d)")
_ENDS_IN_YEAR = re.compile(rf"\b{YEAR}[a-z]?\)?\.?$")
_RANKS = ("subsp", "ssp", "var", "subvar")
_ONLY_ENGLISH = frozenset({"and", "the", "with", "of", "to", "from", "than", "by"})
_SAMPLE = 1200
_LEAST_BYTES = 24
_LEAST_TELLING = 0.3
"""Of the letters. Less is a list of names or places."""
_MOST_KNOWN, _SURELY_ENGLISH = 0.5, 0.8
_LEAST_PROBABILITY = 0.6
_FAVOUR = 20
"""The odds for a language that the document is known to have."""
_LONGEST_CITATION, _LONG_PARAGRAPH = 600, 300
_SHORT_TEXT, _LEAST_GLOSSED = 2400, 0.8
_LEAST_SHARE = 0.1
_OF_DIAGNOSES = "la"


def languages_in(text: str) -> Language:
    """English, and the other languages of a document that can be read.

    A few short paragraphs are more likely misjudged than in a language of their own, unless they are Latin diagnoses.
    """
    letters, sure = Counter[str](), {ENGLISH, _OF_DIAGNOSES}
    for paragraph in _own_paragraphs(text):
        if code := _of_short_description(paragraph, text) or language_of(paragraph):
            letters[code] += len(paragraph)
            sure |= {code} if len(paragraph) >= _LONG_PARAGRAPH else set()
    foreign = letters.total() - letters[ENGLISH]
    found = {code for code in letters if code in sure or letters[code] >= _LEAST_SHARE * foreign}
    return language_for("+".join(found.intersection(known_codes())) or ENGLISH)


def _own_paragraphs(text: str) -> Iterator[str]:
    """Citations of works and of specimens keep the words of their sources. A title may have a line of its own."""
    for before, paragraph in pairwise(["", *_PARAGRAPH_END.split(text)]):
        is_title = len(paragraph) < _LONG_PARAGRAPH and _ENDS_IN_YEAR.search(before[-8:])
        if (
            len(paragraph) > _LONGEST_CITATION
            or len(text) <= _SAMPLE
            or not (is_title or _DATED_OR_PAGED.search(paragraph))
        ):
            yield paragraph


def with_languages(text: str, sections: Sequence[Section], language: Language) -> tuple[Section, ...]:
    """Each section with its own among the languages of the document. One that cannot be read counts as English."""
    if language.code == ENGLISH:
        return tuple(sections)
    paragraphs = [text[each.start : each.end] for each in sections]
    plain = [_of_short_description(each, text) or language_of(each, language.codes) for each in paragraphs]
    letters = Counter[str]()
    for paragraph, code in zip(paragraphs, plain, strict=True):
        letters[code or ENGLISH] += len(paragraph) if code else 0
    main = letters.most_common(1)[0][0] if letters.total() else language.codes[1]
    before, after = _last_plain(plain, main), _last_plain(plain[::-1], main)[::-1]
    leant = map(_leant, paragraphs, before, after, [main] * len(plain))
    codes = (code or other for code, other in zip(plain, leant, strict=True))
    return tuple(
        changed(section, language=code) if code in language.codes else section
        for section, code in zip(sections, codes, strict=True)
    )


def _last_plain(codes: Sequence[str | None], first: str) -> list[str]:
    return list(accumulate((code or "" for code in codes), lambda last, code: code or last, initial=first))[1:]


def _leant(paragraph: str, before: str, after: str, main: str) -> str:
    """For a paragraph that does not show its language: that of both its neighbours, or else the document's."""
    words = [word for word in _WORD.findall(paragraph.lower(), 0, _SAMPLE) if len(word) > 3]
    known = sum(map(_is_english, words)) / max(1, len(words))
    if main == ENGLISH and (known >= _MOST_KNOWN or not words):
        return ENGLISH
    if before == after:
        return before
    code = _likeliest(paragraph[:_SAMPLE], [main]) if words and main != ENGLISH else None
    return code if code and code in (before, after) and code != ENGLISH else main


def language_of(paragraph: str, favoured: Collection[str] = ()) -> str | None:
    """The ISO 639-1 code of a paragraph's language, or None if that is not plain.

    A detector takes telegraphic English full of technical terms for Latin, so it is asked only where most words are
    unknown to English.
    """
    words = _WORD.findall(paragraph, 0, _SAMPLE)
    telling, size, english, joiners, named = 0, 0, 0, 0, False
    for own_size, is_english, joins, leads_epithet in map(_SIGNS.__getitem__, words):
        if own_size and not (named and own_size > 3):
            telling, size, english = telling + 1, size + own_size, english + is_english
        joiners, named = joiners + joins, leads_epithet
    if size < max(_LEAST_BYTES, _LEAST_TELLING * len("".join(words))):
        return None
    known, joined = english / telling, 10 * joiners >= telling
    if known >= _SURELY_ENGLISH or (joined and known >= _MOST_KNOWN):
        return ENGLISH
    if known >= _MOST_KNOWN or joined:
        return None
    code = _likeliest(" ".join(words), favoured)
    return None if code == ENGLISH else code


def _of_short_description(paragraph: str, text: str) -> str | None:
    """A text of a few lines gives the detector too little to go on, so the glossaries decide: "Feuilles ovales."."""
    if len(text) > _SHORT_TEXT or not paragraph.rstrip().endswith("."):
        return None
    words = _WORD.findall(paragraph.lower())
    if not _ONLY_ENGLISH.isdisjoint(words) or not any(map(_is_foreign, words)):
        return None
    shares = {code: _share_glossed(words, code) for code in known_codes() if has_glossary(code)}
    best = [code for code, share in shares.items() if share == max(shares.values()) >= _LEAST_GLOSSED]
    if len(best) > 1:
        return next(code for code, _ in _ranker()(paragraph) if code in best)
    return best[0] if best else None


def _share_glossed(words: Sequence[str], code: str) -> float:
    """Of the words. It is nought if small, or if no word that English lacks says something of an organ."""
    senses, missing = bilingual(code).senses, 0
    for word in words:
        missing += not senses(word)
        if (len(words) - missing) / len(words) < _LEAST_GLOSSED:
            return 0
    roles, telling = (
        {sense.role for word in own for sense in senses(word)} for own in (words, filter(_is_foreign, words))
    )
    describes = "organ" in roles and roles & {"state", "dimension"} and telling & {"organ", "state"}
    return (len(words) - missing) / len(words) if describes else 0


def _is_foreign(word: str) -> bool:
    return not _is_english(word) and not gazetteer.is_genus(word.title())


def _likeliest(words: str, favoured: Collection[str]) -> str | None:
    odds = {code: share * (_FAVOUR if code in favoured else 1) for code, share in _ranker()(words)}
    best = max(odds, key=odds.__getitem__)
    return best if odds[best] >= _LEAST_PROBABILITY * sum(odds.values()) else None


def _signs(word: str) -> tuple[int, bool, bool, bool]:
    """Its bytes if it tells of a language, whether it is English, or only English, and whether an epithet may follow.

    Abbreviations, and the names of people, places and species, are alike in all languages.
    """
    grammar, size = language_for().grammar, len(word.encode())
    if word[0].isupper() or size <= 3:
        tells = len(word) == 3 and (word in grammar.conjunctions or word in grammar.determiners)
    else:
        tells = word not in _RANKS
    leads = word in _RANKS or (word.istitle() and (len(word) <= 2 or gazetteer.is_genus(word.lower())))
    return size if tells else 0, tells and _is_english(word), word in _ONLY_ENGLISH, leads


_SIGNS = Memo(_signs)


@lru_cache(maxsize=65536)
def _is_english(word: str) -> bool:
    grammar, dictionary = language_for().grammar, language_for().dictionary
    closed = (grammar.conjunctions, grammar.determiners, grammar.prepositions, grammar.auxiliaries)
    return dictionary.is_word(word) or word in glossary() or any(word in words for words in closed)


@cache
def _ranker() -> Callable[[str], list[tuple[str, float]]]:
    """Gives each language with its probability."""
    from kgbuild.languages.identifier import ranker

    return ranker(sorted({*NAMES, *known_codes()}))
