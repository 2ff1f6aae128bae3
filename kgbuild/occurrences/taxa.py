"""The scientific name behind each Taxon entity."""

from collections.abc import Sequence
from dataclasses import replace

from kgbuild.model import Entity, Name, Treatment
from kgbuild.normalize.names import is_plausible, match_name, with_genus


def with_names(text: str, entities: Sequence[Entity], treatments: Sequence[Treatment]) -> list[Entity]:
    """Name the Taxon entities. "S. robusta" takes its genus from the document; a vernacular name gets no name."""
    parsed = [(entity, _parse(text, entity)) for entity in entities]
    known = [(treatment.start, treatment.name) for treatment in treatments]
    known += [(entity.start, name) for entity, name in parsed if name and is_plausible(name)]
    genera = _Genera(sorted(known, key=lambda mention: mention[0]))
    return [replace(entity, name=genera.complete(name, entity.start)) if name else entity for entity, name in parsed]


def _parse(text: str, entity: Entity) -> Name | None:
    match = match_name(text, entity.start, entity.end) if entity.type == "Taxon" else None
    return match.name if match else None


class _Genera:
    def __init__(self, known: list[tuple[int, Name]]) -> None:
        self.names = {name.canonical for _, name in known}
        self.first: dict[str, int] = {}
        for at, name in known:
            self.first.setdefault(name.canonical.split()[0], at)

    def complete(self, name: Name, at: int) -> Name | None:
        short, _, epithets = name.canonical.partition(" ")
        if not short.endswith("."):
            return name if name.canonical in self.names else None
        fitting = [genus for genus in self.first if genus.startswith(short[:-1])]
        same = [genus for genus in fitting if f"{genus} {epithets}" in self.names]
        choice = same or [genus for genus in fitting if self.first[genus] < at]
        return with_genus(name, choice[0]) if len(choice) == 1 else None
