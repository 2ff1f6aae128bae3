"""learnSeedNouns: a word is a noun if the corpus has its singular and its plural, but not its verb form."""

from collections.abc import Iterator
from itertools import pairwise

from kgbuild.extract.morphology.bootstrap.knowledge import Knowledge, Vote
from kgbuild.extract.morphology.bootstrap.module import Corpus, Module


def learn(corpus: Corpus, knowledge: Knowledge) -> Iterator[Vote]:
    counts = knowledge.counts
    for word in counts:
        name = knowledge.singular(word)
        verb = name + "ing" in counts or name.removesuffix("e") + "ing" in counts
        if knowledge.language.affixes.noun.search(word) or (name != word and name in counts and not verb):
            yield Vote(word, "organ")
            if knowledge.parts_of_speech(name).startswith("a"):
                yield Vote(name, "boundary")
    presence = frozenset(knowledge.language.descriptions.presence)
    for clause in (each for each in corpus if not presence.isdisjoint(each.words)):
        for word, following in pairwise(clause.words):
            if following in presence and knowledge.language.affixes.latin.search(word):
                yield Vote(word, "organ")


MODULE = Module("seed-nouns", learn=learn)
