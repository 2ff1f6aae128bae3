"""The two passes over one document: the survey that learning needs, and the annotation."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache
from typing import TypeVar

from kgbuild.model import Annotation, Clause, Document, Name, Section, Treatment
from kgbuild.morphology import annotator
from kgbuild.morphology.bootstrap.knowledge import Knowledge, Words
from kgbuild.morphology.terms import terms_of
from kgbuild.occurrences import recognizers
from kgbuild.occurrences.entities import find_entities
from kgbuild.occurrences.page import Page
from kgbuild.occurrences.records import build_records
from kgbuild.occurrences.relations import find_relations
from kgbuild.occurrences.taxa import kingdom_finder, with_names
from kgbuild.options import Options
from kgbuild.readers.checklists import read_checklist
from kgbuild.structure.treatments import outline
from kgbuild.text import Text

Named = TypeVar("Named", Section, Clause)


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

    settle = _name_settler(structure.treatments, clauses, options)
    treatments = tuple(_settled_treatment(treatment, settle) for treatment in structure.treatments)
    entities = [replace(entity, name=settle(entity.name)) if entity.name else entity for entity in entities]
    page = Page(text, treatments, _settled(sections, settle), entities)
    relations = tuple(find_relations(page))
    occurrences, distributions = build_records(page, relations)

    found = Annotation(
        Document(document.file, ""),
        treatments,
        _settled(clauses, settle),
        tuple(entities),
        relations,
        tuple(occurrences),
        tuple(distributions),
        tuple(terms_of(clauses, knowledge)),
    )
    return replace(text.to_source(found), document=document)


def _name_settler(
    treatments: Sequence[Treatment], clauses: Sequence[Clause], options: Options
) -> Callable[[Name], Name]:
    """Gives a name the kingdom that the text shows, and then what the checklist says."""
    with_kingdom = kingdom_finder(treatments, clauses)
    checklist = read_checklist(options.checklist) if options.checklist else None
    return cache(lambda name: checklist.resolve(with_kingdom(name)) if checklist else with_kingdom(name))


def _settled(items: Sequence[Named], settle: Callable[[Name], Name]) -> tuple[Named, ...]:
    return tuple(replace(item, taxon=settle(item.taxon)) if item.taxon else item for item in items)


def _settled_treatment(treatment: Treatment, settle: Callable[[Name], Name]) -> Treatment:
    parent = settle(treatment.parent) if treatment.parent else None
    return replace(
        treatment, name=settle(treatment.name), parent=parent, synonyms=tuple(map(settle, treatment.synonyms))
    )
