"""The WordNet look-up: a word that cannot be a noun, or seldom is, is a boundary word.

The other modules ask WordNet too, through `Knowledge.parts_of_speech`, while this one is on.
"""

from collections.abc import Iterator

from kgbuild.extract.morphology.bootstrap.knowledge import Knowledge, Vote
from kgbuild.extract.morphology.bootstrap.module import Corpus, Module


def learn(_: Corpus, knowledge: Knowledge) -> Iterator[Vote]:
    for word in knowledge.counts:
        parts = knowledge.language.dictionary.parts_of_speech(word)
        participle = (
            word.endswith(knowledge.language.affixes.participles)
            and knowledge.language.dictionary.is_word(word)
            and not parts.startswith("n")
        )
        if parts.startswith("a") or participle:
            yield Vote(word, "boundary")


MODULE = Module("wordnet", learn=learn)
