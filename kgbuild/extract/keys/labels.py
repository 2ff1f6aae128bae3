"""The numbers, letters and dashes with which a lead may start. Most that are found here start none."""

import re
from collections.abc import Iterator
from typing import NamedTuple

DOTS = r"(?: \.(?:[ ]{0,2}[.…·]){2,}+ | […·](?:[ ]?[.…·])++ | … | _{3,}+ | -{4,}+ | →|⇒|-> )"
_LABEL = r"""
    (?P<label>
        \(? (?P<number> \d{1,3} | [lI](?=[ab']\W) )
        (?P<mark> \.?(?:'{1,3}|"|\*{1,2}|\+) | \.?[a-fA-F](?![\w'-]) | [ ](?:[a-f']|bis)(?=[.)\t]) | bis )?
        (?: \.?[ ]? [(\[] (?P<back>\d{1,3}) [a-f'"]? (?:[,;][ ]?\d{1,3}[a-f'"]?)* \.? [)\]] (?P<late>[a-f'](?!\w))? )?
      | (?P<letter>[A-Za-z]) (?P<again> (?P=letter){1,2} | '{1,2} | [12] )? (?=[.)\t]|(?<=')[ ])
      | (?P<dash> -{1,3} | [+•*=] )
    )
    (?P<stop> [ ]?[.):]{1,2} (?:[ ]?-(?=[ ]))? | [ ]-(?=[ ]) )? (?P<gap> [ \t]*+ (?:\n[ \t]*+(?=[A-Z][a-z]))? )
    (?=[^\s.,;:)])
"""
_AT_START = re.compile(rf"^ [ \t|]*+ (?={_LABEL})", re.VERBOSE | re.MULTILINE)
_RUN_IN = re.compile(rf"(?<=[ .]) (?<![ ][ ]) {_LABEL}", re.VERBOSE)
THOUSAND = 1000
_INSERTED = ("A", "B", "C", "'", "''", "bis")
_SIGN_OF_KEY = re.compile(
    rf"(?=[-.…·_→⇒\d]) (?: {DOTS} | ^\d{{1,3}}(?:[a']\.?|\.)[ ](?=[A-Z][a-z]) )", re.VERBOSE | re.MULTILINE
)
_WAITING = re.compile(r"(?:\.[ ]?\.[ ]?\.|…)\s*\Z")
_NUMBER_OF_NAME = re.compile(r"(?:\.[ ]?\.|…)\s*(?:\d{1,3}[a-z]?\.\s*)?\Z")
_AFTER_NUMBER = re.compile(r"(?:\.[ ]?\.|…)\s*\d{1,3}[ ]\Z")
_CITING = re.compile(r"(?i)\b(?:figs?|pl|pp?|no|ca?|tab|map|vol)\.\s*\Z")


class Label(NamedTuple):
    start: int
    end: int
    """Where the lead's words start."""
    printed: str
    number: int | None
    """None for a dash or a letter."""
    letter: str
    later: bool
    """Whether it shows that its lead is not the first of a couplet, as "2b", "2'", "BB" and a dash do."""
    back: int | None
    """The number in brackets: the couplet that leads here or, in a serial key, the opposite lead."""
    plain: bool
    """Whether it is a number or a letter and no more."""
    run_in: bool
    clear: bool
    """Whether a tab or a capital follows, as seldom happens after a number that only starts a wrapped line."""
    stopped: bool
    """Whether it is more than a bare number or a dash."""

    @property
    def inserted(self) -> int | None:
        """Its number, if it is the first of a couplet that was put in after another."""
        return couplet_number(self.number, self.printed.partition("(")[0].lstrip("0123456789")) if self.number else None


def couplet_number(number: int, suffix: str) -> int:
    """A couplet that was put in after 16, as 16A, 16' or 16 bis, is 1016, 2016 or the like."""
    suffix = suffix.strip(". ")
    return number + THOUSAND * (_INSERTED.index(suffix) + 1 if suffix in _INSERTED else 0)


def labels_in(text: str) -> list[Label]:
    """In the order of the text, whose dashes and primes are plain."""
    found = [_label(text, match, run_in=False) for match in _AT_START.finditer(text)]
    starts = {each.start for each in found if each}
    found += [_label(text, match, run_in=True) for match in _run_in(text) if match.start() not in starts]
    return sorted(filter(None, found))


def _run_in(text: str) -> Iterator[re.Match[str]]:
    """Leads that have been run together are looked for in a line that has dots, or starts with a numbered lead."""
    end = 0
    while dots := _SIGN_OF_KEY.search(text, end):
        at = text.rfind("\n", end, dots.start()) + 1
        end = found if (found := text.find("\n", dots.end())) >= 0 else len(text)
        while match := _RUN_IN.search(text, at, end):
            at = match.start() + 1
            yield match


def _label(text: str, match: re.Match[str], *, run_in: bool) -> Label | None:
    start, first = match.start("label"), text[match.end("gap")]
    before = text[max(0, start - 30) : start]
    clear = "\t" in match["gap"] or first.isupper() or (first in "♂♀([\"'±" and bool(match["gap"]))
    if _WAITING.search(before) or _CITING.search(before) or not (match["gap"] or first.isupper()):
        return None
    if match["letter"] and _NUMBER_OF_NAME.search(before):
        return None
    if run_in and (
        not (clear or _AFTER_NUMBER.search(before) or (match["mark"] and match["stop"]))
        or _NUMBER_OF_NAME.search(before)
        or (before[-1] == "." and not (before[-2:-1].isalpha() and match["number"]))
    ):
        return None
    mark, letter = (match["mark"] or match["late"] or match["again"] or "").lstrip(". "), match["letter"] or ""
    if not (clear or match["stop"] or mark or match["dash"]) or not (
        match["gap"] or match["stop"] or match["dash"] or mark
    ):
        return None
    number = int(match["number"].replace("l", "1").replace("I", "1")) if match["number"] else None
    later = bool(match["dash"]) or (mark not in ("", "1") if letter else mark not in ("", "a", "A"))
    back = int(match["back"]) if match["back"] else None
    plain = not mark and not match["dash"]
    return Label(
        start,
        match.end("gap"),
        match["label"].strip(),
        number,
        letter,
        later,
        back,
        plain,
        run_in,
        clear,
        bool(match["stop"] or mark),
    )
