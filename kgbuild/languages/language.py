"""All that extraction knows of one language."""

from collections.abc import Callable
from dataclasses import dataclass, fields
from functools import cache
from pathlib import Path

from kgbuild.core.errors import UsageError
from kgbuild.knowledge import gazetteer
from kgbuild.knowledge.lexicon import glossary
from kgbuild.knowledge.places import lookup
from kgbuild.languages.dictionary import Dictionary
from kgbuild.languages.groups.articles import ArticleWords
from kgbuild.languages.groups.descriptions import Affixes, Anatomy, DescriptionWords, Phrasing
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
_LONGEST_ENDING = 4


@dataclass(frozen=True, eq=False, repr=False)
class Language:
    """Each field but `code` is read from the TOML file of its name. There is one instance for each code."""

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
    links: LinkCues
    exclusions: Exclusions
    range_lines: RangeLines
    ranges: RangeWords
    specimens: SpecimenWords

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


def language_for(code: str = "en") -> Language:
    """The language with this ISO 639-1 code, read when first asked for."""
    return _read(code)


@cache
def _read(code: str) -> Language:
    codes = sorted(file.parent.name for file in FOLDER.glob("*/grammar.toml"))
    if code not in codes:
        raise UsageError(f"there is no language '{code}'; the languages are {', '.join(codes)}")
    groups = {
        field.name: read_group(field.type, FOLDER / code / f"{field.name}.toml") for field in fields(Language)[1:]
    }
    return Language(code, **groups)
