"""English has no agreement, so an organ is named again where gender, number or case shows that the text turns to it.

"Corolle à tube blanc, long de 2 cm, velue" becomes "corolla with tube white, tube 2 cm long, corolla hairy".
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from kgbuild.extract.morphology.glossing.order import agrees
from kgbuild.extract.morphology.glossing.words import NUMBER, ORGAN, UNKNOWN, Word, is_colour
from kgbuild.languages.bilingual import ADJECTIVES, NO_READINGS, Readings
from kgbuild.languages.language import language_for

_LEADING = ADJECTIVES | {"adverb", "negation", "conjunction", "determiner", "unit", "mark", NUMBER}
_REMEMBERED = 6


class _Owner(NamedTuple):
    name: Sequence[Word]
    is_subject: bool
    favoured: bool = False
    """Whether it keeps what follows the comma: the first thing said of the subject, or one brought in with "a"."""

    @property
    def readings(self) -> Readings:
        return self.name[-1].readings


def with_owners_named(words: Sequence[Word]) -> list[Word]:
    named: list[Word] = []
    owners: list[_Owner] = []
    first = subject = None
    for segment in _segments(words):
        own, readings = list(_owners_in(segment)), _readings(segment)
        if own and own[0].is_subject:
            first, subject = first or own[0], own[0]
        elif first and subject:
            meant = _meant(segment, readings, subject, owners)
            if meant is not subject or segment[0].role == UNKNOWN or not agrees(readings, first.readings):
                named += _again(meant, segment[0].start) if agrees(readings, meant.readings) else ()
            subject = meant
            owners = [each._replace(favoured=False) if each is not meant else each for each in owners]
        owners = [*owners, *own][-_REMEMBERED:]
        named += segment
    return named


def _again(owner: _Owner, at: int) -> list[Word]:
    return [word._replace(start=at, end=at) for word in owner.name]


def _segments(words: Sequence[Word]) -> Iterator[Sequence[Word]]:
    """Each ends with a comma that is outside brackets."""
    first = depth = 0
    for at, word in enumerate(words):
        depth = max(0, depth + (word.english == "(") - (word.english == ")"))
        if (word.english == "," and not depth) or at == len(words) - 1:
            yield words[first : at + 1]
            first = at + 1


def _owners_in(segment: Sequence[Word]) -> Iterator[_Owner]:
    """The organs of a segment, but for those in brackets and places such as "at the base"."""
    governor, subject_at, depth = -1, None, 0
    for at, word in enumerate(segment):
        depth += (word.english == "(") - (word.english == ")")
        if depth > 0 or word.english == "pair" or (at and segment[at - 1].english == "pair"):
            continue
        if not _is_noun(segment, at):
            governor = governor if word.role in _LEADING or word.english == "to" else at
        elif governor < 0:
            if subject_at is None:
                subject_at = at
                yield _Owner(_name(segment, at), is_subject=True)
        elif word.english not in language_for().anatomy.regions:
            brought = segment[governor].english == "with" or segment[governor].role == "verb"
            opens = governor - 1 == subject_at
            yield _Owner(_name(segment, at), False, brought and (opens or segment[governor + 1].english == "a"))
        elif segment[governor].english == "with":
            yield _Owner(_name(segment, at), is_subject=False)


def _is_noun(segment: Sequence[Word], at: int) -> bool:
    """An unknown word is one if it opens the segment, and something is said of it."""
    described = not at and len(segment) > 1 and segment[1].role in (*ADJECTIVES, NUMBER)
    return segment[at].role == ORGAN or (segment[at].role == UNKNOWN and described)


def _name(segment: Sequence[Word], at: int) -> Sequence[Word]:
    first = at
    while first and segment[first - 1].role == "modifier":
        first -= 1
    return segment[first : at + 1]


def _meant(segment: Sequence[Word], readings: Readings, subject: _Owner, owners: Sequence[_Owner]) -> _Owner:
    """The owner of a segment that names none."""
    last = owners[-1]
    if last.favoured and segment[0].english != "with" and agrees(readings, last.readings):
        return last
    if agrees(readings, subject.readings):
        return subject
    fitting = [owner for owner in owners if agrees(readings, owner.readings)]
    return ([owner for owner in fitting if owner.is_subject] or fitting or [subject])[-1]


def _readings(segment: Sequence[Word]) -> Readings:
    """Those of the first adjective. A colour of two words does not inflect."""
    for word, following in zip(segment, [*segment[1:], segment[-1]], strict=True):
        if word.role == "preposition" and word.english not in ("at", "to", "up to"):
            break
        if word.role in ADJECTIVES | {"verb"} and word.readings:
            compound = word is not following and is_colour(word.english) and is_colour(following.english)
            return NO_READINGS if compound else word.readings
    return NO_READINGS
