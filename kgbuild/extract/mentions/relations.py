"""Links from taxa to places, habitats, times and people: certain in a range section, and scored elsewhere."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

from kgbuild.core.model import Entity, Record, Relation
from kgbuild.extract.mentions.indexed_text import IndexedText
from kgbuild.extract.mentions.links.candidates import Candidate, Mentions
from kgbuild.extract.mentions.links.exclusions import is_incidental, is_namer
from kgbuild.extract.mentions.links.features import Sentence
from kgbuild.extract.mentions.links.scorer import Scorer, shipped
from kgbuild.extract.mentions.listed_words import is_beyond_models

CERTAIN = 0.92
"""The share of the links of the rule `section` that are right by book, as tools/train_links.py reports it."""
_SUREST = 0.95
"""The most that a scored link may claim."""
LEAST_SHARE = 0.3
"""It gives the best F1 in cross-validation. Such links are mostly wrong, say so, and make no record."""
_SURE = 0.9
"""Of the links from 0.8 to 0.9, one in six is wrong in cross-validation, and more where the entities are."""
_UNTRAINED = 0.6
"""The most that it may claim in a language that the scorer has not learned. Its record is then flagged."""
NO_LINKS = ("key", "caption", "references", "front")
_RANGE_KINDS = ("distribution", "habitat", "material")
REASONS = {
    "heading": "heading",
    "before": "sentence",
    "after": "sentence",
    "earlier": "earlier mention",
    "later": "later mention",
    "main": "main taxon",
}


def find_relations(indexed: IndexedText) -> Iterator[Relation]:
    for sentence, target in targets(indexed):
        foreign = is_beyond_models(sentence.section)
        if sentence.heading and (_is_listed_for_heading if foreign else is_certain)(sentence, target):
            links = [(sentence.heading.taxa[0], "section", CERTAIN)]
        else:
            most = _UNTRAINED if foreign else 1
            links = [(taxon, rule, min(sure, most)) for taxon, rule, sure in scored(sentence, target, shipped())]
        for taxon, rule, probability in links:
            yield Relation(taxon, target, sentence.span, rule, round(probability, 2), sentence.denies(target))


def flagged_if_unsure(record: Record, links: Sequence[Relation] = ()) -> Record:
    """For a record that has the confidence of its links. A sighting stands or falls with the places among `links`."""
    places = (link.confidence for link in links if link.target.type == "GeographicalLocation")
    sure = min(places, default=record.confidence) >= _SURE
    return record if sure else replace(record, flags=(*record.flags, "uncertain link"))


def targets(indexed: IndexedText) -> Iterator[tuple[Sentence, Entity]]:
    """The places, habitats, times and people that may be linked."""
    mentions = Mentions(indexed)
    for section, span in indexed.sentences:
        if section.kind in NO_LINKS or not (others := [each for each in indexed.within(*span) if each.type != "Taxon"]):
            continue
        sentence, hybrids = Sentence(mentions, section, span), indexed.language.links.hybrid
        hybrid = hybrids.may_be_in(sentence.stems) and hybrids.search(indexed.text, *span)
        for target in others:
            if not (hybrid and hybrid.start() <= target.start) and not is_namer(indexed.text, target, indexed.language):
                yield sentence, target


def is_certain(sentence: Sentence, target: Entity) -> bool:
    """Whether a range line or a labelled section holds the target, with no sign that it is another taxon's."""
    kind, language = sentence.section.kind, sentence.language
    if not (sentence.section.label or sentence.in_range_line) or sentence.overtaken:
        return False
    if not (kind in _RANGE_KINDS or sentence.in_range_line) or is_incidental(sentence.text, target, language):
        return False
    if kind == "material":
        return sentence.form == "list"
    return sentence.is_plain and (sentence.asserts or sentence.denies(target)) and target.type != "Person"


def _is_listed_for_heading(sentence: Sentence, target: Entity) -> bool:
    """Habitats and seasons are listed only where the wording gives them to a taxon. Places are linked later."""
    others = sentence.named == "species" or sentence.language.ranges.other_taxon.search(sentence.text, *sentence.span)
    return target.type in ("Habitat", "TemporalExpression") and not others


def scored(sentence: Sentence, target: Entity, scorer: Scorer) -> Iterator[tuple[Entity, str, float]]:
    """Each likely taxon by its likeliest mention, with the reason and the probability of all its mentions."""
    candidates = sentence.mentions.candidates(target, sentence.section, sentence.span)
    if not candidates:
        return
    shares = scorer.shares(sentence.of_target(target), sentence.of_candidates(target, candidates))
    for taxon, candidate, share in by_taxon(sentence.mentions, candidates, shares):
        if share >= LEAST_SHARE:
            side = candidate.roles[0]
            yield taxon, REASONS[side], min(_SUREST, scorer.probability(share, side))


def by_taxon(
    mentions: Mentions, candidates: Sequence[Candidate], shares: Sequence[float]
) -> Iterator[tuple[Entity, Candidate, float]]:
    totals: dict[str, float] = defaultdict(float)
    best: dict[str, tuple[Entity, Candidate]] = {}
    for share, candidate in sorted(zip(shares, candidates, strict=True), key=lambda pair: -pair[0]):
        for identity, taxon in mentions.taxa_of(candidate.mention).items():
            totals[identity] += share
            best.setdefault(identity, (taxon, candidate))
    for identity, (taxon, candidate) in sorted(best.items(), key=lambda item: item[1][0].start):
        yield taxon, candidate, totals[identity]
