"""Two taxa side by side. The `differences` query says what tells them apart, so that the two always agree."""

import re
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple

from pyoxigraph import Literal, NamedNode
from starlette.datastructures import QueryParams

from kgbuild.server.rendering import PageContent
from kgbuild.server.site import Site, Taxon
from kgbuild.store.facts import Fact
from kgbuild.store.queries import named_queries

_MOST_SUGGESTED = 1500


class Character(NamedTuple):
    structure: str
    name: str


class Row(NamedTuple):
    character: Character
    sides: tuple[list[Fact], ...]


def compare(site: Site, fields: QueryParams) -> PageContent:
    typed = [fields.get(name, "") for name in "ab"]
    pair = [site.taxon_named(name) for name in typed]
    differences, others = _rows(site, pair[0], pair[1]) if pair[0] and pair[1] else ([], [])
    genus = f"{pair[0].canonical.split()[0]} " if pair[0] else ""
    suggested = sorted(site.treated, key=lambda each: not each.canonical.startswith(genus))[:_MOST_SUGGESTED]
    values = {"typed": typed, "pair": pair, "differences": differences, "others": others, "suggested": suggested}
    return PageContent("compare.html", values)


def _rows(site: Site, a: Taxon, b: Taxon) -> tuple[list[Row], list[Row]]:
    """The differences, and the rest: first what is stated of both."""
    with ThreadPoolExecutor(1) as beside:  # Oxigraph runs a query without Python's lock
        sparql = named_queries()["differences"].sparql
        found = beside.submit(site.rows, sparql, a=Literal(a.canonical), b=Literal(b.canonical))
        sides = [_traits(site, taxon) for taxon in (a, b)]
    differences = []
    for structure, name, _, in_a, _, in_b in found.result():
        character = Character(structure, name)
        own = (_about(character, values, traits) for values, traits in zip((in_a, in_b), sides, strict=True))
        differences.append(Row(character, tuple(own)))
    shown = {fact.node.iri for row in differences for side in row.sides for fact in side}
    rest: dict[Character, tuple[list[Fact], ...]] = defaultdict(lambda: ([], []))
    for side, traits in enumerate(sides):
        for fact in traits:
            if fact.node.iri not in shown:
                rest[_character_of(fact)][side].append(fact)
    return differences, sorted((Row(*each) for each in rest.items()), key=lambda row: not all(row.sides))


def _traits(site: Site, taxon: Taxon) -> list[Fact]:
    return [fact for fact in site.facts_of(NamedNode(taxon.iri)) if fact.node.get("kg:structure")]


def without_blade(structure: str) -> str:
    return re.sub(r"(?:blade|lamina) of (?=(?:\w+ )*leaf$)", "", structure)


def _character_of(fact: Fact) -> Character:
    """A leaf has the states of its blade, but not its size."""
    structure = fact.node.get("kg:structure") or ""
    if fact.node.get("kg:state"):
        structure = without_blade(structure)
    return Character(structure, fact.node.get("dwc:measurementType") or "")


def _about(character: Character, values: str, traits: list[Fact]) -> list[Fact]:
    """Those of the character, and those that the query names, as "entire" and "serrate" may be of two characters."""

    def is_named(fact: Fact) -> bool:
        value = fact.node.get("kg:verbatimValue") or fact.node.get("dwc:measurementValue")
        structures = (fact.node.get("kg:structure"), _character_of(fact).structure)
        may_stray = character.name == "presence" or bool(fact.node.get("kg:state"))
        return may_stray and character.structure in structures and f"; {value}; " in f"; {values}; "

    return [fact for fact in traits if _character_of(fact) == character or is_named(fact)]
