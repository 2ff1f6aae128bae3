"""The taxa of which each trait of a key is stated."""

from collections import ChainMap, defaultdict
from collections.abc import Iterator, Mapping, Sequence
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
    for found in ends.values():
        taxon, first = found[0]
        if len(found) > 1 or not first.partly:
            paths = [(end, dict(ChainMap(*(said[step.start] for step in _path(end, leads))))) for _, end in found]
            yield from (Keyed(taxon, *each) for each in _agreed(paths))


def _agreed(paths: Sequence[tuple[Lead, Statements]]) -> Iterator[tuple[Clause, Trait]]:
    """What is said of males need not be said on the path of the females."""
    for meaning, traits in ChainMap(*(path for _, path in paths)).items():
        if all(meaning in path or _is_apart(traits[0][1], end) for end, path in paths):
            yield from traits


def _is_apart(trait: Trait, end: Lead) -> bool:
    pairs = ((trait.sex, end.sex), (trait.life_stage, end.life_stage))
    return any(own and other and own != other for own, other in pairs)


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
    characters: dict[tuple[str | None, ...], list[tuple[Clause, Trait]]] = defaultdict(list)
    for clause in lead.clauses:
        for trait in clause.traits:
            characters[trait.structure, trait.character, trait.sex, trait.life_stage].append((clause, trait))
    return {frozenset(_meaning(trait) for _, trait in found): found for found in characters.values()}


def _meaning(trait: Trait) -> Trait:
    return replace(trait, start=0, end=0, confidence=None, verbatim_organ=None, verbatim_value=None)
