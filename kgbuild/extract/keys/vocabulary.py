"""The roles of the words that only keys use. They are learned apart, so no key changes how descriptions are read."""

from collections.abc import Sequence
from dataclasses import replace

from kgbuild.core.model import Section
from kgbuild.core.options import Options
from kgbuild.extract.morphology import annotator
from kgbuild.extract.morphology.bootstrap.knowledge import Knowledge


def extended(knowledge: Knowledge, text: str, leads: Sequence[Section], options: Options) -> Knowledge:
    """A copy, in which a word that the descriptions gave a role keeps it."""
    surveyed = annotator.survey(text, leads, knowledge.language)
    own = annotator.learn(
        surveyed, knowledge.lexicon, knowledge.language, disable=options.disable, enable=options.enable
    )
    glossed = {code: _joined(knowledge.glossed.get(code, each), each) for code, each in own.glossed.items()}
    return replace(_joined(knowledge, own), glossed=knowledge.glossed | glossed)


def _joined(first: Knowledge, second: Knowledge) -> Knowledge:
    new = {word for word in (*second.organs, *second.boundaries, *second.modifiers) if first.tag(word) == "?"}
    counts = first.counts.copy()
    counts.update(second.counts)
    return replace(
        first,
        counts=counts,
        modules=first.modules | second.modules,
        organs=first.organs | {word: name for word, name in second.organs.items() if word in new},
        boundaries=first.boundaries | (second.boundaries & new),
        modifiers=first.modifiers | (second.modifiers & new),
    )
