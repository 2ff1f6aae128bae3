"""Whether a sentence denies that its taxon is at a place. Links and range statements both ask here."""

import re

from kgbuild.core.model import Entity, Span
from kgbuild.languages.cues import Stems
from kgbuild.languages.language import Language

ASIDE = re.compile(r"[(\[][^()\[\]]*[)\]]")
_REACH = 400


def may_deny(stems: Stems, language: Language) -> bool:
    """Whether a sentence with these stems can deny any place."""
    cues = language.links
    failed = cues.search.may_be_in(stems) and cues.failure.may_be_in(stems)
    return failed or cues.denial.may_be_in(stems) or cues.denial_follows.may_be_in(stems)


def is_denied(text: str, target: Entity, sentence: Span, language: Language) -> bool:
    """Only the target's own turn of the sentence counts."""
    turn = language.ranges.turn
    start, end = max(sentence.start, target.start - _REACH), min(sentence.end, target.end + _REACH)
    start = max((each.start() for each in turn.finditer(text, start, target.start)), default=start)
    end = following.start() if (following := turn.search(text, target.end, end)) else end
    return denies(ASIDE.sub("", text[start : target.start]), text[target.end : end], language)


def denies(lead: str, trail: str, language: Language) -> bool:
    """By the words before a place and those after it: a denial, or a search and its failure."""
    cues = language.links
    if (denials := cues.denial.find_all(lead)) and not is_resumed(lead[denials[-1].end() :], language):
        return True
    return bool((cues.search.search(lead) and cues.failure.search(trail)) or cues.denial_follows.pattern.match(trail))


def is_resumed(since: str, language: Language) -> bool:
    """Whether a new statement has begun: "absent from Chile, and recorded in Peru"."""
    _, comma, rest = since.partition(", ")
    return bool(comma and language.ranges.another_verb.search(rest))
