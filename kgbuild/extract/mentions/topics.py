"""The taxon that a stretch of text is about, when it does not name it: that of the heading above."""

import re
from bisect import bisect_right
from typing import NamedTuple

from kgbuild.core.model import Entity
from kgbuild.extract.mentions.indexed_text import IndexedText

_NUMBERED = re.compile(r"(?:^|[\s.])\(?(?:\d{1,3}[a-z]?|[a-z])[.)] ?$|^\d{1,3} $", re.M)
_KEY_LEAD = re.compile(r"(?:\.\.|…|\. \.)[\s.…]*\d*\.? ?$")
_RUNS_ON = re.compile(r"[ ,]*(?:[a-z]{2,} ){2}")
_PAGE_HEAD = 70


class Topic(NamedTuple):
    """`sure` if the outline found the heading. Otherwise it is a name that stands as headings do in OCR text."""

    start: int
    taxon: Entity
    sure: bool


class Topics:
    def __init__(self, indexed: IndexedText) -> None:
        self.language = indexed.language
        self._indexed = indexed
        topics = {}
        for treatment in indexed.treatments:
            named = [entity for entity in indexed.within(*treatment.heading) if entity.type == "Taxon"]
            start, end = (named[0].start, named[0].end) if named else treatment.heading
            topics[start] = Topic(treatment.start, Entity("Taxon", start, end, treatment.name), True)
        for entity in indexed.entities:
            if entity.type == "Taxon" and entity.start not in topics and self._is_heading(entity):
                topics[entity.start] = Topic(entity.start, entity, False)
        self._topics = sorted(topics.values(), key=lambda topic: topic.start)
        self._ends = sorted(
            [each.end for each in indexed.treatments]
            + [each.start for each in indexed.sections if each.kind == "heading"]
        )

    def at(self, position: int) -> Topic | None:
        """No topic outlasts its treatment, or reaches past a heading whose taxon is unsure."""
        i = bisect_right(self._topics, position, key=lambda topic: topic.start) - 1
        if i < 0 or bisect_right(self._ends, self._topics[i].start) < bisect_right(self._ends, position):
            return None
        return self._topics[i]

    def _is_heading(self, entity: Entity) -> bool:
        text, section = self._indexed.text, self._indexed.section_at(entity.start)
        words, before = text[entity.start : entity.end], text[max(0, entity.start - 20) : entity.start]
        if not words[0].isupper() or _KEY_LEAD.search(before) or _RUNS_ON.match(text, entity.end):
            return False
        if section and section.kind not in ("text", "description", "distribution", "habitat", "notes", "vernacular"):
            return False
        if _NUMBERED.search(before):
            return " " in words and (entity.start > _PAGE_HEAD or bool(re.match(r"\S+ [a-z]", words)))
        treatment = self._indexed.treatment_at(entity.start)
        alone = (
            text[entity.end : entity.end + 2].strip(". ") in ("", "\n")
            and self.language.names.ranked.search(before)
            and " " in words
        )
        if treatment:  # a line of synonymy starts with a name too
            return (
                bool(alone)
                and not text[treatment.start : treatment.start + 4].isupper()
                and not re.search(r"\d{4}\.\s*$", before)
                and "\n\n" not in text[treatment.start : entity.start]
            )
        return (
            " " in words and bool(self.language.names.ranked.search(before)) and (bool(alone) or words.count(" ") > 1)
        )
