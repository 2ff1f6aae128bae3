"""The paper's annotator, a file for each of its modules, and the order in which they run.

Learning goes in rounds. All votes of a round are cast on the same knowledge and then counted, so the result does not
depend on the order of the clauses.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Collection
from dataclasses import replace

from kgbuild.core.errors import UsageError
from kgbuild.extract.morphology.bootstrap import (
    adjective_subjects,
    affixes,
    comma_as_and,
    common_nouns,
    compound_subjects,
    core,
    dehyphenation,
    ditto,
    knowledge_base,
    lead_words,
    normalisation,
    patterns,
    phrases,
    pronouns_characters,
    refine_modifiers,
    seed_nouns,
    unknown_words,
    wordnet,
    wrap_up,
)
from kgbuild.extract.morphology.bootstrap.knowledge import Knowledge, Role, Tagged, Words
from kgbuild.extract.morphology.bootstrap.module import Context, Module, Subject
from kgbuild.knowledge.lexicon import Lexicon
from kgbuild.languages.language import Language

# The most reliable cues come first. The modules of one stage take turns until none learns more.
_STAGES = (
    (knowledge_base.MODULE,),
    (seed_nouns.MODULE,),
    (wordnet.MODULE,),
    (affixes.MODULE, core.MODULE, lead_words.MODULE, unknown_words.MODULE, compound_subjects.MODULE),
    (wrap_up.MODULE,),
    (refine_modifiers.MODULE,),
    (adjective_subjects.MODULE,),
    (replace(wrap_up.MODULE, learn=None), common_nouns.MODULE),
)
_ANNOTATORS = (
    patterns.MODULE,
    compound_subjects.MODULE,
    comma_as_and.MODULE,
    core.MODULE,
    pronouns_characters.MODULE,
    phrases.MODULE,
    wrap_up.MODULE,
    adjective_subjects.MODULE,
    ditto.MODULE,
)
MODULES = {
    module.name: module
    for module in (dehyphenation.MODULE, *(m for stage in _STAGES for m in stage), *_ANNOTATORS, normalisation.MODULE)
}
_MOST_ROUNDS = 8
_SHARE_THAT_NEEDS_A_MODULE = 0.001


def learn(
    clauses: Counter[Words],
    lexicon: Lexicon,
    language: Language,
    *,
    disable: Collection[str] = (),
    enable: Collection[str] = (),
) -> Knowledge:
    """Learn the roles of words from a corpus. Optional modules that it does not need are left off, unless enabled."""
    check_modules([*disable, *enable])
    knowledge = Knowledge(
        counts=_count_words(clauses),
        modules=frozenset(MODULES) - set(disable),
        lexicon=Lexicon() if knowledge_base.MODULE.name in disable else lexicon,
        language=language,
    )
    if dehyphenation.MODULE.name in knowledge.modules:
        clauses, knowledge = _dehyphenated(clauses, knowledge)
    tagger = _Tagger(clauses, knowledge)
    for stage in _STAGES:
        _run([module for module in stage if module.name in knowledge.modules], tagger, knowledge)
    corpus = tagger.corpus()
    for words, tags, times in corpus:
        for match in re.finditer(r"m(?=(m*[sp]))", tags):
            knowledge.modified[words[match.start()], knowledge.singular(words[match.end(1) - 1])] += times
    knowledge.modules -= {
        name for name, module in MODULES.items() if name not in enable and not _needed(module, corpus)
    }
    return knowledge


def find_subject(clause: Tagged, knowledge: Knowledge, context: Context) -> tuple[Subject, str] | None:
    """The subject of a clause, and the name of the module that found it."""
    for module in _ANNOTATORS:
        if (
            module.name in knowledge.modules
            and module.annotate
            and (found := module.annotate(clause, knowledge, context))
        ):
            structures = dict.fromkeys([normalisation.normalise(each, knowledge) for each in found.structures])
            return Subject(tuple(structures), found.stated), module.name
    return None


def check_modules(names: Collection[str]) -> None:
    for name in names:
        if name not in MODULES:
            raise UsageError(f"there is no module '{name}'; the modules are {', '.join(sorted(MODULES))}")


def _count_words(clauses: Counter[Words]) -> Counter[str]:
    counts: Counter[str] = Counter()
    for words, times in clauses.items():
        for word in words:
            counts[word] += times
    return Counter(dict(sorted(counts.items())))


def _dehyphenated(clauses: Counter[Words], knowledge: Knowledge) -> tuple[Counter[Words], Knowledge]:
    spellings = {word: dehyphenation.dehyphenate(word, knowledge) for word in knowledge.counts if "-" in word[1:]}
    spellings = {word: spelling for word, spelling in spellings.items() if spelling != word}
    joined: Counter[Words] = Counter()
    for words, times in clauses.items():
        joined[tuple(map(spellings.get, words, words))] += times
    counts: Counter[str] = Counter()
    for word, times in knowledge.counts.items():
        counts[spellings.get(word, word)] += times
    return joined, replace(knowledge, spellings=spellings, counts=Counter(dict(sorted(counts.items()))))


class _Tagger:
    """Tags a clause again only if one of its words has a new tag."""

    def __init__(self, clauses: Counter[Words], knowledge: Knowledge) -> None:
        self._knowledge, self._tags = knowledge, dict.fromkeys(knowledge.counts, "")
        self._corpus = [Tagged(words, "", times) for words, times in clauses.items()]

    def corpus(self) -> list[Tagged]:
        knowledge, before = self._knowledge, self._tags
        self._tags = {word: knowledge.tag(word) for word in before}
        new = {word for word, tag in self._tags.items() if tag != before[word]}
        self._corpus = [
            each if new.isdisjoint(each.words) else Tagged(each.words, knowledge.tags(each.words), each.times)
            for each in self._corpus
        ]
        return self._corpus


def _run(modules: list[Module], tagger: _Tagger, knowledge: Knowledge) -> None:
    corpus = tagger.corpus()
    for _ in range(_MOST_ROUNDS if any(module.learn for module in modules) else 0):
        learned = False
        for module in modules:
            if module.learn and _count_votes(module, corpus, knowledge):
                corpus, learned = tagger.corpus(), True
        if not learned:
            break
    for module in modules:
        if module.revise:
            module.revise(corpus, knowledge)


def _count_votes(module: Module, corpus: list[Tagged], knowledge: Knowledge) -> bool:
    """Give each unknown word the role with most votes. Only "modifier" may replace a role: that of boundary word."""
    assert module.learn
    votes: dict[str, Counter[Role]] = defaultdict(Counter)
    for word, role, weight in module.learn(corpus, knowledge):
        if knowledge.tag(word) in ("?b" if role == "modifier" else "?"):
            votes[word][role] += weight
    for word, roles in sorted(votes.items()):
        knowledge.assign(word, max(sorted(roles), key=roles.__getitem__), module.name)
    return bool(votes)


def _needed(module: Module, corpus: list[Tagged]) -> bool:
    if module.sign is None:
        return True
    signs = sum(clause.times for clause in corpus if module.sign.match(clause.tags))
    return signs > _SHARE_THAT_NEEDS_A_MODULE * sum(clause.times for clause in corpus)
