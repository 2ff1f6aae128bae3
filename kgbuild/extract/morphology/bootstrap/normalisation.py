"""normalizeAnnotations: subjects are singular, and a life form such as "Shrubs" is the whole organism."""

from kgbuild.core.model import WHOLE_ORGANISM, Structure
from kgbuild.extract.morphology.bootstrap.knowledge import Knowledge
from kgbuild.extract.morphology.bootstrap.module import Module

MODULE = Module("normalisation")


def normalise(structure: Structure, knowledge: Knowledge) -> Structure:
    if MODULE.name not in knowledge.modules or " " in structure.organ:
        return structure
    organ = knowledge.singular(structure.organ)
    if organ in knowledge.language.grammar.life_forms:
        return Structure(WHOLE_ORGANISM)
    if not structure.modifier:
        return Structure(organ)
    words = [knowledge.singular(word) if knowledge.tag(word) == "p" else word for word in structure.modifier.split()]
    return Structure(organ, " ".join(words) or None)
