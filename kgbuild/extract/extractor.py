"""The two passes over one document: the survey that learning needs, and the annotation."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cache
from typing import TypeVar

from kgbuild.core.copies import changed
from kgbuild.core.model import (
    Annotation,
    Clause,
    Document,
    Key,
    Lead,
    Markup,
    Name,
    Placement,
    Record,
    Section,
    Span,
    Treatment,
)
from kgbuild.core.options import Options
from kgbuild.core.text import Text
from kgbuild.extract.keys import find_keys, with_key_sections
from kgbuild.extract.keys.traits import with_traits
from kgbuild.extract.mentions.entities import find_entities, with_marked_names
from kgbuild.extract.mentions.indexed_text import IndexedText
from kgbuild.extract.mentions.listed_words import with_listed_words
from kgbuild.extract.mentions.placement import Placer, given_by
from kgbuild.extract.mentions.relations import find_relations
from kgbuild.extract.mentions.stated_places import Statements, title_of
from kgbuild.extract.mentions.taxa import classifier, with_names
from kgbuild.extract.morphology import annotator
from kgbuild.extract.morphology.bootstrap.knowledge import Knowledge, Words
from kgbuild.extract.morphology.terms import terms_of
from kgbuild.extract.outline.autonyms import stated_of_species
from kgbuild.extract.outline.marked_names import with_own_names
from kgbuild.extract.outline.treatments import Outline, outline
from kgbuild.extract.outline.wrapping import text_of
from kgbuild.extract.parts import Outlined, Part
from kgbuild.extract.records import build_records
from kgbuild.extract.tables import blanked
from kgbuild.extract.tables import traits as table_traits
from kgbuild.extract.tables.records import records_of
from kgbuild.knowledge.checklist import Checklist
from kgbuild.languages.detection import with_languages
from kgbuild.languages.language import Language
from kgbuild.languages.scientific_names import genus_of

Named = TypeVar("Named", Section, Clause, Key, Lead)


@dataclass(frozen=True)
class Extractor:
    """All that annotation needs besides the text. It names no file, so it can go to another machine."""

    options: Options
    knowledge: Knowledge
    model: str | bytes
    """The name of a shipped recogniser, or a user's model."""
    checklist: Checklist | None = None

    def __call__(self, part: Part) -> Annotation:
        return annotate(part, self)


def outlined(part: Part, options: Options) -> Part:
    """The part with its outline, which neither pass then makes again."""
    text, markup, structure = _outlined(part, options)
    return replace(part, outlined=Outlined(text.cleaning(), markup, structure))


def survey(part: Part, options: Options, language: Language) -> Counter[Words]:
    text, _, structure = _outlined(part, options)
    return annotator.survey(text.clean, structure.sections, language) + table_traits.survey(part.entries, language)


def _outlined(part: Part, options: Options) -> tuple[Text, Markup, Outline]:
    prose, language = blanked(part.document, part.hidden), part.language
    if known := part.outlined:
        return Text.again(prose.text, known.cleaning), known.markup, known.outline
    text = text_of(prose, language)
    markup = with_own_names(text.clean, text.from_source(prose.markup), language)
    found = outline(text.clean, language, markup, part.opening, all_description=options.all_description)
    if options.language:
        sections = tuple(replace(section, language=options.language) for section in found.sections)
    else:
        sections = with_languages(text.clean, found.sections, language)
    return text, markup, replace(found, sections=sections)


def annotate(part: Part, extractor: Extractor) -> Annotation:
    document, knowledge, language = part.document, extractor.knowledge, part.language
    text, markup, structure = _outlined(part, extractor.options)
    if extractor.checklist:
        extractor = replace(extractor, checklist=extractor.checklist.under(each.name for each in structure.treatments))
    keys = find_keys(document, text.to_source(structure.treatments), language) if part.keys is None else part.keys
    sections = with_key_sections(structure.sections, text.from_source(tuple(Span(key.start, key.end) for key in keys)))
    clauses = annotator.annotate(text.clean, sections, knowledge, part.conventions)
    if document.entities is None:
        entities = find_entities(text.clean, sections, extractor.model, language)
        if isinstance(extractor.model, str):
            entities = with_listed_words(text.clean, sections, entities, language)
        entities = with_marked_names(text.clean, entities, markup.names, language)
    else:
        entities = list(text.from_source(document.entities))
    entities = with_names(text.clean, entities, structure.treatments, language, markup.names)

    in_tables = table_traits.clauses_of(part.entries, knowledge)
    marked = [entry.taxon for entry in part.entries if entry.taxon.kingdom or entry.taxon.family]
    marked += [treatment.name for treatment in markup.treatments]
    named = [entity.name for entity in entities if entity.name]
    statements = _statements(part, text.clean, structure.treatments, named)
    settle = _name_settler(structure.treatments, [*clauses, *in_tables], marked, named, statements, extractor.checklist)
    treatments = tuple(_settled_treatment(treatment, settle) for treatment in structure.treatments)
    entities = [replace(entity, name=settle(entity.name)) if entity.name else entity for entity in entities]
    settled = _settled(sections, settle)
    indexed = IndexedText(text, treatments, settled, entities, language)
    relations = tuple(find_relations(indexed))
    occurrences, distributions = build_records(indexed, relations, markup.specimens)

    found = Annotation(
        Document(document.file, ""),
        treatments,
        tuple(stated_of_species(_settled(clauses, settle), treatments)),
        tuple(entities),
        relations,
        tuple(occurrences),
        tuple(distributions),
        tuple(terms_of([*clauses, *in_tables], knowledge)),
        settled,
    )
    found = replace(text.to_source(found), document=replace(document, pages=document.pages or tuple(text.pages)))
    keys = tuple(replace(key, leads=_settled(key.leads, settle)) for key in _settled(keys, settle))
    found = replace(found, keys=keys)
    entries = [replace(entry, taxon=settle(entry.taxon)) for entry in part.entries]
    found = _with_key_traits(found, text, part, extractor)
    return _with_tables(found, _settled(in_tables, settle), *records_of(entries, language)) if entries else found


def _with_key_traits(found: Annotation, text: Text, part: Part, extractor: Extractor) -> Annotation:
    """A word that a description uses too keeps the description's term."""
    knowledge, options = extractor.knowledge, extractor.options
    keys = with_traits(text, found.keys, found.clauses, knowledge, part.conventions, part.language, options)
    known = {(term.label, term.role, term.sense) for term in found.terms}
    used = terms_of([clause for key in keys for lead in key.leads for clause in lead.clauses], knowledge)
    new = (term for term in used if (term.label, term.role, term.sense) not in known)
    return replace(found, keys=keys, terms=(*found.terms, *new))


def _with_tables(
    found: Annotation, clauses: Sequence[Clause], occurrences: Sequence[Record], distributions: Sequence[Record]
) -> Annotation:
    return replace(
        found,
        clauses=tuple(sorted([*found.clauses, *clauses], key=lambda each: each.start)),
        occurrences=tuple(sorted([*found.occurrences, *occurrences], key=lambda each: each.start)),
        distributions=(*found.distributions, *distributions),
    )


def _statements(part: Part, text: str, treatments: Sequence[Treatment], named: Sequence[Name]) -> Statements:
    title = part.title or title_of(part.document.source.title, text)
    genera = {genus_of(name) for name in (*named, *(each.name for each in treatments))}
    return Statements(text, title, treatments, part.opening.above, genera)


def _name_settler(
    treatments: Sequence[Treatment],
    clauses: Sequence[Clause],
    marked: Sequence[Name],
    named: Sequence[Name],
    statements: Statements,
    checklist: Checklist | None,
) -> Callable[[Name], Name]:
    """Gives a name the kingdom and family that the text shows, then what the checklist says, and then its place."""
    classified = classifier(treatments, clauses, marked)
    placer = Placer(statements, treatments, clauses, named, given_by(marked, checklist))

    def settle(name: Name) -> Name:
        name = checklist.resolve(classified(name)) if checklist else classified(name)
        place = placer(name)
        if name.listing and (accepted := name.listing.accepted):
            placed = replace(accepted, placement=Placement(place.kingdom, None, name.listing.family, "checklist"))
            name = replace(name, listing=replace(name.listing, accepted=placed))
        return replace(name, kingdom=name.kingdom and (place.kingdom or name.kingdom), placement=place)

    return cache(settle)


def _settled(items: Sequence[Named], settle: Callable[[Name], Name]) -> tuple[Named, ...]:
    return tuple(changed(item, taxon=settle(item.taxon)) if item.taxon else item for item in items)


def _settled_treatment(treatment: Treatment, settle: Callable[[Name], Name]) -> Treatment:
    parent = settle(treatment.parent) if treatment.parent else None
    return replace(
        treatment, name=settle(treatment.name), parent=parent, synonyms=tuple(map(settle, treatment.synonyms))
    )
