"""Labels chained into keys. A list has one item to a number. A key has two, and they end in numbers or names."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from kgbuild.core.model import Span
from kgbuild.extract.keys.endings import LONGEST_LEAD, Ending, ending_of, is_heading, is_title
from kgbuild.extract.keys.labels import DOTS, THOUSAND, Label
from kgbuild.languages.language import Language

_INTERRUPTION = 6000
"""The most characters of captions and the like between two leads."""
_MOST_SKIPPED = 3
_MOST_POINTLESS = 12
"""The most leads in a row that end in nothing, as the first ones of a deeply indented key do."""
_MOST_PASSED, _MOST_TRIED = 60, 8
_ABBREVIATED = re.compile(r"[A-Z][a-z]?\. ?[a-z]{3}")
_DOTS = re.compile(DOTS, re.VERBOSE)
_WORDS = re.compile(r"[^\W\d_]{2}|[♂♀]")


class Entry(NamedTuple):
    """A lead as it is printed."""

    label: Label
    ending: Ending
    couplet: int
    """The index of its couplet."""


@dataclass
class Chain:
    """A key, as far as it has been read."""

    first: Label
    entries: list[Entry] = field(default_factory=list)
    numbers: list[int] = field(default_factory=list)
    """Of each couplet. A letter counts as its place in the alphabet."""
    sizes: list[int] = field(default_factory=list)
    latest: dict[int, int] = field(default_factory=dict)
    """The last couplet with each number."""
    single: list[int] = field(default_factory=list)
    """The couplets that wait for their second lead."""
    awaited: set[int] = field(default_factory=set)
    highest: int = 0
    marks_later: bool = False
    """Whether the second lead of a couplet is labelled otherwise than the first."""
    numbers_later: int = 0
    """How many second leads in a row had no dash."""
    current: int = 0

    @property
    def serial(self) -> bool:
        """Each lead has a number of its own, and that of its opposite in brackets: "1(4)", "4(1)"."""
        return (self.first.back or 0) > (self.first.number or 0) > 0

    def number_of(self, label: Label) -> int | None:
        if label.inserted in self.awaited or label.inserted in self.latest:
            return label.inserted
        if self.first.letter:
            return ord(label.letter.lower()) - ord("a") + 1 if label.letter else None
        return min(label.number, label.back) if self.serial and label.number and label.back else label.number

    def place(self, label: Label) -> int | None:
        """The couplet that a label would join, which may be a new one. None if it fits nowhere."""
        number, new = self.number_of(label), len(self.numbers)
        waiting = self.single[-1] if self.single else None
        if number is None:
            return self._unnumbered(label, waiting)
        if label.letter and label.letter.isupper() != self.first.letter.isupper():
            return None
        if number > THOUSAND and number in self.awaited:
            return new
        known = self.latest.get(number)
        if known is not None and self.sizes[known] == 1 and (label.later or label.plain):
            return known
        if label.later and not label.run_in and waiting == self.current and label.clear:
            return waiting
        if known is not None and (label.later or (label.plain and not self.marks_later and self._is_open(known))):
            return known if label.clear else None
        last = self.numbers[self.current]
        if number in (self.highest + 1, last + 1) or number in self.awaited:
            return new
        near = 1 < number <= self.highest + 1 + _MOST_SKIPPED and (known is None or number >= last - 1)
        return new if near and label.clear and not label.run_in and not label.letter else None

    def is_due(self, label: Label, place: int) -> bool:
        """Whether a label is just what the key needs next."""
        if place < len(self.sizes):
            return self.sizes[place] == 1
        return self.number_of(label) == (self.numbers[self.current] if label.letter else self.highest) + 1

    def _unnumbered(self, label: Label, waiting: int | None) -> int | None:
        if label.number is not None or (not label.letter and self.numbers_later > 1 and self.sizes[self.current] > 1):
            return None
        couplet = self.current if waiting is None or self._points_on() else waiting
        if label.letter:
            fits = not self.first.plain and label.letter == chr(
                ord("A" if "A" in self.first.printed else "a") + self.sizes[couplet]
            )
            return couplet if fits else None
        if self.sizes[couplet] == 1 and not label.run_in:
            return couplet
        return couplet if label.clear and (self.sizes[couplet] == 1 or not label.run_in) else None

    def _points_on(self) -> bool:
        """In a bracketed key the leads of a couplet stand together."""
        return bool(self.entries) and any(each.ending.led and each.ending.go_to for each in self.entries[-6:])

    def _is_open(self, couplet: int) -> bool:
        """Whether a third lead may join it. Where numbers show depth, a number comes again under each lead."""
        return couplet == self.current or (bool(self.entries) and self.numbers[couplet] < self.numbers[self.current])

    def open(self, label: Label, couplet: int) -> None:
        if couplet == len(self.numbers):
            number = self.number_of(label) or 0
            self.numbers.append(number)
            self.sizes.append(0)
            self.single.append(couplet)
            self.latest[number], self.highest = couplet, max(self.highest, label.number or number)
            self.awaited.discard(number)
        elif self.sizes[couplet] == 1:
            self.marks_later |= label.later or not label.plain or bool(label.letter and not self.first.letter)
            self.numbers_later = self.numbers_later + 1 if label.number or label.letter else 0
            while self.single and self.single[-1] >= couplet:
                self.single.pop()
        self.highest = max(self.highest, label.number or 0) if self.serial else self.highest
        self.sizes[couplet] += 1
        self.current = couplet

    def add(self, entry: Entry) -> None:
        self.entries.append(entry)
        if (go_to := entry.ending.go_to) and entry.ending.led and go_to not in self.latest:
            self.awaited.add(go_to)


def chains_in(text: str, labels: Sequence[Label], language: Language) -> Iterator[Chain]:
    """All that has the form of a key."""
    at = 0
    while at < len(labels):
        if not _may_open(text, labels[at], language):
            at += 1
            continue
        chain, after = _chain(text, labels, at, language)
        if _ends_in_heading(chain):
            chain.entries.pop()
            after -= 1
        if _has_form(chain):
            yield chain
            at = after
        else:
            at = max(at + 1, after - _MOST_POINTLESS)


def _may_open(text: str, label: Label, language: Language) -> bool:
    """A key that has lost its first couplet is known by its dots, or by its title."""
    put_in = (label.inserted or 0) > THOUSAND and text[label.end - 1] == "\t"
    if (label.later and not put_in) or not (label.clear or label.number == 1):
        return False
    if label.number == 1 or label.letter in ("a", "A"):
        return not label.run_in or bool(_DOTS.search(text, label.end, label.end + 600))
    if label.number is None or label.run_in:
        return False
    above = text[max(0, label.start - 300) : label.start].rstrip().rpartition("\n")[2]
    line = text[label.end : label.end + 400].partition("\n")[0]
    return "...." in line or "\t" in line or is_title(above, language)


def _chain(text: str, labels: Sequence[Label], at: int, language: Language) -> tuple[Chain, int]:
    """The key that starts with a label, and the index of the first label after it."""
    chain, couplet, pointless = Chain(labels[at]), 0, 0
    chain.open(labels[at], couplet)
    while True:
        label = labels[at]
        following, place = _next(text, labels, at, chain, language)
        limit = labels[following].start if following > at else len(text)
        ending = ending_of(text, label.end, limit, language)
        if not _WORDS.search(text, *ending.statement) or (
            chain.entries and not _belongs(text, chain, label, ending, limit)
        ):
            return chain, at
        chain.add(Entry(label, ending, couplet))
        pointless = 0 if ending.points else pointless + 1
        if (
            place is None
            or pointless > _MOST_POINTLESS
            or not _goes_on(text, chain, labels[following], place, language)
        ):
            return chain, at + 1
        at, couplet = following, place
        chain.open(labels[at], couplet)


def _next(text: str, labels: Sequence[Label], at: int, chain: Chain, language: Language) -> tuple[int, int | None]:
    """The next label that fits, and its couplet. Or else the first label of another key, or the same label."""
    start, tried = labels[at].end, 0
    for following in range(at + 1, min(len(labels), at + _MOST_PASSED)):
        label = labels[following]
        if label.start > start + LONGEST_LEAD + _INTERRUPTION or tried > _MOST_TRIED:
            break
        place = chain.place(label) if label.start > start else None
        if place is None and label.number == 1 and label.clear and not label.later and not label.run_in:
            return following, None
        if place is None:
            continue
        tried += 1
        if label.run_in and _numbers_a_name(text, label, language):
            continue
        if label.run_in or not label.clear or (chain.numbers_later and label.printed.startswith("-")):
            ending = ending_of(text, start, label.start, language)
            stopped = text[ending.end - 1] in ".:" and label.number is not None and place == len(chain.numbers)
            if not label.run_in and label.stopped and chain.is_due(label, place):
                return following, place
            if not (ending.led or (ending.points and (not label.run_in or chain.is_due(label, place))) or stopped):
                continue
        return following, place
    return at, None


def _numbers_a_name(text: str, label: Label, language: Language) -> bool:
    words = text[label.end : label.end + 200].partition("\n")[0]
    return bool(_ABBREVIATED.match(words)) or is_heading(words, Span(0, len(words)), language)


def _belongs(text: str, chain: Chain, label: Label, ending: Ending, limit: int) -> bool:
    """A lead that ends in nothing has a couplet right under it, or completes one. A numbered heading does neither."""
    if ending.led:
        return True
    adjoins = not text[chain.entries[-1].ending.end : label.start].strip()
    if chain.sizes[chain.current] == 2 and (label.later or not label.plain):
        return adjoins or ending.points
    if chain.sizes[chain.current] > 2:
        return adjoins and (
            ending.points or (label.later and limit < len(text) and not text[ending.end : limit].strip())
        )
    leads_on = limit < len(text) and not text[ending.end : limit].strip()
    return (
        (ending.points and (adjoins or chain.sizes[chain.current] == 2))
        or leads_on
        or (adjoins and chain.sizes[chain.current] == 2)
    )


def _goes_on(text: str, chain: Chain, label: Label, place: int, language: Language) -> bool:
    last = chain.entries[-1]
    between = text[last.ending.end : label.start].strip()
    if len(chain.entries) == 1 and place == 0 and not last.ending.points and not label.later and label.plain:
        return False
    if not between:
        return True
    if not last.ending.led and len(chain.entries) == 1:
        return False
    if label.number == 1 and not label.later and any(is_title(line, language) for line in between.splitlines()):
        return False
    expected = chain.number_of(label) in chain.awaited or (place < len(chain.sizes) and chain.sizes[place] == 1)
    unfinished = bool(chain.single or chain.awaited or not last.ending.points)
    return (expected and last.ending.points) or (unfinished and len(between) < 300)


def _ends_in_heading(chain: Chain) -> bool:
    """A numbered heading after a key may look like one more couplet, with one lead and no dots."""
    if len(chain.entries) < 3 or (last := chain.entries[-1]).ending.led:
        return False
    reached = any(each.ending.go_to == last.label.number for each in chain.entries if each.ending.go_to)
    return chain.sizes[last.couplet] == 1 and not reached and chain.entries[-2].ending.points


def _has_form(chain: Chain) -> bool:
    entries = chain.entries
    leads = [0] * len(chain.sizes)
    for each in entries:
        leads[each.couplet] += 1
    paired = sum(size for size in leads if size > 1)
    pointing = sum(each.ending.points for each in entries)
    return paired >= max(2, 0.6 * len(entries)) and pointing >= max(2, 0.4 * len(entries))
