"""Keeps everyday nouns ("combination", "family", "degree": the paper's Table 4) out of the organs.

A learned noun goes if it is everyday English and names no part of a living thing, unless it is the subject of a
clause, or names an object or a shape and is described somewhere.
"""

import re

from kgbuild.extract.morphology.bootstrap.knowledge import Knowledge
from kgbuild.extract.morphology.bootstrap.module import Corpus, Module, matches

_SUBJECT = re.compile(r"[mbs]*([sp])(?:a*b|#)")
_DESCRIBED = re.compile(r"(?:b|#|m)([sp])(?![sp])")


def revise(corpus: Corpus, knowledge: Knowledge) -> None:
    subjects = {knowledge.singular(word) for word, _ in matches(_SUBJECT, corpus)}
    described = {knowledge.singular(word) for word, _ in matches(_DESCRIBED, corpus, anywhere=True)}
    for word, name in list(knowledge.organs.items()):
        if name in knowledge.lexicon.organs:
            continue
        thing = (
            knowledge.language.dictionary.is_living(name)
            or name in subjects
            or (knowledge.language.dictionary.is_concrete(name) and name in described)
        )
        if name in knowledge.language.descriptions.about_the_text or (
            knowledge.language.dictionary.is_common(name) and not thing
        ):
            knowledge.forget(word)


MODULE = Module("common-nouns", revise=revise)
