"""Labelled pages as the choices that the scorer has to make."""

from collections.abc import Iterator
from dataclasses import dataclass

from kgbuild.core.model import Entity
from kgbuild.extract.mentions.links.candidates import Candidate, Mentions
from kgbuild.extract.mentions.links.scorer import spelt_out
from kgbuild.extract.mentions.relations import is_certain, targets
from links.corpora import Link, Page, overlap
from links.fitting import Choice

MOST_WEIGHT = 25
"""Of one page, in targets: a long list teaches no more than a short one."""
WEIGHTS = {"copious": 0.6, "copious, recognised": 0.4, "journals": 1.5, "written": 0.8}


@dataclass(frozen=True)
class Example:
    page: Page
    target: Entity
    mentions: Mentions
    candidates: list[Candidate]
    links: list[Link]
    certain: Entity | None
    """The heading's taxon, if the rule for range sections gives it the target."""
    choice: Choice


def examples(page: Page) -> Iterator[Example]:
    """Only our own sentences say whose absence a denied place is."""
    judged = [
        (sentence, target)
        for sentence, target in targets(page.indexed)
        if page.judged is None or any(overlap(target, span) for span in page.judged)
        if page.corpus == "written" or not sentence.denies(target)
    ]
    weight = WEIGHTS[page.corpus] * min(1, MOST_WEIGHT / max(1, len(judged)))
    for sentence, target in judged:
        mentions, links = sentence.mentions, [link for link in page.links if overlap(link.target, target)]
        if candidates := mentions.candidates(target, sentence.section, sentence.span):
            right = [_is_mostly_right(each, links, mentions) for each in candidates]
            unreachable = links and not any(right)
            features = (
                spelt_out(sentence.of_target(target)),
                [*map(spelt_out, sentence.of_candidates(target, candidates))],
            )
            certain = sentence.heading.taxa[0] if sentence.heading and is_certain(sentence, target) else None
            choice = Choice(page.book, *features, right, weight / 2 if unreachable else weight)
            yield Example(page, target, mentions, candidates, links, certain, choice)


def links_to(taxon: Entity, links: list[Link], mentions: Mentions) -> list[Link]:
    names = {mentions.identity(taxon), taxon.name.canonical if taxon.name else None} - {None}
    return [link for link in links if link.name in names or any(overlap(taxon, span) for span in link.mentions)]


def _is_mostly_right(candidate: Candidate, links: list[Link], mentions: Mentions) -> bool:
    taxa = candidate.mention.taxa
    return 2 * sum(bool(links_to(taxon, links, mentions)) for taxon in taxa) >= len(taxa)
