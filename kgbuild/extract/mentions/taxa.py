"""The scientific name behind each Taxon entity."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from itertools import pairwise

from kgbuild.core.model import Clause, Entity, Name, Treatment
from kgbuild.languages.language import Language
from kgbuild.languages.scientific_names import is_plausible, match_name, with_genus

_KINGDOMS = ("Animalia", "Plantae", "Fungi", "Chromista", "Protozoa", "Bacteria", "Archaea")


def with_names(
    text: str,
    entities: Sequence[Entity],
    treatments: Sequence[Treatment],
    language: Language,
    marked: Sequence[Entity] = (),
) -> list[Entity]:
    """Name the Taxon entities. "S. robusta" takes its genus from the document, and a common name the name beside it.

    What the text leaves open, the `marked` name in the same place settles.
    """
    tagged = {each.start: replace(each.name, kingdom=None, family=None) for each in marked if each.name}
    parsed = [(entity, _parse(text, entity, language)) for entity in entities]
    known = [(treatment.start, treatment.name) for treatment in treatments]
    known += [(entity.start, name) for entity, name in parsed if name and is_plausible(name, language)]
    genera = _Genera(sorted(known, key=lambda mention: mention[0]))
    named = [replace(entity, name=genera.complete(name, entity.start)) if name else entity for entity, name in parsed]
    common = _common_names(text, named, treatments)
    return [
        replace(entity, name=tagged.get(entity.start) or common.get(_key(text[entity.start : entity.end])))
        if entity.type == "Taxon" and not entity.name
        else entity
        for entity in named
    ]


def _parse(text: str, entity: Entity, language: Language) -> Name | None:
    if entity.type != "Taxon":
        return None
    rank = language.names.rank.match(text, entity.start, entity.end)
    match = match_name(text, language, rank.end() if rank else entity.start, entity.end)
    return match.name if match else None


def _key(common_name: str) -> str:
    return " ".join(common_name.lower().split()).removesuffix("es").removesuffix("s").removesuffix("e")


def _common_names(text: str, entities: Sequence[Entity], treatments: Sequence[Treatment]) -> dict[str, Name]:
    """The common names that stand for one species only: listed in its treatment, or as in "sal (Shorea robusta)"."""
    pairs = [(common, treatment.name) for treatment in treatments for common in treatment.common_names]
    taxa = [entity for entity in entities if entity.type == "Taxon"]
    for first, second in pairwise(taxa):
        gap = text[first.end : second.start].strip()
        closed = text[second.end : second.end + 1] == ")" or gap == "("
        if gap in ("(", ",") and closed and bool(first.name) != bool(second.name):
            common, name = (first, second.name) if second.name else (second, first.name)
            if name and " " in name.canonical and not re.match(r"[A-Z][a-z]?\. ", text[common.start : common.end]):
                pairs.append((text[common.start : common.end], name))
    meanings: dict[str, dict[str, Name]] = {}
    for words, name in pairs:
        meanings.setdefault(_key(words), {})[name.canonical] = name
    return {key: next(iter(names.values())) for key, names in meanings.items() if len(names) == 1}


class _Genera:
    def __init__(self, known: list[tuple[int, Name]]) -> None:
        self.names = {name.canonical for _, name in known}
        self.first: dict[str, int] = {}
        for at, name in known:
            self.first.setdefault(name.canonical.split()[0], at)

    def complete(self, name: Name, at: int) -> Name | None:
        """An abbreviation that fits two genera of the document is left unnamed, unless the epithet settles it."""
        short, _, epithets = name.canonical.partition(" ")
        if not short.endswith("."):
            return name if name.canonical in self.names else None
        fitting = [genus for genus in self.first if genus.startswith(short[:-1])]
        same = [genus for genus in fitting if f"{genus} {epithets}" in self.names]
        choice = same or [genus for genus in fitting if self.first[genus] < at]
        return with_genus(name, choice[0]) if len(choice) == 1 else None


def classifier(
    treatments: Sequence[Treatment], clauses: Iterable[Clause], marked: Sequence[Name]
) -> Callable[[Name], Name]:
    """Gives a name the kingdom and family that the document shows for its genus: by tags, headings or organs."""
    shown: dict[str, str] = {}
    for clause in clauses:
        if clause.taxon and clause.sense:
            shown[clause.taxon.canonical.split()[0]] = "Plantae" if clause.sense == "plant" else "Animalia"
    headed: dict[str, str] = {}
    for treatment in treatments:
        first = treatment.name.canonical.split()[0]
        own = (
            first
            if first in _KINGDOMS
            else "Animalia"
            if first.endswith("idae") and treatment.name.rank == "family"
            else None
        )
        if kingdom := own or headed.get(treatment.parent.canonical.split()[0] if treatment.parent else ""):
            headed[first] = kingdom
    kingdoms = (
        shown | headed | {name.canonical.split()[0]: name.kingdom for name in marked if name.kingdom in _KINGDOMS}
    )
    families = {name.canonical.split()[0]: name.family for name in marked}

    def classified(name: Name) -> Name:
        genus = name.canonical.split()[0]
        return replace(name, kingdom=name.kingdom or kingdoms.get(genus), family=families.get(genus))

    return classified
