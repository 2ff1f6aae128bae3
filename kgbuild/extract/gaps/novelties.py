"""The names that a text announces as new: "Apis lutea Smith, sp. nov.", "n. gen.", "var. nov."."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from kgbuild.core.model import Name, Section, Span
from kgbuild.core.text import Text
from kgbuild.core.years import YEAR
from kgbuild.extract.gaps.citations import is_citation
from kgbuild.knowledge import gazetteer
from kgbuild.knowledge.places import lookup
from kgbuild.languages.language import Language
from kgbuild.languages.scientific_names import match_name

_HIGHER = r"(?: (?:sub)? (?:gen(?:us)? | fam(?:ilia)? | trib(?:us)? | sect(?:io)?) | subg )"
_LOWER = r"(?: (?:sub|notho)? sp(?:p|ec(?:ies)?)? | ssp | var(?:ietas)? | forma | f(?=\.\s*nov) )"
_RANK = rf"(?: {_HIGHER} | {_LOWER} )"
_NEW = r"(?: nov(?:a|um|us|ae)? | n )"
_STOP = r"(?: \.\s* | \s+ )"
_AND = r"(?: \.? ,? \s* (?: (?:et|and|&) \.? \s* )? )"
_ACT = rf"(?: {_RANK} (?: {_AND} {_RANK} )? {_STOP} {_NEW} | {_NEW} {_STOP} {_RANK} )"
_LATIN_MARK = re.compile(rf"\b (?=[fgnstv]) {_ACT} (?: {_AND} {_ACT} )? \b", re.VERBOSE | re.IGNORECASE)
_SIGN_OF_NEW = re.compile(r"[nN](?<!\w.)(?:[oO][vV]|\b)")
_OF_A_LOWER_TAXON = re.compile(rf"\b (?: {_LOWER} | variety | form ) \b", re.VERBOSE | re.IGNORECASE)
_CAPITAL = re.compile(r"(?<![\w-])[A-ZÀ-Þ]")
_BEFORE_THE_MARK = re.compile(r"[\s,.:*(\[-]* (?: \( [^()]{1,60} \) [\s,.:-]* )?", re.VERBOSE)
_CITED_NEXT = re.compile(rf"\.?\s*:\s*[A-Z][^:;.]{{1,50}}{YEAR}")
_REACH = 140
_NUMBER_OF_A_HEADING = 6
_BESIDE_A_HEADING = 30
"""Characters: room for a number and a reference to figures."""


@dataclass(frozen=True, slots=True)
class Novelty:
    """The span runs from the name to the end of its mark. The name's genus may be abbreviated."""

    start: int
    end: int
    name: str
    like_a_heading: bool


def novelties(text: str, section: Section, language: Language) -> Iterator[Novelty]:
    """Those that the section's own work announces, and not a work that it cites."""
    return (each for each in _of_section(text, section, language) if not _is_cited(each, text, section))


def _is_cited(novelty: Novelty, text: str, section: Section) -> bool:
    """A heading may go on with a citation, but synonymy has a colon before it, and a reference starts with authors."""
    if (section.kind == "heading" and section.taxon) or _CITED_NEXT.match(text, novelty.end, section.end):
        return section.kind != "heading"
    leads = novelty.start - section.start <= _NUMBER_OF_A_HEADING
    return (not leads or section.kind == "nomenclature") and is_citation(text, section)


def _of_section(text: str, section: Section, language: Language) -> Iterator[Novelty]:
    latin = [_LATIN_MARK] if _SIGN_OF_NEW.search(text, section.start, section.end) else []
    patterns, done = (*latin, language.names.announced), section.start
    marks = (mark for pattern in patterns for mark in pattern.finditer(text, section.start, section.end))
    for mark in sorted(marks, key=re.Match.start):
        first = max(done, mark.start() - _REACH)
        if section.kind == "heading" and section.taxon:
            yield Novelty(section.start, mark.end(), section.taxon.canonical, True)
        elif found := _name_before(text[first : mark.start()], bool(_OF_A_LOWER_TAXON.search(mark[0])), language):
            start = first + found[0]
            alone = start - section.start + section.end - mark.end() <= _BESIDE_A_HEADING
            yield Novelty(start, mark.end(), found[1].canonical, alone)
        done = mark.end()


def _name_before(words: str, lower: bool, language: Language) -> tuple[int, Name] | None:
    """The longest name with which the words end, and where it starts. That of a `lower` taxon has an epithet."""
    text = Text(words, language, plain=False)
    clean = text.clean.replace("\n", " ")
    for capital in _CAPITAL.finditer(clean):
        match = match_name(clean, language, capital.start(), trusting=lower)
        if match and _BEFORE_THE_MARK.fullmatch(clean, match.end) and _is_a_name(match.name, lower, language):
            return text.to_source(Span(capital.start(), match.end)).start, match.name
    return None


def _is_a_name(name: Name, lower: bool, language: Language) -> bool:
    """No list has a new name, so it is enough that its words are no everyday ones."""
    genus, *epithets = name.canonical.split()
    if bool(epithets) != lower or name.qualifier:
        return False
    if lower:
        latin = all(gazetteer.is_epithet(word) or not language.dictionary.is_word(word) for word in epithets)
        return latin and (gazetteer.is_genus(genus) or genus.endswith(".") or not _is_everyday(genus, language))
    return len(genus) > 2 and not _is_everyday(genus, language) and not lookup(genus)


def _is_everyday(word: str, language: Language) -> bool:
    word = word.lower()
    return language.dictionary.is_word(word) or word in language.grammar.determiners | language.grammar.prepositions


def may_be(written: str, name: str) -> bool:
    """Whether a name as written, perhaps with its genus or species abbreviated, can stand for a name in full."""
    short, full = written.split(), name.split()
    return (
        len(short) == len(full)
        and short[-1] == full[-1]
        and all(a == b or (a.endswith(".") and b.startswith(a[:-1])) for a, b in zip(short, full, strict=True))
    )
