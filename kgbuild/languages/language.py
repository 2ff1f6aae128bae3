"""All that extraction knows of a language, or of the languages of one document."""

from collections.abc import Callable
from dataclasses import dataclass, fields
from functools import cache
from pathlib import Path
from typing import Any

from kgbuild.core.errors import UsageError
from kgbuild.knowledge import gazetteer
from kgbuild.knowledge.lexicon import glossary
from kgbuild.knowledge.places import lookup
from kgbuild.languages.dictionary import Dictionary
from kgbuild.languages.groups.articles import ArticleWords
from kgbuild.languages.groups.descriptions import Affixes, Anatomy, DescriptionWords, LeadWords, Phrasing
from kgbuild.languages.groups.keys import KeyWords
from kgbuild.languages.groups.mentions import Exclusions, LinkCues, RangeLines, RangeWords
from kgbuild.languages.groups.prose import Abbreviations, Grammar, Inflection, NameWords, Printing, SectionLabels
from kgbuild.languages.groups.specimens import SpecimenWords
from kgbuild.languages.groups.tables import ColumnWords
from kgbuild.languages.groups.values import (
    CoordinateForms,
    DateForms,
    ElevationForms,
    IndividualWords,
    Measures,
    PlaceWords,
    TypeWords,
)
from kgbuild.languages.loading import read_group

FOLDER = Path(__file__).parent
ENGLISH = "en"
_LONGEST_ENDING = 4


@dataclass(frozen=True, eq=False, repr=False)
class Language:
    """Each field but `code` is read from the TOML files of its name. There is one instance for each code."""

    code: str
    dictionary: Dictionary
    printing: Printing
    articles: ArticleWords
    grammar: Grammar
    inflection: Inflection
    abbreviations: Abbreviations
    labels: SectionLabels
    names: NameWords
    dates: DateForms
    coordinates: CoordinateForms
    elevations: ElevationForms
    individuals: IndividualWords
    type_status: TypeWords
    places: PlaceWords
    measures: Measures
    columns: ColumnWords
    affixes: Affixes
    descriptions: DescriptionWords
    phrasing: Phrasing
    anatomy: Anatomy
    leads: LeadWords
    links: LinkCues
    exclusions: Exclusions
    range_lines: RangeLines
    ranges: RangeWords
    specimens: SpecimenWords
    keys: KeyWords

    @property
    def codes(self) -> tuple[str, ...]:
        """Of the languages that it joins, English first."""
        return tuple(dict.fromkeys([ENGLISH, *self.code.split("+")]))

    def __repr__(self) -> str:
        return f"language_for({self.code!r})"

    def __reduce__(self) -> tuple[Callable[[str], "Language"], tuple[str]]:
        """Only the code travels to a worker."""
        return language_for, (self.code,)

    def is_one_word(self, head: str, tail: str) -> bool:
        """Whether two halves, parted at the end of a line, are a word or a name with no hyphen."""
        whole = (head + tail).lower()
        compound = head.lower() in glossary() and tail in glossary()
        known = self.dictionary.is_word(whole) or (whole in glossary() and not compound) or bool(lookup(whole))
        return known or gazetteer.is_genus(whole) or gazetteer.is_epithet(whole) or self._is_fragment(head, tail)

    def _is_fragment(self, head: str, tail: str) -> bool:
        """Whether one half is no word, as in "declivi-tal". "Oblongo-ovate" and "novae-zelandiae" have two."""
        if len(tail) < 3 or tail in self.printing.suspending.split("|"):
            return False
        head = head.lower()
        own = [
            self.dictionary.is_word(half) or half in glossary() or gazetteer.is_epithet(half) for half in (head, tail)
        ]
        return not (own[0] or head.endswith("o")) or not (own[1] or len(tail) > _LONGEST_ENDING)


def language_for(code: str = ENGLISH) -> Language:
    """English with what the language of this ISO 639-1 code adds to it, or several: "fr+la". It is read once."""
    return _read(code)


def check_code(code: str) -> None:
    if code not in known_codes():
        raise UsageError(f"there is no language '{code}'; the languages are {', '.join(known_codes())}")


@cache
def known_codes() -> tuple[str, ...]:
    """A language is a folder with a TOML file in it."""
    return tuple(sorted({file.parent.name for file in FOLDER.glob("*/*.toml")}))


@cache
def _read(codes: str) -> Language:
    added = sorted(set(codes.split("+")) - {ENGLISH})
    for code in added:
        check_code(code)
    if codes != (usual := "+".join(added) or ENGLISH):
        return _read(usual)
    types: dict[str, Any] = {field.name: field.type for field in fields(Language)[1:]}
    files = [file for code in added for file in sorted((FOLDER / code).glob("*.toml"))]
    if odd := [file for file in files if file.stem not in types]:
        raise ValueError(f"{odd[0]} adds to no file of English")
    groups = {name: _group(kind, name, *(file for file in files if file.stem == name)) for name, kind in types.items()}
    return Language(codes, **groups)


@cache
def _group(kind: type, name: str, *additions: Path) -> Any:
    return read_group(kind, FOLDER / ENGLISH / f"{name}.toml", *additions)
