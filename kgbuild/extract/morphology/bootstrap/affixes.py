"""Prefix and suffix propagation: "subacute" is what "acute" is, and "bractlike" is a state."""

import re
from collections.abc import Iterator

from kgbuild.extract.morphology.bootstrap.knowledge import Knowledge, Role, Vote
from kgbuild.extract.morphology.bootstrap.module import Corpus, Module

PREFIXES = tuple(
    "sub ob semi hemi pseudo quasi bi tri quadri multi uni micro macro inter intra supra infra pre post"
    " un non e".split()
)
_STATE_SUFFIX = re.compile(r"...(?:ous|ose|oid|form|ish|less|like|escent|ulate|shaped)$|^\d|^[(\[]")
_ROLES: dict[str, Role] = {"s": "organ", "p": "organ", "b": "boundary", "m": "boundary"}


def learn(_: Corpus, knowledge: Knowledge) -> Iterator[Vote]:
    for word in knowledge.counts:
        if knowledge.tag(word) != "?":
            continue
        if _STATE_SUFFIX.search(word) and not knowledge.parts_of_speech(word).startswith("n"):
            yield Vote(word, "boundary")
        elif role := next(filter(None, (_role(stem, knowledge) for stem in stems(word))), None):
            yield Vote(word, role)


def stems(word: str) -> Iterator[str]:
    """The last part of a compound, and what is left of it when a prefix is taken off."""
    last = word.rpartition("-")[2]
    if last != word:
        yield last
    yield from (last[len(prefix) :] for prefix in PREFIXES if last.startswith(prefix) and len(last) > len(prefix) + 3)


def _role(stem: str, knowledge: Knowledge) -> Role | None:
    if stem in knowledge.lexicon.states:
        return "boundary"
    return _ROLES.get(knowledge.tag(stem))


MODULE = Module("affixes", learn=learn)
