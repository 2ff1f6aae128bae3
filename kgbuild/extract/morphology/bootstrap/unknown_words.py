"""unknownWordsBootstrapping: anywhere in a clause, a plural is an organ, and the words beside it are not."""

import re
from collections.abc import Iterator

from kgbuild.extract.morphology.bootstrap.knowledge import Knowledge, Vote
from kgbuild.extract.morphology.bootstrap.module import Corpus, Module, matches, with_unknown_words

_BESIDE_BOUNDARY = re.compile(r"\?(?=[ba#])|(?<=[bm#rd])\?")
_BESIDE_PLURAL = re.compile(r"(?<=p)\?|\?(?=p)")
_ENDS_PHRASE = re.compile(r"r(?:d|a*[bm][,&]*)*(\?)(?![sp?])")
_STARTS_SEGMENT = re.compile(r",m*(\?)(?=a*[b#])")
_BESIDE_STATE = re.compile(r"(?:(?<=b[&t,])|(?<=a))(\?)(?=[,.&tr]|$)")


def learn(corpus: Corpus, knowledge: Knowledge) -> Iterator[Vote]:
    corpus = with_unknown_words(corpus)
    for clause in corpus:
        for match in _BESIDE_BOUNDARY.finditer(clause.tags):
            if knowledge.looks_plural(word := clause.words[match.start()]):
                yield Vote(word, "organ", clause.times)
        for match in _BESIDE_PLURAL.finditer(clause.tags):
            if not knowledge.looks_like_noun(word := clause.words[match.start()]):
                yield Vote(word, "boundary", clause.times)
    for pattern in (_ENDS_PHRASE, _STARTS_SEGMENT):
        for word, times in matches(pattern, corpus, anywhere=True):
            if knowledge.looks_like_noun(word):
                yield Vote(word, "organ", times)
    for word, times in matches(_BESIDE_STATE, corpus, anywhere=True):
        if not knowledge.looks_like_noun(word) or "a" in knowledge.parts_of_speech(word):
            yield Vote(word, "boundary", times)


MODULE = Module("unknown-words", learn=learn)
