"""dittoAnnotation: in "leaves cauline; sessile;" the second clause has the subject of the first."""

from kgbuild.extract.morphology.bootstrap.knowledge import Knowledge, Tagged
from kgbuild.extract.morphology.bootstrap.module import Context, Module, Subject


def annotate(_: Tagged, __: Knowledge, context: Context) -> Subject:
    return Subject(context.last, stated=False)


MODULE = Module("ditto", annotate=annotate)
