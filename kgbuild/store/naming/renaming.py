"""What the decisions on taxa change in one document's graph."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence

from pyoxigraph import NamedNode, Store

from kgbuild.core.model import Name
from kgbuild.graph.mapping import taxon_iri, usage_row
from kgbuild.graph.nodes import Minter, Node, iri
from kgbuild.languages.ranks import WITHIN_GENUS
from kgbuild.store import reviews
from kgbuild.store.manifest import CORRECTED, REJECTED, Assignment, Review
from kgbuild.store.naming.keys import rename_in_keys
from kgbuild.store.naming.patches import Patch


class Renaming(Patch):
    """`decided` has the decisions on the graph's records, by identifier."""

    def __init__(self, database: Store, graph: NamedNode, mint: Minter, decided: Mapping[str, Review]) -> None:
        super().__init__(database, graph)
        self._mint = mint
        self._names = {
            taxon: usage.get("kg:bareName") or ""
            for usage in self.having("rdf:type", iri("kg:NameUsage"))
            for taxon in _links(usage, "kg:usageOf")
        }
        self._named_by_curator = {identifier for identifier, review in decided.items() if review.own_name}
        self._set_aside = [
            node for review in decided.values() if review.decision == REJECTED for node in self._rejected_here(review)
        ]
        self.records: dict[str, list[str]] = {}
        """See `Overlay.records`."""
        for node in self._set_aside:
            self._note(node, self._name_of(node))
        self.taxa: set[NamedNode] = set()
        """Those that may have gained or lost something."""
        self.rejected: list[str] = []

    def _rejected_here(self, review: Review) -> Iterator[Node]:
        return reviews.rejected_records(review, self.graph.value)

    def apply(self, assignments: Sequence[Assignment], rejected: Collection[str]) -> None:
        """What goes with each treatment is settled before any moves, so two treatments can trade names."""
        treatments = sorted(self.having("rdf:type", iri("kg:Treatment")), key=_start)
        chosen = [(each, self.node(NamedNode(each.treatment))) for each in assignments]
        assigned = {each.treatment for each in assignments}
        for treatment in treatments:
            self._part_from_species(treatment, treatment.iri.value in assigned, rejected)
        moves = [(each, node, self._facts(each, node), self._headed(node, treatments)) for each, node in chosen]
        for assignment, treatment, _, children in moves:
            higher = " " not in assignment.name.canonical or assignment.name.rank in WITHIN_GENUS
            self._adopt(children, [self._use(assignment.name)] if higher else _links(treatment, "kg:statesParent"))
        for assignment, treatment, facts, _ in moves:
            self._assign(assignment, treatment, facts)
            self._rename_gaps(treatment, assignment.name.canonical)
        for assignment, treatment, _, _ in moves:
            for read in _links(treatment, "kg:taxon"):
                self._follow_in_keys(read, taxon_iri(self._mint, assignment.name))
        for name in rejected:
            for taxon in [taxon for taxon, known in self._names.items() if known == name]:
                self._reject(taxon)
                self.rejected.append(name)
            self._drop_gaps(name)
        self._drop_idle_names()

    def _part_from_species(self, treatment: Node, assigned: bool, rejected: Collection[str]) -> None:
        """An autonym's description may be its species' too, but not once it is assigned, or either is rejected."""
        species, _, epithet = (name := self._name_of(treatment)).rpartition(" ")
        if not species.endswith(f" {epithet}") or not (assigned or name in rejected or species in rejected):
            return
        lent = [node for taxon in _links(treatment, "kg:statesParent") for node in self.having("kg:taxon", taxon)]
        for node in (each for each in lent if _is_within(each, treatment)):
            if iri("kg:Clause") in node.all("rdf:type"):
                self.state(node.iri, "kg:taxon", *_links(treatment, "kg:taxon"))
            elif iri("dwc:MeasurementOrFact") in node.all("rdf:type"):
                self.remove(node)

    def _facts(self, assignment: Assignment, treatment: Node) -> list[Node]:
        """Those in the treatment that are about its own taxon. A reviewed record may hold an earlier reading's name."""
        read = {*assignment.read_as, self._name_of(treatment)}
        found = [node for taxon, name in self._names.items() if name in read for node in self._about(taxon)]
        return [
            node
            for node in found
            if _is_within(node, treatment)
            and not node.all("kg:treats")
            and not node.all("kg:fromKey")
            and node.get("dcterms:identifier") not in self._named_by_curator
        ]

    def _about(self, taxon: NamedNode) -> list[Node]:
        return self.having("kg:taxon", taxon) + [node for node in self._set_aside if taxon in node.all("kg:taxon")]

    def _headed(self, treatment: Node, treatments: Sequence[Node]) -> list[Node]:
        """The treatments whose parent it is by its heading, and not by their own names."""
        taxon, found = treatment.all("kg:taxon"), []
        for other in (each for each in treatments if _start(each) > _start(treatment)):
            if other.all("kg:taxon") == taxon:
                break
            implied = self._name_of(other).startswith(f"{self._name_of(treatment)} ")
            found += [other] * (other.all("kg:statesParent") == taxon and not implied)
        return found

    def _adopt(self, children: Iterable[Node], parents: Sequence[NamedNode]) -> None:
        for child in children:
            self.taxa.update(_links(child, "kg:taxon", "kg:statesParent"))
            self.state(child.iri, "kg:statesParent", *(each for each in parents if each not in child.all("kg:taxon")))

    def _assign(self, assignment: Assignment, treatment: Node, facts: Iterable[Node]) -> None:
        taxon, parent = self._use(assignment.name), self._use(assignment.parent) if assignment.parent else None
        self.taxa.update(_links(treatment, "kg:taxon", "kg:statesParent", "kg:statesSynonym"))
        self.state(treatment.iri, "kg:taxon", taxon)
        self.state(treatment.iri, "kg:treats", taxon)
        self.state(treatment.iri, "kg:statesParent", parent)
        self.state(treatment.iri, "kg:statesSynonym", *set(_links(treatment, "kg:statesSynonym")) - {taxon})
        decided = Node(treatment.iri).add("kg:review", CORRECTED).add("kg:reviewedBy", assignment.by)
        self.add(decided.add("kg:reviewedAt", assignment.at))
        for node in facts:
            self.taxa.update(_links(node, "kg:taxon"))
            self._note(node, assignment.name.canonical)
            for link in reviews.taxon_links(node):
                if node in self._set_aside:
                    node.values[iri(link)] = [taxon]
                else:
                    self.state(node.iri, link, taxon)

    def _follow_in_keys(self, read: NamedNode, taxon: NamedNode) -> None:
        """A document's keys follow its treatment, unless another still has the name."""
        if not self.having("kg:treats", read):
            rename_in_keys(self, read, taxon)

    def _use(self, name: Name) -> NamedNode:
        self.add(usage_row(self._mint, self.graph, name).node())
        self.taxa.add(taxon := taxon_iri(self._mint, name))
        self._names[taxon] = name.canonical
        return taxon

    def _reject(self, taxon: NamedNode) -> None:
        """Lower taxa stay, under the taxon's own parent."""
        self.taxa.add(taxon)
        facts = self._about(taxon)
        parents = [parent for node in facts for parent in _links(node, "kg:statesParent")]
        self._adopt(self.having("kg:statesParent", taxon), parents[:1])
        for treatment in self.having("kg:statesSynonym", taxon):
            self.taxa.update(_links(treatment, "kg:taxon"))
        for node in facts:
            self.taxa.update(_links(node, "kg:statesParent", "kg:statesSynonym"))
            self._note(node, "")
            self.remove(node)
        for passage in {each for node in facts for each in _links(node, "prov:wasDerivedFrom")}:
            if not self.pointing_to(passage) and iri("kg:Sentence") in self.node(passage).all("rdf:type"):
                self.remove(self.node(passage))
        for usage in self.having("kg:listedUnder", taxon):
            self.taxa.update(_links(usage, "kg:usageOf"))
        for usage in self.having("kg:usageOf", taxon):
            self.taxa.update(_links(usage, "kg:listedUnder"))
            self.remove(usage)
        self.swap(self.pointing_to(taxon), ())

    def _rename_gaps(self, treatment: Node, name: str) -> None:
        read = self._name_of(treatment)
        for gap in (each for each in self.having("kg:aboutName", read) if _is_within(each, treatment)):
            self.state(gap.iri, "kg:aboutName", name)
            self.state(gap.iri, "dcterms:description", (gap.get("dcterms:description") or "").replace(read, name))

    def _drop_gaps(self, name: str) -> None:
        """Nothing is missed of what is no taxon."""
        for gap in self.having("kg:aboutName", name):
            self.remove(gap)
            self.state(self.graph, "kg:gapCount", int(self.node(self.graph).get("kg:gapCount") or 1) - 1)

    def _drop_idle_names(self) -> None:
        for taxon in self.taxa:
            if all(quad.predicate == iri("kg:usageOf") for quad in self.pointing_to(taxon)):
                for usage in self.having("kg:usageOf", taxon):
                    self.remove(usage)

    def _name_of(self, node: Node) -> str:
        return next((self._names.get(taxon, "") for taxon in _links(node, "kg:taxon")), "")

    def _note(self, node: Node, name: str) -> None:
        if identifier := node.get("dcterms:identifier"):
            self.records.setdefault(identifier, [self._name_of(node), name])[1] = name


def _start(node: Node) -> int:
    return int(node.get("kg:start") or -1)


def _is_within(node: Node, treatment: Node) -> bool:
    return _start(treatment) <= _start(node) < int(treatment.get("kg:end") or 0)


def _links(node: Node, *predicates: str) -> list[NamedNode]:
    return [value for predicate in predicates for value in node.all(predicate) if isinstance(value, NamedNode)]
