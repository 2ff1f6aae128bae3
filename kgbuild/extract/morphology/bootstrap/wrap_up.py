"""wrapupMarkup: with all else learned, guess the words that are left from their form, and annotate with them."""

import re
from collections.abc import Iterator

from kgbuild.extract.morphology.bootstrap.knowledge import Knowledge, Tagged, Vote
from kgbuild.extract.morphology.bootstrap.module import Context, Corpus, Module, Subject, matches, structure

_SUBJECT = re.compile(r"d?[m?]*\?(?=[ba#rnv]|\.$)")
_NOUN_AFTER_MODIFIER = re.compile(r"m+(b)(?:r|a*b[,.]|,)")


def learn(_: Corpus, knowledge: Knowledge) -> Iterator[Vote]:
    for word in knowledge.counts:
        if knowledge.language.affixes.adjective.search(word) and not knowledge.looks_like_noun(word):
            yield Vote(word, "boundary")


def revise(corpus: Corpus, knowledge: Knowledge) -> None:
    """ "Interior" is mostly an adjective in English, but not where it follows modifiers in most of its uses."""
    uses: dict[str, int] = {}
    for word, times in matches(_NOUN_AFTER_MODIFIER, corpus):
        uses[word] = uses.get(word, 0) + times
    for word, times in uses.items():
        if (
            2 * times > knowledge.counts[word]
            and "n" in knowledge.parts_of_speech(word)
            and word not in knowledge.lexicon
        ):
            knowledge.assign(word, "organ", MODULE.name)


def annotate(clause: Tagged, knowledge: Knowledge, _: Context) -> Subject | None:
    match = _SUBJECT.match(clause.tags)
    if match and knowledge.looks_like_noun(clause.words[match.end() - 1]):
        return Subject((structure(clause.words[: match.end()], match[0], knowledge),))
    return None


MODULE = Module("wrap-up", learn=learn, revise=revise, annotate=annotate)
