"""The words of a clause, each with its English term and its place in the text."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache
from typing import NamedTuple

from kgbuild.core.model import Span
from kgbuild.extract.values.numbers import range_pattern
from kgbuild.knowledge.lexicon import glossary
from kgbuild.languages.bilingual import ADJECTIVES, NO_READINGS, Bilingual, Readings, Sense, unaccented
from kgbuild.languages.language import language_for

ORGAN, NUMBER, MARK, NAME, UNKNOWN, ADDED = "organ", "number", "mark", "name", "unknown", "added"
_LETTERS = r"[^\W\d_¼½¾⅓⅔]+"
_EXTREME = r"\(\d[\d,.]*\)"
_BEFORE_A_NOUN = frozenset({"determiner", "preposition", NUMBER})
_MARKS = {"x": "×", "X": "×", "+/-": "±"}
_COUNTED = re.compile(r"([\d(][\d() -]*?)-?([^\W\d].*)")
_SHORTEST_STEM, _LONGEST_STEM = 4, 20


class Word(NamedTuple):
    english: str
    """As written, for a number, a mark, a name or an unknown word."""
    role: str
    start: int
    end: int
    readings: Readings = NO_READINGS
    lemma: str = ""


@cache
def _pattern() -> re.Pattern[str]:
    numbers = range_pattern(language_for())
    return re.compile(
        rf"""(?=\S) (?:
            (?P<counted> {numbers} (?: -[ ]?{_LETTERS} | (?![mcdµμ]m|[xX])[^\W\d_]{{4,}} ) )   # 5-lobé
          | (?P<number> (?:{_EXTREME}[ ]?)? {numbers} (?:_{numbers})? (?: -?[ ]?{_EXTREME} (?=[ ]?[^\W\d]|[ ]?×) )? )
          | (?P<initial> [A-Z]\.[ ]?[a-z]{{4,}} )                                            # A. alba
          | (?P<word> {_LETTERS} (?: -[ ]?{_LETTERS} )* (?: [ ]?'(?=[ ]?\w) )? )
          | (?P<mark> \+/- | \S )
        )""",
        re.VERBOSE,
    )


def words_in(text: str, span: Span, known: Bilingual) -> list[Word]:
    """The full stops of abbreviations are left out."""
    tokens = list(_pattern().finditer(text, *span))
    senses = [_senses(_spelling(token), known) if token.lastgroup in ("word", "counted") else () for token in tokens]
    words: list[Word] = []
    at = 0
    while at < len(tokens):
        token, last = tokens[at], words[-1] if words else None
        if phrase := _phrase(tokens, senses, at, known):
            size, sense = phrase
            words.append(_word(sense, token.start(), tokens[at + size - 1].end()))
            at += size
            continue
        at += 1
        if token[0] != "." or at == len(tokens) or (last and last.role == NAME):
            words += _single(token, senses[at - 1], last, senses[at] if at < len(tokens) else (), known)
    return words


def _spelling(token: re.Match[str]) -> str:
    return token[0].lower().replace(" '", "'")


def _number(written: str) -> str:
    """The extremes of "(1) 2-4 (6)" get the dashes that English gives them."""
    written = re.sub(r"^\(([\d,.]+)\)", r"(\1-)", written.replace("_", "-"))
    return re.sub(r"-?[ ]?\(([\d,.]+)\)$", r"(-\1)", written)


def _word(sense: Sense, start: int, end: int) -> Word:
    return Word(sense.english, sense.role, start, end, sense.readings, sense.lemma)


def _single(
    token: re.Match[str], senses: Sequence[Sense], last: Word | None, following: Sequence[Sense], known: Bilingual
) -> Iterator[Word]:
    written, (start, end) = token[0], token.span()
    if token.lastgroup == NUMBER:
        yield Word(_number(written), NUMBER, start, end)
    elif written in _MARKS or token.lastgroup == MARK:
        yield Word(_MARKS.get(written, written), MARK, start, end)
    elif token.lastgroup == "initial" or (written[0].isupper() and last and last.role != MARK):
        yield Word(written, NAME, start, end)
    elif senses:
        yield _word(_chosen(senses, last, following), start, end)
    elif joined := _with_enclitic(written.lower(), known):
        yield Word(joined[0], "conjunction", start, start)
        yield _word(_chosen(joined[1], last, following), start, end)
    else:
        yield Word(written, NAME if last and written[0].isupper() else UNKNOWN, start, end)


def _with_enclitic(word: str, known: Bilingual) -> tuple[str, Sequence[Sense]] | None:
    """ "Ramulique" is "and branchlets"."""
    for ending, english in known.enclitics.items():
        if word.endswith(ending) and (senses := _senses(word.removesuffix(ending), known)):
            return english, senses
    return None


def _chosen(senses: Sequence[Sense], last: Word | None, following: Sequence[Sense]) -> Sense:
    """A word that may be an organ or not is one where a noun is due, and none where it describes the last word."""
    organ = next((sense for sense in senses if sense.role == ORGAN), None)
    other = next((sense for sense in senses if sense.role != ORGAN), None)
    if not organ or not other:
        return senses[0]
    if last is None or last.role in _BEFORE_A_NOUN:
        return other if following and following[0].role == ORGAN else organ
    if last.role in ("unit", "adverb") or (last.role == ORGAN and other.role in ADJECTIVES):
        return other
    return other if other.role == "adverb" or (last.role in ADJECTIVES and other.role in ADJECTIVES) else senses[0]


def _phrase(
    tokens: Sequence[re.Match[str]], senses: Sequence[Sequence[Sense]], at: int, known: Bilingual
) -> tuple[int, Sense] | None:
    """The longest set phrase to start here. Its first word may be inflected, and so may all those of an organ."""

    def spellings(index: int, *, inflected: bool) -> list[str]:
        lemmas = (sense.lemma for sense in senses[index] if inflected and sense.role != "determiner")
        return [unaccented(word) for word in (_spelling(tokens[index]), *lemmas)]

    found = [
        (len(words), sense)
        for first in dict.fromkeys(spellings(at, inflected=True))
        for words, sense in known.phrases.get(first, ())
        if at + len(words) <= len(tokens)
        and all(word in spellings(i, inflected=sense.role == ORGAN) for i, word in enumerate(words[1:], at + 1))
    ]
    if not found:
        return None
    size, sense = max(found, key=lambda each: each[0])
    alike = (each for each in senses[at] if (each.role == ORGAN) == (sense.role == ORGAN))
    return size, replace(sense, readings=next((each.readings for each in alike), NO_READINGS))


def _senses(word: str, known: Bilingual) -> Sequence[Sense]:
    word = word.replace("- ", "-")
    if listed := known.senses(word) or known.senses(word.replace("-", "")):
        return listed
    if counted := _COUNTED.fullmatch(word):
        return _counted(counted[1], counted[2], known)
    return _compound(word, known) if "-" in word else _prefixed(word, known) or _run_together(word, known)


def _run_together(word: str, known: Bilingual) -> Sequence[Sense]:
    """Two states whose hyphen was lost at the end of a line."""
    for at in range(_SHORTEST_STEM, min(len(word) - _SHORTEST_STEM + 1, _LONGEST_STEM)):
        if all(any(sense.role == "state" for sense in known.senses(part)) for part in (word[:at], word[at:])):
            return _compound(f"{word[:at]}-{word[at:]}", known)
    return ()


def _counted(number: str, word: str, known: Bilingual) -> Sequence[Sense]:
    """ "5-lobé". Some words, such as "-flore", are listed only with their hyphen."""
    senses = known.senses(f"-{word}") or [sense for sense in known.senses(word) if sense.role == "state"]
    return [replace(sense, lemma="", english=f"{number}-{sense.english}") for sense in senses[:1]]


def _prefixed(word: str, known: Bilingual) -> Sequence[Sense]:
    for prefix, english in known.prefixes.items():
        if word.startswith(prefix) and len(stem := word.removeprefix(prefix)) >= _SHORTEST_STEM:
            own = [sense for sense in known.senses(stem) if sense.role in ADJECTIVES]
            return [replace(sense, lemma=prefix + sense.lemma, english=english + sense.english) for sense in own]
    return ()


def _compound(word: str, known: Bilingual) -> Sequence[Sense]:
    """Part by part. It inflects as its last part does."""
    options = [known.senses(part) or _prefixed(part, known) for part in word.split("-")]
    if not all(options):
        return ()
    parts = [next((sense for sense in senses if sense.role == "state"), senses[0]) for senses in options]
    if parts[0].role == ORGAN and parts[-1].role == ORGAN:
        return parts[:1]
    terms = [part.english for part in parts]
    colours = all(map(is_colour, terms))
    if colours and (terms[-1].endswith("ish") or terms[-1] in language_for().descriptions.shades):
        terms.reverse()
    apart = parts[0].role == "adverb" or terms[0] in language_for().descriptions.shades
    return [
        Sense("", parts[-1].role, (" " if apart else "-").join(terms), NO_READINGS if colours else parts[-1].readings)
    ]


def is_colour(english: str) -> bool:
    return character_of(english) == "coloration" or english in language_for().descriptions.shades


def character_of(english: str) -> str:
    """The likeliest character of an English state, or of the last part of a compound."""
    return next(iter(glossary().states.get(re.split("[ -]", english)[-1], ())), "")
