"""What follows the name in a heading: its notes, which belong to the heading, and running text, which does not."""

import re

from kgbuild.core import tables
from kgbuild.extract.outline.words import vocabulary
from kgbuild.knowledge.lexicon import glossary
from kgbuild.languages.authorship import PARTICLE
from kgbuild.languages.inflection import singular
from kgbuild.languages.language import Language
from kgbuild.languages.ranks import RANK_MARKERS, SUBDIVISION_MARKERS

_TOKEN = re.compile(
    r"""
    \( [^()]{0,120} \) | \[ [^\[\]]{0,120} \] | (?:urn:|https?:|doi:) \S+  # passed over whole
    | (?P<size> \d [\d.,()-]{0,20} \s? (?:[mcdµ]?m|ft) \b )
    | (?P<synonym> [=≡] | \bSyn\.(?=\s?:|\s[A-Z][a-z]+\s[a-z]{4}) )
    | (?P<word> [^\W\d_] [\w'-]* ) (?P<stop>\.)?
    """,
    re.VERBOSE,
)
_LATIN_NOTES = {*RANK_MARKERS, *SUBDIVISION_MARKERS} | tables.words("""
    et and ex in al non nec sensu lato stricto auct emend pro parte partim nomen nov nova novum novus nudum dubium
    species genus status combinatio incertae sedis mihi nobis sic apud fide hort sp cf aff gen comb excl ined cons
""")
_PARTICLE = re.compile(PARTICLE, re.VERBOSE)
_ABBREVIATION = 5
_FEW_WORDS = 4
_LABEL_ENDS = re.compile(r"\s?[:.(]|\s-")


def notes_end(text: str, start: int, end: int, language: Language) -> int:
    """Where running text or a synonym starts after the bare name that ends at `start`, or else `end`."""
    capitals: list[re.Match[str]] = []
    noted = start
    for token in _TOKEN.finditer(text, start, end):
        word = token["word"] or ""
        if token.start() < noted:
            continue
        if note := word and language.names.notes.match(text, token.start(), end):
            noted = note.end()
        elif token["synonym"] or (word[:1].isupper() and _is_label(token, language)):
            return token.start()
        elif word[:1].isupper():
            capitals.append(token)
        elif (token["size"] or _is_ordinary(token)) and (at := _text_start(token, capitals, language)) is not None:
            return at
    return end


def _is_label(token: re.Match[str], language: Language) -> bool:
    label = language.labels.label.match(token.string, token.start(), token.endpos)
    return bool(label and len(label[0]) > 3 and _LABEL_ENDS.match(token.string, label.end(), token.endpos))


def _is_ordinary(token: re.Match[str]) -> bool:
    word = token["word"]
    if not word or len(word) < 2 or not word.islower() or word in _LATIN_NOTES or _PARTICLE.fullmatch(word):
        return False
    return not (token["stop"] and len(word) <= _ABBREVIATION and word not in glossary())


def _text_start(token: re.Match[str], capitals: list[re.Match[str]], language: Language) -> int | None:
    """The start of the sentence that holds an ordinary word. None if it is only a note that we don't know."""
    text = token.string
    more = [each for each in _TOKEN.finditer(text, token.start(), token.endpos) if each["size"] or _is_ordinary(each)]
    long = len(more) > _FEW_WORDS or any(each["size"] for each in more)
    last = capitals[-1] if capitals else None
    if last and (_describes(last["word"], language) or (long and _is_known(last["word"], language))):
        lone = [
            each for each in capitals[-3:] if singular(each["word"].lower(), language) in language.grammar.life_forms
        ]
        return (lone[0] if lone else last).start()
    if not long:
        return None
    opens = last and len(capitals) > 1 and not re.search(r"\d{4}|[.:]", text[last.end("word") : token.start()])
    return last.start() if last and opens else token.start()


def _describes(word: str, language: Language) -> bool:
    noun = singular(word.lower(), language)
    known = vocabulary(language)[word]
    return noun in language.grammar.life_forms or noun in glossary().organs or (known.glossed and known.sort == "organ")


def _is_known(word: str, language: Language) -> bool:
    return word.lower() in glossary() or language.dictionary.is_common(word.lower())
