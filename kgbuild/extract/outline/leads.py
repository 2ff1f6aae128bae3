"""Whether a line starts as a scientific name does. This is a quick look, for the model: it decides nothing."""

import re
from functools import cache, lru_cache
from typing import NamedTuple

from kgbuild.extract.outline.words import vocabulary
from kgbuild.knowledge import gazetteer
from kgbuild.languages.epithets import plain
from kgbuild.languages.language import Language

NUMBER = (
    r"\(?(?:\d{1,4}(?:[ -](?:bis|ter|quater|quinquies)[¹²³]?|[a-z]{0,3})(?:[.-]\d{1,3})*|[a-zA-Zα-ε]|[IVXL]{1,6})[.)]+"
)
_RANK = r"""(?i:
    (?:sub|super|infra|sous-)? (?:kingdom|phylum|class|order|ordo|family|famille|familia|tribe|tribus?|genus|genre
                                 |section|sectio|series|species|variety)
  | (?:subg|subgen|sect|subsect|ser|fam|subfam|gen) \.
)"""
_LOWER_RANK = r"(?i: (?:notho)?(?:subsp|ssp|var|subvar)\.? | subspecies | variety | forma | fo?\. )"
_START = rf"""
    (?:\#+[ ])? (?P<number> \d{{1,3}}\.[ ]?-+[ ]? | {NUMBER} \s+ | \d{{1,3}}[a-z]?\s+ )?
    (?P<sign> [=≡] \s* )? [*_]{{0,2}}
"""
_BELOW = rf"(?P<lower> {_LOWER_RANK} ) [ ] (?P<below> [a-zA-Z][a-zæœëï-]{{2,}} )"
_NAME = r"""
    (?: [†?×"'\[+] [ ]? | x[ ] )?
    (?P<genus> [A-ZÆŒ][^\W\d_]{2,} | [A-Z][a-z]?\. ) ["'*]?
    (?: [ ]? \( [ ]? [A-Z][A-Za-z]*\.? [ ]? \) (?=[ ]?[a-z]{3}) )?
    (?: \s? (?: (?:cf|aff|nr)\.? [ ] | [×?] [ ]? | x[ ] | \(\?\)[ ] )? (?P<epithet> [^\W\d_]{2,} ) )?
"""
_LATIN = re.compile(r"(?:a|ae|i|is|us|um|ans|ens|oides|ops|or|ex|ix|er|ense|ale|are|es|on|os)$")
_LATIN_LETTERS = re.compile(r"(?i)[a-zæœëïäöü]+")
_ACRONYM = re.compile(r"[A-Z]{3}")
_HIGHER = ("aceae", "idae", "inae", "ini", "eae", "oidea", "ales", "acées")
_NO_EPITHETS = frozenset("de van von du et ex in gen sp spp spec nov sect subg subgen sensu del der".split())


class Lead(NamedTuple):
    """`word` is the last of the name, `pattern` says what the lists know of its words, and `end` is where they end."""

    word: str
    genus: str
    pattern: str
    numbered: bool
    style: str
    likely: bool
    end: int


def lead_at(text: str, start: int, end: int, language: Language) -> Lead | None:
    if not (match := _lead(language).match(text, start, min(end, start + 120))):
        return None
    number = match["number"] or ""
    style = "year" if number[:4].isdigit() else "number" if number[:1].isdigit() else "letter" if number else "bare"
    style += "=" * bool(match["sign"]) + " rank" * bool(match["rank"])
    if match["lower"]:
        return Lead(match["below"], "", "lower", bool(number), style, True, match.end())
    genus, epithet = _as_listed(match["genus"]), _as_listed(match["epithet"] or "")
    first, second = _genus_sort(genus, language), _epithet_sort(epithet, genus.isupper(), language)
    if second in ("listed", "latin") and all(vocabulary(language)[each].glossed for each in (genus, epithet)):
        second = "either"  # as in "Arbor parva"
    if not match["rank"] and not _may_be_name(first, second, numbered=bool(number)):
        return None
    if style == "bare" and _ACRONYM.fullmatch(genus) and epithet.islower() and second in ("odd", "ordinary"):
        return None  # "DNA barcode", though Dna is listed as a genus
    likely = (second == "listed" and first != "ordinary") or (first in ("listed", "higher") and second != "ordinary")
    likely |= (first in ("unknown", "short") and second == "latin") or bool(match["rank"] and genus[-1] != ".")
    likely |= first == "everyday" and second == "author" and bool(number)
    binomial = second not in ("none", "author", "ordinary")
    word, stop = (epithet, match.end()) if binomial else (genus, match.end("genus"))
    style += " capitals" * (genus.isupper() and first != "short")
    return Lead(word.lower(), genus.lower(), f"{first} {second}", bool(number), style, likely, stop)


@cache
def _lead(language: Language) -> re.Pattern[str]:
    rank = rf"(?P<rank> {_RANK} [.:-]? \s+ | {language.names.rank.pattern} ) (?:\d+\.\s+)?"
    return re.compile(rf"{_START} (?: {_BELOW} | (?:{rank})? {_NAME} )", re.VERBOSE)


def _as_listed(word: str) -> str:
    """Latin has diaereses and ligatures, as in "Isoëtes" and "cærulea". Other accents mark other languages."""
    if word.isascii() or not _LATIN_LETTERS.fullmatch(word):
        return word
    return plain(word).upper() if word.isupper() else plain(word)


def _may_be_name(first: str, second: str, *, numbered: bool) -> bool:
    if first in ("ordinary", "short"):
        return second in ("listed", "latin") or (numbered and first == "short" and second != "none")
    if first == "everyday":
        return second not in ("ordinary", "none") or numbered
    return first != "unknown" or second != "ordinary"


@lru_cache(maxsize=50_000)
def _genus_sort(genus: str, language: Language) -> str:
    if genus.endswith("."):
        return "short"
    word = genus.lower()
    everyday = vocabulary(language)[genus.title()].sort not in ("genus", "capital")
    if gazetteer.is_genus(word):
        return "everyday" if everyday else "listed"
    if gazetteer.is_higher_taxon(word) or word.endswith(_HIGHER):
        return "everyday" if everyday else "higher"
    return "ordinary" if everyday or language.dictionary.is_word(word) else "unknown"


@lru_cache(maxsize=50_000)
def _epithet_sort(epithet: str, shouting: bool, language: Language) -> str:
    word = epithet.lower()
    if not word or word in _NO_EPITHETS:
        return "none"
    listed, ordinary = gazetteer.is_epithet(word), language.dictionary.is_word(word)
    if not epithet.islower() and not (shouting and epithet.isupper()):
        return "capital" if listed and word.endswith(("i", "ae", "ana", "anus", "anum", "ensis")) else "author"
    if word in language.names.stop_words or word in language.names.look_latin:
        return "ordinary"
    known = vocabulary(language)[word]
    if ordinary or known.sort in (("link", "prose") if known.glossed else ("organ", "state", "link", "prose")):
        return "either" if listed and _LATIN.search(word) else "ordinary"
    return "listed" if listed else "latin" if _LATIN.search(word) else "odd"
