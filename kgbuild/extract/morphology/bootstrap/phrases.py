"""phraseClauseAnnotation: in "biconvex, unisulcate valves" the subject comes last."""

import re

from kgbuild.extract.morphology.bootstrap.knowledge import Knowledge, Tagged
from kgbuild.extract.morphology.bootstrap.module import Context, Module, Subject, structure

_HEAD = r"[ms?]*(?:s(?![sp]|m+[sp])|p)"
_PHRASE = re.compile(rf"[abm#n&td?]*[b#na]{_HEAD}|[abm#un&td?,]*(?:b|,(?=m)){_HEAD}(?=[r&,.]|$)")


def annotate(clause: Tagged, knowledge: Knowledge, _: Context) -> Subject | None:
    if match := _PHRASE.match(clause.tags):
        start = max(match[0].rfind(",") + 1, match[0].rfind("a") + 1)
        return Subject((structure(clause.words[start : match.end()], match[0][start:], knowledge),))
    return None


MODULE = Module("phrases", annotate=annotate, sign=_PHRASE)
