"""What a paper says once for all its descriptions: its unit, its abbreviations, and the order of a leg's segments."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache

from kgbuild.extract.values.units import parse_unit
from kgbuild.languages.language import Language

_CODE = r"[A-Z] (?<!\w.) [A-Za-z]{0,4} [A-Z] [a-z]{0,3} (?:-[A-Z])?"
_WORD = r"[A-Za-z] [a-z’']+ (?: [-–−] [a-z]+ ){0,2}"
_BRACKETED_CODE = re.compile(rf"\( [ ]? (?P<code>{_CODE}) [ ]? [),;:]", re.VERBOSE)
_LAST_PHRASE = re.compile(r"[^,;.:()\t]*$")
_LONGEST_DEFINITION = 120


@dataclass(frozen=True)
class Conventions:
    unit: str | None = None
    excepted: tuple[str, ...] = ()
    """The words that say to which sizes `unit` does not apply."""
    abbreviations: tuple[tuple[str, str], ...] = ()
    """Those of sizes, each with its definition: ("HW", "maximum head width")."""
    segments: tuple[str, ...] = ()
    """The order in which the lengths of a leg's segments are listed."""


UNSTATED = Conventions()


def conventions_of(text: str, language: Language) -> Conventions:
    defined: dict[str, str] = {}
    for code, definition in _definitions(text, language):
        words = re.sub("[–−]", "-", " ".join(definition.lower().split()))
        if _abbreviates(code, words):
            defined.setdefault(code, words)
    return Conventions(*_unit(text, language), tuple(defined.items()), _segments(text, language))


def unit_named(word: str, language: Language) -> str | None:
    return parse_unit(word.lower().replace("μ", "µ"), language)


def _unit(text: str, language: Language) -> tuple[str | None, tuple[str, ...]]:
    """A document that states two units has none."""
    measures = language.measures
    stated = [each for each in measures.unit_statement.finditer(text) if not measures.not_of_organs.search(each[0])]
    units = {unit_named(each["unit"], language) for each in stated}
    if len(units) != 1:
        return None, ()
    return units.pop(), tuple(word for each in stated for word in re.findall(r"\w+", each["exception"] or ""))


def _segments(text: str, language: Language) -> tuple[str, ...]:
    lists = Counter(" ".join(found.split()) for found in language.measures.segment_order.findall(text.lower()))
    return tuple(re.split(r" ?[,/] ?(?:and )?| and ", lists.most_common(1)[0][0])) if lists else ()


@cache
def _definition_patterns(language: Language) -> tuple[re.Pattern[str], re.Pattern[str]]:
    dimension = "|".join([*language.measures.dimension_nouns, *language.measures.no_size])
    name = rf"(?:{_WORD}\s){{0,5}}? (?i:{dimension}) \b (?: (?:\s\([^()]{{1,30}}\))? \s of (?:\s{_WORD}){{1,5}} )?"
    code_first = rf"(?P<code>{_CODE}) (?<![/(]..) (?: \s{{0,2}} [=:,(–—−-] \s{{0,2}} | \s{{1,4}} ) (?P<name>{name})"
    return re.compile(code_first, re.VERBOSE), re.compile(name, re.VERBOSE)


def _definitions(text: str, language: Language) -> Iterator[tuple[str, str]]:
    """ "Head width (HW)", and then "HW = head width"."""
    code_first, name = _definition_patterns(language)
    for code in _BRACKETED_CODE.finditer(text):
        before = _LAST_PHRASE.search(text[max(0, code.start() - _LONGEST_DEFINITION) : code.start()])
        if before and (names := name.findall(before[0])):
            yield code["code"], names[-1]
    for found in code_first.finditer(text):
        yield found["code"], found["name"]


def _abbreviates(code: str, words: str) -> bool:
    """The code's first letter starts a word, and at most one of its capitals is not in the words."""
    missing = [letter for letter in code if letter.isupper() and letter.lower() not in words]
    return " " in words and len(missing) <= (len(code) > 2) and bool(re.search(rf"\b{code[0].lower()}", words))
