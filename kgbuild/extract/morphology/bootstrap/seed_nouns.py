"""learnSeedNouns: a word is a noun if the corpus has its singular and its plural, but not its verb form."""

import re
from collections.abc import Iterator
from itertools import pairwise

from kgbuild.extract.morphology.bootstrap.knowledge import Knowledge, Vote
from kgbuild.extract.morphology.bootstrap.module import Corpus, Module

_NOUN_ENDING = re.compile(r"...(tion|ness|ism|ment|ance|ancy|ence|ency|sure)$")
_LATIN_ENDING = re.compile(r"(on|is|ex|ix|um|[^o]us|a|es|i|ae)$")


def learn(corpus: Corpus, knowledge: Knowledge) -> Iterator[Vote]:
    counts = knowledge.counts
    for word in counts:
        name = knowledge.singular(word)
        verb = name + "ing" in counts or name.removesuffix("e") + "ing" in counts
        if _NOUN_ENDING.search(word) or (name != word and name in counts and not verb):
            yield Vote(word, "organ")
            if knowledge.parts_of_speech(name).startswith("a"):
                yield Vote(name, "boundary")
    for clause in corpus:
        for word, following in pairwise(clause.words):
            if following in ("absent", "present") and _LATIN_ENDING.search(word):
                yield Vote(word, "organ")


MODULE = Module("seed-nouns", learn=learn)
