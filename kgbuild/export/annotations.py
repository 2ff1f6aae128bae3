"""Annotations as JSON Lines, as the XML of Cui et al.'s Figure 1, and as brat standoff."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import asdict, fields
from typing import Any

from lxml import etree

from kgbuild.core.model import Annotation, Clause, Entity, Key, Lead, Record, Relation, Span, Trait, Treatment
from kgbuild.export.files import NOT_XML


def as_json(annotation: Annotation) -> dict[str, Any]:
    document, text = annotation.document, annotation.document.text
    return {
        "file": document.file,
        **_present(
            text=None if document.plain else text,
            source=_present(**asdict(document.source)) or None,
            pages=[asdict(page) for page in document.pages],
            ocr_pages=document.ocr_pages or None,
        ),
        "treatments": [_treatment(treatment) for treatment in annotation.treatments],
        "entities": [_entity(entity, text) for entity in annotation.entities],
        "relations": [_relation(relation, text) for relation in annotation.relations],
        "clauses": [_clause(clause) for clause in annotation.clauses],
        "traits": [_trait(trait, clause) for clause in annotation.clauses for trait in clause.traits],
        "occurrences": [_record(record) for record in annotation.occurrences],
        "distributions": [_record(record) for record in annotation.distributions],
        "keys": [_key(key) for key in annotation.keys],
        "gaps": [_present(**asdict(gap)) for gap in annotation.gaps],
    }


def _present(**values: object) -> dict[str, object]:
    return {name: value for name, value in values.items() if value not in (None, (), [], "") and value is not False}


def _spans(entity: Entity) -> tuple[Span, ...]:
    return entity.parts or (Span(entity.start, entity.end),)


def _treatment(treatment: Treatment) -> dict[str, object]:
    name = treatment.name
    return _present(
        start=treatment.start,
        end=treatment.end,
        taxon=name.canonical,
        scientific_name=name.scientific,
        rank=name.rank,
        parent=treatment.parent and treatment.parent.canonical,
        synonyms=[synonym.canonical for synonym in treatment.synonyms],
        common_names=treatment.common_names,
    )


def _entity(entity: Entity, text: str) -> dict[str, object]:
    found = _present(
        type=entity.type, start=entity.start, end=entity.end, text=text[entity.start : entity.end], parts=entity.parts
    )
    if name := entity.name:
        found |= _present(name=name.canonical, authorship=name.authorship, rank=name.rank, qualifier=name.qualifier)
        found |= _present(kingdom=name.kingdom, accepted_name=name.accepted)
    return found


def _relation(relation: Relation, text: str) -> dict[str, object]:
    taxon, target = relation.taxon, relation.target
    return _present(
        type=relation.type,
        taxon=[taxon.start, taxon.end],
        name=taxon.name and taxon.name.canonical,
        target=[target.start, target.end],
        target_text=" ".join(text[start:end] for start, end in _spans(target)),
        rule=relation.rule,
        confidence=relation.confidence,
    ) | {"negated": relation.negated}


def _clause(clause: Clause) -> dict[str, object]:
    taxon = clause.taxon and clause.taxon.canonical
    return _present(
        start=clause.start,
        end=clause.end,
        taxon=taxon,
        modifier=clause.modifier,
        organ=clause.organ,
        module=clause.module,
        unread=[list(span) for span in clause.unread],
        flags=clause.flags,
    )


def _trait(trait: Trait, clause: Clause) -> dict[str, object]:
    values = {field.name: getattr(trait, field.name) for field in fields(trait)}
    values |= {"part_of": [str(holder) for holder in trait.part_of], "taxon": clause.taxon and clause.taxon.canonical}
    return _present(**values) | {"negated": trait.negated}


def _key(key: Key) -> dict[str, object]:
    taxon, leads = key.taxon and key.taxon.canonical, [_lead(lead) for lead in key.leads]
    return _present(start=key.start, end=key.end, title=key.title, taxon=taxon, flags=key.flags, leads=leads)


def _lead(lead: Lead) -> dict[str, object]:
    taxon = lead.taxon and lead.taxon.canonical
    found = _present(label=lead.label, statement=list(lead.statement), taxon=taxon, flags=lead.flags)
    return {"start": lead.start, "end": lead.end, "parent": lead.parent, **found}


def _record(record: Record) -> dict[str, object]:
    name = record.taxon
    place = {"start": record.start, "end": record.end, "scientificName": name.canonical}
    place |= _present(
        scientificNameAuthorship=name.authorship,
        taxonRank=name.rank,
        kingdom=name.kingdom,
        family=name.family,
        acceptedNameUsage=name.accepted,
    )
    return place | _present(**record.terms, confidence=record.confidence, flags=record.flags)


def as_xml(annotation: Annotation) -> bytes:
    """A `<document>` with a `<description>` for each taxon. A clause's other organs are elements inside its own."""
    text = annotation.document.text
    document = etree.Element("document", file=NOT_XML.sub(" ", annotation.document.file))
    description = None
    for clause in annotation.clauses:
        taxon = clause.taxon.canonical if clause.taxon else ""
        if description is None or description.get("taxon", "") != taxon:
            description = etree.SubElement(document, "description", {"taxon": taxon} if taxon else {})
            description.text = "\n"
        element = etree.SubElement(description, _xml_name(clause.modifier, clause.organ))
        element.text, element.tail = NOT_XML.sub(" ", text[clause.start : clause.end]), "\n"
        parts: dict[str, etree._Element] = {}
        for trait in clause.traits:
            owner = element
            if trait.organ not in clause.organ.split(" and "):
                name = _xml_name(trait.modifier, trait.organ)
                owner = parts[name] = parts[name] if name in parts else etree.SubElement(element, name)
            words = filter(
                None,
                [trait.frequency, "not" * trait.negated, trait.degree, trait.value or text[trait.start : trait.end]],
            )
            character = _xml_name(trait.character or "unclassified")
            stated = [*filter(None, (owner.get(character) or "").split("; ")), NOT_XML.sub(" ", " ".join(words))]
            owner.set(character, "; ".join(dict.fromkeys(stated)))
    return etree.tostring(document, encoding="utf-8")


def _xml_name(*words: str | None) -> str:
    name = re.sub(r"[^A-Za-z0-9À-ÖØ-öø-ž]+", "_", " ".join(filter(None, words)))
    return name if name[0].isalpha() else f"_{name}"


def as_brat(annotation: Annotation) -> str:
    text = annotation.document.text
    linked = [end for relation in annotation.relations for end in (relation.taxon, relation.target)]
    ids: dict[tuple[str, tuple[Span, ...]], str] = {}
    for entity in (*annotation.entities, *linked):
        ids.setdefault((entity.type, _spans(entity)), f"T{len(ids) + 1}")
    lines = []
    for (kind, spans), name in ids.items():
        pieces = list(_within_lines(text, spans))
        offsets = ";".join(f"{start} {end}" for start, end in pieces)
        lines.append(f"{name}\t{kind} {offsets}\t{' '.join(text[start:end] for start, end in pieces)}")
    for number, relation in enumerate(annotation.relations, 1):
        first, second = (ids[end.type, _spans(end)] for end in (relation.taxon, relation.target))
        lines.append(f"R{number}\t{'not_' * relation.negated}{relation.type} Arg1:{first} Arg2:{second}")
    return "".join(f"{line}\n" for line in lines)


def _within_lines(text: str, spans: Iterable[Span]) -> Iterator[tuple[int, int]]:
    """brat allows no line break inside a span."""
    return (piece.span() for span in spans for piece in re.compile(r"[^\r\n]+").finditer(text, *span))
