"""A part of a document on its way to a worker, with the names of the checklist that it can need."""

from dataclasses import dataclass, replace

from kgbuild.core.model import Annotation
from kgbuild.extract.extractor import Extractor
from kgbuild.extract.outline.wrapping import text_of
from kgbuild.extract.parts import Part
from kgbuild.knowledge.checklist import Checklist
from kgbuild.read.checklists.excerpts import IndexedChecklist


@dataclass(frozen=True)
class ListedPart:
    part: Part
    checklist: Checklist | None

    def size(self) -> int:
        return len(self.part.document.text)

    def annotate(self, extractor: Extractor) -> Annotation:
        return replace(extractor, checklist=self.checklist)(self.part)


def listed(part: Part, checklist: IndexedChecklist | None) -> ListedPart:
    """Markup, tables, keys and the headings of earlier parts hold names that the text need not spell."""
    if checklist is None:
        return ListedPart(part, None)
    besides = (part.opening, part.keys, [entry.taxon for entry in part.entries], part.document.markup)
    return ListedPart(part, checklist.excerpt(f"{text_of(part.document, part.language).clean} {besides!r}"))
