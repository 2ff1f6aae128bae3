"""Prefix and suffix propagation: "subacute" is what "acute" is, and "bractlike" is a state."""

from collections.abc import Iterator

from kgbuild.extract.morphology.bootstrap.knowledge import Knowledge, Role, Vote
from kgbuild.extract.morphology.bootstrap.module import Corpus, Module

_ROLES: dict[str, Role] = {"s": "organ", "p": "organ", "b": "boundary", "m": "boundary"}


def learn(_: Corpus, knowledge: Knowledge) -> Iterator[Vote]:
    for word in knowledge.counts:
        if knowledge.tag(word) != "?":
            continue
        if knowledge.language.affixes.state.search(word) and not knowledge.parts_of_speech(word).startswith("n"):
            yield Vote(word, "boundary")
        elif role := next(
            filter(None, (_role(stem, knowledge) for stem in knowledge.language.affixes.stems(word))), None
        ):
            yield Vote(word, role)


def _role(stem: str, knowledge: Knowledge) -> Role | None:
    if stem in knowledge.lexicon.states:
        return "boundary"
    return _ROLES.get(knowledge.tag(stem))


MODULE = Module("affixes", learn=learn)
