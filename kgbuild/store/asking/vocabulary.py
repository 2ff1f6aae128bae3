"""All that one generation of a store can be asked about. Each part is read when it is first needed."""

from collections.abc import Iterator
from functools import cached_property
from weakref import WeakKeyDictionary

from pyoxigraph import NamedNode, Store

from kgbuild.store.asking.classification import ANY_RANK, Classification
from kgbuild.store.asking.place_names import PlaceNames
from kgbuild.store.asking.taxon_names import TaxonNames
from kgbuild.store.asking.words import Terms, Texts
from kgbuild.store.database import pairs, select
from kgbuild.store.generations import Snapshot
from kgbuild.store.organ_kinds import OrganKinds

SHARED_TAXA = "SELECT ?t WHERE { ?c dcterms:isPartOf ?d ; kg:taxon ?t } GROUP BY ?t HAVING (COUNT(DISTINCT ?d) > 1)"


class Vocabulary:
    def __init__(self, database: Store) -> None:
        self.database, self.places, self.terms = database, PlaceNames(database), Terms(database)
        self.organs = OrganKinds(database)

    def fill(self) -> Iterator[object]:
        """Reads the parts that take time, a step at a time."""
        yield self.taxa, self.classification.within(self.classification.names)
        for rank in (ANY_RANK, "species", "genus", "family"):
            yield self.classification.listed(rank), self.classification.listed(rank, once=True)
        yield self.places.read("Norway")
        yield [self.terms.read("leaves", kind) for kind in ("organ", "state", "word")]
        yield self.habitats, self.collectors, self.shared_taxa

    @cached_property
    def classification(self) -> Classification:
        return Classification(self.database)

    @cached_property
    def taxa(self) -> TaxonNames:
        return TaxonNames(self.database, self.classification)

    @cached_property
    def shared_taxa(self) -> list[NamedNode]:
        """Those that several documents describe."""
        return [row["t"] for row in select(self.database, SHARED_TAXA)]

    @cached_property
    def habitats(self) -> Texts:
        return Texts({text for _, text in pairs(self.database, "dwc:habitat")}, "habitat", nouns=True)

    @cached_property
    def collectors(self) -> Texts:
        return Texts({text for _, text in pairs(self.database, "dwc:recordedBy")}, "collector", nouns=False)


_VOCABULARIES: WeakKeyDictionary[Snapshot, Vocabulary] = WeakKeyDictionary()


def vocabulary_of(snapshot: Snapshot) -> Vocabulary:
    """Kept for as long as the snapshot is."""
    if snapshot not in _VOCABULARIES:
        _VOCABULARIES[snapshot] = Vocabulary(snapshot.database)
    return _VOCABULARIES[snapshot]
