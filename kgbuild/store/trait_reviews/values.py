"""A trait as the cells that a curator edits, and those cells as a trait."""

import re
from collections.abc import Mapping
from dataclasses import replace

from kgbuild.core.model import Structure, Term, Trait
from kgbuild.extract.values.units import MILLIMETRES
from kgbuild.graph.mapping import concept_iri, number_cells
from kgbuild.graph.nodes import Minter, Node, iri
from kgbuild.graph.rows import add_cells
from kgbuild.knowledge import alignment
from kgbuild.knowledge.lexicon import glossary
from kgbuild.store.manifest import TraitReview

NUMBERS = {"min": "kg:min", "max": "kg:max", "atypical_min": "kg:atypicalMin", "atypical_max": "kg:atypicalMax"}
CELLS = ("organ", "character", "value", *NUMBERS, "unit")
"""`organ` is the structure in full. Numbers are in the unit written, and a trait that has them has no `value`."""
_OF_THE_VALUE = """
    dwc:measurementValue dwciri:measurementValue kg:state kg:negated kg:verbatimValue kg:writtenUnit dwc:measurementUnit
    dwciri:measurementUnit kg:rangeTo kg:coordinatedWith kg:approximate kg:openEnded
""".split()
_PART = re.compile(r"(?P<words>.+?)(?: (?P<number>[IVX]+|\d+))?")


def cells_of(node: Node) -> dict[str, str]:
    unit = node.get("kg:writtenUnit") or ""
    numbers = {
        cell: as_text(round(float(stated) / MILLIMETRES.get(unit, 1), 5)) if (stated := node.get(predicate)) else ""
        for cell, predicate in NUMBERS.items()
    }
    named = {"organ": node.get("kg:structure") or "", "character": node.get("dwc:measurementType") or ""}
    value = "" if any(numbers.values()) else node.get("dwc:measurementValue") or ""
    return {**named, "value": value, **numbers, "unit": unit}


def as_text(number: float) -> str:
    return f"{number:f}".rstrip("0").rstrip(".")


class Reviewed:
    """A trait as a review has it, with no flag. `terms` has the words that this brings in, by their concepts' IRIs."""

    def __init__(self, read: Node, review: TraitReview, mint: Minter, sense: str | None) -> None:
        self._mint, self._sense, self._cells = mint, sense, review.values
        self.terms: dict[str, Term] = {}
        self.node = Node(read.iri)
        self.node.values = {predicate: list(values) for predicate, values in read.values.items()}
        changed = {cell for cell, value in cells_of(read).items() if value != review.values[cell]}
        if "organ" in changed:
            self._set_structure()
        if "character" in changed:
            self._set_character()
        if changed - {"organ", "character"}:
            self._set_value(read)
        self._drop("kg:flag")
        self.node.add("kg:correctedTerm", *sorted(changed)).add("kg:review", review.decision)
        self.node.add("kg:reviewedBy", review.by).add("kg:reviewedAt", review.at)

    def _drop(self, *predicates: str) -> None:
        for predicate in predicates:
            self.node.values.pop(iri(predicate), None)

    def _use(self, predicate: str, role: str, label: str | None) -> None:
        if label:
            concept, lexicon = concept_iri(self._mint, role, label, self._sense), glossary()
            source, sense = "glossary" if label in lexicon else "learned", self._sense if role == "organ" else None
            characters = lexicon.states.get(label, ()) if role == "state" else ()
            self.terms[concept.value] = Term(label, role, source, sense=sense, characters=characters)
            self.node.add(predicate, concept)

    def _set_structure(self) -> None:
        own, *holders = map(_structure, self._cells["organ"].split(" of "))
        self._drop("kg:structure", "kg:organ", "kg:modifier", "kg:partOf")
        self.node.add("kg:structure", self._cells["organ"])
        self._use("kg:organ", "organ", own.organ)
        self._use("kg:modifier", "modifier", own.modifier)
        for holder in holders:
            self._use("kg:partOf", "organ", holder.organ)

    def _set_character(self) -> None:
        attribute = alignment.attribute(character := self._cells["character"])
        self._drop("dwc:measurementType", "dwciri:measurementType")
        self.node.add("dwc:measurementType", character).add("dwciri:measurementType", attribute and iri(attribute))

    def _set_value(self, read: Node) -> None:
        self._drop(*_OF_THE_VALUE, *NUMBERS.values())
        if value := self._cells["value"]:
            state = value.removeprefix("not ")
            pato = alignment.exact("state", value, self._sense, self._cells["character"])
            self.node.add("dwc:measurementValue", value).add("dwciri:measurementValue", pato and iri(pato))
            self.node.add("kg:negated", state != value or None)
            self._use("kg:state", "state", state)
        else:
            add_cells(self.node, number_cells(_measurement(self._cells, read)))


def _measurement(cells: Mapping[str, str], read: Node) -> Trait:
    low, high, least, most = (float(cells[cell]) if cells[cell] else None for cell in NUMBERS)
    trait = Trait(0, 0, "", None, min=low, max=high, atypical_min=least, atypical_max=most, unit=cells["unit"] or None)
    return replace(trait, approximate=bool(read.get("kg:approximate")), open_ended=bool(read.get("kg:openEnded")))


def _structure(part: str) -> Structure:
    """The organ is the last word, or as many last words as make one that is known."""
    found = _PART.fullmatch(part)
    assert found
    words, known = found["words"].split(), glossary().organs | {"whole organism"}
    first = next((at for at in range(len(words)) if " ".join(words[at:]) in known), len(words) - 1)
    return Structure(" ".join(words[first:]), " ".join(filter(None, [*words[:first], found["number"]])) or None)
