"""Whether the name that was read from a heading can be trusted with the facts under it."""

import re

from kgbuild.core.model import Name
from kgbuild.knowledge import gazetteer
from kgbuild.knowledge.places import lookup
from kgbuild.languages.authorship import is_dated
from kgbuild.languages.epithets import LATIN
from kgbuild.languages.language import Language
from kgbuild.languages.latin_anatomy import is_body_part
from kgbuild.languages.ranks import RANK_MARKERS, WITHIN_GENUS
from kgbuild.languages.scientific_names import genus_of, implied_parent, is_plausible, is_species_or_below

_UNREAD_CROSS = re.compile(r"[^×]{0,60}(?:×|\sx\s)\s*[^\s\d]")
_MARKED_EPITHET = re.compile(r"\b([a-z]{3,10})\. (?!nov|n\b)[a-z]{4}")
_PARTICLE_OR_EPITHET = re.compile(r"\s+(?:du|da|das|des|di|do|dos|la|le|el|ten|ter|los|zu)\s")
_NO_EPITHET = re.compile(
    r"""
    \s* (?: \( \w+ \) \s* )?                         # a subgenus
    (?: (?: n | nov | cf | aff | gen ) \. \s* | new \s+ | \? \s* )?
    (?: (?:morpho)? (?: spp? | spec | species ) | indet ) (?! [^\W\d] )
    """,
    re.VERBOSE,
)
_LAST_OF_A_LIST = re.compile(r"[^.\d&]*, ([^.,]+)\.?")
_SECOND_CAPITAL = re.compile(r" (\w+) [A-Z]")


def is_sure(name: Name, rest: str, open_genus: str | None, language: Language, *, noted: bool) -> bool:
    """`rest` is the heading after the bare name, and `noted` says that it has a rank or a note such as "sp. nov."."""
    if "." in name.canonical or _is_unnamed(name, rest) or _names_another(rest, language):
        return False
    if is_species_or_below(name):
        return _is_species(name, open_genus, language, cited=noted or is_dated(name.authorship))
    if name.rank in WITHIN_GENUS and implied_parent(name) and gazetteer.is_genus(genus_of(name)):
        return True
    word = name.canonical.split()[-1].strip("()").lower()
    if noted:
        return (
            bool(name.authorship)
            or gazetteer.is_genus(word)
            or gazetteer.is_higher_taxon(word)
            or _is_new(word, language)
        )
    second = _SECOND_CAPITAL.match(rest)
    misplaced = second and gazetteer.is_genus(second[1]) and not gazetteer.is_genus(word)
    return not misplaced and not _PARTICLE_OR_EPITHET.match(rest) and _is_uninomial(name, word, language)


def is_locality(name: Name, rest: str, language: Language) -> bool:
    """Whether the "authors" of one word make it a place: "Lobe Falls, Kribi", "Bipindi, Cameroon"."""
    if " " in name.canonical or is_dated(name.authorship):
        return False
    last = _LAST_OF_A_LIST.fullmatch(rest)
    if last and any(place.kind == "country" for place in lookup(last[1])):
        return True
    return bool(language.places.feature.match(rest)) and not gazetteer.is_genus(name.canonical)


def _is_unnamed(name: Name, rest: str) -> bool:
    """Whether it stands for a species with no name, "Xylopia sp. A", whose facts are not those of the genus."""
    return name.qualifier in ("sp.", "spp.") or (not is_species_or_below(name) and bool(_NO_EPITHET.match(rest)))


def _names_another(rest: str, language: Language) -> bool:
    """Whether the heading goes on to a cross, a lower taxon or a group that was not read."""
    lower = any(marker in RANK_MARKERS for marker in _MARKED_EPITHET.findall(rest))
    return lower or bool(_UNREAD_CROSS.match(rest) or language.names.group.match(rest.lstrip(" -")))


def _is_species(name: Name, open_genus: str | None, language: Language, *, cited: bool) -> bool:
    genus, epithet = name.canonical.split()[:2]
    common = language.dictionary.is_common(genus.lower())
    if lookup(name.canonical) or (not cited and (is_body_part(genus, epithet) or (common and not name.authorship))):
        return genus == open_genus
    known = gazetteer.is_genus(genus) or genus == open_genus
    everyday = language.dictionary.is_word(epithet) and not gazetteer.is_epithet(epithet)
    if everyday or (not known and language.dictionary.is_word(genus.lower())):
        return cited and (known or not common)
    return cited or bool(name.authorship) or is_plausible(name, language)


def _is_uninomial(name: Name, word: str, language: Language) -> bool:
    cited = is_dated(name.authorship) or "." in (name.authorship or "")
    if _is_new(word, language):
        return cited or is_plausible(name, language) or bool(name.authorship and LATIN.search(word))
    listed = gazetteer.is_genus(word) and bool(name.authorship)
    authored = not any(language.dictionary.is_word(each.lower()) for each in (name.authorship or "").split())
    return listed and (cited or ((authored or not lookup(word)) and is_plausible(name, language)))


def _is_new(word: str, language: Language) -> bool:
    """Whether it is no everyday word and no place."""
    return not language.dictionary.is_word(word) and not lookup(word)
