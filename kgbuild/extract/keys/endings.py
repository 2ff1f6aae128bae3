"""Where a lead ends, and in what: the number of a couplet, words that may be a name, or nothing."""

import re
from functools import cache
from typing import NamedTuple

from kgbuild.core.model import Span
from kgbuild.extract.keys.labels import DOTS, couplet_number
from kgbuild.extract.keys.targets import name_at_end
from kgbuild.languages.language import Language

LONGEST_LEAD = 2500
_LONGEST_TARGET = 220
_LEADER = re.compile(rf"(?: {DOTS} | \t | (?<=\S)[ ]{{3,}}+(?=\S) ) (?: [ \t.…|]*+ )", re.VERBOSE)
_LINE = re.compile(r"[^\n]*+\n?")
_PARTED = re.compile(r"\n[ \t\r]*\n")
_UNFINISHED = re.compile(r"(?:^|\s)(?:\d{1,3}[a-z]?\.|[A-Za-z]\.|subsp\.|ssp\.|var\.|sect\.|subg\.|&|\w+[-,])$")
_GOES_ON = re.compile(r"[ \t]*(?:[a-z]{3}|[a-z]\.[ ][a-z]|\(?\d{4}|\([^()\n]*\)\s*$)")
_COUNTING = re.compile(r"(?i)(?:\b(?:figs?|pl|pp?|ca?|than|to|or|and|of|à|ou|et|de|par)\.?|[-×x=<>±,&])[ ]*$")


class Ending(NamedTuple):
    statement: Span
    end: int
    go_to: int | None = None
    target: Span | None = None
    """The words after the dots, less any number of a couplet."""
    led: bool = False
    """Whether dots or a tab set the ending apart. Without them, a last number may be a count."""

    @property
    def points(self) -> bool:
        return self.go_to is not None or self.target is not None


def ending_of(text: str, start: int, limit: int, language: Language) -> Ending:
    """Of the lead whose words begin at `start`, and end by `limit`."""
    limit = min(limit, start + LONGEST_LEAD)
    end = start
    while end < limit:
        line = Span(end, _LINE.match(text, end, limit).end())  # type: ignore[union-attr]
        if line.start > start and is_title(text[line.start : line.end], language):
            break
        if led := _led(text, start, line, limit, language):
            return led
        end = line.end
        if _PARTED.match(text, end - 1, limit) and not _resumes(text, start, end, limit):
            break
    return _unled(text, trimmed(text, start, end), language)


def is_title(line: str, language: Language) -> bool:
    words = line.strip()
    word = language.keys.title.search(words, 0, 40)
    return bool(word and not words[0].islower() and (word.start() == 0 or len(words) < 120) and "..." not in words)


def is_heading(text: str, words: Span, language: Language) -> bool:
    """Whether the words are a name and no more."""
    return name_at_end(text, *words, language) == words.start


def trimmed(text: str, start: int, end: int) -> Span:
    words = text[start:end]
    start += len(words) - len(words.lstrip())
    return Span(start, start + len(words.strip().rstrip("| ")))


def _resumes(text: str, start: int, at: int, limit: int) -> bool:
    """Whether the lead goes on after a blank line, as at the foot of a column, or has its ending set apart."""
    rest = text[at:limit].strip()
    if _PARTED.search(rest) and not rest[:1].islower() and not rest.startswith(("..", "…")):
        return False
    unfinished = not text[start:at].rstrip().endswith((".", ":")) or rest.startswith("-")
    return (
        rest.isdigit()
        or rest[:1].islower()
        or rest.startswith(("..", "…"))
        or (unfinished and bool(_LEADER.search(rest)))
    )


def _led(text: str, start: int, line: Span, limit: int, language: Language) -> Ending | None:
    """The ending that follows the last row of dots, or tab, of a line."""
    words = trimmed(text, *line)
    leaders = list(_LEADER.finditer(text, words.start, words.end))
    if not leaders:
        return None
    dotted = [each for each in leaders if each[0].strip()]
    leader = (dotted or leaders)[-1]
    target = _whole(text, trimmed(text, leader.end(), line.end), limit)
    words_after = text[target.start : target.end]
    if not 0 < len(words_after) <= _LONGEST_TARGET * (3 if dotted else 1) or _LEADER.search(
        text, max(target.start, words.end), target.end
    ):
        return None
    pointer = _pointer(language).search(words_after)
    go_to = (
        couplet_number(int(pointer["only"] or pointer["first"] or pointer["last"]), pointer["suffix"] or "")
        if pointer
        else None
    )
    named: Span | None = target
    if pointer:
        named = trimmed(
            text,
            *(
                (target.start + pointer.end(), target.end)
                if pointer["first"]
                else (target.start, target.start + pointer.start())
            ),
        )
        named = named if named.end > named.start else None
    weak = "\t" not in leader[0] and leader[0].count(".") < 4 and leader[0].strip() in ("", "...", "…")
    if weak and not (pointer and pointer["only"]) and not name_at_end(text, target.start, target.end, language):
        return None
    first = leader
    for each in reversed(leaders[: leaders.index(leader)]):
        if first.start() - each.end() < 2 or (
            pointer and not named and each.end() == _name_start(text, each, first, language)
        ):
            named = named or (trimmed(text, each.end(), first.start()) if first.start() - each.end() > 2 else None)
            first = each
    return Ending(trimmed(text, start, first.start()), target.end, go_to, named, led=True)


def _name_start(text: str, before: re.Match[str], after: re.Match[str], language: Language) -> int | None:
    return name_at_end(text, before.end(), after.start(), language)


def _whole(text: str, target: Span, limit: int) -> Span:
    """With what has been wrapped to the next lines."""
    for _ in range(3):
        at = text.find("\n", max(target.start, target.end) - (target.start == target.end), limit) + 1
        words = text[target.start : target.end]
        following = trimmed(text, at, limit) if at and not words else None
        if following and following.end > following.start:
            line_end = text.find("\n", following.start, limit)
            target = trimmed(text, following.start, line_end if line_end >= 0 else limit)
            continue
        line = trimmed(text, at, _LINE.match(text, at, limit).end()) if at else Span(0, 0)  # type: ignore[union-attr]
        open_ended = _UNFINISHED.search(words[-30:]) or words.count("(") > words.count(")")
        if line.start == line.end or words.isdigit() or not (open_ended or _GOES_ON.match(text, at, line.end)):
            break
        if line.end - target.start > _LONGEST_TARGET:
            break
        target = Span(target.start, line.end)
    return target


def _unled(text: str, lead: Span, language: Language) -> Ending:
    tail = max(lead.start, lead.end - 30)
    last = _last_number(language).search(text, tail, lead.end)
    if last and not _COUNTING.search(text, max(lead.start, last.start() - 10), last.start()):
        return Ending(trimmed(text, lead.start, last.start()), lead.end, int(last[1]))
    at = name_at_end(text, max(lead.start + 3, lead.end - _LONGEST_TARGET), lead.end, language)
    if at is not None and not is_heading(text, lead, language):
        return Ending(trimmed(text, lead.start, at), lead.end, target=Span(at, lead.end))
    return Ending(lead, lead.end)


@cache
def _pointer(language: Language) -> re.Pattern[str]:
    return re.compile(
        rf"""^ (?i:{language.keys.go_to})? \s* [(\[]? (?P<only>\d{{1,3}})
          (?P<suffix> [abA-C] | '{{1,2}} | [ ]?bis )? [)\]]? \.? $
        | ^ (?P<first>\d{{1,3}}) \s* (?=[(\[])
        | (?: (?<=[)\]]) [,.]? | [,;:] | (?<=[a-z]{{4}}) \.? ) \s+ (?P<last>\d{{1,3}}) \.? $""",
        re.VERBOSE,
    )


@cache
def _last_number(language: Language) -> re.Pattern[str]:
    return re.compile(
        rf"(?: \s (?i:{language.keys.go_to}) \s | \s | (?<=[a-z)]\.) \.? ) \(? (\d{{1,3}}) \)? \.? $", re.VERBOSE
    )
