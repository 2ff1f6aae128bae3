"""Whether a sentence denies that its taxon is at a place."""

import re

from kgbuild.core.model import Entity, Span
from kgbuild.languages.language import Language

_ASIDE = re.compile(r"\([^()]*\)")
_REACH = 400


def is_denied(text: str, target: Entity, sentence: Span, language: Language) -> bool:
    """A denial stands before the target, or a failure after it, in the same turn of the sentence."""
    cues = language.links
    start, end = max(sentence.start, target.start - _REACH), min(sentence.end, target.end + _REACH)
    start = max((turn.start() for turn in cues.turn.finditer(text, start, target.start)), default=start)
    end = turn.start() if (turn := cues.turn.search(text, target.end, end)) else end
    before = _ASIDE.sub("", text[start : target.start])
    searched = cues.search.search(before) and cues.failure.search(text, target.end, end)
    return bool(cues.denial.search(before) or searched)
