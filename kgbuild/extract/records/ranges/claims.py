"""What a sentence claims of each place that it names: presence, absence or doubt, and how the taxon got there."""

from bisect import bisect_left
from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

from kgbuild.core.model import Span
from kgbuild.extract.mentions.indexed_text import IndexedText, remembered
from kgbuild.extract.mentions.links.denial import ASIDE, denies, is_resumed, may_deny
from kgbuild.extract.outline.sentences import brackets
from kgbuild.extract.values.places import candidates, find_places
from kgbuild.knowledge.places import Standing

DOUBTED, CULTIVATED, NEARBY = "stated with doubt", "in cultivation", "only said to be near"
_NEXT_CLAUSE = 200
_REACH = 2000
"""No word bears on a place that is further off. Else a long list would be read again for each of its places."""


class Claim(NamedTuple):
    absent: bool = False
    flag: str | None = None
    means: str | None = None
    """Darwin Core's establishmentMeans."""


class _Signs(NamedTuple):
    """What the words of a sentence may say of its places. Most say nothing, and are spared the search."""

    denial: bool
    lead: bool
    """A doubt, a report, or a means."""
    expected: bool
    nearness: bool


class Sentence:
    """A sentence and the places in it, in order."""

    def __init__(self, page: IndexedText, span: Span, places: Sequence[Span]) -> None:
        self.page, self.span, self.places = page, span, places
        self.text, self.language, self.words = page.text, page.language, page.language.ranges

    @property
    def asides(self) -> list[Span]:
        return _asides(self.page, self.span)

    def aside_at(self, at: int) -> Span | None:
        return _holder(self.asides, at)

    def first_place(self, since: int, until: int) -> Span | None:
        """The first that starts in this stretch."""
        i = bisect_left(self.places, (since,))
        return self.places[i] if i < len(self.places) and self.places[i].start < until else None

    def clause(self, place: Span) -> Span:
        """A turn inside brackets counts only for the places in them."""
        start, end = max(self.span.start, place.start - _REACH), min(self.span.end, place.end + _REACH)
        by_aside = _turns(self.page, self.span)
        for aside in {None, self.aside_at(place.start)} if by_aside else ():
            turns = by_aside.get(aside, [])
            if before := bisect_left(turns, place.start):
                start = max(start, turns[before - 1])
            if (after := bisect_left(turns, place.end)) < len(turns):
                end = min(end, turns[after])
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


@remembered
def _asides(page: IndexedText, sentence: Span) -> list[Span]:
    return list(brackets(page.text, *sentence))


def _holder(asides: Sequence[Span], at: int) -> Span | None:
    i = bisect_left(asides, (at,))
    return asides[i - 1] if i and at < asides[i - 1].end else None


@remembered
def _turns(page: IndexedText, sentence: Span) -> dict[Span | None, list[int]]:
    """By the bracket that holds them."""
    turns: dict[Span | None, list[int]] = {}
    for found in page.language.ranges.turn.finditer(page.text, *sentence):
        turns.setdefault(_holder(_asides(page, sentence), found.start()), []).append(found.start())
    return turns


@remembered
def _signs(page: IndexedText, sentence: Span) -> _Signs:
    words, stems = page.language.ranges, page.stems(sentence)
    return _Signs(
        may_deny(stems, page.language),
        any(cue.may_be_in(stems) for cue in (words.doubt_lead, words.doubt_mark, words.report, words.means)),
        words.doubt_there.may_be_in(stems),
        any(cue.may_be_in(stems) for cue in (words.border_lead, words.near_lead, words.border_trail)),
    )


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


def is_absent(sentence: Sentence, place: Span) -> bool:
    if not _signs(sentence.page, sentence.span).denial:
        return False
    trail = sentence.text[place.end : min(sentence.span.end, place.end + _REACH)]
    return denies(sentence.lead(place), trail, sentence.language)


def claim(sentence: Sentence, place: Span) -> Claim:
    text, words, signs = sentence.text, sentence.words, _signs(sentence.page, sentence.span)
    lead = sentence.lead(place) if signs.lead else ""
    if signs.denial and is_absent(sentence, place):
        unsure = words.until_now.search(text, *sentence.clause(place)) or words.doubt_lead.search(lead)
        return Claim(absent=True, flag=DOUBTED if unsure else None)
    doubted = (
        (
            lead
            and (words.doubt_lead.search(lead) or words.doubt_mark.search(lead) or _is_retracted(sentence, place, lead))
        )
        or words.doubt_trail.match(text, place.end)
        or (signs.expected and _is_only_expected(sentence, place))
    )
    flag = DOUBTED if doubted else NEARBY if signs.nearness and _is_near(sentence, place) else None
    means = _means(sentence, place, lead)
    return Claim(flag=flag or CULTIVATED) if means == "cultivated" else Claim(flag=flag, means=means)


def _is_only_expected(sentence: Sentence, place: Span) -> bool:
    """ "Chile is little explored, and it may grow there": the doubt is about the last place that was named."""
    there = sentence.words.doubt_there.pattern.match(sentence.text, place.end, sentence.span.end)
    if not there or sentence.words.presence.search(sentence.lead(place)):
        return False
    return not sentence.first_place(place.end, there.end())


def _is_retracted(sentence: Sentence, place: Span, lead: str) -> bool:
    """ "Records from Peru are erroneous", and "Reported from Peru. This record needs confirmation"."""
    text, words = sentence.text, sentence.words
    if not words.report.search(lead):
        return False
    end, section = sentence.clause(place).end, sentence.page.section_at(sentence.span.start)
    rest = ASIDE.sub("", text[place.end : end])
    if retraction := words.retraction.search(rest):
        return not words.report.search(rest.partition(", ")[2][: retraction.start()]) or ", " not in rest
    limit = section.end if section else sentence.span.end
    following = text[end : min(limit, end + _NEXT_CLAUSE)].lstrip(".; ").partition(". ")[0]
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
        words.border_trail.pattern.match(text, name.end)
    )


def _means(sentence: Sentence, place: Span, lead: str) -> str | None:
    """The nearest word decides. In "introduced into Canada from Europe", Europe is where the taxon is native."""
    words = sentence.words
    if (trail := words.means_trail.match(sentence.text, place.end)) and (
        after := words.means.pattern.match(sentence.text, trail.end())
    ):
        elsewhere = trail[0].strip()[0] in "([" and _names_another(sentence, after.end())
        if not elsewhere:
            return after.lastgroup
    if not lead or not (cues := words.means.find_all(lead)):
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
