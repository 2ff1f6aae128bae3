"""Links inside a sentence, in the manner of PASMED: a verb or a preposition relates two entities."""

import re
from collections.abc import Sequence

from kgbuild.core.model import Entity
from kgbuild.languages.language import Language


def joined(text: str, taxa: Sequence[Entity], target: Entity, start: int, end: int, language: Language) -> list[Entity]:
    """The taxa of a sentence that a verb or a preposition joins to the target: one, or a coordinated list."""
    before = [taxon for taxon in taxa if taxon.end <= target.start]
    after = [taxon for taxon in taxa if taxon.start >= target.end]
    if before:
        between = text[before[-1].end : target.start]
        witnessed = language.links.witness.search(text, start, target.start)
        if (
            target.type == "Person"
            and witnessed
            and (language.links.agent.search(between) or not language.links.preposition.search(between))
        ):
            return _list_ending(text, before, language)
        if target.type != "Person" and (
            language.links.preposition.search(between) or language.links.verb.search(between)
        ):
            return (
                before[-1:] if language.links.relative_clause.match(between) else _list_ending(text, before, language)
            )
    if after and (language.links.witness if target.type == "Person" else language.links.verb).search(text, start, end):
        return _list_ending(text, after[::-1], language)
    return []


def is_negated(text: str, target: Entity, start: int, end: int, language: Language) -> bool:
    """Whether the sentence denies the link: a negation stands before the target, in the same turn of the sentence."""
    turn = max((match.start() for match in language.links.turn.finditer(text, start, target.start)), default=start)
    before = re.sub(r"\([^()]*\)", "", text[turn : target.start])
    return bool(language.links.negation.search(before))


def are_listed(text: str, first: Entity, second: Entity, language: Language) -> bool:
    return bool(language.links.listing.fullmatch(text, first.end, second.start))


def _list_ending(text: str, taxa: Sequence[Entity], language: Language) -> list[Entity]:
    listed = [taxa[-1]]
    for taxon in reversed(taxa[:-1]):
        first, second = sorted((taxon, listed[-1]), key=lambda entity: entity.start)
        if not are_listed(text, first, second, language):
            break
        listed.append(taxon)
    return listed
