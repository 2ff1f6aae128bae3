"""adjectiveSubjectsBootstrapping: in "Phyllaries in 3 series; inner scarious", "inner" stands for inner phyllaries."""

import re
from collections import Counter
from collections.abc import Iterator

from kgbuild.core.model import Structure
from kgbuild.extract.morphology.bootstrap.knowledge import Knowledge, Tagged, Vote
from kgbuild.extract.morphology.bootstrap.module import Context, Corpus, Module, Subject, matches

_SUBJECT = re.compile(r"d?(m(?:m|[,&t]{1,2}m)*+)(?=[b#anrvt?]|,a*[b#]|\.$)")
_COORDINATED = re.compile(r"([b?])&m[b#a]"), re.compile(r"m&([b?])[b#a]")
_STANDS_ALONE = re.compile(r"(b)#(?![sp]|[bm]+[sp])")
_BEFORE_SUBJECT = re.compile(r"(b)m*[sp]+[b#a.]")


def learn(corpus: Corpus, knowledge: Knowledge) -> Iterator[Vote]:
    """A word is a modifier if "and" joins it to one, or if it leads clauses both with an organ and in place of one."""
    for pattern in _COORDINATED:
        yield from (Vote(word, "modifier", times) for word, times in matches(pattern, corpus))
    leading = {word for word, _ in matches(_BEFORE_SUBJECT, corpus)}
    for word, times in matches(_STANDS_ALONE, corpus):
        if word in leading or word.endswith(knowledge.language.affixes.superlative):
            yield Vote(word, "modifier", times)


def annotate(clause: Tagged, knowledge: Knowledge, context: Context) -> Subject | None:
    match = _SUBJECT.match(clause.tags)
    if not match or (match.end() == len(clause.tags) - 1 and clause.words[-1] != ":"):
        return None
    words = [word for word in clause.words[slice(*match.span(1))] if word != ","]
    return Subject((Structure(parent_organ(words, knowledge, context), " ".join(words)),), stated=False)


def parent_organ(modifiers: list[str], knowledge: Knowledge, context: Context) -> str:
    """The organ before the colon, or else the subject in this sentence that the modifiers most often go with."""
    if context.topic:
        return context.topic.organ
    scores: Counter[str] = Counter()
    for earlier in context.sentence or context.last:
        contrast = bool(earlier.modifier) and knowledge.tag(str(earlier.modifier).split()[0]) == "m"
        together = sum(knowledge.modified[word, earlier.organ] for word in modifiers)
        scores[earlier.organ] = max(scores[earlier.organ], together + 1000 * contrast * bool(together))
    return scores.most_common(1)[0][0]


MODULE = Module("adjective-subjects", learn=learn, annotate=annotate, sign=re.compile(r"m+(?:&m+)*+(?:a*b[,.&t]|#)"))
