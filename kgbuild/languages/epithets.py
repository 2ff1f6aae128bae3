"""Whether the word after a genus is an epithet, and how the codes of nomenclature spell it."""

import re
from dataclasses import dataclass

from kgbuild.core import tables
from kgbuild.core.accents import without_accents
from kgbuild.knowledge import gazetteer
from kgbuild.knowledge.places import lookup
from kgbuild.languages.authorship import JOURNAL_WORD, LETTER, PARTICLE
from kgbuild.languages.language import Language
from kgbuild.languages.ranks import RANK_MARKERS, SUBDIVISION_MARKERS

STRESSED = rf"(?: ' (?! (?:s|t|d|m|ll|re|ve)\b ) [a-z]{LETTER}* )"
"""The rest of a word after a mark of stress, as in "Mac'tra". A possessive or a contraction is none."""
LATIN = re.compile(r"(a|ae|i|is|us|um|ans|ens|oides|odes|ops|or|ex|ix|er|e|es|on|os|as|ax|ox|o|ys)$")

_NOT_EPITHETS = {*RANK_MARKERS, *SUBDIVISION_MARKERS} | tables.words("""
    et ex in sp spp spec nov gen comb stat nom non nec sensu auct emend cf aff nr complex species genus n syn al fil
    filius hort mihi nobis sic ined indet serotype serovar biovar str strain
""")
_UNLIGATED = str.maketrans({"æ": "ae", "œ": "oe", "Æ": "Ae", "Œ": "Oe", "ſ": "s", "ˈ": "", "'": ""})
_NUMERALS = {
    **dict(enumerate("uni bi tri quadri quinque sex septem octo novem decem undecim duodecim tredecim".split(), 1)),
    **dict(enumerate("quatuordecim quindecim sedecim septendecim octodecim novemdecim viginti".split(), 14)),
    **{21: "vigintiuno", 22: "vigintiduo", 24: "vigintiquatuor", 26: "vigintisex", 28: "vigintiocto"},
}
_NUMBERED = r"(?: \d\d? -? (?= [a-z]{4,}(?:a|us|um|is)\b ) )"
_EPITHET = re.compile(
    rf"""
    \s* (?P<hybrid> ×\s? | x\s | X\s(?=[a-z]) )?
    (?P<word> {_NUMBERED}? {LETTER}+ {STRESSED}* (?: -{LETTER}+ {STRESSED}* )* (?: (?<=[a-z]{{5}}) \d )? ) (?![\w'])
    """,
    re.VERBOSE,
)
_PARTICLE = re.compile(rf"{PARTICLE}", re.VERBOSE)
_CAPITAL_EPITHET = re.compile(r"[A-Z][a-z]+(ii|iana|ianus|ianum|ensis|ense|iae|oides)$")
_AUTHOR_OF_A_SPECIES = re.compile(rf",? (?:L\.|Linn)|(?:(?<=[aei])|(?<=um|is)) (?!{JOURNAL_WORD}\b)[A-Z][a-z]")
_YEAR_FOLLOWS = re.compile(r",?\s*\d{4}")
_DATED_AUTHOR = re.compile(r" \w+(?: & \w+)?, \d{4}")
_AUTHOR_FOLLOWS = re.compile(r" [(A-Z]|$")
_SURELY_LATIN = re.compile(r"(a|[^o]us|um|is|ens|ans|i|ex|ix)$|^(major|minor|minus)$")


@dataclass(frozen=True, slots=True)
class Epithet:
    word: str
    hybrid: bool
    end: int

    def __str__(self) -> str:
        return f"×{self.word}" if self.hybrid else self.word


def match_epithet(
    text: str, at: int, end: int, language: Language, *, trusting: bool, shouting: bool = False, third: bool = False
) -> Epithet | None:
    """`shouting` says that the genus is in capitals, and `third` that an epithet has been read already."""
    if not (match := _EPITHET.match(text, at, end)) or not _may_be_one(match, word := _spelt(match["word"]), language):
        return None
    if match["word"][0].isupper():
        fits = not third and _fits_with_a_capital(match, word, language, shouting=shouting)
    else:
        fits = match["word"].islower() and (trusting or _fits_in_prose(match, word, language, third=third))
    return Epithet(word, bool(match["hybrid"]), match.end()) if fits else None


def plain(word: str) -> str:
    """Without accents, ligatures and apostrophes."""
    if word.isascii():
        return word.replace("'", "")
    return without_accents(word.translate(_UNLIGATED))


def _spelt(written: str) -> str:
    """ "7-punctata" is "septempunctata" (ICZN 32.5.2.6)."""
    word = plain(written).lower()
    number = re.match(r"(\d+)-?", word)
    return _NUMERALS[int(number[1])] + word[number.end() :] if number and int(number[1]) in _NUMERALS else word


def _may_be_one(match: re.Match[str], word: str, language: Language) -> bool:
    if word in ("ser", "spec") and _DATED_AUTHOR.match(match.string, match.end(), match.endpos):
        return True
    if len(word) < 2 or word in _NOT_EPITHETS or word in language.names.stop_words:
        return False
    if _PARTICLE.fullmatch(word) and not match.string.startswith(" (", match.end()):
        return False
    return not (match.string.startswith(".", match.end()) and len(word) < 5 and not gazetteer.is_epithet(word))


def _fits_with_a_capital(match: re.Match[str], word: str, language: Language, *, shouting: bool) -> bool:
    written, following = match["word"], (match.string, match.end(), match.endpos)
    latin = gazetteer.is_epithet(word) or bool(LATIN.search(word))
    loud = shouting and written.isupper() and latin and word not in language.names.look_latin
    cited = not shouting and written.istitle() and _AUTHOR_OF_A_SPECIES.match(*following)
    old_style = _CAPITAL_EPITHET.match(written) or (cited and gazetteer.is_epithet(word) and not lookup(written))
    return bool(loud or old_style) and not _YEAR_FOLLOWS.match(*following)


def _is_coined(word: str, language: Language) -> bool:
    if language.names.group.fullmatch(word):
        return True
    coined = language.names.coined.fullmatch(word) if not _SURELY_LATIN.search(word) else None
    if coined and coined["stem"]:
        return language.dictionary.is_word(coined["stem"]) and not gazetteer.is_epithet(word)
    return bool(coined)


def _fits_in_prose(match: re.Match[str], word: str, language: Language, *, third: bool) -> bool:
    if not language.dictionary.is_word(word):
        return bool(gazetteer.is_epithet(word) or LATIN.search(word) or not third) and not _is_coined(word, language)
    if word in language.names.look_latin or not gazetteer.is_epithet(word):
        return False
    cited = _AUTHOR_FOLLOWS.match(match.string, match.end(), match.endpos) and not third
    return bool((cited and not language.dictionary.is_common(word)) or _SURELY_LATIN.search(word))
