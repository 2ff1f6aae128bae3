"""A document's clean text with its outline and entities, indexed by position."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from typing import Any, TypeVar, cast

from kgbuild.core.model import Entity, Section, Span, Treatment
from kgbuild.core.text import Text
from kgbuild.extract.outline.sentences import sentences, trim
from kgbuild.languages.language import Language

Found = TypeVar("Found")
_LONGEST_SENTENCE = 2500
"""Each entity is judged by its whole sentence, so one with no end would take quadratic time."""


class IndexedText:
    def __init__(
        self,
        text: Text,
        treatments: Sequence[Treatment],
        sections: Sequence[Section],
        entities: Sequence[Entity],
        language: Language,
    ) -> None:
        self.text, self.verbatim = _unwrapped(text.clean, sections), text.verbatim
        self.treatments, self.sections = treatments, sections
        self.language = language
        self.entities = outermost(entities)
        self._found: dict[tuple[int, Span], bool] = {}
        self._parsed: dict[tuple[object, int, int], Any] = {}

    def has(self, pattern: re.Pattern[str], span: Span) -> bool:
        """Remembered, as each entity of a long list asks the same of its sentence."""
        if (key := (id(pattern), span)) not in self._found:
            self._found[key] = bool(pattern.search(self.text, *span))
        return self._found[key]

    def parsed(self, parser: Callable[[str, Language, int, int], Found], start: int, end: int) -> Found:
        """Remembered too, as each taxon and each place of a sentence asks for its elevation and its seasons."""
        if (key := (parser, start, end)) not in self._parsed:
            self._parsed[key] = parser(self.text, self.language, start, end)
        return cast(Found, self._parsed[key])

    def within(self, start: int, end: int) -> list[Entity]:
        """The entities that start in a span, without the names nested in a name with its author."""
        first, last = (bisect_left(self.entities, at, key=lambda entity: entity.start) for at in (start, end))
        return self.entities[first:last]

    def words(self, entity: Entity) -> str:
        return " ".join(
            " ".join(self.text[start:end] for start, end in entity.parts or [(entity.start, entity.end)]).split()
        )

    def treatment_at(self, at: int) -> Treatment | None:
        i = bisect_right(self.treatments, at, key=lambda treatment: treatment.start) - 1
        return self.treatments[i] if i >= 0 and at < self.treatments[i].end else None

    def section_at(self, at: int) -> Section | None:
        i = bisect_right(self.sections, at, key=lambda section: section.start) - 1
        return self.sections[i] if i >= 0 and at < self.sections[i].end else None

    @cached_property
    def sentences(self) -> list[tuple[Section, Span]]:
        """Each sentence with its section. No sentence ends inside an entity, nor in a list such as "Ariz., N.Mex."."""
        found: list[tuple[Section, Span]] = []
        for section in self.sections:
            for span in sentences(self.text, section.start, section.end, self.language):
                cut = found and found[-1][0] is section and any(e.end > span.start for e in self.within(*found[-1][1]))
                start = found.pop()[1].start if cut else span.start
                found += ((section, piece) for piece in _bounded(self.text, start, span.end))
        return found


def _bounded(text: str, start: int, end: int) -> Iterator[Span]:
    while end - start > _LONGEST_SENTENCE:
        first, last = start + _LONGEST_SENTENCE // 2, start + _LONGEST_SENTENCE
        cut = next((at + 1 for gap in ("; ", ", ", " ") if (at := text.rfind(gap, first, last)) > 0), last)
        yield Span(start, cut)
        start = trim(text, cut, end).start
    yield Span(start, end)


def _unwrapped(text: str, sections: Sequence[Section]) -> str:
    """A line break inside a paragraph is a space."""
    pieces, done = [], 0
    for section in sections:
        start = max(done, section.start)
        pieces += [text[done:start], text[start : (done := max(start, section.end))].replace("\n", " ")]
    return "".join([*pieces, text[done:]])


def outermost(entities: Sequence[Entity]) -> list[Entity]:
    kept: list[Entity] = []
    reach = -1
    for entity in sorted(entities, key=lambda entity: (entity.start, -entity.end, entity.type)):
        if entity.type != "Taxon" or entity.end > reach:
            kept.append(entity)
        if entity.type == "Taxon":
            reach = max(reach, entity.end)
    return kept
