"""The scientific name behind each Taxon entity."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import pairwise

from kgbuild.core.model import Clause, Entity, Name, Treatment
from kgbuild.knowledge import gazetteer
from kgbuild.knowledge.places import lookup
from kgbuild.languages.language import Language
from kgbuild.languages.ranks import WITHIN_GENUS
from kgbuild.languages.scientific_names import genus_of, is_plausible, is_species_or_below, match_name, with_genus

_KINGDOMS = ("Animalia", "Plantae", "Fungi", "Chromista", "Protozoa", "Bacteria", "Archaea")
_LIST_REACH = 300
_LIST_ENDS = re.compile(r"\n\n|(?:[a-z]{3}|[)\"'])\.\s")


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
    treated = {treatment.name.canonical: treatment.name for treatment in treatments}
    parsed = [(entity, _parse(text, entity, treated, language)) for entity in entities]
    known = [(treatment.start, treatment.name) for treatment in treatments]
    known += [(entity.start, name) for entity, name in parsed if name and is_plausible(name, language)]
    genera = _Genera(sorted(known, key=lambda mention: mention[0]))
    named = [_named(entity, genera.complete(name, entity.start)) if name else entity for entity, name in parsed]
    common = _common_names(text, named, treatments)
    return [
        _named(entity, tagged.get(entity.start) or common.get(_key(text[entity.start : entity.end])))
        if entity.type == "Taxon" and not entity.name
        else entity
        for entity in named
    ]


def _named(entity: Entity, name: Name | None) -> Entity:
    return Entity(entity.type, entity.start, entity.end, name, entity.parts)


def _parse(text: str, entity: Entity, treated: Mapping[str, Name], language: Language) -> Name | None:
    if entity.type != "Taxon":
        return None
    rank = language.names.rank.match(text, entity.start, entity.end)
    match = match_name(text, language, rank.end() if rank else entity.start, entity.end)
    if not match or language.names.group.match(text[match.bare_end : match.bare_end + 30].lstrip(" -")):
        return None
    name = match.name
    if own := treated.get(name.canonical):
        return own if own.rank in WITHIN_GENUS and name.rank != own.rank and " " not in name.canonical else name
    return None if not name.authorship and _is_no_latin(text, entity.start, name, language) else name


def _is_no_latin(text: str, start: int, name: Name, language: Language) -> bool:
    """Whether what looks like a scientific name is a common name, as "Hierba mora", or a place, as "Mata atlantica"."""
    genus, *epithets = name.canonical.split()
    if genus.endswith("."):
        return False
    if epithets and genus.lower() in language.names.landscapes:
        return True
    listed = gazetteer.is_genus(genus) and all(map(gazetteer.is_epithet, epithets[:1]))
    labels = language.names.common_name_label.find_all(text, max(0, start - _LIST_REACH), start)
    if labels and not _LIST_ENDS.search(text[labels[-1].end() : start].lstrip()):
        return not (listed and text[start - 1] == "(")
    if listed or not is_species_or_below(name):
        return False
    cued = language.names.common_name_cue.search(text, max(0, start - 100), start)
    return not gazetteer.is_genus(genus) and bool(cued or lookup(name.canonical))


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
            self.first.setdefault(genus_of(name), at)

    def complete(self, name: Name, at: int) -> Name | None:
        """An abbreviation that fits two genera of the document is left unnamed, unless the epithet settles it."""
        short, _, epithets = name.canonical.partition(" ")
        if not short.endswith("."):
            return name if name.canonical in self.names and "." not in epithets else None
        fitting = [genus for genus in self.first if genus.startswith(short[:-1])]
        same = [genus for genus in fitting if f"{genus} {epithets}" in self.names]
        choice = same or [genus for genus in fitting if self.first[genus] < at]
        whole = with_genus(name, choice[0]) if len(choice) == 1 else None
        return whole if whole and "." not in whole.canonical else None


def classifier(
    treatments: Sequence[Treatment], clauses: Iterable[Clause], marked: Sequence[Name]
) -> Callable[[Name], Name]:
    """Gives a name the kingdom and family that the document shows for its genus: by tags, headings or organs."""
    shown: dict[str, str] = {}
    for clause in clauses:
        if clause.taxon and clause.sense:
            shown[genus_of(clause.taxon)] = "Plantae" if clause.sense == "plant" else "Animalia"
    headed: dict[str, str] = {}
    for treatment in treatments:
        first = genus_of(treatment.name)
        own = (
            first
            if first in _KINGDOMS
            else "Animalia"
            if first.endswith("idae") and treatment.name.rank == "family"
            else None
        )
        if kingdom := own or headed.get(genus_of(treatment.parent) if treatment.parent else ""):
            headed[first] = kingdom
    kingdoms = shown | headed | {genus_of(name): name.kingdom for name in marked if name.kingdom in _KINGDOMS}
    families = {genus_of(name): name.family for name in marked}

    def classified(name: Name) -> Name:
        genus = genus_of(name)
        return replace(name, kingdom=name.kingdom or kingdoms.get(genus), family=families.get(genus))

    return classified
