"""Links from taxa to places, habitats, times and people."""

from collections.abc import Iterator

from kgbuild.model import Entity, Relation
from kgbuild.occurrences import patterns
from kgbuild.occurrences.page import Page

_CONFIDENCE = {"sentence": 0.6, "treatment": 0.9}


def find_relations(page: Page) -> Iterator[Relation]:
    for section, sentence in page.sentences:
        entities = page.within(*sentence)
        taxa = [entity for entity in entities if entity.type == "Taxon"]
        treatment = page.treatment_at(sentence.start)
        for target in (entity for entity in entities if entity.type != "Taxon"):
            rule, linked = "sentence", patterns.joined(page.text, taxa, target, *sentence)
            if not linked and treatment and section.kind in ("distribution", "habitat", "material"):
                rule, linked = "treatment", [Entity("Taxon", *treatment.heading, treatment.name)]
            negated = patterns.is_negated(page.text, target, *sentence)
            yield from (Relation(taxon, target, sentence, rule, _CONFIDENCE[rule], negated) for taxon in linked)
