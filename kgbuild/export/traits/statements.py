"""The stored traits that answer to a standard trait."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache
from typing import NamedTuple

from pyoxigraph import NamedNode, Store

from kgbuild.extract.values.units import MILLIMETRES
from kgbuild.graph.nodes import Node
from kgbuild.knowledge.standard_traits import Definitions, Organ, StandardTrait, is_one_of
from kgbuild.store.database import node_at, select
from kgbuild.store.facts import Fact, Facts

OWN, VARIETIES, GENUS = "own", "varieties", "genus"
_CLAUSES = """SELECT ?clause ?document ?start ?text ?organ {
    ?clause a kg:Clause ; dcterms:isPartOf ?document ; kg:start ?start ; prov:value ?text ;
            kg:organ/skos:prefLabel ?organ
    MINUS { ?clause kg:fromKey ?key } }"""
_ORGANS = """SELECT DISTINCT ?taxon ?organ {
    ?clause a kg:Clause ; kg:taxon/kg:canonicalName ?taxon ; kg:organ/skos:prefLabel ?organ }"""
_TRAITS = """SELECT ?trait ?structure ?character ?clause {
    ?trait kg:structure ?structure ; dwc:measurementType ?character ; prov:wasDerivedFrom ?clause
    MINUS { ?trait kg:fromKey ?key } }"""


@dataclass(frozen=True, slots=True)
class Statement:
    """A value of a standard trait. `taxon` differs from the fact's if the `basis` is not its own description."""

    taxon: str
    trait: StandardTrait
    organ: Organ
    state: str | None
    fact: Fact
    implied: bool = False
    """The state is the organ's name, as in "Capsule ovoid", so the fact's value and qualifiers are not about it."""
    basis: str = OWN

    @property
    def doubtful(self) -> bool:
        return bool(self.fact.flags)

    @property
    def structure(self) -> str:
        return self.fact.node.get("kg:structure") or ""

    @property
    def written(self) -> str:
        """The value as the text has it, in lower case."""
        node, passage = self.fact.node, self.fact.passage
        start, end = (int(node.get(at) or 0) - int(passage.get("kg:start") or 0) for at in ("kg:start", "kg:end"))
        return (passage.get("prov:value") or "")[start:end].lower()

    def detail(self, predicate: str) -> str | None:
        return None if self.implied else self.fact.node.get(predicate)

    def number(self, predicate: str) -> float | None:
        return None if (value := self.detail(predicate)) is None else float(value)

    @property
    def frequency(self) -> str | None:
        """Floras put a rare state in round brackets."""
        return self.detail("kg:frequency") or ("rarely" if self.state and self.detail("kg:bracket") else None)


class Opening(NamedTuple):
    """The subject and the first word of the sentence that a clause is in, and whether the clause starts it."""

    organ: str
    word: str
    own: bool


class Candidate(NamedTuple):
    trait: StandardTrait
    organ: Organ
    implied_state: str | None = None


def read_statements(database: Store, defined: Definitions) -> list[Statement]:
    """In the order of taxa, and then of their documents. Denied traits and comparisons are not among them."""
    facts, openings = Facts(database), _openings(database)
    candidates = cache(lambda *said: list(_candidates(defined, *said)))
    found: list[Statement] = []
    for trait, structure, character, clause in select(database, _TRAITS):
        if fitting := candidates(structure.value, character.value, openings[clause]):
            fact = facts.around(node_at(database, trait))
            found += filter(None, (_statement(facts, fact, each) for each in fitting))
    described = {(taxon.value, organ.value) for taxon, organ in select(database, _ORGANS)}
    found = [each for each in found if described.isdisjoint((each.taxon, other) for other in each.organ.not_beside)]
    found.sort(key=lambda each: (each.fact.place, each.fact.node.iri.value))
    return _without_needless(found)


def _openings(database: Store) -> dict[NamedNode, Opening]:
    rows = sorted(select(database, _CLAUSES), key=lambda row: (row[1].value, int(row[2].value), row[4].value))
    openings, latest = {}, Opening("", "", False)
    for clause, _, _, text, organ in rows:
        if own := not text.value[:1].islower():
            latest = Opening(organ.value, "".join(re.findall(r"\w+", text.value.lower())[:1]), False)
        openings[clause] = latest._replace(own=own)
    return openings


def _candidates(defined: Definitions, structure: str, character: str, opening: Opening) -> Iterator[Candidate]:
    """The standard traits that a character of a structure may be, whatever its value."""
    links, words = structure.split(" of "), structure.split()
    words += [opening.word] * (opening.organ in words)  # "Juvenile leaves" may be stored as plain leaves
    for trait in defined.traits.values():
        if (trait.characters and character not in trait.characters) or (trait.outermost and links[1:]):
            continue
        owner = links[1:] if is_one_of(links[0], trait.or_its) else links
        for organ in map(defined.organ, filter(None, (trait.organ, trait.otherwise))):
            if not organ.except_.isdisjoint(words):
                continue
            if owner and organ.is_meant_by(_with_holder(" of ".join(owner), organ, opening), character):
                yield Candidate(trait, organ)
            if trait.named_by_organ and (name := links[-1].split()[-1]) in organ.kinds:
                yield Candidate(trait, organ, name)


def _with_holder(structure: str, organ: Organ, opening: Opening) -> str:
    """A lamina of which no holder is named belongs to the subject of its sentence, or else to a leaf."""
    outermost = structure.rpartition(" of ")[2]
    if not is_one_of(outermost, organ.parts) or is_one_of(outermost, organ.parts_alone):
        return structure
    if not (opening.own or is_one_of(outermost, frozenset({opening.organ}))):
        return f"{structure} of {opening.organ}"
    return f"{structure} of {organ.name}" if is_one_of(opening.organ, organ.parts_opening) else structure


def _statement(facts: Facts, fact: Fact, candidate: Candidate) -> Statement | None:
    (trait, organ, implied_state), node = candidate, fact.node
    sense = facts.follow(node, "kg:organ").get("kg:sense") or "unknown"
    if sense not in (trait.senses or organ.senses or {sense}):
        return None
    statement = Statement(fact.taxon.get("kg:canonicalName") or "", trait, organ, None, fact)
    state = facts.follow(node, "kg:state").get("skos:prefLabel")
    if node.get("kg:negated") or node.get("kg:bracket") == "square" or state == "absent":
        return None
    if implied_state:
        return replace(statement, state=implied_state, implied=True)
    qualifiers = " ".join(filter(None, map(node.get, ("kg:position", "kg:time", "dwc:lifeStage")))).split()
    if node.get("kg:relativeTo") or not (organ.except_ | trait.except_).isdisjoint(qualifiers):
        return None
    if not trait.except_.isdisjoint([*statement.structure.split(), state]):
        return None
    if trait.unit is not None:
        return statement if _unit(node) == trait.unit or (statement.doubtful and not state) else None
    return replace(statement, state=listed) if state and (listed := trait.state_for(state)) else None


def _unit(node: Node) -> str | None:
    """That of `kg:min` and `kg:max`. None if there is no number."""
    if not (node.get("kg:min") or node.get("kg:max")):
        return None
    written = node.get("kg:writtenUnit") or ""
    return "mm" if written in MILLIMETRES else written


def _without_needless(found: list[Statement]) -> list[Statement]:
    """A document implies a state once at most, and a stem's height serves only if it does not give the plant's."""

    def cell(each: Statement) -> tuple[str, str, NamedNode]:
        return each.taxon, each.trait.name, each.fact.document.iri

    trusted = [each for each in found if not each.doubtful]
    direct = {cell(each) for each in trusted if each.organ.name == each.trait.organ}
    known = {(cell(each), each.state) for each in trusted if not each.implied}
    kept = []
    for each in found:
        if each.implied:
            if each.doubtful or (cell(each), each.state) in known:
                continue
            known.add((cell(each), each.state))
        if each.organ.name == each.trait.organ or cell(each) not in direct:
            kept.append(each)
    return kept
