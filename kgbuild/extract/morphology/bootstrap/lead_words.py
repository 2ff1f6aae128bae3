"""leadWordBootstrapping: clauses that share a lead and then differ show where the subject ends."""

import re
from collections import defaultdict
from collections.abc import Iterator

from kgbuild.extract.morphology.bootstrap.knowledge import Knowledge, Vote, Words
from kgbuild.extract.morphology.bootstrap.module import Corpus, Module

_LEAD = re.compile(r"[mbsp?]{1,3}")


def learn(corpus: Corpus, knowledge: Knowledge) -> Iterator[Vote]:
    followers: dict[Words, set[str]] = defaultdict(set)
    for clause in corpus:
        if lead := _LEAD.match(clause.tags):
            for size in range(1, lead.end()):
                followers[clause.words[:size]].add(clause.words[size])
        if clause.tags in ("?", "?.") and knowledge.looks_like_noun(clause.words[0]):
            yield Vote(clause.words[0], "organ")
    for (*_, last), words in followers.items():
        descriptors = [word for word in words if not knowledge.looks_like_noun(word)]
        tag = knowledge.tag(last)
        if len(descriptors) > 1 and (tag in "sp" or (tag == "?" and knowledge.looks_like_noun(last))):
            yield Vote(last, "organ")
            yield from (Vote(word, "boundary") for word in descriptors)


MODULE = Module("lead-words", learn=learn)
