"""coreBootstrapping: a simple clause starts "modifier organ boundary", so each of these gives away the others."""

import re
from collections import Counter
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

_AFTER_PLURAL = re.compile(r"[mbs?]{0,3}p(\?)")
_AFTER_SINGULAR = re.compile(r"[mb?]{0,3}s+(\?)(?![sp?])")
_BEFORE_BOUNDARY = re.compile(r"[mbs?]{0,3}?(\?)(?:[ba#rnv]|[.,]?$)")
_BEFORE_ORGAN = re.compile(r"[mbs?]{0,3}?(\?)[mb]*[sp]")
_AS_ADJECTIVE = re.compile(r"(?:pa*|[bm]&|^(?=s[bm]a*[b#]))(s)(?![sp])")
_SINGULAR_HEAD = re.compile(r"[mbs]*(s)(?![bm]a*[b#])[ba#r]")
_SUBJECT = re.compile(r"d?(?:m(?:[,&t]{1,2}m)*|[s?])*#?(?:s(?![sp]|[m?]+[sp])|p)")


def learn(corpus: Corpus, knowledge: Knowledge) -> Iterator[Vote]:
    corpus = with_unknown_words(corpus)
    for word, times in matches(_AFTER_PLURAL, corpus):
        yield Vote(word, "organ" if knowledge.looks_plural(word) else "boundary", times)
    for word, times in matches(_AFTER_SINGULAR, corpus):
        yield Vote(word, "organ" if knowledge.looks_like_noun(word) else "boundary", times)
    for word, times in matches(_BEFORE_BOUNDARY, corpus):
        if knowledge.looks_like_noun(word):
            yield Vote(word, "organ", times)
    for word, times in matches(_BEFORE_ORGAN, corpus):
        if not knowledge.looks_like_noun(word):
            yield Vote(word, "boundary", times)


def revise(corpus: Corpus, knowledge: Knowledge) -> None:
    """In "stylopodia lateral" the supposed singular noun is a boundary word."""
    evidence: Counter[str] = Counter()
    for word, times in matches(_AS_ADJECTIVE, corpus, anywhere=True):
        evidence[word] += times
    for word, times in matches(_SINGULAR_HEAD, corpus):
        evidence[word] -= times
    for word, excess in evidence.items():
        if excess > 0 and word not in knowledge.lexicon and knowledge.parts_of_speech(word) not in ("n", "nv", "vn"):
            knowledge.assign(word, "boundary", MODULE.name)


def annotate(clause: Tagged, knowledge: Knowledge, _: Context) -> Subject | None:
    if match := _SUBJECT.match(clause.tags):
        return Subject((structure(clause.words[: match.end()], match[0], knowledge),))
    return None


MODULE = Module("core", learn=learn, revise=revise, annotate=annotate)
