"""The name in which a lead ends, as it is written: "3. C. nigra", "b. var. minor", "nigra", "22. DODONAEA"."""

import re
from functools import lru_cache
from typing import NamedTuple

from kgbuild.core.model import Name
from kgbuild.core.text import Text
from kgbuild.knowledge import gazetteer
from kgbuild.knowledge.places import lookup
from kgbuild.languages.epithets import LATIN
from kgbuild.languages.language import Language
from kgbuild.languages.ranks import RANK_MARKERS, SUBDIVISION_MARKERS, rank_by_ending
from kgbuild.languages.scientific_names import is_plausible, is_species_or_below, match_name

NO_GENUS = "Xgenus"
NO_SPECIES = "xspecia"
"""These stand for what a name leaves out, so that it can be parsed."""

_NUMBER = re.compile(
    r"""[\s(\[*_?†"']* (?:
        (?P<number> \d{1,3} (?:[.-]\d{1,3})* [ ]? (?:bis|ter|quater|quinquies|[a-z])? ) (?: [ ]?[.):]+ [ ]? | [ ] )
        (?:[a-z]\.[ ](?=[a-z]+\.))?
      | [a-zα-ε][.)] [ ] (?=(?:subsp|ssp|var|f|forma)\b|[A-Z])
      | (?:[IVX]{1,4}|[A-Z])\. [ ] (?=[A-Z]{3}|[A-Z]\.[ ]|\w+(?:eae|inae)\b)
    )? [*_†]*""",
    re.VERBOSE,
)
_MARKED_SUBGENUS = re.compile(r"\(subg(?:en|enus)?\.? ")
_LOWER = re.compile(rf"(?i:{'|'.join(RANK_MARKERS)})(?:\.[ ]?|[ ])(?=[a-z]{{3}})")
_PART = re.compile(rf"(?i:{'|'.join(SUBDIVISION_MARKERS)})(?:\.[ ]?|[ ])(?=[A-Z\d])")
_INITIALS = re.compile(r"([A-Z][a-z]{0,3}\.)[ ]?(?:\([A-Z][a-z]*\.?\)[ ]?)?([a-z]\.)[ ]?(?=[a-z]{3}|(?:var|ssp|f)\.)")
_SHORT = re.compile(r"([A-Z][a-z]{0,3})[ ]?[.,][ ]?(?=[(×a-zA-Zé])")
_CAPITAL_EPITHET = re.compile(
    r"(?: (?<=^[A-Z]\.[ ]) | (?<=^[A-Z][a-z]\.[ ]) | (?<=var\.[ ]) ) [A-Z][a-zé-][\w-]{2,}", re.VERBOSE
)
"""Older works give a capital to an epithet that honours a person."""
_EPITHET = re.compile(r"(?:×[ ]?)?([a-z][a-zëï-]{2,})")
_START = re.compile(r"(?<![^\s.:])(?:\d{1,3}[a-z]?\.\s+|[a-z]\.\s+)?(?:[A-Z]|(?:subsp|ssp|var)\.\s)")
_AFTER = re.compile(
    r"[\s,*_]*(?:(?:sp|spec|n|nov|comb|stat|gen|subsp|ssp|var|s|l|str|lat|p)\b\.?\s*)*(?:[(\[][^()]{0,60}[)\]])?[\s.]*"
)


class Written(NamedTuple):
    name: Name
    """Its genus may be abbreviated or `NO_GENUS`, and its species abbreviated or `NO_SPECIES`."""
    number: str
    rest: str
    initial: str = ""
    """Of a species' epithet that is abbreviated."""


@lru_cache(maxsize=1000)
def written_name(words: str, language: Language) -> Written | None:
    words = " ".join(Text(words, language, plain=False).clean.replace("*", "").split())
    prefix = _NUMBER.match(words)
    number, words = ((prefix["number"] or "").replace(" ", ""), words[prefix.end() :]) if prefix else ("", words)
    if rank := language.names.rank.match(words):
        words = words[rank.end() :]
    words = _MARKED_SUBGENUS.sub("(", words)
    if language.keys.no_name.match(words):
        return None
    words, initial = re.sub(r",(?=\d{4})", ", ", words), ""
    if both := _INITIALS.match(words):
        if both[2] != "f." or len(words.split()) == 3:
            words, initial = f"{both[1]} {NO_SPECIES} {words[both.end() :]}", both[2][0]
    elif _LOWER.match(words) and not words.startswith("F."):
        words = f"{NO_GENUS} {NO_SPECIES} {words[0].lower()}{words[1:]}"
    elif _PART.match(words) or _is_epithet(words, language):
        words = f"{NO_GENUS} {words}"
    elif (short := _SHORT.match(words)) and (len(short[1]) < 3 or words[short.end()].islower()):
        words = _CAPITAL_EPITHET.sub(lambda each: each[0].lower(), f"{short[1][:3]}. {words[short.end() :]}")
    match = match_name(words, language, trusting=True)
    if not match or (len(match.name.canonical) < 3) or match.name.canonical == NO_GENUS:
        return None
    return Written(match.name, number, words[match.end :], initial)


def _is_epithet(words: str, language: Language) -> bool:
    word = _EPITHET.match(words)
    if not word:
        return False
    listed, ordinary = gazetteer.is_epithet(word[1]), language.dictionary.is_word(word[1])
    return (listed and bool(LATIN.search(word[1]))) or (
        not ordinary and (listed or bool(LATIN.search(word[1])) or word.end() == len(words))
    )


def is_likely(written: Written, language: Language) -> bool:
    """Whether it looks like a name, whatever stands before it."""
    name = written.name
    genus, *rest = name.canonical.split()
    if genus.endswith(".") or genus == NO_GENUS:
        return bool(rest) and (gazetteer.is_epithet(rest[-1]) or not language.dictionary.is_word(rest[-1].lower()))
    return is_plausible(name, language) or (not rest and bool(rank_by_ending(genus)) and genus.endswith("ae"))


def name_at_end(text: str, start: int, end: int, language: Language) -> int | None:
    """Where the name starts in which some words end, if no dots show it."""
    for found in _START.finditer(text, start, end):
        before = text[max(start, found.start() - 12) : found.start()]
        if before.count("(") > before.count(")"):
            continue
        written = written_name(text[found.start() : end], language)
        if written and _AFTER.fullmatch(written.rest) and is_likely(written, language):
            alone = not is_species_or_below(written.name) and not written.number
            if not alone or found.start() == start or not _is_place_or_end(text, found.start(), end):
                return found.start()
    return None


def _is_place_or_end(text: str, start: int, end: int) -> bool:
    """Many places are spelt as a genus is, and a key often gives a range last."""
    return bool(lookup(text[start:end].strip(" .)"))) or text[max(0, start - 2) : start] in (", ", "; ")
