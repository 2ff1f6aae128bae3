"""The answers on the taxa themselves."""

from collections import Counter
from collections.abc import Iterator

from kgbuild.server.answers.index import Index, Row
from kgbuild.store.asking.question import Question


def treated(index: Index, question: Question) -> Iterator[Row]:
    counts, names, ranks = map(index.values, ("kg:traitCount", "dwc:scientificName", "dwc:taxonRank"))
    yield "name", "rank", "traits"
    traits: Counter[tuple[str, str]] = Counter()
    for treatment, taxon in index.values("kg:treats").items():
        if treatment in counts:
            traits[names[taxon], ranks[taxon]] += int(counts[treatment])
    for (name, rank), count in sorted(traits.items()):
        yield name, rank, str(count)
