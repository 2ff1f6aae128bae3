"""A document's clean text with its outline and entities, indexed by position."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property, wraps
from typing import Any, TypeVar, TypeVarTuple

from kgbuild.core.model import Entity, Section, Span, Treatment
from kgbuild.core.text import Text
from kgbuild.extract.mentions.range_lines import is_range_line
from kgbuild.extract.outline.sentences import sentences, trim
from kgbuild.languages.cues import Stems, stems_of
from kgbuild.languages.language import Language

Found = TypeVar("Found")
Asked = TypeVarTuple("Asked")
_UNASKED = object()
_WITH_PLACES = ("distribution", "habitat", "material", "notes", "text")
_STEMS_BEFORE, _STEMS_AFTER = 10, 30
_LONGEST_SENTENCE = 2500
"""Each entity is judged by its whole sentence, so one with no end would take quadratic time."""


def remembered(question: Callable[["IndexedText", *Asked], Found]) -> Callable[["IndexedText", *Asked], Found]:
    """For what each entity or record of a long list asks of its sentence. The text keeps the answers."""

    @wraps(question)
    def ask(page: "IndexedText", /, *asked: *Asked) -> Any:
        if (answer := page.answers.get(key := (question, asked), _UNASKED)) is _UNASKED:
            answer = page.answers[key] = question(page, *asked)
        return answer

    return ask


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
        self.answers: dict[object, Any] = {}
        self._entity_starts = [each.start for each in self.entities]
        self._treatment_starts = [each.start for each in treatments]
        self._section_starts = [each.start for each in sections]

    def has(self, pattern: re.Pattern[str], span: Span) -> bool:
        """Remembered by the pattern's identity, as its hash is slow."""
        if (found := self.answers.get(key := (id(pattern), span))) is None:
            found = self.answers[key] = bool(pattern.search(self.text, *span))
        return found

    @remembered
    def parsed(self, parser: Callable[[str, Language, int, int], Found], start: int, end: int) -> Found:
        return parser(self.text, self.language, start, end)

    @remembered
    def stems(self, sentence: Span) -> Stems:
        """For the cues of a sentence. They take in a bracket that follows "Calif.", and a "vic." that leads."""
        return stems_of(self.text[max(0, sentence.start - _STEMS_BEFORE) : sentence.end + _STEMS_AFTER])

    def within(self, start: int, end: int) -> list[Entity]:
        """The entities that start in a span, without the names nested in a name with its author."""
        return self.entities[bisect_left(self._entity_starts, start) : bisect_left(self._entity_starts, end)]

    def words(self, entity: Entity) -> str:
        if entity.parts:
            return " ".join(word for start, end in entity.parts for word in self.text[start:end].split())
        return " ".join(self.text[entity.start : entity.end].split())

    def treatment_at(self, at: int) -> Treatment | None:
        i = bisect_right(self._treatment_starts, at) - 1
        return self.treatments[i] if i >= 0 and at < self.treatments[i].end else None

    def section_at(self, at: int) -> Section | None:
        i = bisect_right(self._section_starts, at) - 1
        return self.sections[i] if i >= 0 and at < self.sections[i].end else None

    def is_range_line(self, section: Section) -> bool:
        return section.start in self._range_lines

    @cached_property
    def _range_lines(self) -> set[int]:
        return {each.start for each in self.sections if is_range_line(self.text, each, self.language)}

    @cached_property
    def sentences(self) -> list[tuple[Section, Span]]:
        """Each sentence with its section. No sentence ends inside an entity, nor in a list such as "Ariz., N.Mex.".

        A section that has no entity is left out, unless it is of a kind in which places are sought afresh."""
        found: list[tuple[Section, Span]] = []
        for section in self.sections:
            if section.kind not in _WITH_PLACES and not self.within(section.start, section.end):
                continue
            for span in sentences(self.text, section.start, section.end, self.language):
                before = self.within(*found[-1][1]) if found and found[-1][0] is section else None
                cut = before and any(entity.end > span.start for entity in before)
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
