"""refineModifiers: tell "ventral" in "ventral valve", which narrows the subject, from "small" in "small cicatrix".

The paper keeps a word that stands before organs more than twice as often as after them. We ask less of a word that
is formed as words of position are, and refuse participles and everyday adjectives, such as the paper's "flaring".
"""

import re
from collections import Counter

from kgbuild.extract.morphology.bootstrap.knowledge import Knowledge
from kgbuild.extract.morphology.bootstrap.module import Corpus, Module
from kgbuild.languages.language import Language

_BEFORE = re.compile(r"[bm]+(?:&[bm])?(?=[sp])")
_AFTER = re.compile(r"(?<=[sp,a&t])[bm](?=[,.&tr]|$)")


def revise(corpus: Corpus, knowledge: Knowledge) -> None:
    before: Counter[str] = Counter()
    after: Counter[str] = Counter()
    for words, tags, times in corpus:
        for run in _BEFORE.finditer(tags):
            for word in words[slice(*run.span())]:
                before[word] += times
        for match in _AFTER.finditer(tags):
            after[words[match.start()]] += times
    for word in before:
        if (
            knowledge.tag(word) == "b"
            and word not in knowledge.lexicon
            and _narrows(word, before[word], after[word], knowledge.language)
        ):
            knowledge.assign(word, "modifier", MODULE.name)


def _narrows(word: str, before: int, after: int, language: Language) -> bool:
    if language.affixes.quality.search(word) and word != "apical":
        return False
    if language.affixes.positional.search(word):
        return 2 * before > after
    return (
        before > max(2, 2 * after)
        and not language.dictionary.is_common(word)
        and not word.endswith(language.affixes.compared)
    )


MODULE = Module("refine-modifiers", revise=revise)
