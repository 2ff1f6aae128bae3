"""The few taxa that a target may belong to. Their number is bounded, so linking takes linear time."""

import re
from bisect import bisect_left, bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import cached_property
from operator import attrgetter, sub
from typing import NamedTuple

from kgbuild.core.model import Entity, Section, Span, Treatment
from kgbuild.extract.mentions.indexed_text import IndexedText

_LONGEST_LIST = 25
_IN_SENTENCE = 3
_EARLIER = 3
_REACH_BACK, _REACH_ON = 3000, 400
_NAMING_OTHERS = ("nomenclature", "notes", "description", "caption", "key")
_NUMBERED = re.compile(r"(?:^|[\s.])\(?(?:\d{1,4}[a-z]?|[a-zIl])[.)] ?$|^\d{1,3} $", re.M)
_KEY_LEAD = re.compile(r"(?:\.\.|…|\. \.)[\s.…]*\d*\.? ?$")
_WORD = re.compile(r"[a-z](?<!\w.)[a-z]{3,}")
_start = attrgetter("start")
MARKS = ("words", "verbs", "paragraphs", "species", "openers", "entries", "targets")
"""What parts a taxon from a target. Names and numbers in a list don't, however many."""
_RUNS_ON = re.compile(r"[ ,]*(?:[a-z]{2,} ){2}")


class Mention:
    """One taxon, or several in a list, which share their links. `number` counts the mentions before it."""

    __slots__ = ("end", "number", "sentence", "start", "taxa")

    def __init__(self, taxa: tuple[Entity, ...], sentence: Span, number: int) -> None:
        self.taxa, self.sentence, self.number = taxa, sentence, number
        self.start, self.end = taxa[0].start, taxa[-1].end


class Candidate(NamedTuple):
    """A mention, and the ways in which it stands to the target. The first of the `roles` is the chief one."""

    mention: Mention
    roles: tuple[str, ...]


class Mentions:
    """The taxa of a document."""

    def __init__(self, indexed: IndexedText) -> None:
        self.indexed = indexed
        self._all: list[Mention] = []
        for _, sentence in indexed.sentences:
            for taxa in _lists(indexed, sentence):
                self._all.append(Mention(taxa, sentence, len(self._all)))
        self._starts = [each.start for each in self._all]
        self._entries = [each for each in self._all if self._heads_text(each) and self.is_numbered(each)]
        self._leads = [each for each in self._all if each.start - each.sentence.start < 12 and self._heads_text(each)]
        self._species = [each for each in self._all if is_species(each.taxa[0])]
        self._synonyms = {each.start: {name.canonical for name in each.synonyms} for each in indexed.treatments}
        self._headings = {each.start: self._heading(each) for each in indexed.treatments}
        self.counts = Counter(self.identity(taxon) for each in self._all for taxon in each.taxa)
        self.described: dict[str | None, dict[Mention, tuple[str, ...]]] = defaultdict(dict)
        """The features of the mentions, which the sentences under one taxon share."""
        self._marks_before: dict[int, list[int]] = {}
        self._identities: dict[Mention, dict[str, Entity]] = {}
        self._candidates: dict[object, list[Candidate]] = {}
        self._mains: dict[Span, Mention | None] = {}

    def identity(self, taxon: Entity) -> str:
        """What the mentions of one taxon have in common. In its own treatment, a synonym means the taxon."""
        if not taxon.name:
            return self.indexed.words(taxon).lower().removesuffix("s")
        own = self.indexed.treatment_at(taxon.start)
        synonym = own and taxon.name.canonical in self._synonyms[own.start]
        return (own.name if own and synonym else taxon.name).canonical

    def taxa_of(self, mention: Mention) -> dict[str, Entity]:
        """By their identity, each where it is first listed."""
        if mention not in self._identities:
            self._identities[mention] = {self.identity(taxon): taxon for taxon in mention.taxa[::-1]}
        return self._identities[mention]

    def heading(self, section: Section) -> Mention | None:
        """The heading of the treatment that governs a section."""
        own = self.indexed.treatment_at(section.start)
        governs = own and section.taxon and section.taxon.canonical == own.name.canonical
        return self._headings[own.start] if own and governs else None

    def is_overtaken(self, heading: Mention, at: int) -> bool:
        """Whether another species opens a sentence between a heading and a position, as a missed heading would."""
        i = bisect_left(self._openers, at, key=_start)
        last = self._openers[i - 1] if i else heading
        return last.start > heading.start and self.identity(last.taxa[0]) != self.identity(heading.taxa[0])

    @cached_property
    def _openers(self) -> list[Mention]:
        """Synonymy, remarks and descriptions name other species as a matter of course."""
        sections = ((each, self.indexed.section_at(each.start)) for each in self._leads if is_species(each.taxa[0]))
        return [each for each, section in sections if section and section.kind not in _NAMING_OTHERS]

    def count_before(self, at: int) -> int:
        return bisect_left(self._starts, at)

    def count_between(self, start: int, end: int) -> Iterator[int]:
        """How many there are of each of the `MARKS`."""
        known = self._marks_before
        return map(sub, known.get(end) or self._count_marks(end), known.get(start) or self._count_marks(start))

    def _count_marks(self, at: int) -> list[int]:
        counts = self._marks_before[at] = [bisect_left(marks, at) for marks in self._marks]
        return counts

    @cached_property
    def _marks(self) -> list[list[int]]:
        text, verb = self.indexed.text, self.indexed.language.links.finite_verb
        marks = {
            "words": [word.start() for word in _WORD.finditer(text)],
            "verbs": [word.start() for word in verb.finditer(text)],
            "paragraphs": [section.start for section in self.indexed.sections],
            "species": [each.start for each in self._species],
            "openers": [each.start for each in self._openers],
            "entries": [each.start for each in self._entries],
            "targets": [entity.start for entity in self.indexed.entities if entity.type != "Taxon"],
        }
        return [marks[name] for name in MARKS]

    def within(self, span: Span) -> list[Mention]:
        return self._all[self.count_before(span.start) : self.count_before(span.end)]

    def is_numbered(self, mention: Mention) -> bool:
        before = self.indexed.text[max(0, mention.start - 20) : mention.start]
        return bool(_NUMBERED.search(before)) and not _KEY_LEAD.search(before)

    def candidates(self, target: Entity, section: Section, sentence: Span) -> list[Candidate]:
        """The targets of a list share theirs."""
        here, last = self.count_before(target.start), self.count_before(sentence.end)
        later = last < len(self._all) and self._all[last].start - target.end < _REACH_ON
        nearest = here > 0 and target.start - self._all[here - 1].end < _REACH_BACK
        if (key := (sentence, here, later, nearest)) not in self._candidates:
            scope = self._scope(section)
            roles = list(self._roles(section, sentence, here))
            roles += [("later", self._all[last])] if later else []
            roles += [("nearest", self._all[here - 1])] if nearest else []
            roles += [("main", main)] if (main := self._main(scope)) else []
            self._candidates[key] = _by_mention(roles, scope)
        return self._candidates[key]

    def _roles(self, section: Section, sentence: Span, here: int) -> Iterator[tuple[str, Mention]]:
        first, last = self.count_before(sentence.start), self.count_before(sentence.end)
        if heading := self.heading(section):
            yield "heading", heading
        for rank, mention in enumerate(reversed(self._all[max(first, here - _IN_SENTENCE) : here]), 1):
            yield from (("before", mention), (f"before {rank}", mention))
        if first < here:
            yield from (("before", self._all[first]), ("first in sentence", self._all[first]))
        for rank, mention in enumerate(self._all[here : min(last, here + _IN_SENTENCE - 1)], 1):
            yield from (("after", mention), (f"after {rank}", mention))
        for role, mention in self._earlier(section, sentence, first):
            if sentence.start - mention.end < _REACH_BACK:
                yield from (("earlier", mention), (role, mention))

    def _earlier(self, section: Section, sentence: Span, first: int) -> Iterator[tuple[str, Mention]]:
        for rank, mention in enumerate(reversed(self._all[max(0, first - _EARLIER) : first]), 1):
            yield f"earlier {rank}", mention
        for role, kept in (
            ("last entry", self._entries),
            ("last lead", self._leads),
            ("last species", self._species),
            ("last opener", self._openers),
        ):
            if i := bisect_left(kept, sentence.start, key=_start):
                yield role, kept[i - 1]
        if first:
            yield "last subject", self._all[self.count_before(self._all[first - 1].sentence.start)]
        if (opening := self.count_before(section.start)) < first:
            yield "first in paragraph", self._all[opening]

    def _scope(self, section: Section) -> Span:
        """The text between two borders. What stands after a treatment is not handed back to it."""
        i = bisect_right(self._borders, section.start)
        return Span(self._borders[i - 1], self._borders[i])

    @cached_property
    def _borders(self) -> list[int]:
        """Where a treatment starts or ends, and where a heading stands whose taxon is not known."""
        treated = (at for each in self.indexed.treatments for at in (each.start, each.end))
        unknown = (each.start for each in self.indexed.sections if each.kind == "heading")
        return sorted({0, *treated, *unknown, len(self.indexed.text) + 1})

    def _heading(self, treatment: Treatment) -> Mention:
        named = (entity for entity in self.indexed.within(*treatment.heading) if entity.type == "Taxon")
        start, end = next((Span(entity.start, entity.end) for entity in named), treatment.heading)
        taxa, number = (Entity("Taxon", start, end, treatment.name),), self.count_before(start)
        same = (
            each for each in self._all[number : number + 1] if (each.taxa, each.sentence) == (taxa, treatment.heading)
        )
        return next(same, None) or Mention(taxa, treatment.heading, number)

    def _heads_text(self, mention: Mention) -> bool:
        """Whether a name stands as a heading does where OCR has lost the layout: no sentence runs on from it."""
        text = self.indexed.text
        return text[mention.start].isupper() and not _RUNS_ON.match(text, mention.end)

    def _main(self, scope: Span) -> Mention | None:
        """The first mention of the taxon that a stretch names most, and more than once. Species count double."""
        if scope not in self._mains:
            alone = [each for each in self.within(scope) if len(each.taxa) < 3]
            names = [self.identity(each.taxa[0]) for each in alone]
            counts = Counter(names)
            weighed = [counts[name] * (1 + is_species(each.taxa[0])) for name, each in zip(names, alone, strict=True)]
            repeated = [i for i, name in enumerate(names) if counts[name] > 1]
            self._mains[scope] = alone[max(repeated, key=lambda i: weighed[i])] if repeated else None
        return self._mains[scope]


def is_species(taxon: Entity) -> bool:
    return bool(taxon.name and " " in taxon.name.canonical)


def _by_mention(roles: list[tuple[str, Mention]], scope: Span) -> list[Candidate]:
    found: dict[Mention, dict[str, None]] = {}
    for role, mention in roles:
        if role == "heading" or scope.start <= mention.start < scope.end:
            found.setdefault(mention, {})[role] = None
    return [Candidate(mention, tuple(own)) for mention, own in found.items()]


def _lists(indexed: IndexedText, sentence: Span) -> Iterator[tuple[Entity, ...]]:
    listed: list[Entity] = []
    for taxon in [entity for entity in indexed.within(*sentence) if entity.type == "Taxon"]:
        joined = listed and indexed.language.links.listing.fullmatch(indexed.text, listed[-1].end, taxon.start)
        if listed and (not joined or len(listed) == _LONGEST_LIST):
            yield tuple(listed)
            listed = []
        listed.append(taxon)
    if listed:
        yield tuple(listed)
