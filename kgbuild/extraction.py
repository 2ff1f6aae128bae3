"""The two passes over one document: the survey that learning needs, and the annotation."""

from collections import Counter
from dataclasses import replace

from kgbuild.model import Annotation, Document
from kgbuild.morphology import annotator
from kgbuild.morphology.bootstrap.knowledge import Knowledge, Words
from kgbuild.morphology.terms import terms_of
from kgbuild.occurrences import recognizers
from kgbuild.occurrences.entities import find_entities
from kgbuild.occurrences.page import Page
from kgbuild.occurrences.records import build_records
from kgbuild.occurrences.relations import find_relations
from kgbuild.occurrences.taxa import with_names
from kgbuild.options import Options
from kgbuild.structure.treatments import outline
from kgbuild.text import Text


def survey(document: Document, options: Options) -> Counter[Words]:
    text = Text(document.text).clean
    return annotator.survey(text, outline(text, all_description=options.all_description).sections)


def annotate(document: Document, knowledge: Knowledge, options: Options) -> Annotation:
    text = Text(document.text)
    structure = outline(text.clean, all_description=options.all_description)
    sections, clauses = annotator.annotate(text.clean, structure.sections, knowledge)
    if document.entities is None:
        entities = find_entities(text.clean, sections, recognizers.load(options.recognizer))
    else:
        entities = list(text.from_source(document.entities))
    entities = with_names(text.clean, entities, structure.treatments)
    page = Page(text, structure.treatments, sections, entities)
    relations = list(find_relations(page))
    occurrences, distributions = build_records(page, relations)
    found = Annotation(
        Document(document.file, ""),
        structure.treatments,
        tuple(clauses),
        tuple(entities),
        tuple(relations),
        tuple(occurrences),
        tuple(distributions),
        tuple(terms_of(clauses, knowledge)),
    )
    return replace(text.to_source(found), document=document)
