"""One document's annotation as the nodes of its graph."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator
from functools import lru_cache

from pyoxigraph import Literal, NamedNode

from kgbuild.core.model import Annotation, Clause, Listing, Name, Record, Span, Trait, Treatment
from kgbuild.extract.values.units import MILLIMETRES, to_millimetres
from kgbuild.graph.document_keys import Identity
from kgbuild.graph.identifiers import record_identifiers
from kgbuild.graph.nodes import UUID_LENGTH, Minter, Node, iri
from kgbuild.knowledge import alignment
from kgbuild.languages.ranks import WITHIN_GENUS
from kgbuild.languages.scientific_names import genus_of

UNCLASSIFIED = "unclassified"
_OWN_TERMS = ("startMonth", "endMonth", "season")
"""Terms of a record for which Darwin Core has none."""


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


def usage_node(mint: Minter, document: NamedNode, name: Name) -> Node:
    stated = {"kg:bareName": name.canonical, "kg:fullName": name.scientific, "kg:rank": name.rank}
    known = {"kg:authorship": name.authorship, "kg:kingdom": name.kingdom, "kg:family": name.family}
    values = {**stated, **known, "kg:acceptedName": name.accepted, **_listed(mint, name)}
    node = Node(mint(document.value[-UUID_LENGTH:], "name", *values.values()), "kg:NameUsage").add(
        "dcterms:isPartOf", document
    )
    for predicate, value in values.items():
        node.add(predicate, value)
    if place := name.placement:
        node.add("kg:placedName", genus_of(name)).add("kg:placedKingdom", place.kingdom)
        node.add("kg:placedOrder", place.order).add("kg:placedFamily", place.family)
        node.add("kg:placedBy", place.source if place.family else None)
    return node.add("kg:usageOf", taxon_iri(mint, name))


def _listed(mint: Minter, name: Name) -> dict[str, str | NamedNode]:
    listing = name.listing or Listing()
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
        self.names: dict[Name, None] = {}

    def nodes(self, more: Iterable[Node] = ()) -> list[Node]:
        """Every node but the taxa and concepts, which documents share. A trait with no taxon is not stated.

        `more` are other nodes of this mapper's making, whose names it must state.
        """
        found = self.annotation
        nodes = [self._document()]
        nodes += map(self._treatment, found.treatments)
        for clause in found.clauses:
            nodes += self._described(clause)
        for kind, records in (("dwc:Occurrence", found.occurrences), ("kg:Distribution", found.distributions)):
            for record, identifier in zip(records, record_identifiers(kind, records, self.text), strict=True):
                nodes += self._record(kind, record, identifier)
        nodes += more
        nodes += (usage_node(self.mint, self.document, name) for name in self.names)
        return list({node.iri: node for node in nodes}.values())

    def _document(self) -> Node:
        source = self.annotation.document.source
        node = Node(self.document, "kg:Document").add("kg:sha256", self.sha256).add("dcterms:title", source.title)
        node.add("kg:authors", source.authors).add("kg:year", source.year).add("kg:doi", source.doi)
        node.add("kg:journal", source.journal).add("dcterms:rights", source.license)
        node.add("kg:ocrPageCount", self.annotation.document.ocr_pages or None)
        return node.add("dcterms:bibliographicCitation", source.citation() or None)

    def spanning(self, kind: str, start: int, end: int, *more: object) -> Node:
        start, end = start + self.offset, end + self.offset
        return Node(self.mint(self.digest, kind, start, end, *more), kind).add("kg:start", start).add("kg:end", end)

    def passage(self, kind: str, span: Span, *more: str) -> Node:
        return (
            self.spanning(kind, *span, *more)
            .add("prov:value", self.text[span.start : span.end])
            .add("dcterms:isPartOf", self.document)
            .add("kg:page", self.annotation.document.page_at(span.start))
        )

    def taxon(self, name: Name | None) -> NamedNode | None:
        if name is None:
            return None
        self.names[name] = None
        if name.listing:
            self.taxon(name.listing.accepted)
        return taxon_iri(self.mint, name)

    def _concept(self, role: str, label: str | None, sense: str | None = None) -> NamedNode | None:
        return concept_iri(self.mint, role, label, sense) if label else None

    def _treatment(self, treatment: Treatment) -> Node:
        node = self.spanning("kg:Treatment", treatment.start, treatment.end).add("dcterms:isPartOf", self.document)
        node.add("prov:value", self.text[slice(*treatment.heading)]).add("kg:taxon", self.taxon(treatment.name))
        node.add("kg:statesParent", self.taxon(treatment.parent)).add(
            "kg:statesSynonym", *map(self.taxon, treatment.synonyms)
        )
        first, last = (
            bisect_left(self.annotation.clauses, at, key=lambda each: each.start)
            for at in (treatment.start, treatment.end)
        )
        node.add(
            "kg:traitCount", sum(len(clause.traits) for clause in self.annotation.clauses[first:last] if clause.taxon)
        )
        node.add("kg:treats", self.taxon(treatment.name)).add(
            "kg:page", self.annotation.document.page_at(treatment.start)
        )
        return node.add("kg:statesCommonName", *treatment.common_names)

    def _described(self, clause: Clause) -> Iterator[Node]:
        node, taxon = self.clause(clause), self.taxon(clause.taxon)
        yield node.add("kg:taxon", taxon).add("kg:flag", None if taxon else "no taxon", *clause.flags)
        for trait in clause.traits if taxon else ():
            yield self.trait(trait, clause.sense).add("kg:taxon", taxon).add("prov:wasDerivedFrom", node.iri)
            if clause.autonym:
                again = self.trait(trait, clause.sense, "autonym").add("kg:taxon", self.taxon(clause.autonym))
                yield again.add("prov:wasDerivedFrom", node.iri)

    def clause(self, clause: Clause, *more: str) -> Node:
        node = self.passage("kg:Clause", Span(clause.start, clause.end), *more)
        node.add("kg:organ", *(self._concept("organ", organ, clause.sense) for organ in clause.organ.split(" and ")))
        node.add("kg:modifier", self._concept("modifier", clause.modifier)).add("kg:module", clause.module)
        return node.add("kg:unread", *(" ".join(self.text[start:end].split()) for start, end in clause.unread))

    def trait(self, trait: Trait, sense: str | None, *more: str) -> Node:
        structure = trait.structure
        node = self.spanning("dwc:MeasurementOrFact", trait.start, trait.end, structure, trait.character, *more)
        node.add("kg:organ", self._concept("organ", trait.organ, sense)).add(
            "kg:modifier", self._concept("modifier", trait.modifier)
        )
        node.add("kg:partOf", *(self._concept("organ", holder.organ, sense) for holder in trait.part_of))
        node.add("kg:structure", structure).add("dwc:measurementType", trait.character or UNCLASSIFIED)
        node.add("dwciri:measurementType", iri(trait.pato_character) if trait.pato_character else None)
        value = trait.value or " ".join(self.text[trait.start : trait.end].split())
        if trait.unit in MILLIMETRES and not trait.value and not value[-1].isalpha():  # the "3-5" of "3-5 × 1 cm"
            value += f" {trait.unit}"
        # To a reader of Darwin Core alone, a denied state must not look like a stated one.
        node.add("dwc:measurementValue", f"not {value}" if trait.negated else value)
        if trait.is_state:
            node.add("kg:state", self._concept("state", trait.value))
            node.add("dwciri:measurementValue", iri(trait.pato) if trait.pato and not trait.negated else None)
        elif trait.value is None:
            add_numbers(node, trait)
        for predicate, qualifier in (
            ("kg:negated", trait.negated or None),
            ("kg:frequency", trait.frequency),
            ("kg:degree", trait.degree),
            ("kg:position", trait.position),
            ("kg:time", trait.time),
            ("kg:relativeTo", trait.relative_to),
            ("kg:rangeTo", trait.range_to),
            ("kg:coordinatedWith", trait.coordinated_with),
            ("kg:bracket", trait.bracket),
            ("dwc:sex", trait.sex),
            ("dwc:lifeStage", trait.life_stage),
        ):
            if qualifier:
                node.add(predicate, qualifier)
        for predicate, words in (("kg:writtenOrgan", trait.verbatim_organ), ("kg:writtenValue", trait.verbatim_value)):
            if words:
                node.add(predicate, Literal(words, language=trait.language))
        return node.add("kg:confidence", trait.confidence).add("kg:flag", *trait.flags)

    def _record(self, kind: str, record: Record, identifier: str) -> list[Node]:
        sentence = self.passage("kg:Sentence", record.sentence)
        node = self.spanning(kind, record.start, record.end, record.taxon.canonical, record.terms.get("locality"))
        node.add("kg:taxon", self.taxon(record.taxon)).add("prov:wasDerivedFrom", sentence.iri)
        node.add("dcterms:identifier", identifier)
        if kind == "dwc:Occurrence":
            node.add("dwciri:toTaxon", self.taxon(record.taxon))
        for term, value in record.terms.items():
            if term == "envo":
                node.add("dwciri:habitat", iri(str(value)))
            else:
                node.add(f"{'kg' if term in _OWN_TERMS else 'dwc'}:{term}", value)
        return [sentence, node.add("kg:confidence", float(record.confidence)).add("kg:flag", *record.flags)]


def add_numbers(node: Node, trait: Trait) -> None:
    """Lengths are stated in millimetres. Numbers whose unit is not known could mislead a query, and stay text."""
    if "no unit" in trait.flags:
        return
    unit = trait.unit if trait.unit in MILLIMETRES else None
    numbers = {
        "kg:min": trait.min,
        "kg:max": trait.max,
        "kg:atypicalMin": trait.atypical_min,
        "kg:atypicalMax": trait.atypical_max,
    }
    for predicate, number in numbers.items():
        if number is not None:
            node.add(predicate, float(to_millimetres(number, unit) if unit else number))
    node.add("kg:writtenUnit", trait.unit).add(
        "dwciri:measurementUnit", iri(str(alignment.exact("unit", "mm"))) if unit else None
    )
    node.add("kg:approximate", trait.approximate or None).add("kg:openEnded", trait.open_ended or None)
    node.add("dwc:measurementUnit", "mm" if unit else trait.unit)
    written = node.get("dwc:measurementValue")
    if (unit or not written) and (stated := _stated_numbers(node)):
        node.add("kg:verbatimValue", written).values.pop(iri("dwc:measurementValue"), None)
        words = ["not" if trait.negated else None, stated, node.get("dwc:measurementUnit")]
        node.add("dwc:measurementValue", " ".join(filter(None, words)))


def _stated_numbers(node: Node) -> str:
    """A node's numbers as text: "ca. (10–)20–50+(–70)"."""
    low, high, least, most = map(node.get, ("kg:min", "kg:max", "kg:atypicalMin", "kg:atypicalMax"))
    if not low and not high:
        return ""
    usual = "–".join(dict.fromkeys(filter(None, (low, high)))) + "+" * bool(node.get("kg:openEnded") and high)
    words = ["to" if not low else "" if high else "at least"]
    words += [
        "ca." if node.get("kg:approximate") else "",
        f"({least}–)" * bool(least) + usual + f"(–{most})" * bool(most),
    ]
    return " ".join(filter(None, words))
