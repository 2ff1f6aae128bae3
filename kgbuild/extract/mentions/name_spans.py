"""Where a scientific name starts and ends. A recogniser often takes a word too many, or parts a name at its rank."""

import re
from collections.abc import Sequence
from dataclasses import replace

from kgbuild.core.model import Entity

_LEAD = re.compile(r"(?:Genus|GENUS)\s+(?=[A-Z])|[^\w(]+(?=\w)")
_JOURNAL = re.compile(r"(?<=[A-Za-z.)]),\s+[A-Z][a-z]{1,7}\.?$")
_MORE_OF_A_TITLE = re.compile(r"\.?\s+(?:[A-Z]|and [A-Z])")
_AUTHOR = re.compile(r"\S\s+\(?[A-Z]")
_BETWEEN_RANKS = re.compile(r"(?:var|subsp|ssp|subvar|forma)[.,]?\s+(?=[a-z])")


def tidied(text: str, entities: Sequence[Entity]) -> list[Entity]:
    taxa = sorted(
        (_trimmed(text, entity) for entity in entities if entity.type == "Taxon"),
        key=lambda entity: (entity.start, entity.end),
    )
    return [entity for entity in entities if entity.type != "Taxon"] + _joined(text, taxa)


def _trimmed(text: str, entity: Entity) -> Entity:
    start, end = entity.start, entity.end
    if lead := _LEAD.match(text, start, end):
        start = lead.end()
    journal = _JOURNAL.search(text, start, end)
    if journal and _AUTHOR.search(text, start, journal.start()) and _MORE_OF_A_TITLE.match(text, end):
        end = journal.start()
    while end - start > 1 and (text[end - 1] in ",;:? \n" or (text[end - 1] == ")" and "(" not in text[start:end])):
        end -= 1
    return replace(entity, start=start, end=end)


def _joined(text: str, taxa: Sequence[Entity]) -> list[Entity]:
    """ "Carex nigra Reichard" and "recta Hyl." are one name if "var." stands between them."""
    found: list[Entity] = []
    for taxon in taxa:
        last = found[-1] if found else None
        if last and last.start != taxon.start and _follows_rank(text, last, taxon):
            found.append(replace(taxon, start=last.start))
            del found[-2]
        elif last and last.start < taxon.start < last.end:  # the same lower name again, with its author
            found.append(replace(taxon, start=last.start))
        else:
            found.append(taxon)
    return found


def _follows_rank(text: str, first: Entity, second: Entity) -> bool:
    marker = _BETWEEN_RANKS.search(text, max(first.start, first.end - 7), second.start + 8)
    return bool(marker and marker.start() <= first.end + 2 and marker.start() <= second.start <= marker.end())
