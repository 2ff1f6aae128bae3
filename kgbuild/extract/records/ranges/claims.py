"""What a sentence claims of each place that it names: presence, absence or doubt, and how the taxon got there."""

import re
from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache

from kgbuild.core.model import Span
from kgbuild.extract.mentions.links.denial import ASIDE, denies, is_resumed
from kgbuild.extract.outline.sentences import brackets
from kgbuild.extract.values.places import candidates, find_places
from kgbuild.knowledge.places import Standing
from kgbuild.languages.groups.mentions import RangeWords
from kgbuild.languages.language import Language

DOUBTED, CULTIVATED, NEARBY = "stated with doubt", "in cultivation", "only said to be near"
_NEXT_CLAUSE = 200
_REACH = 2000
"""No word bears on a place that is further off. Else a long list would be read again for each of its places."""


@dataclass(frozen=True)
class Claim:
    absent: bool = False
    flag: str | None = None
    means: str | None = None
    """Darwin Core's establishmentMeans."""


@dataclass(frozen=True)
class Sentence:
    """A sentence and the places in it, in order. `limit` is the end of its paragraph."""

    text: str
    span: Span
    limit: int
    places: Sequence[Span]
    language: Language

    @property
    def words(self) -> RangeWords:
        return self.language.ranges

    @property
    def asides(self) -> list[Span]:
        return _asides(self.text, self.span)

    def aside_at(self, at: int) -> Span | None:
        return _holder(self.asides, at)

    def first_place(self, since: int, until: int) -> Span | None:
        """The first that starts in this stretch."""
        i = bisect_left(self.places, since, key=lambda place: place.start)
        return self.places[i] if i < len(self.places) and self.places[i].start < until else None

    def clause(self, place: Span) -> Span:
        """A turn inside brackets counts only for the places in them."""
        start, end = max(self.span.start, place.start - _REACH), min(self.span.end, place.end + _REACH)
        for aside in {None, self.aside_at(place.start)}:
            turns = _turns(self.text, self.span, self.words.turn).get(aside, [])
            before, after = bisect_left(turns, place.start), bisect_left(turns, place.end)
            start, end = max([start, *turns[max(0, before - 1) : before]]), min([end, *turns[after : after + 1]])
        return Span(start, end)

    def lead(self, place: Span) -> str:
        """The clause before a place, without the brackets that are closed."""
        return ASIDE.sub("", self.text[self.clause(place).start : place.start])

    def list_lead(self, place: Span) -> str:
        """The words before the list of places that this one is in."""
        start = self._list_starts[place]
        lead = self.text[max(self.span.start, start - _NEXT_CLAUSE) : start].split(" ")
        while lead and self.words.list_gap.fullmatch(lead[-1]) and not lead[-1].endswith(","):
            lead.pop()
        return " ".join(lead)

    @cached_property
    def _list_starts(self) -> dict[Span, int]:
        starts: dict[Span, int] = {}
        for before, place in zip([None, *self.places], self.places, strict=False):
            joined = before and self.words.list_gap.fullmatch(self.text, before.end, place.start)
            starts[place] = starts[before] if before and joined else place.start
        return starts

    def is_first_listed(self, place: Span) -> bool:
        return self.text.find(",", self._list_starts[place], place.start) < 0

    def standing(self, place: Span) -> int:
        found = candidates(self.text[slice(*place)], self.language)
        return max((each.standing for each in found), default=0)


@lru_cache(maxsize=4)  # a sentence is read anew for each of its records
def _asides(text: str, sentence: Span) -> list[Span]:
    return list(brackets(text, *sentence))


def _holder(asides: Sequence[Span], at: int) -> Span | None:
    i = bisect_left(asides, at, key=lambda aside: aside.start)
    return asides[i - 1] if i and at < asides[i - 1].end else None


@lru_cache(maxsize=4)
def _turns(text: str, sentence: Span, turn: re.Pattern[str]) -> dict[Span | None, list[int]]:
    """By the bracket that holds them."""
    turns: dict[Span | None, list[int]] = {}
    for found in turn.finditer(text, *sentence):
        turns.setdefault(_holder(_asides(text, sentence), found.start()), []).append(found.start())
    return turns


def is_no_place(sentence: Sentence, place: Span) -> bool:
    """Whether the name is an author's, or part of a museum's address."""
    text, words = sentence.text, sentence.words
    lead = text[max(sentence.span.start, place.start - 160) : place.start]
    may_be_author = text[slice(*place)] in words.surnames or 0 < sentence.standing(place) < Standing.FAMOUS
    return bool(
        words.person_trail.match(text, place.end)
        or (may_be_author and (words.person_lead.search(lead) or words.year_trail.match(text, place.end)))
        or words.institution_lead.search(lead)
    )


def claim(sentence: Sentence, place: Span) -> Claim:
    text, words, lead = sentence.text, sentence.words, sentence.lead(place)
    means = _means(sentence, place, lead)
    if denies(lead, text[place.end : min(sentence.span.end, place.end + _REACH)], sentence.language):
        unsure = words.until_now.search(text, *sentence.clause(place)) or words.doubt_lead.search(lead)
        return Claim(absent=True, flag=DOUBTED if unsure else None)
    doubted = words.doubt_lead.search(lead) or words.doubt_mark.search(lead) or words.doubt_trail.match(text, place.end)
    withdrawn = _is_only_expected(sentence, place) or _is_retracted(sentence, place, lead)
    flag = DOUBTED if doubted or withdrawn else NEARBY if _is_near(sentence, place) else None
    return Claim(flag=flag or CULTIVATED) if means == "cultivated" else Claim(flag=flag, means=means)


def _is_only_expected(sentence: Sentence, place: Span) -> bool:
    """ "Chile is little explored, and it may grow there": the doubt is about the last place that was named."""
    there = sentence.words.doubt_there.match(sentence.text, place.end, sentence.span.end)
    if not there or sentence.words.presence.search(sentence.lead(place)):
        return False
    return not sentence.first_place(place.end, there.end())


def _is_retracted(sentence: Sentence, place: Span, lead: str) -> bool:
    """ "Records from Peru are erroneous", and "Reported from Peru. This record needs confirmation"."""
    text, words, end = sentence.text, sentence.words, sentence.clause(place).end
    if not words.report.search(lead):
        return False
    rest = ASIDE.sub("", text[place.end : end])
    if retraction := words.retraction.search(rest):
        return not words.report.search(rest.partition(", ")[2][: retraction.start()]) or ", " not in rest
    following = text[end : min(sentence.limit, end + _NEXT_CLAUSE)].lstrip(".; ").partition(". ")[0]
    named = sentence.first_place(end + 1, end + len(following))
    return bool(not named and words.same_report.match(following) and words.retraction.search(following))


def _is_near(sentence: Sentence, place: Span) -> bool:
    text, words = sentence.text, sentence.words
    name = next(find_places(text, *place, sentence.language), place)  # a recogniser takes in "north of"
    leads = [text[max(0, place.start - 10) : name.start].rstrip(" ")]  # a sentence may have been cut at "vic."
    leads += [sentence.list_lead(place)] * sentence.is_first_listed(place)
    found = candidates(text[slice(*name)], sentence.language)
    patterns = [words.border_lead] + [words.near_lead] * any(each.kind == "country" for each in found)
    return any(each.search(lead) for each in patterns for lead in leads) or bool(
        words.border_trail.match(text, name.end)
    )


def _means(sentence: Sentence, place: Span, lead: str) -> str | None:
    """The nearest word decides. In "introduced into Canada from Europe", Europe is where the taxon is native."""
    words = sentence.words
    if (trail := words.means_trail.match(sentence.text, place.end)) and (
        after := words.means.match(sentence.text, trail.end())
    ):
        elsewhere = trail[0].strip()[0] in "([" and _names_another(sentence, after.end())
        if not elsewhere:
            return after.lastgroup
    if not (cues := list(words.means.finditer(lead))):
        return None
    cue, since = cues[-1], lead[cues[-1].end() :]
    if is_resumed(since, sentence.language):
        return None
    if cue.lastgroup == "introduced" and words.source.search(sentence.list_lead(place)):
        return "introduced" if words.another_verb.search(since) else "native"
    wild = cue.lastgroup == "cultivated" and len(cues) > 1 and cue.start() - cues[-2].end() < len(" and often ")
    return cues[-2].lastgroup if wild else cue.lastgroup


def _names_another(sentence: Sentence, at: int) -> bool:
    """Whether the bracket goes on to say where: "Europe (introduced in Iceland)"."""
    inside = sentence.first_place(at + 1, aside.end) if (aside := sentence.aside_at(at)) else None
    return inside is not None and not sentence.words.source.search(sentence.list_lead(inside))
