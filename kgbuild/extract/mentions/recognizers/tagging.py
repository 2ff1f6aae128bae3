"""Entities as one tag per token. An extra tag for the author of a name gives both of COPIOUS's nested Taxon spans."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import cast, get_args

from kgbuild.core.model import Entity, EntityType
from kgbuild.knowledge import gazetteer, places
from kgbuild.languages.language import language_for

OUTSIDE, AUTHOR = "O", "Author"
TAGS = (OUTSIDE, AUTHOR, *(f"{place}-{kind}" for kind in get_args(EntityType) for place in "BI"))
FLAGS = ("genus", "epithet", "higher", "english", "place", "town")
Token = tuple[int, int]
"""Its start and end. A `Span` would take thrice as long to make."""
_TOKEN = re.compile(r"[^\W\d_]{1,60}|\d{1,20}|\S")


def tokenize(text: str, start: int = 0, end: int | None = None) -> list[Token]:
    return [match.span() for match in _TOKEN.finditer(text, start, len(text) if end is None else end)]


@lru_cache(maxsize=200_000)
def flags(word: str) -> tuple[bool, ...]:
    """In which of the lists in `FLAGS` a word is. The models are trained on English, whatever the text."""
    if not word.isalpha() or len(word) < 3:
        return (False,) * len(FLAGS)
    kinds = {place.kind for place in places.lookup(word)}
    listed = gazetteer.is_genus(word), gazetteer.is_epithet(word), gazetteer.is_higher_taxon(word)
    return *listed, language_for("en").dictionary.is_word(word.lower()), bool(kinds - {"town"}), "town" in kinds


def follows(tag: str, before: str) -> bool:
    """Whether one tag may come after another."""
    if tag == AUTHOR:
        return before in (AUTHOR, "B-Taxon", "I-Taxon")
    return not tag.startswith("I-") or before[2:] == tag[2:]


def encode(tokens: Sequence[Token], entities: Iterable[Entity]) -> list[str]:
    """Where entities overlap, other than as a name and its author, the longer wins. Of pieces, the first is kept."""
    tags = [OUTSIDE] * len(tokens)
    index = {offset: i for i, token in enumerate(tokens) for offset in range(*token)}
    for entity in sorted(entities, key=lambda entity: (bool(entity.parts), entity.start - entity.end)):
        start, end = entity.parts[0] if entity.parts else (entity.start, entity.end)
        covered = sorted({index[offset] for offset in range(start, end) if offset in index})
        if not covered:
            continue
        first, after = covered[0], covered[-1] + 1
        if all(tags[i] == OUTSIDE for i in covered):
            tags[first:after] = [f"B-{entity.type}"] + [f"I-{entity.type}"] * (len(covered) - 1)
        elif entity.type == "Taxon" and tags[first] == "B-Taxon":
            while after < len(tags) and tags[after] == "I-Taxon":
                tags[after], after = AUTHOR, after + 1
    return tags


def decode(tokens: Sequence[Token], tags: Sequence[str]) -> list[Entity]:
    entities: list[Entity] = []
    before = OUTSIDE
    for token, tag in zip(tokens, tags, strict=True):
        if tag == OUTSIDE or (tag == AUTHOR and not follows(tag, before)):
            tag = OUTSIDE
        elif tag.startswith("B-") or not follows(tag, before):
            entities.append(Entity(cast(EntityType, tag[2:]), *token))
        else:
            last = entities[-1] if tag == AUTHOR != before else entities.pop()
            entities.append(Entity(last.type, last.start, token[1]))
        before = tag
    return entities
