"""pronounCharactersAnnotation: "maximum width at hinge line" is about the organ last named."""

import re

from kgbuild.extract.morphology.bootstrap.knowledge import Knowledge, Tagged
from kgbuild.extract.morphology.bootstrap.module import WHOLE, Context, Module, Subject, structure

_LEAD = re.compile(r"[abm?&td]*[co](?![sp])")
_OF_ORGAN = re.compile(r"[abm?]*crd?([mb]*s*[sp])")


def annotate(clause: Tagged, knowledge: Knowledge, context: Context) -> Subject | None:
    if not (lead := _LEAD.match(clause.tags)):
        return None
    if (match := _OF_ORGAN.match(clause.tags)) and clause.words[lead.end()] == "of":
        return Subject((structure(clause.words[slice(*match.span(1))], match[1], knowledge),))
    return Subject(WHOLE) if clause.words[0] == "total" else Subject(context.last, stated=False)


MODULE = Module("pronouns-characters", annotate=annotate, sign=_LEAD)
