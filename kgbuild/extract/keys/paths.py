"""The taxa of which each trait of a key is stated."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import NamedTuple

from kgbuild.core.model import Clause, Key, Lead, Name, Trait

NEAREST = 20
"""A taxon takes traits from so many leads at most. A key that sheds one taxon a couplet would grow as its square."""


class Keyed(NamedTuple):
    taxon: Name
    clause: Clause
    trait: Trait


Statements = dict[frozenset[Trait], list[tuple[Clause, Trait]]]
"""All that one lead says of one character, by its meaning."""


def keyed_traits(key: Key) -> Iterator[Keyed]:
    """A taxon that keys out several times gets what every path says, in the words of the first."""
    leads = {lead.start: lead for lead in key.leads}
    said = {lead.start: _statements(lead) for lead in key.leads}
    ends: dict[str, list[tuple[Name, Lead]]] = defaultdict(list)
    for lead in key.leads:
        if lead.taxon:
            ends[lead.taxon.canonical].append((lead.taxon, lead))
    for (taxon, first), *others in ends.values():
        if first.partly and not others:
            continue
        paths = [{meaning for step in _path(end, leads) for meaning in said[step.start]} for _, end in others]
        nearest: Statements = {}
        for step in _path(first, leads):
            nearest = said[step.start] | nearest
        for meaning, traits in nearest.items():
            if all(meaning in path for path in paths):
                yield from (Keyed(taxon, *each) for each in traits)


def _path(end: Lead, leads: Mapping[int, Lead]) -> Iterator[Lead]:
    """Upwards, as far as the leads are beyond doubt."""
    lead: Lead | None = end
    for _ in range(NEAREST):
        if lead is None or lead.flags:
            return
        yield lead
        lead = None if lead.parent is None else leads.get(lead.parent)


def _statements(lead: Lead) -> Statements:
    """ "Yellow or white" is one statement, and agrees neither with "yellow" nor with "yellow or red"."""
    characters: dict[tuple[str, str | None], list[tuple[Clause, Trait]]] = defaultdict(list)
    for clause in lead.clauses:
        for trait in clause.traits:
            characters[trait.structure, trait.character].append((clause, trait))
    return {frozenset(_meaning(trait) for _, trait in found): found for found in characters.values()}


def _meaning(trait: Trait) -> Trait:
    return replace(trait, start=0, end=0, confidence=None, verbatim_organ=None, verbatim_value=None)
