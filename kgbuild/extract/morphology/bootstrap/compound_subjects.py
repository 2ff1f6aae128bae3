"""compoundSubjectsBootstrapping: "stems, distal branches, and phyllaries gland-dotted". "And" joins like with like."""

import re
from collections.abc import Iterator

from kgbuild.extract.morphology.bootstrap.knowledge import Knowledge, Tagged, Vote
from kgbuild.extract.morphology.bootstrap.module import (
    Context,
    Corpus,
    Module,
    Subject,
    matches,
    structure,
    with_unknown_words,
)

PHRASE = r"[mb]*s*[sp]"
_SUBJECT = re.compile(rf"(?=[msp])(?:{PHRASE},)*{PHRASE},?&{PHRASE}(?![sp])")
_CONJUNCTS = re.compile(r"(?:m*[sp]+,)*m*[sp]+,?&m*(\?)[ba#]"), re.compile(r"(?:m*[sp]+,)*m*(\?),?&m*[sp]+[ba#?]")
_AFTER = re.compile(r"(?:m*[sp]+,)*m*[sp]+,?&m*s*p(\?)")


def learn(corpus: Corpus, knowledge: Knowledge) -> Iterator[Vote]:
    corpus = with_unknown_words(corpus)
    for pattern in _CONJUNCTS:
        for word, times in matches(pattern, corpus):
            if not knowledge.parts_of_speech(word).startswith("a"):
                yield Vote(word, "organ", times)
    yield from (Vote(word, "boundary", times) for word, times in matches(_AFTER, corpus))


def annotate(clause: Tagged, knowledge: Knowledge, _: Context) -> Subject | None:
    return conjuncts(clause, match.end(), knowledge) if (match := _SUBJECT.match(clause.tags)) else None


def conjuncts(clause: Tagged, end: int, knowledge: Knowledge) -> Subject:
    phrases = re.finditer(PHRASE, clause.tags[:end])
    return Subject(tuple(structure(clause.words[slice(*phrase.span())], phrase[0], knowledge) for phrase in phrases))


MODULE = Module("compound-subjects", learn=learn, annotate=annotate, sign=_SUBJECT)
