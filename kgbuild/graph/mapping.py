"""One document's annotation as the rows of its graph."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import compress
from operator import attrgetter
from typing import NamedTuple

from pyoxigraph import Literal, NamedNode

from kgbuild.core.model import Annotation, Clause, Name, Record, Span, Structure, Trait, Treatment
from kgbuild.extract.values.units import MILLIMETRES, to_millimetres
from kgbuild.graph.document_keys import Identity
from kgbuild.graph.identifiers import record_identifiers
from kgbuild.graph.nodes import UUID_LENGTH, Minter, iri, term
from kgbuild.graph.rows import Cell, Cells, Row, several
from kgbuild.knowledge import alignment
from kgbuild.languages.ranks import WITHIN_GENUS
from kgbuild.languages.scientific_names import genus_of

UNCLASSIFIED = "unclassified"
_OWN_TERMS = ("startMonth", "endMonth", "season")
"""Terms of a record for which Darwin Core has none."""
_QUALIFIERS = {
    "kg:negated": "negated",
    "kg:frequency": "frequency",
    "kg:degree": "degree",
    "kg:position": "position",
    "kg:time": "time",
    "kg:relativeTo": "relative_to",
    "kg:rangeTo": "range_to",
    "kg:coordinatedWith": "coordinated_with",
    "kg:bracket": "bracket",
    "dwc:sex": "sex",
    "dwc:lifeStage": "life_stage",
}
"""The fields of a trait that are stated as they are, if they are set."""
_qualifiers_of = attrgetter(*_QUALIFIERS.values())
_NUMBERS = ("kg:min", "kg:max", "kg:atypicalMin", "kg:atypicalMax")


class _Measure(NamedTuple):
    """The fields of a trait on which its numbers' cells depend."""

    min: float | None
    max: float | None
    atypical_min: float | None
    atypical_max: float | None
    unit: str | None
    approximate: bool
    open_ended: bool
    negated: bool


_measure_of = attrgetter(*_Measure._fields)


def document_iri(mint: Minter, key: str) -> NamedNode:
    """The IRI of a document, and of its graph."""
    return mint("document", key)


def taxon_iri(mint: Minter, name: Name) -> NamedNode:
    """A subgenus, a section and a series of one genus may have one epithet."""
    if name.rank in WITHIN_GENUS and name.rank != "subgenus":
        return mint("taxon", name.canonical, name.rank)
    return mint("taxon", name.canonical)


def homonym_iri(mint: Minter, plain: NamedNode, kingdom: str) -> NamedNode:
    """That of a taxon whose name's `plain` IRI belongs to one of another kingdom."""
    return mint("homonym", plain.value[-UUID_LENGTH:], kingdom)


@lru_cache(maxsize=8192)
def concept_iri(mint: Minter, role: str, label: str, sense: str | None) -> NamedNode:
    """Organs of plants and of animals are apart, even under one name."""
    return mint("concept", role, label, sense if role == "organ" else None)


def usage_row(mint: Minter, document: NamedNode, name: Name) -> Row:
    stated: Cells = {"kg:bareName": name.canonical, "kg:fullName": name.scientific, "kg:rank": name.rank}
    stated |= {"kg:authorship": name.authorship, "kg:kingdom": name.kingdom, "kg:family": name.family}
    stated |= {"kg:acceptedName": name.accepted, **_listed(mint, name)}
    cells = stated | {"dcterms:isPartOf": document, "kg:usageOf": taxon_iri(mint, name)}
    if place := name.placement:
        cells |= {"kg:placedName": genus_of(name), "kg:placedKingdom": place.kingdom, "kg:placedOrder": place.order}
        cells |= {"kg:placedFamily": place.family, "kg:placedBy": place.source if place.family else None}
    return Row(mint(document.value[-UUID_LENGTH:], "name", *stated.values()), "kg:NameUsage", cells)


def _listed(mint: Minter, name: Name) -> dict[str, str | NamedNode]:
    if not (listing := name.listing):
        return {}
    values = {
        "kg:listedID": listing.identifier,
        "kg:listedAt": NamedNode(listing.link) if listing.link else None,
        "kg:listedFamily": listing.family,
        "kg:listedUnder": taxon_iri(mint, listing.accepted) if listing.accepted else None,
    }
    return {predicate: value for predicate, value in values.items() if value}


class Mapper:
    def __init__(self, annotation: Annotation, mint: Minter, identity: Identity, offset: int = 0) -> None:
        """`offset` is where the annotated text starts, if it is a part of the document."""
        self.annotation, self.mint, self.text = annotation, mint, annotation.document.text
        (self.digest, self.sha256), self.offset = identity, offset
        self.document = document_iri(mint, self.digest)
        self._taxa: dict[Name, NamedNode] = {}

    def rows(self, more: Iterable[Row] = ()) -> list[Row]:
        """Every node but the taxa and concepts, which documents share. A trait with no taxon is not stated.

        `more` are other rows of this mapper's making, whose names it must state.
        """
        found = self.annotation
        rows = [self._document()]
        rows += map(self._treatment, found.treatments)
        for clause in found.clauses:
            rows += self._described(clause)
        for kind, records in (("dwc:Occurrence", found.occurrences), ("kg:Distribution", found.distributions)):
            sentences = {
                span: self.passage("kg:Sentence", span, {}) for span in dict.fromkeys(each.sentence for each in records)
            }
            rows += sentences.values()
            for record, identifier in zip(records, record_identifiers(kind, records, self.text), strict=True):
                rows.append(self._record(kind, record, identifier, sentences[record.sentence].iri))
        rows += more
        rows += (usage_row(self.mint, self.document, name) for name in self._taxa)
        return list({row.iri: row for row in rows}.values())

    def _document(self) -> Row:
        source = self.annotation.document.source
        cells: Cells = {
            "kg:sha256": self.sha256,
            "dcterms:title": source.title,
            "kg:authors": source.authors,
            "kg:year": source.year,
            "kg:doi": source.doi,
            "kg:journal": source.journal,
            "dcterms:rights": source.license,
            "kg:ocrPageCount": self.annotation.document.ocr_pages or None,
            "dcterms:bibliographicCitation": source.citation() or None,
        }
        return Row(self.document, "kg:Document", cells)

    def spanning(self, kind: str, start: int, end: int, cells: Cells, *more: object) -> Row:
        """The span is added to the cells. `more` tells apart the IRIs of one kind and span."""
        start = cells["kg:start"] = start + self.offset
        end = cells["kg:end"] = end + self.offset
        return Row(self.mint(self.digest, kind, start, end, *more), kind, cells)

    def passage(self, kind: str, span: Span, cells: Cells, *more: str) -> Row:
        cells["prov:value"] = self.text[span.start : span.end]
        return self.spanning(kind, span.start, span.end, cells | self.place(span.start), *more)

    def place(self, start: int) -> Cells:
        return {"dcterms:isPartOf": self.document, "kg:page": self.annotation.document.page_at(start)}

    def words(self, start: int, end: int) -> str:
        return " ".join(self.text[start:end].split())

    def taxon(self, name: Name | None) -> NamedNode | None:
        if name is None:
            return None
        if (taxon := self._taxa.get(name)) is None:
            taxon = self._taxa[name] = taxon_iri(self.mint, name)
        if name.listing:
            self.taxon(name.listing.accepted)
        return taxon

    def _treatment(self, treatment: Treatment) -> Row:
        clauses, span = self.annotation.clauses, (treatment.start, treatment.end)
        first, last = (bisect_left(clauses, at, key=lambda each: each.start) for at in span)
        cells: Cells = {
            "prov:value": self.text[slice(*treatment.heading)],
            "kg:taxon": self.taxon(treatment.name),
            "kg:treats": self.taxon(treatment.name),
            "kg:statesParent": self.taxon(treatment.parent),
            "kg:statesSynonym": several(map(self.taxon, treatment.synonyms)),
            "kg:statesCommonName": several(treatment.common_names),
            "kg:traitCount": sum(len(clause.traits) for clause in clauses[first:last] if clause.taxon),
        }
        return self.spanning("kg:Treatment", *span, cells | self.place(treatment.start))

    def _described(self, clause: Clause) -> Iterator[Row]:
        taxon = self.taxon(clause.taxon)
        flags = clause.flags if taxon else ("no taxon", *clause.flags)
        yield (row := self.clause(clause, {"kg:taxon": taxon, "kg:flag": several(flags)}))
        links: Cells = {"kg:taxon": taxon, "prov:wasDerivedFrom": row.iri}
        for trait in clause.traits if taxon else ():
            yield self.trait(trait, clause.sense, links)
            if clause.autonym:
                yield self.trait(trait, clause.sense, links | {"kg:taxon": self.taxon(clause.autonym)}, "autonym")

    def clause(self, clause: Clause, links: Cells, *more: str) -> Row:
        cells: Cells = {
            "kg:organ": _organs(self.mint, clause.organ, clause.sense),
            "kg:modifier": _concept(self.mint, "modifier", clause.modifier),
            "kg:module": clause.module,
            **links,
        }
        if clause.unread:
            cells["kg:unread"] = several(self.words(*span) for span in clause.unread)
        return self.passage("kg:Clause", Span(clause.start, clause.end), cells, *more)

    def trait(self, trait: Trait, sense: str | None, links: Cells, *more: str) -> Row:
        cells = _owner(self.mint, trait.organ, trait.modifier, trait.part_of, sense) | links
        cells["dwc:measurementType"] = trait.character or UNCLASSIFIED
        cells["kg:confidence"] = trait.confidence
        cells |= self._value(trait)
        if trait.pato_character:
            cells["dwciri:measurementType"] = iri(trait.pato_character)
        if any(qualifiers := _qualifiers_of(trait)):
            cells |= compress(zip(_QUALIFIERS, qualifiers, strict=True), qualifiers)
        if trait.verbatim_organ:
            cells["kg:writtenOrgan"] = Literal(trait.verbatim_organ, language=trait.language)
        if trait.verbatim_value:
            cells["kg:writtenValue"] = Literal(trait.verbatim_value, language=trait.language)
        if trait.flags:
            cells["kg:flag"] = several(trait.flags)
        structure = cells["kg:structure"]
        return self.spanning("dwc:MeasurementOrFact", trait.start, trait.end, cells, structure, trait.character, *more)

    def _value(self, trait: Trait) -> Cells:
        value = trait.value or self.words(trait.start, trait.end)
        if trait.unit in MILLIMETRES and not trait.value and not value[-1].isalpha():  # the "3-5" of "3-5 × 1 cm"
            value += f" {trait.unit}"
        # To a reader of Darwin Core alone, a denied state must not look like a stated one.
        written = f"not {value}" if trait.negated else value
        if trait.value is None:
            return number_cells(trait, written)
        cells: Cells = {"dwc:measurementValue": written}
        if trait.is_state:
            cells["kg:state"] = _concept(self.mint, "state", trait.value)
            if trait.pato and not trait.negated:
                cells["dwciri:measurementValue"] = iri(trait.pato)
        return cells

    def _record(self, kind: str, record: Record, identifier: str, sentence: NamedNode) -> Row:
        taxon = self.taxon(record.taxon)
        cells: Cells = {"kg:taxon": taxon, "prov:wasDerivedFrom": sentence, "dcterms:identifier": identifier}
        cells |= {"kg:confidence": float(record.confidence), "kg:flag": several(record.flags)}
        if kind == "dwc:Occurrence":
            cells["dwciri:toTaxon"] = taxon
        for name, value in record.terms.items():
            if name == "envo":
                cells["dwciri:habitat"] = iri(str(value))
            else:
                cells[f"{'kg' if name in _OWN_TERMS else 'dwc'}:{name}"] = value
        return self.spanning(
            kind, record.start, record.end, cells, record.taxon.canonical, record.terms.get("locality")
        )


def _concept(mint: Minter, role: str, label: str | None, sense: str | None = None) -> NamedNode | None:
    return concept_iri(mint, role, label, sense) if label else None


@lru_cache(maxsize=4096)
def _organs(mint: Minter, subject: str, sense: str | None) -> Cell:
    return several(_concept(mint, "organ", organ, sense) for organ in subject.split(" and "))


@lru_cache(maxsize=4096)
def _owner(mint: Minter, organ: str, modifier: str | None, holders: tuple[Structure, ...], sense: str | None) -> Cells:
    """The cells that say what a trait is of. They are shared, and must not be changed."""
    cells: Cells = {
        "kg:organ": _concept(mint, "organ", organ, sense),
        "kg:modifier": _concept(mint, "modifier", modifier),
        "kg:partOf": several(_concept(mint, "organ", holder.organ, sense) for holder in holders) or None,
        "kg:structure": Trait(0, 0, organ, None, modifier, holders).structure,
    }
    return {predicate: cell for predicate, cell in cells.items() if cell is not None}


def number_cells(trait: Trait, written: str | None = None) -> Cells:
    """Lengths are stated in millimetres. Numbers whose unit is not known could mislead a query, and stay text."""
    if "no unit" in trait.flags:
        return {"dwc:measurementValue": written}
    return dict(_measurement(_Measure(*_measure_of(trait)), written))


@lru_cache(maxsize=4096)
def _measurement(measure: _Measure, written: str | None) -> Cells:
    length = measure.unit in MILLIMETRES
    unit = "mm" if length else measure.unit
    given = zip(_NUMBERS, (measure.min, measure.max, measure.atypical_min, measure.atypical_max), strict=True)
    numbers = {
        predicate: float(to_millimetres(number, measure.unit) if measure.unit in MILLIMETRES else number)
        for predicate, number in given
        if number is not None
    }
    cells: Cells = {**numbers, "kg:writtenUnit": measure.unit, "dwc:measurementUnit": unit}
    cells |= {"kg:approximate": measure.approximate or None, "kg:openEnded": measure.open_ended or None}
    cells["dwciri:measurementUnit"] = iri(str(alignment.exact("unit", "mm"))) if length else None
    cells["dwc:measurementValue"] = written
    digits = (term(numbers[predicate]).value if predicate in numbers else "" for predicate in _NUMBERS)
    if (length or not written) and (text := _as_text(measure, *digits)):
        cells["kg:verbatimValue"] = written
        cells["dwc:measurementValue"] = " ".join(filter(None, ["not" if measure.negated else None, text, unit]))
    return {predicate: cell for predicate, cell in cells.items() if cell is not None}


def _as_text(measure: _Measure, low: str, high: str, least: str, most: str) -> str:
    """Such as "ca. (10–)20–50+(–70)"."""
    if not low and not high:
        return ""
    usual = "–".join(dict.fromkeys(filter(None, (low, high)))) + "+" * bool(measure.open_ended and high)
    words = ["to" if not low else "" if high else "at least", "ca." * measure.approximate]
    return " ".join(filter(None, [*words, f"({least}–)" * bool(least) + usual + f"(–{most})" * bool(most)]))
