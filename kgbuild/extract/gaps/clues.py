"""What one part of a document shows of its gaps. It is small, so a worker can send it back."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import astuple, dataclass
from functools import reduce
from itertools import starmap
from typing import Any

from kgbuild.core.model import Annotation, Gap, PrintedPage, Section, Treatment
from kgbuild.core.text import shifted
from kgbuild.core.years import YEAR
from kgbuild.extract.gaps.broken_keys import broken_keys
from kgbuild.extract.gaps.citations import is_citation, outside_bibliography
from kgbuild.extract.gaps.novelties import Novelty, novelties
from kgbuild.languages.detection import language_of
from kgbuild.languages.language import Language

_NAME_BEARING = re.compile(r"\b(?:holo|lecto|neo|syn)?type")
_CITED = re.compile(
    rf"""
      (?<!©[ ]) \b {YEAR} \b        # a year
    | [A-Z][a-z]+ [ ] \d{{2,}}      # a collector's number
    | \b [A-Z]{{2,}} [ -]? \d{{3}}  # a museum's
    """,
    re.VERBOSE,
)
_NOT_PROSE = ("heading", "material", "vernacular")
_LEAST_TRAITS = 3
_LETTERS_A_VERB = 1000


@dataclass(frozen=True, slots=True)
class Paragraph:
    start: int
    end: int
    what: str
    """Its kind of section, or the code of its language."""
    taxon: str | None = None


@dataclass(frozen=True, slots=True)
class Heading:
    start: int
    end: int
    name: str
    misspelt: str | None
    parent: str | None
    letters_below: int


@dataclass(frozen=True)
class Clues:
    """Offsets count from the start of the whole document, and taxa are canonical names."""

    headings: tuple[Heading, ...]
    novelties: tuple[Novelty, ...]
    unplaced: tuple[Paragraph, ...]
    """Descriptions and specimens under no taxon."""
    languages: tuple[Paragraph, ...]
    """The paragraphs whose language is plain to see."""
    pages: tuple[PrintedPage, ...]
    described: frozenset[str]
    with_traits: frozenset[str]
    with_holotype: frozenset[str]
    has_records: bool
    broken_keys: tuple[Gap, ...] = ()

    @classmethod
    def of_all(cls, parts: Sequence["Clues"]) -> "Clues":
        """Those of a document, from those of its parts in order."""
        return reduce(lambda a, b: cls(*map(_both, vars(a).values(), vars(b).values())), parts)

    def as_json(self) -> list[object]:
        rows = [
            [astuple(each) for each in own]
            for own in (self.headings, self.novelties, self.unplaced, self.languages, self.pages, self.broken_keys)
        ]
        return [
            rows,
            [sorted(names) for names in (self.described, self.with_traits, self.with_holotype)],
            self.has_records,
        ]

    @classmethod
    def from_json(cls, content: list[Any]) -> "Clues":
        (headings, new, unplaced, languages, pages, keys), (described, with_traits, with_holotype), has_records = (
            content
        )
        return cls(
            tuple(starmap(Heading, headings)),
            tuple(starmap(Novelty, new)),
            tuple(starmap(Paragraph, unplaced)),
            tuple(starmap(Paragraph, languages)),
            tuple(starmap(PrintedPage, pages)),
            frozenset(described),
            frozenset(with_traits),
            frozenset(with_holotype),
            has_records,
            tuple(starmap(Gap, keys)),
        )


def _both(first: Any, second: Any) -> Any:
    return first + second if isinstance(first, tuple) else first | second


def clues_of(annotation: Annotation, language: Language, offset: int = 0) -> Clues:
    """`offset` is where the annotated text starts, if it is a part of the document."""
    text, sections = annotation.document.text, list(outside_bibliography(annotation))
    types = [each for each in annotation.occurrences if _NAME_BEARING.search(str(each.terms.get("typeStatus")))]
    return Clues(
        headings=shifted(tuple(map(_heading, annotation.treatments)), offset),
        novelties=shifted(tuple(new for each in sections for new in novelties(text, each, language)), offset),
        unplaced=shifted(tuple(_unplaced(annotation, language)), offset),
        languages=shifted(tuple(_languages(text, sections)), offset),
        pages=shifted(annotation.document.pages, offset),
        described=frozenset(each.taxon.canonical for each in sections if each.taxon and each.kind == "description"),
        with_traits=frozenset(each.taxon.canonical for each in annotation.clauses if each.taxon and each.traits),
        with_holotype=frozenset(each.taxon.canonical for each in types),
        has_records=bool(annotation.occurrences or annotation.distributions),
        broken_keys=shifted(tuple(broken_keys(annotation.keys)), offset),
    )


def _heading(treatment: Treatment) -> Heading:
    name, parent, (start, end) = treatment.name, treatment.parent, treatment.heading
    return Heading(start, end, name.canonical, name.misspelt, parent.canonical if parent else None, treatment.end - end)


def _unplaced(annotation: Annotation, language: Language) -> Iterator[Paragraph]:
    text = annotation.document.text
    for section in annotation.sections:
        if section.taxon is None and (_describes(section, annotation) or _cites_specimens(section, text, language)):
            yield Paragraph(section.start, section.end, section.kind)


def _describes(section: Section, annotation: Annotation) -> bool:
    """A line of an introduction or a legend may pass for a description, but gives few traits."""
    first, last = (
        bisect_left(annotation.clauses, at, key=lambda each: each.start) for at in (section.start, section.end)
    )
    traits = sum(len(clause.traits) for clause in annotation.clauses[first:last])
    return section.kind == "description" and traits >= (1 if section.label else _LEAST_TRAITS)


def _cites_specimens(section: Section, text: str, language: Language) -> bool:
    """A specimen has a date or a number. A paper's methods are headed "Material" too, but are written in sentences."""
    if section.kind != "material":
        return False
    words = text[section.start : section.end]
    return bool(_CITED.search(words)) and len(language.names.prose.findall(words)) * _LETTERS_A_VERB < len(words)


def _languages(text: str, sections: Sequence[Section]) -> Iterator[Paragraph]:
    """Citations of works and of specimens keep the words of their sources, whatever the language of the text."""
    for each in sections:
        if each.kind in _NOT_PROSE or is_citation(text, each):
            continue
        if code := language_of(text[each.start : each.end], [each.language]):
            yield Paragraph(each.start, each.end, code, each.taxon.canonical if each.taxon else None)
