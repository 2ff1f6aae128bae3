"""Entities in brat's standoff format (https://brat.nlplab.org/standoff.html)."""

import re
from typing import cast, get_args

from kgbuild.core.errors import ReadError
from kgbuild.core.model import Entity, EntityType, Span
from kgbuild.read.plain import decode

_ENTITY = re.compile(r"T\w+\s+(\S+) (\d+ \d+(?:;\d+ \d+)*)(?:\s|$)")


def read_entities(name: str, data: bytes, text: str) -> tuple[Entity, ...]:
    """The entities of the five COPIOUS types in an `.ann` file. Other types and other annotations are passed over."""
    try:
        lines = decode(data).splitlines()
    except ReadError as error:
        raise ReadError(f"{name}: {error}") from error
    entities = set()
    for number, line in enumerate(lines, 1):
        if not re.match(r"T\d", line):
            continue
        if not (match := _ENTITY.match(line)):
            raise ReadError(f"{name}, line {number}: expected 'T1<tab>Type start end<tab>text'")
        parts = tuple(sorted(Span(*map(int, part.split())) for part in match[2].split(";")))
        if not all(start < end <= len(text) for start, end in parts):
            raise ReadError(f"{name}, line {number}: the offsets {match[2]} are outside the text")
        if match[1] in get_args(EntityType):
            kind = cast(EntityType, match[1])
            entities.add(Entity(kind, parts[0].start, parts[-1].end, parts=parts if len(parts) > 1 else ()))
    return tuple(sorted(entities, key=lambda entity: (entity.start, -entity.end, entity.type, entity.parts)))
