"""The species that can be identified, and the taxa above and below each."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from dataclasses import dataclass

from pyoxigraph import Store

from kgbuild.identification.statements import column
from kgbuild.store.database import select


@dataclass(frozen=True)
class Species:
    iri: str
    name: str
    below: tuple[str, ...]
    """Its subspecies, varieties and forms."""
    above: tuple[str, ...]
    """The nearest first."""


def read_species(database: Store, described: Collection[str]) -> list[Species]:
    """Those of which, or of whose varieties, something is stated, and the treated ones of a described genus."""
    names, ranks = column(database, "kg:canonicalName"), column(database, "dwc:taxonRank")
    named = {name: taxon for taxon, name in names.items()}
    treated = set(column(database, "kg:treats").values())
    parents: dict[str, list[str]] = defaultdict(list)
    for child, parent in select(database, "SELECT ?child ?parent { ?child kg:parent ?parent } ORDER BY ?parent"):
        parents[child.value].append(parent.value)
    for taxon, name in names.items():
        implied = [named.get(" ".join(name.split()[:length])) for length in (2, 1)]
        parents[taxon] += [each for each in implied if each and each != taxon]
    above = {taxon: tuple(_above(taxon, parents)) for taxon in names}
    below: dict[str, list[str]] = defaultdict(list)
    for taxon in sorted(names):
        for each in above[taxon]:
            if ranks.get(each) == "species":
                below[each].append(taxon)

    def is_known(taxon: str) -> bool:
        return any(each in described for each in (taxon, *below[taxon], *(above[taxon] if taxon in treated else ())))

    found = [taxon for taxon in names if ranks.get(taxon) == "species" and is_known(taxon)]
    return [
        Species(each, names[each], tuple(below[each]), above[each]) for each in sorted(found, key=names.__getitem__)
    ]


def _above(taxon: str, parents: dict[str, list[str]]) -> Iterator[str]:
    """Breadth first, and each once, even if the sources make a circle."""
    seen, due = {taxon}, [taxon]
    for each in due:
        for parent in parents.get(each, ()):
            if parent not in seen:
                seen.add(parent)
                due.append(parent)
                yield parent
