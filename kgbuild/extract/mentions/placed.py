"""Entities found by their position, so that mending a long list does not take quadratic time."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from kgbuild.core.model import Entity

_BLOCK = 64


class Placed:
    def __init__(self, entities: Iterable[Entity]) -> None:
        self._kept: dict[Entity, None] = {}
        self._blocks: dict[int, list[Entity]] = defaultdict(list)
        for entity in entities:
            self.add(entity)

    def __iter__(self) -> Iterator[Entity]:
        return iter(self._kept)

    def add(self, entity: Entity) -> None:
        self._kept[entity] = None
        for block in _blocks(entity):
            self._blocks[block].append(entity)

    def meeting(self, other: Entity) -> set[Entity]:
        near = (entity for block in _blocks(other) for entity in self._blocks[block] if entity in self._kept)
        return {entity for entity in near if entity.start < other.end and other.start < entity.end}

    def put_over(self, entity: Entity) -> None:
        """Add it in the place of those that it overlaps."""
        for other in self.meeting(entity):
            del self._kept[other]
        self.add(entity)


def _blocks(entity: Entity) -> range:
    return range(entity.start // _BLOCK, entity.end // _BLOCK + 1)
