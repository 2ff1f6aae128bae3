"""Links inside a sentence, in the manner of PASMED: a verb or a preposition relates two entities."""

import re
from collections.abc import Sequence

from kgbuild.core.model import Entity

_OCCURS = (
    r"occur\w*|grow\w*|grew|live[sd]?|living|inhabit\w*|found|distribut\w+|known|rang(?:es|ing|ed)|common"
    r"|abundant|rare|native|endemic|confined|restricted|widespread|spread\w*|extend\w*|present|breed\w*"
    r"|nest\w*|flower\w*|fruit\w*|dominat\w+|introduced|established|naturali[sz]ed|cultivated|frequent\w*"
    r"|scattered|represented"
)
_WITNESSED = (
    r"collect\w+|seen|saw|observ\w+|record\w+|report\w+|t(?:aken|ook)|obtain\w+|captur\w+|caught|shot|trapped"
    r"|netted|sampled|photographed|heard|gathered|secured|procured|dredged|found|discovered|encountered"
    r"|noted|counted|sighted"
)
VERB = re.compile(rf"\b(?:{_OCCURS}|{_WITNESSED})\b", re.I)
WITNESS = re.compile(rf"\b(?:{_WITNESSED})\b", re.I)
_PREPOSITION = re.compile(
    r"\b(?:in|on|at|from|near|of|along|around|throughout|across|among|under|off|during|to)\b", re.I
)
_LIST = re.compile(r"[\s,]*(?:\([^()]*\))?[\s,]*(?:and|or|&|and the)?\s*")
_NEGATION = re.compile(
    r"\b(?:not(?! only| uncommon| rare| infrequent)|never|absent|neither|nor|no(?! doubt|\.)|unknown"
    r"|unrecorded|(?:lacking|missing) (?:in|from)|extinct|extirpated|except|excluding|failed to)\b",
    re.I,
)
_TURN = re.compile(r"[;:]|\b(?:but(?! not)|although|though|however|whereas|while|yet|except|only)\b", re.I)


def joined(text: str, taxa: Sequence[Entity], target: Entity, start: int, end: int) -> list[Entity]:
    """The taxa of a sentence that a verb or a preposition joins to the target: one, or a coordinated list."""
    before = [taxon for taxon in taxa if taxon.end <= target.start]
    after = [taxon for taxon in taxa if taxon.start >= target.end]
    if before:
        between = text[before[-1].end : target.start]
        witnessed = WITNESS.search(text, start, target.start)
        if (
            target.type == "Person"
            and witnessed
            and (re.search(r"\bby\b", between) or not _PREPOSITION.search(between))
        ):
            return _list_ending(text, before)
        if target.type != "Person" and (_PREPOSITION.search(between) or VERB.search(between)):
            return before[-1:] if re.match(r",? (?:which|that) (?:is|\w+s)\b", between) else _list_ending(text, before)
    if after and (WITNESS if target.type == "Person" else VERB).search(text, start, end):
        return _list_ending(text, after[::-1])
    return []


def is_negated(text: str, target: Entity, start: int, end: int) -> bool:
    """Whether the sentence denies the link: a negation stands before the target, in the same turn of the sentence."""
    turn = max((match.start() for match in _TURN.finditer(text, start, target.start)), default=start)
    before = re.sub(r"\([^()]*\)", "", text[turn : target.start])
    return bool(_NEGATION.search(before))


def are_listed(text: str, first: Entity, second: Entity) -> bool:
    return bool(_LIST.fullmatch(text, first.end, second.start))


def _list_ending(text: str, taxa: Sequence[Entity]) -> list[Entity]:
    listed = [taxa[-1]]
    for taxon in reversed(taxa[:-1]):
        if not are_listed(text, *sorted((taxon, listed[-1]), key=lambda entity: entity.start)):
            break
        listed.append(taxon)
    return listed
