"""commaAsAndAnnotation: "adductor scars, brachial ridges weakly marked" has two subjects."""

import re

from kgbuild.extract.morphology.bootstrap.compound_subjects import conjuncts
from kgbuild.extract.morphology.bootstrap.knowledge import Knowledge, Tagged
from kgbuild.extract.morphology.bootstrap.module import Context, Module, Subject

_SUBJECT = re.compile(r"(?:m*s*[sp],)+m*s*[sp](?=a*b)")


def annotate(clause: Tagged, knowledge: Knowledge, _: Context) -> Subject | None:
    return conjuncts(clause, match.end(), knowledge) if (match := _SUBJECT.match(clause.tags)) else None


MODULE = Module("comma-as-and", annotate=annotate, sign=_SUBJECT)
