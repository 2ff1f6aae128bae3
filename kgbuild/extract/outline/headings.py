"""Taxon headings: "12a. Carex nigra (L.) Reichard", "Genus CAREX L.", "b. subsp. alba", "Apis lutea sp. nov."."""

import re
from dataclasses import dataclass, replace

from kgbuild.core.model import Name, Span
from kgbuild.extract.values.places import find_places
from kgbuild.knowledge import gazetteer
from kgbuild.knowledge.lexicon import glossary
from kgbuild.knowledge.places import lookup
from kgbuild.languages.language import Language
from kgbuild.languages.ranks import RANK_MARKERS
from kgbuild.languages.scientific_names import is_plausible, match_name, with_genus, without_citation

RANKS = "kingdom phylum class order superfamily family subfamily tribe subtribe genus subgenus section species".split()
_NUMBER = re.compile(
    r"(?:#+ |(?P<number>\(?(?:\d{1,4}[a-z]{0,3}(?:\.\d{1,3})*[.)]?|[a-z][.)]|[IVXL]{1,6}\.)\s+))?[*_]{0,2}"
)
_RANK_WORD = re.compile(rf"({'|'.join(RANKS)})[.:]?\s+(?:\d+\.\s+)?", re.I)
_LOWER_RANK = re.compile(rf"(?:{'|'.join(RANK_MARKERS)})\b\.?\s+[a-z]", re.I)
_NEW = (
    r"(?:(?:gen|sp|spec|subsp|ssp|var|comb|stat|nom|fam)\.? ?(?:et\.? |& |and )?){1,3}(?:nov|n|rev|resurr)\b\.?"
    r"|n(?:ov)?\. ?(?:sp|gen|comb|ssp|subsp)\b\.?|new (?:species|genus|combination|subspecies|record|status)"
)
_STATUS = re.compile(
    rf"(?:[\s,.*_]|{_NEW}|revalidated|s\. ?(?:lat|str|l|s)\b\.?|sensu [^:]{{3,40}}$|\([^()]{{0,80}}\)"
    rf"|(?:figs?|pl|plates?)\b\.? ?\d[^:]{{0,50}}$)*",
    re.I,
)
_IS_NEW = re.compile(_NEW)
_COMMON_NAME = re.compile(r"[-•·]\s*([A-Za-z][^\d.:;]{2,80})\.?$")
_PAGE = re.compile(r"\s*:\s*\d")
_TRIBE = re.compile(r"\s*(tribe|subfam\.?|subfamily|subtribe|subg\.?|sect\.?)\s+(?=[A-Z])")
_REMARK = re.compile(r"(?:(?:[A-Z(&\d]\S*|[a-z]{1,6}\.\S*|et|ex|de|in|van|[a-z],?)(?:\s+|$))+")
_LONGEST_HEADING = 160
_FIRST_WORDS = ("the", "an", "on", "of", "from", "some", "our", "this", "these")
_LINKS = ("AND", "OF", "THE", "TO", "FROM", "FOR")
_SUBDIVISIONS = {"subfam": "subfamily", "subg": "subgenus", "sect": "section"}


@dataclass(frozen=True, slots=True)
class Heading:
    """`end` is the end of the paragraph, or of the name if the text runs on after it."""

    name: Name
    end: int
    marked: bool
    """Whether a number, capitals, a rank or "sp. nov." sets it apart from a line of synonymy."""
    common_names: tuple[str, ...] = ()


def match_heading(text: str, start: int, end: int, language: Language, above: Name | None = None) -> Heading | None:
    """The heading with which a paragraph starts. `above` is the last heading, which completes an abbreviated one."""
    number = _NUMBER.match(text, start, end)
    assert number
    numbered, at = bool(number["number"]), number.end()
    if numbered and above and " " in above.canonical and _LOWER_RANK.match(text, at, end):
        return _under_species(text, at, end, above, language)
    if rank := _RANK_WORD.match(text, at, end):
        at = rank.end()
    trusting = bool(_IS_NEW.search(text, at, min(end, at + 120)))
    if not (match := match_name(text, language, at, end, trusting=trusting)):
        return None
    if locality := next(
        (span for span in find_places(text, match.bare_end, match.end, language) if _starts_locality(text, span)), None
    ):
        match = match_name(text, language, at, locality.start - 1, trusting=trusting) or match
    name, stop = _completed(match.name, above), match.end
    if (part := _TRIBE.match(text, stop, end)) and (lower := match_name(text, language, part.end(), end)):
        marker = part[1].rstrip(".")
        name, stop = replace(lower.name, rank=_SUBDIVISIONS.get(marker, marker)), lower.end
        if name.rank in ("subgenus", "section"):
            whole = f"{match.name.canonical} {part[1]} {name.scientific}"
            name = replace(name, canonical=f"{match.name.canonical} {name.canonical}", scientific=whole)
    elif rank and " " not in name.canonical:
        name = replace(name, rank=rank[1].lower())
    status = _STATUS.match(text, stop, end)
    assert status
    common = _COMMON_NAME.match(text, status.end(), end)
    remark = text[status.end() : end] if end - start < _LONGEST_HEADING else "."
    loose = (numbered or start == 0) and not locality and bool(_REMARK.fullmatch(remark))
    alone = status.end() == end or bool(common) or (loose and bool(name.authorship or name.qualifier))
    shouting = text[at : at + 4].isupper() and text[at : at + 4].isalpha()
    new = bool(_IS_NEW.search(status[0]))
    sure = new or (alone and (bool(rank) or (numbered and bool(name.authorship))))
    if not rank and not new and _is_title(name, language):
        return None
    if not _is_taxon(
        name,
        language,
        sure=sure,
        marked=numbered or shouting or bool(rank) or (alone and (start == 0 or name.rank != "genus")),
    ):
        return None
    marked = numbered or shouting or bool(rank) or new
    if alone:
        names = tuple(word.strip() for word in common[1].split(",")) if common else ()
        return Heading(without_citation(name), end, marked, names)
    runs_on = " " in name.canonical and name.authorship and marked and not _PAGE.match(text, stop, end)
    if runs_on and not re.match(r"(?:1[789]|20)\d\d", number[0]) and not text[status.end()].islower():
        return Heading(without_citation(name, runs_on=True), stop, marked)
    return None


def _starts_locality(text: str, place: Span) -> bool:
    """In "Shorea alba Gilg. Luzon, Bataan" the authors end before the island."""
    kinds = {each.kind for each in lookup(text[place.start : place.end])}
    return bool(kinds & {"country", "area"}) and bool(re.search(r"[a-z]{2}\. $", text[place.start - 4 : place.start]))


def _is_title(name: Name, language: Language) -> bool:
    """Whether a name and its author are really "THE BIRDS OF LUZON", "Sulu Sea" or "Europe"."""
    first, *epithets = name.canonical.lower().split()
    if first in _FIRST_WORDS:
        return True
    if epithets:
        return language.dictionary.is_common(epithets[0]) and not gazetteer.is_genus(first.title())
    if (places := {place.kind for place in lookup(name.canonical)}) & {"country", "continent", "area"}:
        return True
    rest = re.findall(r"[^\s,]+", name.authorship or "")
    plain = "".join(
        "w" if language.dictionary.is_word(word.lower()) or word in _LINKS or lookup(word) else "-" for word in rest
    )
    if places or language.dictionary.is_common(first):
        return plain.startswith("w") and "." not in rest[0]
    return "ww" in plain and (language.dictionary.is_word(first) or not gazetteer.is_genus(name.canonical))


def _is_taxon(name: Name, language: Language, *, sure: bool, marked: bool) -> bool:
    first, *epithets = name.canonical.lower().split()
    if first.endswith(".") or name.qualifier == "spp.":
        return False
    if epithets:
        ordinary = language.dictionary.is_word(epithets[0]) and not gazetteer.is_epithet(epithets[0])
        described = (
            not name.authorship and not sure and (ordinary or (first in glossary() and epithets[0] in glossary()))
        )
        return not described and (is_plausible(name, language) or (sure and not language.dictionary.is_common(first)))
    if not name.authorship:
        return (
            marked
            and is_plausible(name, language)
            and first not in glossary()
            and not language.dictionary.is_word(first)
        )
    dated = name.authorship.rstrip(")")[-1].isdigit() or name.authorship.endswith(".")
    if marked:
        return is_plausible(name, language) or (
            sure and (gazetteer.is_genus(first) or not language.dictionary.is_word(first))
        )
    return dated and is_plausible(name, language) and first not in glossary() and not name.authorship.isupper()


def _completed(name: Name, above: Name | None) -> Name:
    short = name.canonical.split()[0]
    genus = above.canonical.split()[0] if above else ""
    return with_genus(name, genus) if short.endswith(".") and genus.startswith(short[:-1]) else name


def _under_species(text: str, at: int, end: int, above: Name, language: Language) -> Heading | None:
    species = " ".join(above.canonical.split()[:2]) + " "
    if not (match := match_name(species + text[at : min(end, at + 200)], language, trusting=True)):
        return None
    stop = min(end, at + match.end - len(species))
    return Heading(without_citation(match.name), stop, True) if match.name.rank != "species" else None
