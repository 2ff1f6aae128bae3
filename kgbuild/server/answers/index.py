"""The columns that the answers read, and the steps that several of them share."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from functools import cached_property

from kgbuild.graph.nodes import TYPE, iri
from kgbuild.knowledge.standard_traits import definitions
from kgbuild.store.asking.vocabulary import Vocabulary
from kgbuild.store.columns import Columns
from kgbuild.store.database import subjects

Row = tuple[str, ...]
_PROPERTIES = """
    kg:taxon kg:canonicalName prov:wasDerivedFrom prov:value dcterms:isPartOf kg:file kg:flag kg:fromKey kg:negated
    kg:alternative skos:prefLabel kg:role kg:countsAs kg:organ kg:partOf kg:modifier kg:state kg:structure kg:min kg:max
    dwc:measurementType dwc:measurementValue kg:verbatimValue dwc:occurrenceStatus dwc:basisOfRecord dwc:country
    dwc:locality kg:confidence dwc:habitat kg:startMonth kg:endMonth dwc:reproductiveCondition dwc:verbatimEventDate
    dwc:eventDate dwc:recordedBy kg:treats kg:traitCount dwc:scientificName dwc:taxonRank
""".split()


class Index(Columns):
    def __init__(self, vocabulary: Vocabulary) -> None:
        super().__init__(vocabulary.database)
        self.vocabulary = vocabulary
        self.is_whole = False
        """Until then, a query is quicker than reading the columns that its answer needs."""

    def fill(self) -> Iterator[object]:
        """Reads all that the answers need, a step at a time."""
        yield from map(self.values, _PROPERTIES)
        for organ in definitions().organs:
            yield self.of_organ(organ), self.of_organ(organ, "kg:partOf")
        yield self.unsure, self.specimens, self._own_names
        self.is_whole = True

    def value(self, node: str, *path: str) -> str:
        """Empty if the path leads nowhere."""
        for predicate in path:
            node = self.values(predicate).get(node, "")
        return node

    def text(self, fact: str) -> str:
        return self.value(fact, "prov:wasDerivedFrom", "prov:value")

    def linked(self, predicate: str, nodes: Iterable[str]) -> set[str]:
        """All that have one of these nodes as their value."""
        return set().union(*(self.having(predicate, node) for node in nodes))

    def of_organ(self, organ: str, link: str = "kg:organ") -> set[str]:
        """The traits and clauses of an organ or a kind of it, or by `kg:partOf` those of its parts."""
        kinds = self.vocabulary.organs.linked(organ, link)
        return self.linked(link, self.having("skos:prefLabel", organ)) if kinds is None else kinds

    def in_state(self, state: str) -> set[str]:
        return self.linked("kg:state", self.having("kg:countsAs", state)) - self.unsure

    @cached_property
    def unsure(self) -> set[str]:
        """The traits that do not say that their taxon has their state."""
        doubts = (("kg:negated", "true"), ("kg:alternative", "true"), ("kg:flag", "uncertain owner"))
        return {trait for doubt in doubts for trait in self.having(*doubt)}

    @cached_property
    def specimens(self) -> set[str]:
        return {each.value for each in subjects(self.vocabulary.database, TYPE, iri("dwc:Occurrence"))}

    def present(self, records: Iterable[str]) -> set[str]:
        return set(records).difference(self.having("dwc:occurrenceStatus", "absent"))

    def by_name(self, facts: Iterable[str], rank: str | None = None) -> list[tuple[str, list[str]]]:
        """Facts under the names of their taxa, from A to Z. With a rank, even "any", they are rolled up."""
        taxa, by_taxon, found = self.values("kg:taxon"), defaultdict(list), defaultdict[str, list[str]](list)
        for fact in facts:
            by_taxon[taxa.get(fact, "")].append(fact)
        listed = self.vocabulary.classification.listed(rank) if rank else self._own_names
        for taxon, own in by_taxon.items():
            for name in listed.get(taxon, ()):
                found[name] += own
        return sorted(found.items())

    @cached_property
    def _own_names(self) -> dict[str, list[str]]:
        return {taxon: [name] for taxon, name in self.values("kg:canonicalName").items()}

    def distinct(self, facts: Iterable[str], rank: str | None, row: Callable[[str, str], Row]) -> Iterator[Row]:
        """The rows that are made of a name and a fact under it, each once, in the order of the names."""
        for name, own in self.by_name(facts, rank):
            yield from sorted({row(name, fact) for fact in own})
