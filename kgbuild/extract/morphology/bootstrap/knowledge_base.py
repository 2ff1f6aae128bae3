"""loadKnowledgeBase: start from the roles that a lexicon already gives."""

from kgbuild.extract.morphology.bootstrap.knowledge import Knowledge
from kgbuild.extract.morphology.bootstrap.module import Corpus, Module


def load(_: Corpus, knowledge: Knowledge) -> None:
    lexicon = knowledge.lexicon
    for word in knowledge.counts:
        if word in lexicon.modifiers or lexicon.states.get(word, ())[:1] == ("position",):
            knowledge.assign(word, "modifier", MODULE.name)
        elif word in lexicon.states and word not in lexicon.organs and not _is_life_form(word, knowledge):
            knowledge.assign(word, "boundary", MODULE.name)
        elif knowledge.singular(word) in lexicon.organs or _is_life_form(word, knowledge):
            knowledge.assign(word, "organ", MODULE.name)


def _is_life_form(word: str, knowledge: Knowledge) -> bool:
    """ "Perennials" is a subject, though "perennial" is a state."""
    return "life_style" in knowledge.lexicon.states.get(word, ()) and knowledge.looks_plural(word)


MODULE = Module("knowledge-base", revise=load)
